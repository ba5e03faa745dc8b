// Where a corner is on the track as it is now, which may have been edited since the crowd flew it.

import type { NodeId } from '../../layout/layout.ts';
import type { Corner } from '../../playtest/corners/corner.ts';
import { cornersOf } from '../../playtest/corners/corners.ts';
import { matchCorners } from '../../playtest/corners/match.ts';
import type { CornerReport } from '../../playtest/crowd/reports.ts';
import { placeAtDistance } from '../../sim/race/respawn.ts';
import type { Place } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';

/** Long enough to find one's bearings, and then to brake. */
const RUN_UP_SECONDS = 2.5;
/** Where no driver got to the corner. */
const USUAL_SPEED = 25;
/** A run begins at least this far before a jump, so that the craft has settled by the lip. */
const BEFORE_A_LIP = 20;
const STEP = 4;

/** Undefined if it has been edited away. */
export function presentCorner(track: Track, flown: readonly Corner[], index: number): Corner | undefined {
  const corners = cornersOf(track);
  return corners[matchCorners(flown, corners).indexOf(index)];
}

/** Places from its start to its end, a few units apart. */
export function placesThrough({ lap }: Track, { start, end }: Corner): Place[] {
  const steps = Math.ceil((end - start) / STEP);
  return Array.from({ length: steps + 1 }, (_, step) =>
    placeAtDistance(lap, start + (step * (end - start)) / steps),
  );
}

/** The nearest node to each of those places. The apex's comes last, since the windows show the one picked last. */
export function nodesThrough(track: Track, corner: Corner): NodeId[] {
  const nearest = ({ span, section }: Place) => (section > span.sections / 2 ? span.to : span.from).id;
  const others = new Set(placesThrough(track, corner).map(nearest));
  others.delete(corner.id);
  return [...others, corner.id];
}

/** Where a run at the corner begins: on floor, with no gap just ahead. */
export function runUpTo({ lap }: Track, { start }: Corner, entrySpeed: CornerReport['entrySpeed']): Place {
  const earliest = lap.closed ? start - lap.length : 0;
  let distance = start - RUN_UP_SECONDS * Math.max(entrySpeed ?? USUAL_SPEED, USUAL_SPEED / 2);
  const isNearGap = (from: number) =>
    Array.from({ length: BEFORE_A_LIP }, (_, ahead) => placeAtDistance(lap, from + ahead)).some(
      ({ span }) => span.isGap,
    );
  while (distance > earliest && isNearGap(distance)) distance -= STEP;
  return placeAtDistance(lap, lap.closed ? distance : Math.max(0, distance));
}
