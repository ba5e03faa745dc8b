// Joins strips end to end: where they touch, and over gaps such as jumps.
import { vec3d } from 'wgpu-matrix';
import { type Triple, triple } from '../../../math/vector.ts';
import { type Chain, chainsOf } from '../links.ts';
import { alignedRungs, type Rung, type Strip, widthOf } from './floor.ts';

export interface JoinedStrip extends Strip {
  /** If so, the first rung does not come again. */
  readonly closed: boolean;
  /** How many were filled with floor. */
  readonly gaps: number;
}

/** In widths: ends that are nearer touch, and those that are farther have nothing to do with each other. */
const TOUCHING = 0.05;
const LONGEST_GAP = 25;
/** The cosine of the angle within which each side of a gap points at the other. */
const FACING = 0.7;

interface End {
  readonly strip: Strip;
  readonly rung: Rung;
  /** Out of the strip. */
  readonly heading: Float64Array;
}

function endsOf(strip: Strip): End[] {
  return [strip.rungs.slice(0, 2), strip.rungs.slice(-2).reverse()].map(([rung, inner]) => ({
    strip,
    rung,
    heading: vec3d.normalize(vec3d.subtract(rung.centre, inner.centre)),
  }));
}

const gapBetween = (a: End, b: End) => vec3d.distance(a.rung.centre, b.rung.centre);
const touch = (a: End, b: End) => gapBetween(a, b) <= TOUCHING * widthOf(a.rung);

function mayJoin(a: End, b: End, mayBridge: (a: End, b: End) => boolean): boolean {
  if (gapBetween(a, b) > LONGEST_GAP * widthOf(a.rung)) return false;
  if (touch(a, b)) return vec3d.dot(a.heading, b.heading) < 0 || a.strip === b.strip;
  // A lone strip that nearly closes is closed as any line is.
  if (a.strip === b.strip || !mayBridge(a, b)) return false;
  const over = vec3d.normalize(vec3d.subtract(b.rung.centre, a.rung.centre));
  return vec3d.dot(a.heading, over) > FACING && vec3d.dot(b.heading, over) < -FACING;
}

function linksOf(ends: readonly End[], mayBridge: (a: End, b: End) => boolean): Map<number, number> {
  const pairs: { a: number; b: number; gap: number }[] = [];
  for (let a = 0; a < ends.length; a++) {
    for (let b = a + 1; b < ends.length; b++)
      if (mayJoin(ends[a], ends[b], mayBridge)) pairs.push({ a, b, gap: gapBetween(ends[a], ends[b]) });
  }
  const links = new Map<number, number>();
  for (const { a, b } of pairs.sort((one, other) => one.gap - other.gap))
    if (!links.has(a) && !links.has(b)) links.set(a, b).set(b, a);
  return links;
}

/** Rungs within a gap, on the cubic that leaves one side and reaches the other as each is heading. */
function bridge(from: End, to: End): Rung[] {
  const [near, far] = alignedRungs([from.rung, to.rung]);
  const gap = gapBetween(from, to);
  const steps = Math.ceil((2 * gap) / widthOf(from.rung));
  return Array.from({ length: steps - 1 }, (_, step) => {
    const t = (step + 1) / steps;
    const between = (a: Triple, b: Triple) => {
      const point = vec3d.lerp(a, b, t * t * (3 - 2 * t));
      vec3d.addScaled(point, from.heading, gap * t * (1 - t) * (1 - t), point);
      return triple(vec3d.addScaled(point, to.heading, gap * t * t * (1 - t), point));
    };
    const edges = [between(near.edges[0], far.edges[0]), between(near.edges[1], far.edges[1])] as const;
    return { centre: between(near.centre, far.centre), edges };
  });
}

function joined({ steps, closed }: Chain, ends: readonly End[]): JoinedStrip {
  const entries = steps.map(({ piece, reversed }) => 2 * piece + Number(reversed));
  const strips = entries.map((entry) => ends[entry].strip);
  const ways = strips.map(({ rungs }, at) => (steps[at].reversed ? rungs.toReversed() : rungs));
  let gaps = 0;
  const rungs = ways.flatMap((way, at) => {
    const next = (at + 1) % ways.length;
    if (next === 0 && !closed) return way;
    const [from, to] = [ends[entries[at] ^ 1], ends[entries[next]]];
    if (touch(from, to)) return way.slice(0, -1);
    gaps++;
    return [...way, ...bridge(from, to)];
  });
  const largest = strips.reduce((a, b) => (b.area > a.area ? b : a));
  const area = strips.reduce((sum, strip) => sum + strip.area, 0);
  return { ...largest, rungs, area, closed, gaps };
}

/** In our own exports a gap runs on from a lower v to a higher. Elsewhere it lies within one object. */
export function joinStrips(strips: readonly Strip[], areOurs: boolean): JoinedStrip[] {
  const ends = strips.flatMap(endsOf);
  const mayBridge = (a: End, b: End) => {
    if (!areOurs) return a.strip.name === b.strip.name;
    const [from, to] = a.rung === a.strip.rungs[0] ? [b, a] : [a, b];
    return (
      from.rung !== from.strip.rungs[0] &&
      to.rung === to.strip.rungs[0] &&
      Number(to.rung.first?.v) > Number(from.rung.first?.v)
    );
  };
  return chainsOf(strips.length, linksOf(ends, mayBridge)).map((chain) => joined(chain, ends));
}
