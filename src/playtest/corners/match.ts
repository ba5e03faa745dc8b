// Which corner of one version of a layout is which of another.
import { vec3d } from 'wgpu-matrix';
import type { Corner } from './corner.ts';

type Pair = readonly [was: Corner, now: Corner];

/** A corner's ends are found to a step, so rounding can move them, and its figures with them, this far. */
const [SAME_ANGLE, SAME_LENGTH, SAME_RADIUS_SHARE, SAME_PLACE] = [1, 2.5, 0.02, 1];
/** An edited corner's apex may lie this far outside the old corner. */
const STRAY = 10;
/** Distances from this many corners tell a place, however the layout is turned. */
const LANDMARKS = 4;

const lengthOf = ({ start, end }: Corner) => end - start;
const between = (a: Corner, b: Corner) => vec3d.distance(a.position, b.position);

/** Either way round, since the layout may have been mirrored. */
const areTwins = (a: Corner, b: Corner) =>
  Math.abs(a.angle - b.angle) < SAME_ANGLE &&
  Math.abs(lengthOf(a) - lengthOf(b)) < SAME_LENGTH &&
  Math.abs(a.radius - b.radius) < SAME_RADIUS_SHARE * a.radius;

class Pairing {
  readonly pairs: Pair[] = [];
  /** Those not yet paired. */
  private readonly before: Set<Corner>;
  private readonly after: Set<Corner>;

  constructor(before: readonly Corner[], after: readonly Corner[]) {
    [this.before, this.after] = [new Set(before), new Set(after)];
  }

  private add(was: Corner, now: Corner): void {
    if (!this.before.has(was) || !this.after.delete(now)) return;
    this.before.delete(was);
    this.pairs.push([was, now]);
  }

  byNode(fits: (...pair: Pair) => boolean): void {
    const byId = new Map<number, Corner[]>();
    for (const was of this.before) byId.set(was.id, [...(byId.get(was.id) ?? []), was]);
    for (const now of this.after)
      for (const was of byId.get(now.id) ?? []) if (fits(was, now)) this.add(was, now);
  }

  /** The nearest first. `apart` is Infinity for two that cannot be one. */
  byDistance(apart: (...pair: Pair) => number): void {
    const near: { was: Corner; now: Corner; distance: number }[] = [];
    for (const now of this.after) {
      for (const was of this.before) {
        const distance = apart(was, now);
        if (distance < Infinity) near.push({ was, now, distance });
      }
    }
    for (const { was, now } of near.sort((a, b) => a.distance - b.distance)) this.add(was, now);
  }

  /** Those with one twin only; or all, if each is its twin in turn, as on a symmetrical lap. */
  byShape(): void {
    const [before, after] = [[...this.before], [...this.after]];
    const inTurn = before.length === after.length && after.every((now, i) => areTwins(before[i], now));
    for (const [i, now] of after.entries()) {
      const twins = inTurn ? [before[i]] : before.filter((was) => areTwins(was, now));
      const alone =
        inTurn || (twins.length === 1 && !after.some((other) => other !== now && areTwins(other, now)));
      if (alone) this.add(twins[0], now);
    }
  }
}

/** How far apart two corners are, once the layouts are laid over each other by the pairs that are certain. */
function overlay(certain: readonly Pair[]): (...pair: Pair) => number {
  if (certain.length === 0 || certain.some((pair) => between(...pair) < SAME_PLACE)) return between;
  const landmarks = certain.filter((_, i) => i % Math.ceil(certain.length / LANDMARKS) === 0);
  return (was, now) => Math.max(...landmarks.map(([a, b]) => Math.abs(between(was, a) - between(now, b))));
}

/** Pairs the untouched corners. Ids do not outlast the page, nor places a turn, so what pairs most is trusted. */
function pairUntouched(
  before: readonly Corner[],
  after: readonly Corner[],
): { pairing: Pairing; idsHold: boolean } {
  const [byNode, byPlace, byShape] = [0, 1, 2].map(() => new Pairing(before, after));
  const count = ({ pairs }: Pairing) => pairs.length;
  const most = Math.min(before.length, after.length);
  byNode.byNode(areTwins);
  if (count(byNode) <= most / 2)
    byPlace.byDistance((was, now) =>
      areTwins(was, now) && between(was, now) < SAME_PLACE ? between(was, now) : Infinity,
    );
  if (Math.max(count(byNode), count(byPlace)) <= most / 2) byShape.byShape();
  const pairing = [byNode, byPlace, byShape].reduce((best, other) =>
    count(other) > count(best) ? other : best,
  );
  return { pairing, idsHold: pairing === byNode };
}

/** For each corner of `after`, the index of the same corner in `before`, or −1 if it is new. */
export function matchCorners(before: readonly Corner[], after: readonly Corner[]): number[] {
  const { pairing, idsHold } = pairUntouched(before, after);
  const { pairs } = pairing;
  const mirrored = pairs.filter(([was, now]) => was.direction !== now.direction).length > pairs.length / 2;
  const turnAlike = (was: Corner, now: Corner) => (was.direction !== now.direction) === mirrored;
  const apart = overlay(pairs);
  if (idsHold) pairing.byNode(turnAlike);
  pairing.byDistance((was, now) => {
    const distance = turnAlike(was, now) ? apart(was, now) : Infinity;
    return distance < Math.max(lengthOf(was), lengthOf(now)) / 2 + STRAY ? distance : Infinity;
  });

  const indices = new Map(before.map((was, index) => [was, index]));
  const matches = new Map(pairs.map(([was, now]) => [now, indices.get(was)]));
  return after.map((now) => matches.get(now) ?? -1);
}
