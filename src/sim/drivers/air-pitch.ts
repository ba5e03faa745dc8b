// How the autopilot uses pitch: to reach a landing that it would miss, and to get back down to the floor.

import { clamp } from '../../math/scalar.ts';
import { readRing } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import { STANCE } from '../craft/craft.ts';
import type { Situation } from '../craft/situation.ts';
import { dropIn } from './speed-plan.ts';

/** The nose comes up when the craft would pass the landing's lip lower than this. */
const LIP_CLEARANCE = 1;
/** With less floor than this beyond the lip, the craft dives rather than overfly it. */
const SHORT_RUNWAY = 40;
/** Pitch for each unit of height over the floor, and for each unit a second of climb. */
const DIVE_BY_HEIGHT = 0.5;
const DIVE_BY_CLIMB = 0.12;

function hasShortRunway(gap: Span): boolean {
  let length = 0;
  for (let span = gap.next; span; span = span.next) {
    length += span.length;
    if (span.isGap) return span.from.jump;
    if (length > SHORT_RUNWAY) return false;
  }
  return false;
}

function pitchOverGap({ craft, floor, handling, zone, jumpZones, scratch }: Situation): number {
  const { velocity } = craft;
  const { toLanding } = scratch;
  readRing(ringsOf(floor.span), 1, RING.CENTRE, toLanding).vsub(craft.position, toLanding);
  const closing = toLanding.x * velocity.x + toLanding.z * velocity.z;
  if (closing <= 0) return 0;
  const time = (toLanding.x * toLanding.x + toLanding.z * toLanding.z) / closing;
  const climb = velocity.y + (jumpZones.push.y * time) / 2;
  const clearance = climb * time - dropIn(time, craft.weight, handling, zone) - toLanding.y;
  if (clearance < LIP_CLEARANCE) return Math.min(1, LIP_CLEARANCE - clearance);
  const mustDive = zone.zeroG || hasShortRunway(floor.span);
  return mustDive ? clamp((2 * LIP_CLEARANCE - clearance) / 2, -1, 0) : 0;
}

export function pitchInAir(situation: Situation): number {
  const { craft, floor, handling } = situation;
  if (!craft.airborne) return 0;
  if (floor.span.isGap) return pitchOverGap(situation);
  if (craft.stance !== STANCE.OVER) return 0;
  const excess = floor.height - 2 * handling.hoverReach;
  return -clamp(DIVE_BY_HEIGHT * excess + DIVE_BY_CLIMB * craft.velocity.dot(floor.normal), 0, 1);
}
