// A track spline has only rows. Its closure, its gaps and the straights that it gives by their ends are worked out.
import { vec3d } from 'wgpu-matrix';
import { DEGREE } from '../../math/scalar.ts';
import { triple } from '../../math/vector.ts';
import { distancesOf, twisted } from '../curves/curve.ts';
import type { Course } from '../curves/stretches.ts';
import { couldJump, directionOf, fractionsOfStraight, type Sample } from '../fit/sample.ts';
import { CSV_POINTS } from './csv-table.ts';
import { closesUp } from './import.ts';

/** In steps between rows: how near its start a track must end to be closed, and how long a gap is. */
const CLOSING_STEPS = 1.6;
const GAP_STEPS = 4;
/** Rows are evenly spaced if this share of the steps is within a fifth of the usual one. */
const EVEN_SHARE = 0.8;
/** A step that is this many times the usual one may be a straight. */
const STRAIGHT_STEPS = 1.5;
/** How far the rows at a straight's ends may face off its line, besides the turn of the step beyond each. */
const IN_LINE = 0.5 * DEGREE;
/** The same where rows are unevenly spaced, and so may be far apart on a gentle curve too. */
const DEAD_STRAIGHT = 0.05 * DEGREE;
/** Metres by which rounding and a curve's chords may put a row off its even spacing. */
const SPACING_SLACK = 0.005;

const apart = (a: Sample, b: Sample) => vec3d.distance(a.position, b.position);
const chordOf = (from: Sample, to: Sample) => directionOf(vec3d.sub(to.position, from.position));

/** Whether the step from row `index`, which for the last row is to the first, runs the way that both ends face. */
function isInLine(rows: readonly Sample[], index: number): boolean {
  const next = (index + 1) % rows.length;
  const chord = chordOf(rows[index], rows[next]);
  const faces = ({ forward }: Sample, beyond?: Sample) => {
    const turn = beyond ? vec3d.distance(forward, beyond.forward) : 0;
    return vec3d.distance(forward, chord) < IN_LINE + Math.min(turn, 10 * DEGREE);
  };
  return faces(rows[index], rows[index - 1]) && faces(rows[next], rows[next + 1]);
}

/**
 * Whether Hoverline wrote the rows. It gives every straight in full, so each of its long steps is a gap, even one
 * that is level and in line. It spaces each run of rows by itself, where others leave rows out of one even series.
 */
function isOwnExport(rows: readonly Sample[], breaks: readonly number[], usual: number): boolean {
  const distances = distancesOf(rows.map(({ position }) => position));
  const last = rows.length - 1;
  const spacing = Math.max(CSV_POINTS.finest, distances[last] / CSV_POINTS.most);
  if (usual > spacing + SPACING_SLACK || usual < 0.9 * spacing) return false;
  // After a gap that closes the lap, the first row comes again by itself.
  const runs = [...breaks, last]
    .map((end, order) => [order > 0 ? breaks[order - 1] + 1 : 0, end])
    .filter(([start]) => start < last || apart(rows[0], rows[last]) > SPACING_SLACK);
  if (runs.some(([start, end]) => start === end)) return false;
  const lengthOf = ([start, end]: number[]) => distances[end] - distances[start];
  const bends = (run: number[]) => lengthOf(run) - apart(rows[run[0]], rows[run[1]]) > SPACING_SLACK;
  const isWholeSteps = (index: number, order: number) =>
    runs.slice(order, order + 2).every((run) => {
      const [length, step] = [lengthOf([index, index + 1]), lengthOf(run) / (run[1] - run[0])];
      return Math.abs(length - step * Math.round(length / step)) < SPACING_SLACK;
    });
  const thinned = breaks.every((index, order) => isInLine(rows, index) && isWholeSteps(index, order));
  return !(thinned && runs.some(bends));
}

/** Among evenly spaced rows, a long step is a gap unless it is a straight, whose ends then become nodes. */
function withLongSteps(rows: readonly Sample[], usual: number, steps: Float64Array): Sample[] {
  const even = steps.filter((step) => Math.abs(step / usual - 1) < 0.2).length >= EVEN_SHARE * steps.length;
  const breaks = even ? [...steps.keys()].filter((index) => steps[index] > GAP_STEPS * usual) : [];
  const own = isOwnExport(rows, breaks, usual);
  const marked = [...rows];
  for (const index of breaks) {
    if (own || !isInLine(rows, index)) {
      const flags = couldJump(rows[index], rows[index + 1]) ? { jump: true } : { teleporter: true };
      marked[index] = { ...marked[index], flags };
    } else for (const end of [index, index + 1]) marked[end] = { ...marked[end], node: 'required' };
  }
  return marked;
}

function alongStraight(from: Sample, to: Sample, spacing: number): Sample[] {
  const forward = chordOf(from, to);
  const between = fractionsOfStraight(apart(from, to), spacing).map((fraction) => ({
    position: triple(vec3d.lerp(from.position, to.position, fraction)),
    forward,
  }));
  const { rights } = twisted([from, ...between, to], from.right, to.right);
  return between.map((heading, index) => ({ ...heading, right: rights[index + 1] }));
}

/** The rows that come before the start, without the last few if they reach or pass it. */
function shortOfStart(rows: readonly Sample[], usual: number): Sample[] {
  const [first] = rows;
  const overshoots = (row: Sample) =>
    apart(first, row) <= CLOSING_STEPS * usual &&
    vec3d.dot(vec3d.sub(first.position, row.position), first.forward) < usual / 10;
  return rows.slice(0, rows.findLastIndex((row) => !overshoots(row)) + 1);
}

export function courseOfRows(rows: readonly Sample[]): Course {
  const steps = Float64Array.from(rows.slice(1), (row, index) => apart(row, rows[index]));
  const usual = steps.toSorted()[steps.length >> 1];
  const marked = withLongSteps(rows, usual, steps);
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const meets = closesUp(first, last, CLOSING_STEPS * usual);
  // Where straights are given by their ends, so may the one back to the start be.
  const runsOn = marked.some(({ node }) => node) && isInLine(rows, rows.length - 1);
  const closed = rows.length > 4 && (meets || runsOn);
  const samples = closed ? shortOfStart(marked, usual) : marked;
  const filled = samples.flatMap((sample, index) => {
    const next = samples[index + 1] ?? (closed ? first : sample);
    const size = apart(sample, next) / usual;
    if (sample.flags || size <= STRAIGHT_STEPS) return sample;
    // Any other long step is a sparse part of a curve, which its chord would flatten.
    const isStraight =
      (size > GAP_STEPS && sample.node && isInLine(samples, index)) ||
      [sample, next].every(({ forward }) => vec3d.distance(forward, chordOf(sample, next)) < DEAD_STRAIGHT);
    return isStraight ? [sample, ...alongStraight(sample, next, usual)] : sample;
  });
  const points = (closed ? [...samples, first] : samples).map(({ position }) => position);
  return { samples, filled, closed, length: distancesOf(points)[points.length - 1] };
}
