// When a craft is lost, and where it is put back.

import { type Lap, placeOnLap } from '../../track/lap.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Place } from '../../track/span.ts';
import { LEAST_UP } from '../../track/steepness.ts';
import { STANCE } from '../craft/craft.ts';
import type { Situation } from '../craft/situation.ts';

/** How far below the floor, or out of bounds below the whole track, a craft may fall. */
const FALL_DEPTH = 15;
/** How far it may fall from a ceiling. */
const CEILING_DROP = 8;
/** Higher than this, a craft over the floor is as adrift as one beside it. */
const ADRIFT_HEIGHT = 12;
/** Seconds adrift, as in zero-g or with gravity reversed, in bounds and out. */
const LONGEST_ADRIFT = 6;
const LONGEST_ROAMING = 20;
/** A craft that has slipped on to the lower wall of a wall ride has fallen; its time runs this much faster. */
const STRANDED_HASTE = 4;
/** The floor that a craft needs, from rest, to take a jump or a loop. */
const RUN_UP = 30;
/** The spacing of the places tried, and how far past the first sound floor the craft is put. */
const STRIDE = 1;
/** A search for sound floor gives up after this far. */
const LONGEST_SEARCH = 2000;

function adriftRate({ craft, floor, traction }: Situation): number {
  if (craft.stance !== STANCE.OVER) {
    const inGap = floor.span.isGap && floor.fraction < 1 && floor.height < floor.span.length;
    return inGap && craft.velocity.dot(floor.forward) > 1 ? 0 : 1;
  }
  if (floor.height > ADRIFT_HEIGHT) return craft.velocity.dot(floor.normal) < -1 ? 0 : 1;
  return craft.clearTime < 0.1 && traction < 0.5 ? STRANDED_HASTE : 0;
}

/** Counts the time adrift, and says whether the craft is past saving. `bottom` is the track's lowest point. */
export function isLost(situation: Situation, bottom: number): boolean {
  const { craft, floor, dt } = situation;
  const rate = adriftRate(situation);
  craft.adriftTime = rate === 0 && !craft.airborne ? 0 : craft.adriftTime + rate * dt;
  if (craft.adriftTime > (craft.roaming && craft.airborne ? LONGEST_ROAMING : LONGEST_ADRIFT)) return true;
  if (!craft.airborne) return false;
  if (craft.roaming) return craft.position.y < bottom - FALL_DEPTH;
  if (craft.stance === STANCE.OVER)
    return floor.normal.y < 0 && floor.height > CEILING_DROP && craft.velocity.y < 0;
  return craft.position.y < floor.lowest - FALL_DEPTH;
}

function isSound(place: Place, hugsFloor: boolean): boolean {
  if (place.span.isGap) return false;
  return hugsFloor || place.span.from.maglock || ringValue(place, RING.UP)[1] > LEAST_UP.resting;
}

/** A lap distance that may be below 0 or past the line, as a place. */
export function placeAtDistance(lap: Lap, distance: number): Place {
  const laps = lap.closed && lap.length > 0 ? Math.floor(distance / lap.length) : 0;
  return placeOnLap(lap, distance - laps * lap.length);
}

/**
 * The lap distance at which to put back a craft that was lost at `distance`: the first floor from there on
 * where it can rest, with a run-up before the next hazard. So a jump that it cannot make is behind it.
 */
export function respawnDistance(lap: Lap, distance: number, hugsFloor: boolean): number {
  const start = lap.closed ? distance : Math.max(0, Math.min(distance, lap.length - 2 * STRIDE));
  const end = Math.min(start + LONGEST_SEARCH, lap.closed ? start + lap.length : lap.length);
  let soundFrom = start;
  let first: number | undefined;
  for (let at = start; at < end; at += STRIDE) {
    if (!isSound(placeAtDistance(lap, at), hugsFloor)) soundFrom = at + 2 * STRIDE;
    if (at < soundFrom) continue;
    first ??= soundFrom;
    // The end of an open layout is no hazard.
    if (at - soundFrom >= RUN_UP || (!lap.closed && at + STRIDE >= end)) return soundFrom;
  }
  return first ?? start;
}
