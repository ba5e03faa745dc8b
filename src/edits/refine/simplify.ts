// Drops the nodes that are missed least, and then tries to do with one fewer in each few by choosing them again.
// A change is kept only once it has been measured, so the draft is within the tolerance throughout.
import { vec3d } from 'wgpu-matrix';
import { reachBetween } from '../../track/plan/reach.ts';
import type { CrossSection } from '../../track/rings/cross-section.ts';
import type { Span } from '../../track/span.ts';
import type { Draft, Station } from './draft.ts';
import { HandleFit } from './handles.ts';
import { differ, PLAIN_EASINGS } from './holds.ts';
import { pinches } from './pinch.ts';
import { glanceAt, lengthOf, strayOf, USABLE } from './stray.ts';

/** So many nodes in a row become one fewer, if that uses no more than the share. Cheap nodes go first. */
const PASSES = [
  ...[0.05, 0.3, 0.6, USABLE].map((share) => ({ counts: [1], share })),
  { counts: [1, 2, 3, 4, 5], share: USABLE },
];
const FITTING_STEPS = 3;
/** Shares of an allowance that tangents could not mend, before the first step of fitting and after it. */
const [HOPELESS, STILL_HOPELESS] = [40, 2];
/** Fewer nodes than this have no sound automatic tangents round a closed route. */
const SMALLEST_CIRCUIT = 3;
/** A bend whose radius is so many times the track's reach is not tightened. */
const NEAR_FOLD = 1.2;

/** The draft's stations from `first` steps beside one to `last`, as far as there are any. */
function rowOf(draft: Draft, station: Station, first: number, last: number): Station[] {
  const row = Array.from({ length: last - first + 1 }, (_, i) => draft.beside(station, first + i));
  return row.filter((each) => each !== undefined);
}

/** Old nodes to take the place of those that end all but the last stretch: one fewer, and spaced as they were. */
function respaced(stretches: readonly Station[][]): Station[] {
  const picks = Array.from({ length: stretches.length - 2 }, (_, pick) => {
    const place = ((pick + 1) * stretches.length) / (stretches.length - 1);
    const index = Math.floor(place);
    let left = (place - index) * lengthOf(stretches[index]);
    const isNearest = ({ span }: Station) => {
      left -= (span as Span).length;
      return left < -(span as Span).length / 2;
    };
    return stretches[index].find(isNearest) ?? stretches[index + 1]?.[0];
  });
  return [...new Set(picks)].filter((pick) => pick !== undefined);
}

const breadthOf = ({ left, right, leftTop, rightTop }: CrossSection) =>
  vec3d.dist(left, right) + vec3d.dist(left, leftTop) + vec3d.dist(right, rightTop);

/** A taper that stands for several is eased as suits them best. */
function chooseEasing(draft: Draft, station: Station): void {
  const span = draft.spanFrom(station) as Span;
  const stretch = draft.replacedBy(span);
  let { interpolation } = station.old;
  if (stretch.length > 1 && differ(span.from.shape, span.to.shape)) {
    const [eased, even] = PLAIN_EASINGS.map((easing) => {
      draft.put(station, { ...station.node, interpolation: easing });
      let sum = 0;
      glanceAt(draft.spanFrom(station) as Span, stretch, Infinity, (was, is) => {
        sum += Math.abs(breadthOf(was) - breadthOf(is));
      });
      return sum;
    });
    interpolation = PLAIN_EASINGS[even < eased ? 1 : 0];
  }
  if (interpolation !== station.node.interpolation) draft.put(station, { ...station.node, interpolation });
}

/** The share that the spans between the stations use, once their tangents are fitted. */
function fitTangents(draft: Draft, row: readonly Station[], limit: number): number {
  let share = Infinity;
  for (let step = 0; step <= FITTING_STEPS; step++) {
    const hopeless = step === 0 ? HOPELESS : STILL_HOPELESS;
    const handles = new HandleFit(draft, row, hopeless);
    const stalled = handles.share > 0.95 * share;
    share = handles.share;
    if (share > hopeless) break;
    for (const station of share <= limit ? row.slice(0, -1) : []) {
      const span = draft.spanFrom(station) as Span;
      const stretch = draft.replacedBy(span);
      const old = stretch.map((each) => each.span as Span);
      if (pinches(span, old, NEAR_FOLD * reachBetween(span.from, span.to))) return Infinity;
      share = Math.max(share, strayOf(span, stretch, limit).share);
      if (share > limit) break;
    }
    if (share <= limit || stalled || step === FITTING_STEPS) break;
    handles.improve();
  }
  return share;
}

/** Tries to do without one of the nodes `going`, which follow `anchor`. Returns the share that this takes. */
function thin(draft: Draft, anchor: Station, going: readonly Station[], limit: number): number {
  const stretchOf = (station: Station) => draft.replacedBy(draft.spanFrom(station) as Span);
  const coming = going.length > 1 ? respaced([anchor, ...going].map(stretchOf)) : [];
  // A tangent looks past a doubled node, and so reads two each way.
  const touched = [...rowOf(draft, anchor, -1, going.length + 2), ...coming];
  const saved = touched.map(({ node, forward }) => ({ node, forward }));
  draft.exchange(going, coming);
  const row = rowOf(draft, anchor, -1, coming.length + 2);
  draft.aim(row);
  for (const station of [anchor, ...coming]) chooseEasing(draft, station);
  const share = fitTangents(draft, row, limit);
  if (share <= limit) return share;
  for (const [index, station] of touched.entries()) Object.assign(station, saved[index]);
  draft.exchange(coming, going);
  for (const station of rowOf(draft, anchor, -1, going.length + 2)) draft.put(station, station.node);
  return share;
}

/** It yields after each try. */
export function* simplify(draft: Draft): Generator<void> {
  /** What a try took, by the nodes round it, so that it is not made again in vain. */
  const costs = new Map<string, number>();
  for (const { chain, present } of draft.routes.values()) {
    const fewest = chain.after === chain ? SMALLEST_CIRCUIT : 2;
    function* sweep(count: number, limit: number): Generator<void> {
      // After a drop the next node is passed over, so that spans grow evenly.
      for (let index = 0; index < present.length && present.length > Math.max(fewest, count + 1); index++) {
        const first = present[index];
        if (first.stays) continue;
        const going = rowOf(draft, first, 0, count - 1);
        if (going.some(({ stays }) => stays)) continue;
        const key = `${count} ${rowOf(draft, first, -2, count + 1).map(({ old }) => old.id)}`;
        if ((costs.get(key) ?? 0) > limit) continue;
        costs.set(key, thin(draft, draft.beside(first, -1) as Station, going, limit));
        yield;
      }
    }
    for (const { counts, share } of PASSES) {
      for (let before = Infinity; present.length < before; ) {
        before = present.length;
        for (const count of counts) yield* sweep(count, share);
      }
    }
  }
}
