// What pads and jump zones add to a craft's engine: now, and along a line.
import { Vec3 } from 'cannon-es';
import { jumpZonesOf } from '../../../layout/jump-zone.ts';
import { SPEED_CLASSES } from '../../../layout/modes.ts';
import type { Conditions } from '../../conditions.ts';
import type { Handling } from '../../craft/handling.ts';
import { JumpZoneForces } from '../../craft/jump-zones.ts';
import { NO_BOOST, padForce, spendPads, takePad } from '../../craft/pads.ts';
import type { Situation } from '../../craft/situation.ts';
import type { Simulation } from '../../simulation.ts';
import { readVector } from '../../vectors.ts';
import type { Aid } from '../cornering.ts';
import type { PadOnTheWay, RacingLine } from '../racing-line.ts';

export const addedThrust = ({ craft, jumpZones }: Situation) =>
  craft.thrust * (jumpZones.engine - 1) + padForce(craft);

export const addedPush = ({ craft, jumpZones }: Situation) => jumpZones.push.dot(craft.nose);

/** What is added to a thrust from a point, over the `seconds` to the next. Points must be asked for in order. */
export type AidAt = (point: number, thrust: number, seconds: number) => Aid;

/** For one flight along the line, which takes all of `pads`. */
export function aidOnFlight(
  line: RacingLine,
  handling: Handling,
  conditions: Conditions,
  pads = line.pads,
): AidAt {
  const taken = new Uint16Array(line.count);
  for (const { point } of pads) taken[point]++;
  const zones = new JumpZoneForces(
    jumpZonesOf(conditions),
    SPEED_CLASSES.indexOf(conditions.play.speedClass),
  );
  const boost = { ...NO_BOOST, throttle: 1 };
  const vector = new Vec3();
  return (point, thrust, seconds) => {
    for (let n = 0; n < taken[point]; n++) takePad(boost, handling.solidPads);
    const fromPads = padForce(boost);
    spendPads(boost, seconds);
    readVector(line.points, 3 * point, vector).y += handling.restHeight;
    zones.along(vector, vector);
    const push = zones.push.dot(readVector(line.forwards, 3 * point, vector));
    return { thrust: thrust * (zones.engine - 1) + fromPads, push };
  };
}

/** At each point, or at none if nothing acts. A boost reaches as far as at top speed, which errs on the safe side. */
export function aidsAlong(
  line: RacingLine,
  { handling, conditions }: Simulation,
  pads: readonly PadOnTheWay[],
): Aid[] {
  if (pads.length + jumpZonesOf(conditions).length === 0) return [];
  const aidAt = aidOnFlight(line, handling, conditions, pads);
  const lap = () =>
    Array.from(line.lengths, (length, i) => aidAt(i, handling.engineForce, length / handling.topSpeed));
  // A boost lasts over a circuit's line.
  if (line.closed) lap();
  return lap();
}
