// The floor's sections, each with the walls that stand on it, from a TRM file's loose tiles.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import { LIMITS } from '../../layout/limits.ts';
import { clamp } from '../../math/scalar.ts';
import { fractionAlong, type Triple, triple } from '../../math/vector.ts';
import { SIDES, type Side } from '../../track/span.ts';
import type { TrmMesh, TrmMeshes } from './container.ts';

export type Ring = Readonly<Record<Side | 'centre', Triple>>;

/** From the floor's edge to the wall's top, at each end of a section. */
export type Wall = Readonly<Record<'start' | 'end', Triple>>;

export interface Section {
  readonly start: Ring;
  readonly end: Ring;
  readonly walls: Readonly<Record<Side, Wall | null>>;
}

const TILE = 6;
/** Vertices nearer than this are one. Single precision is coarser only beyond 16,000 units. */
const WELD = 0.002;

/** Which of a wall tile's six entries are the foot and the top at its start, then at its end. */
const WALL_ENTRIES = { left: [0, 1, 5, 2], right: [1, 0, 2, 5] } as const;
/** The entries of a section's two floor tiles that repeat another: R0 C0 C1, R0 C1 R1, C0 L0 L1, C0 L1 C1. */
const FLOOR_REPEATS = { 3: 0, 4: 2, 6: 1, 9: 1, 10: 8, 11: 2 };

export const samePoint = (a: Triple, b: Triple) => vec3d.distance(a, b) < WELD;
export const sameRing = (a: Ring, b: Ring) =>
  samePoint(a.centre, b.centre) && SIDES.every((side) => samePoint(a[side], b[side]));
export const chordOf = ({ start, end }: Section) => triple(vec3d.sub(end.centre, start.centre));
export const pointKey = (point: Triple) => point.map((value) => Math.round(value / WELD)).join();

function entriesOf({ positions, indices }: TrmMesh, name: string, size: number): Triple[][] {
  if (indices.length % size !== 0) {
    throw new InputError(`the ${name} has ${indices.length} indices; a track's come in sets of ${size}`);
  }
  const far = positions.findIndex((value) => Math.abs(value) > LIMITS.coordinate);
  if (far >= 0) {
    const limit = LIMITS.coordinate.toLocaleString('en-US');
    throw new InputError(`${name} vertex ${Math.floor(far / 3)} lies more than ${limit} units out`);
  }
  return Array.from({ length: indices.length / size }, (_, set) =>
    Array.from(indices.subarray(set * size, (set + 1) * size), (vertex) => triple(positions, 3 * vertex)),
  );
}

function liesOn(point: Triple, from: Triple, to: Triple): boolean {
  return samePoint(point, triple(vec3d.lerp(from, to, clamp(fractionAlong(point, from, to), 0, 1))));
}

/** Absent walls are left out of the file, and a crossing cuts one short, so a wall is found by either foot. */
function wallFinder(tiles: readonly Triple[][], side: Side): (from: Triple, to: Triple) => Wall | null {
  const [startFoot, startTop, endFoot, endTop] = WALL_ENTRIES[side];
  // On the other side's tiles, the entries taken for feet are tops, which lie on no floor's edge.
  const [byStart, byEnd] = [startFoot, endFoot].map(
    (foot) => new Map(tiles.map((tile) => [pointKey(tile[foot]), tile])),
  );
  return (from, to) => {
    const stands = (tile?: Triple[]) =>
      tile && liesOn(tile[startFoot], from, to) && liesOn(tile[endFoot], from, to) ? tile : undefined;
    const tile = stands(byStart.get(pointKey(from))) ?? stands(byEnd.get(pointKey(to)));
    if (!tile) return null;
    const rise = (foot: number, top: number) => triple(vec3d.sub(tile[top], tile[foot]));
    return { start: rise(startFoot, startTop), end: rise(endFoot, endTop) };
  };
}

/** A mesh that comes round to its start may go on to lay its first sections again. */
function withoutSecondLap(sections: Section[]): Section[] {
  const repeats = (index: number, first: number) =>
    sameRing(sections[index].start, sections[first].start) &&
    sameRing(sections[index].end, sections[first].end);
  const lap = sections.findIndex(
    (section, index) => index > 0 && repeats(index, 0) && sameRing(sections[index - 1].end, section.start),
  );
  if (lap < 0) return sections;
  let again = 1;
  while (lap + again < sections.length && repeats(lap + again, again)) again++;
  // Track that goes on from there by a way of its own has merely shared the stretch.
  const goesOn =
    sections[lap + again] && sameRing(sections[lap + again - 1].end, sections[lap + again].start);
  return goesOn ? sections : sections.toSpliced(lap, again);
}

/** In the file's order, without those of no length or a second lap. */
export function readSections({ floor, wall }: TrmMeshes): Section[] {
  const tiles = entriesOf(wall, 'wall', TILE);
  const [leftWall, rightWall] = SIDES.map((side) => wallFinder(tiles, side));
  const repeats = Object.entries(FLOOR_REPEATS);
  const sections = entriesOf(floor, 'floor', 2 * TILE).flatMap((entries, index) => {
    if (!repeats.every(([entry, first]) => samePoint(entries[Number(entry)], entries[first]))) {
      throw new InputError(`floor section ${index} is not two tiles in the game's vertex order`);
    }
    const start = { right: entries[0], centre: entries[1], left: entries[7] };
    const end = { right: entries[5], centre: entries[2], left: entries[8] };
    if (samePoint(start.centre, end.centre)) return [];
    return {
      start,
      end,
      walls: { left: leftWall(start.left, end.left), right: rightWall(start.right, end.right) },
    };
  });
  if (sections.length === 0) throw new InputError('the mesh has no floor');
  return withoutSecondLap(sections);
}
