// What pads and jump zones add to the engine along a line, for a driver who hits every pad.
import { Vec3 } from 'cannon-es';
import { jumpZonesOf } from '../../../layout/jump-zone.ts';
import { SPEED_CLASSES } from '../../../layout/modes.ts';
import { padRowsOf } from '../../../track/fittings/pads.ts';
import type { Conditions } from '../../conditions.ts';
import { Craft } from '../../craft/craft.ts';
import type { Handling } from '../../craft/handling.ts';
import { JumpZoneForces } from '../../craft/jump-zones.ts';
import { padForce, spendPads, takePad } from '../../craft/pads.ts';
import { readVector } from '../../vectors.ts';
import type { RacingLine } from '../racing-line.ts';

/** The force along the line from a point, over the `seconds` to the next. Points must be asked for in order. */
export type Drive = (point: number, thrust: number, seconds: number) => number;

/** How many rows of speed pads lie between each point and the next. */
function padsAlong({ count, places, pointsOn }: RacingLine): Uint16Array {
  const pads = new Uint16Array(count);
  for (const [span, points] of pointsOn) {
    for (const { section, left, right } of padRowsOf(span)) {
      const point = points.findLast((each) => places[each].section <= section + 0.5);
      if (point !== undefined && (left === 'speed' || right === 'speed')) pads[point]++;
    }
  }
  return pads;
}

/** For one pass along the line. */
export function driveAlong(line: RacingLine, handling: Handling, conditions: Conditions): Drive {
  const pads = padsAlong(line);
  const zones = new JumpZoneForces(
    jumpZonesOf(conditions),
    SPEED_CLASSES.indexOf(conditions.play.speedClass),
  );
  const craft = Object.assign(new Craft(), { throttle: 1 });
  const vector = new Vec3();
  return (point, thrust, seconds) => {
    for (let taken = 0; taken < pads[point]; taken++) takePad(craft, handling.solidPads);
    const boost = padForce(craft);
    spendPads(craft, seconds);
    readVector(line.points, 3 * point, vector).y += handling.restHeight;
    zones.along(vector, vector);
    return thrust * zones.engine + boost + zones.push.dot(readVector(line.forwards, 3 * point, vector));
  };
}
