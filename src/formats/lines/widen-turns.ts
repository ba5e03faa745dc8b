// Opens out the turns that are too tight for the floor, as a stiff rod would, and leaves the rest alone.
import { hypot } from '../../math/repeatable.ts';
import { curveThrough } from './curve-through.ts';
import { between, evened, greatest, lengthOf, type Point, type Polyline, pointOf } from './polyline.ts';

/** The rod's links, as a share of the radius. Shorter ones settle far more slowly. */
const LINK = 0.5;
/** A turn is opened this much farther than it must be, so that its neighbours do not keep closing it again. */
const OVERSHOOT = 1.08;
/** Links may shorten to this share, so that a corner is cut and not only pushed out. */
const SHORTEST_LINK = 0.8;
/** In radii. A shorter circuit has no turn that could be opened without closing another. */
const SMALLEST_CIRCUIT = 8;
const MOST_SWEEPS = 400;
/** Bounds the work on a scribble that is all corners. */
const MOST_BENDS = 3_000_000;
/** Points that moved less than this share of a link are not a turn that was widened. */
const NOTICEABLE = 0.05;
/** Those that did are one turn if they are within this many links. */
const ONE_TURN = 4;

/** The least radius at a point, for a turn towards a unit direction from a heading. */
export type LeastRadius = (point: Point, towards: readonly number[], heading: readonly number[]) => number;

export interface Widened extends Polyline {
  readonly turns: number;
  /** The farthest that the line moved. */
  readonly shift: number;
}

/** Moves three points apart from their bend if it is too tight, and says whether it was. */
function unbend(a: Point, b: Point, c: Point, leastRadius: LeastRadius): boolean {
  const [before, after] = [between(a, b), between(b, c)];
  if (before === 0 || after === 0) return false;
  const bend = [0, 1, 2].map((i) => (c[i] - b[i]) / after - (b[i] - a[i]) / before);
  const turn = hypot(bend[0], bend[1], bend[2]);
  if (turn < 1e-9) return false;
  const towards = bend.map((value) => value / turn);
  const link = (before + after) / 2;
  const allowed = link / leastRadius(b, towards, [c[0] - a[0], c[1] - a[1], c[2] - a[2]]);
  if (turn <= allowed) return false;
  const push = ((turn - allowed / OVERSHOOT) * Math.min(before, after)) / 6;
  for (let i = 0; i < 3; i++) {
    a[i] -= towards[i] * push;
    b[i] += 2 * towards[i] * push;
    c[i] -= towards[i] * push;
  }
  // A line that turns straight back must be told a side to swing out to.
  if (turn > 1.99) {
    a[0] -= (towards[2] * link) / 10;
    a[2] += (towards[0] * link) / 10;
  }
  return true;
}

function keepApart(a: Point, b: Point, least: number): void {
  const apart = between(a, b);
  if (apart >= least || apart === 0) return;
  for (let i = 0; i < 3; i++) {
    const push = ((b[i] - a[i]) * (least - apart)) / apart / 2;
    a[i] -= push;
    b[i] += push;
  }
}

function relax(rod: Polyline, link: number, leastRadius: LeastRadius): void {
  const { points, closed } = rod;
  let waiting = new Set(points.keys());
  for (let sweep = 0, bends = 0; sweep < MOST_SWEEPS && bends < MOST_BENDS && waiting.size > 0; sweep++) {
    const next = new Set<number>();
    bends += waiting.size;
    for (const i of waiting) {
      if (!closed && (i <= 0 || i >= points.length - 1)) continue;
      const [a, b, c] = [pointOf(rod, i - 1), points[i], pointOf(rod, i + 1)];
      if (!unbend(a, b, c, leastRadius)) continue;
      keepApart(a, b, SHORTEST_LINK * link);
      keepApart(b, c, SHORTEST_LINK * link);
      for (let near = i - 2; near <= i + 2; near++) next.add((near + points.length) % points.length);
    }
    waiting = next;
  }
}

/** `line` has even steps of `spacing`, and so has the result. `usualRadius` is about what `leastRadius` gives. */
export function widenTurns(
  line: Polyline,
  spacing: number,
  usualRadius: number,
  leastRadius: LeastRadius,
): Widened {
  const length = lengthOf(line);
  const link = Math.max(spacing, LINK * usualRadius);

  if (line.closed && length < SMALLEST_CIRCUIT * usualRadius) return { ...line, turns: 0, shift: 0 };
  const before = evened(line, link);
  const rod = { points: before.points.map((point) => [...point]), closed: line.closed };
  relax(rod, length / rod.points.length, leastRadius);

  const moves = rod.points.map((point, i) => between(point, before.points[i]));
  const shifted = [...moves.keys()].filter((i) => moves[i] >= NOTICEABLE * link);
  if (shifted.length === 0) return { ...line, turns: 0, shift: 0 };
  const last = line.closed ? shifted[shifted.length - 1] - moves.length : -Infinity;
  const turns = shifted.filter((i, k) => i - (shifted[k - 1] ?? last) > ONE_TURN).length || 1;
  const shift = greatest(moves);
  return {
    ...curveThrough(rod, { spacing, mostBow: Infinity, radius: usualRadius, leastRadius: usualRadius }),
    turns,
    shift,
  };
}
