import { cos, sin } from '../../math/repeatable.ts';
import { clamp, DEGREE } from '../../math/scalar.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import type { Place } from '../../track/span.ts';
import { addScaled, flatten, normalizeOr } from '../vectors.ts';
import { Craft, HULL_RADIUS } from './craft.ts';
import { GREATEST_SPEED } from './forces.ts';
import { dragRate } from './handling.ts';
import type { Boost } from './pads.ts';
import { isMagnetic, type Situation, wantsTiltLock } from './situation.ts';
import { copyFields } from './state-fields.ts';

export interface Start {
  readonly place: Place;
  /** Along the nose, with the engine already holding it. */
  readonly speed?: number;
  /** To the right of the centre line, as far as the floor allows. */
  readonly offset?: number;
  /** Degrees to the right of the track's direction. */
  readonly heading?: number;
  /**
   * What is left of the pads before the place.
   * @internal
   */
  readonly boost?: Boost;
}

/** In sections. On a ring itself, rounding would decide which side the craft is on. */
const INSET = 1e-6;

const AT_REST: Readonly<Craft> = new Craft();

/** A gap has no floor, so its nearest stands in: the lip's, or else the landing's. */
function onFloor(place: Place): Place | null {
  const { span } = place;
  if (!span.isGap) return place;
  if (span.previous && !span.previous.isGap) return { span: span.previous, section: span.previous.sections };
  let next = span.next;
  for (const seen = new Set([span]); next?.isGap && !seen.has(next); next = next.next) seen.add(next);
  return next && !next.isGap ? { span: next, section: 0 } : null;
}

/** Sets the craft hovering at a place, as if it had been there for some time. */
export function placeCraft(situation: Situation, start: Start): void {
  const { place, speed = 0, offset = 0, heading = 0, boost } = start;
  const { craft, floor, handling } = situation;
  const { position, nose, up } = craft;
  const { span, section } = onFloor(place) ?? place;
  copyFields(AT_REST, craft);
  Object.assign(craft, boost);
  floor.moveTo(span, clamp(section, INSET, Math.max(1, span.sections) - INSET));
  floor.read(RING.CENTRE, position);
  floor.measure(position);
  const low = HULL_RADIUS - floor.left.clearance;
  const high = floor.right.clearance - HULL_RADIUS;
  const right = floor.up.cross(floor.forward);
  addScaled(position, right, low < high ? clamp(offset, low, high) : (low + high) / 2);
  floor.measure(position);
  addScaled(
    position,
    floor.up,
    (handling.restHeight - floor.height) / Math.max(0.1, floor.up.dot(floor.normal)),
  );
  floor.follow(position);
  craft.cameFrom.copy(position);

  up.copy(floor.normal);
  floor.forward.scale(cos(heading * DEGREE), nose);
  addScaled(nose, right, sin(heading * DEGREE));
  flatten(nose, up);
  normalizeOr(nose, floor.forward);
  nose.scale(clamp(speed, -GREATEST_SPEED, GREATEST_SPEED), craft.velocity);
  craft.thrust = clamp(speed * dragRate(Math.abs(speed)), 0, handling.engineForce);
  craft.throttle = craft.thrust > 0 ? craft.thrust / handling.engineForce : 0;
  craft.maglock = isMagnetic(situation) ? 1 : 0;
  craft.tiltLock = wantsTiltLock(situation) ? 1 : 0;
  craft.roaming = span.from.allowOob;
}
