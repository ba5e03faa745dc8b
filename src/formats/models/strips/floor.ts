// Which of a grid's columns are its floor, where it has walls or is a solid.
import { vec3d } from 'wgpu-matrix';
import { meanOf } from '../../../math/statistics.ts';
import { type Triple, triple } from '../../../math/vector.ts';
import { areaNormal } from '../triangulate.ts';
import type { Grid, Row } from './grids.ts';
import type { Vertex } from './patches.ts';

/** A cut across a floor. */
export interface Rung {
  readonly centre: Triple;
  readonly edges: readonly [Triple, Triple];
  /** The earliest in the file of the row's vertices. A rung within a gap has none. */
  readonly first?: Vertex;
}

export interface Strip {
  readonly name: string;
  readonly rungs: readonly Rung[];
  /** `sided` has walls or verges that are left out, and `solid` is a slab's top. A `tube` has only its axis. */
  readonly form: 'plain' | 'sided' | 'solid' | 'tube';
  /** Quads across the floor. */
  readonly columns: number;
  /** Of all its faces, floor or not. */
  readonly area: number;
}

/** The cosine of the 28 degrees by which a floor may slope away from its most level part. */
const FLAT = 0.883;
/** A tube's vertices are no nearer its axis than this share of the farthest. */
const ROUND = 0.9;
const FEWEST_TUBE_SIDES = 6;
/** Rows that are looked at to choose the columns. */
const SAMPLES = 24;

export const isRing = (row: Row): boolean => row[0] === row[row.length - 1];
const spanOf = (row: Row, column: number) => vec3d.subtract(row[column + 1].position, row[column].position);

function middleOf(row: Row): Triple {
  const vertices = isRing(row) ? row.slice(1) : row;
  return triple([0, 1, 2].map((axis) => meanOf(vertices, ({ position }) => position[axis])));
}

function isRound(row: Row): boolean {
  const middle = middleOf(row);
  const radii = row.map(({ position }) => vec3d.distance(position, middle));
  const sides = row.slice(1).map((_, column) => vec3d.length(spanOf(row, column)));
  return (
    sides.length >= FEWEST_TUBE_SIDES &&
    Math.min(...radii) >= ROUND * Math.max(...radii) &&
    Math.min(...sides) >= Math.max(...sides) / 2
  );
}

/** For each column its direction and width, and how far it faces up: outward on a solid, and either side otherwise. */
function columnsAt(row: Row, next: Row, up: number) {
  const forward = vec3d.subtract(middleOf(next), middleOf(row));
  const outward = Math.sign(vec3d.dot(areaNormal(row.map(({ position }) => position)), forward));
  return row.slice(1).map((_, column) => {
    const span = spanOf(row, column);
    const rise = vec3d.normalize(vec3d.cross(span, forward))[up];
    const facing = isRing(row) ? Math.max(0, outward * rise) : Math.abs(rise);
    return { direction: vec3d.normalize(span), width: vec3d.length(span), facing };
  });
}

/** The run of nearly flat columns that shows the most level area from above. On a solid it may pass the row's end. */
function floorColumns(rows: readonly Row[], up: number): { first: number; count: number } {
  const stride = Math.ceil(rows.length / SAMPLES);
  const samples = rows.flatMap((row, at) =>
    at % stride === 0 && rows[at + 1] ? [columnsAt(row, rows[at + 1], up)] : [],
  );
  const total = rows[0].length - 1;
  const wrapped = (column: number) => (isRing(rows[0]) ? (column + total) % total : column);
  const levels = samples[0].map((_, column) => meanOf(samples, (columns) => columns[column].facing));
  const widths = samples[0].map((_, column) => meanOf(samples, (columns) => columns[column].width));
  const alike = (a: number, b: number) =>
    meanOf(samples, (it) => vec3d.dot(it[a].direction, it[b].direction)) > FLAT;
  // A dished floor with no crease in it has no walls to leave out.
  if (!isRing(rows[0]) && levels.slice(1).every((_, column) => alike(column, column + 1)))
    return { first: 0, count: total };
  const runs = levels.map((level, seed) => {
    const isFlat = (column: number) => column in levels && alike(seed, column);
    let [first, count, width] = [seed, 1, widths[seed]];
    for (; count < total && isFlat(wrapped(first - 1)); count++) {
      first = wrapped(first - 1);
      width += widths[first];
    }
    for (; count < total && isFlat(wrapped(first + count)); count++) width += widths[wrapped(first + count)];
    // An embankment's slopes are wider than its top, so being level counts for much.
    const squared = level * level;
    return { first, count, score: width * (squared * squared * squared * squared + 1e-6) };
  });
  return runs.reduce((best, run) => (run.score > best.score ? run : best));
}

/** Halfway over the surface, so that the centre of a crowned or dished floor lies on it. */
function halfwayAlong(row: Row): Triple {
  const widths = row.slice(1).map((_, column) => vec3d.length(spanOf(row, column)));
  let [column, left] = [0, widths.reduce((sum, width) => sum + width) / 2];
  while (column < widths.length - 1 && left > widths[column]) left -= widths[column++];
  return triple(vec3d.lerp(row[column].position, row[column + 1].position, left / widths[column] || 0));
}

function rungOf(
  row: Row,
  centre: Triple,
  edges = [row[0].position, row[row.length - 1].position] as const,
): Rung {
  return { centre, edges, first: row.reduce((a, b) => (b.order < a.order ? b : a)) };
}

/** Our own floor runs as v rises, has its left edge at the lower u, and holds its centre line, which need not be halfway. */
export function ownFloorOf({ name, rows, area }: Grid): Strip {
  const rungs = (rows[0][0].v > rows[1][0].v ? rows.toReversed() : rows)
    .map((row) => (row[0].u > row[row.length - 1].u ? row.toReversed() : row))
    .map((row) => rungOf(row, row.length === 3 ? row[1].position : halfwayAlong(row)));
  return { name, rungs, form: 'plain', columns: rows[0].length - 1, area };
}

/** `up` is the number of an axis. */
export function floorOf({ name, rows, area }: Grid, up: number): Strip {
  const total = rows[0].length - 1;
  const middleRow = rows[rows.length >> 1];
  if (isRing(middleRow) && isRound(middleRow)) {
    const rungs = rows.map((row) => rungOf(row, middleOf(row), [row[0].position, row[total >> 1].position]));
    return { name, rungs, form: 'tube', columns: total, area };
  }
  const { first, count } = floorColumns(rows, up);
  const rungs = rows
    .map((row) => [...row, ...row.slice(1)].slice(first, first + count + 1))
    .map((row) => rungOf(row, halfwayAlong(row)));
  const form = isRing(rows[0]) ? 'solid' : count < total ? 'sided' : 'plain';
  return { name, rungs, form, columns: count, area };
}

export const acrossOf = ({ edges }: Rung): Triple => triple(vec3d.subtract(edges[1], edges[0]));
export const widthOf = ({ edges }: Rung): number => vec3d.distance(...edges);

/** With the same edge first all along. */
export function alignedRungs(rungs: readonly Rung[]): Rung[] {
  const aligned: Rung[] = [];
  for (const rung of rungs) {
    const last = aligned.at(-1) ?? rung;
    const agrees = vec3d.dot(acrossOf(last), acrossOf(rung)) >= 0;
    aligned.push(agrees ? rung : { ...rung, edges: [rung.edges[1], rung.edges[0]] });
  }
  return aligned;
}
