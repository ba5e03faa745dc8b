import { coordinateOf, type Rings } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';

/** Ends a search round a circuit of no length. */
const MOST_SPANS = 64;

/** By a span's rings, which an edit replaces. */
const folded = new WeakMap<Rings, boolean>();

/** Whether an edge runs backwards through either ring of a section. */
function runsBack(rings: Rings, section: number, edge: number): boolean {
  let first = 0;
  let second = 0;
  for (let axis = 0; axis < 3; axis++) {
    const run = coordinateOf(rings, section + 1, edge, axis) - coordinateOf(rings, section, edge, axis);
    first += run * coordinateOf(rings, section, RING.FORWARD, axis);
    second += run * coordinateOf(rings, section + 1, RING.FORWARD, axis);
  }
  return first < 0 || second < 0;
}

function isFolded(span: Span): boolean {
  const rings = ringsOf(span);
  let found = folded.get(rings);
  if (found === undefined) {
    found = false;
    for (let section = 0; section < span.sections; section++)
      found ||= runsBack(rings, section, RING.LEFT) || runsBack(rings, section, RING.RIGHT);
    folded.set(rings, found);
  }
  return found;
}

function foldsTowards(from: Span, way: 'next' | 'previous', distance: number): boolean {
  let span = from[way];
  for (let length = 0, passed = 0; span && length < distance && passed < MOST_SPANS; passed++) {
    if (isFolded(span)) return true;
    length += span.length;
    span = span[way];
  }
  return false;
}

/** Whether the floor folds over itself in a span, or in one that comes within a distance of it along the track. */
export function isFoldNear(span: Span, distance: number): boolean {
  return isFolded(span) || foldsTowards(span, 'next', distance) || foldsTowards(span, 'previous', distance);
}
