// What a corner's stretch has, beside its shape, that can catch people.
import { courseOf } from '../../sim/course.ts';
import { racingLine } from '../../sim/drivers/racing-line.ts';
import { zonesAlong } from '../../sim/drivers/speed-plan.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Span } from '../../track/span.ts';
import type { Corner, CornerGround } from '../corners/corner.ts';
import { APPROACH, type CornerStretch, holds, stretchAt } from '../corners/stretches.ts';

/** In bounds, a wall that is switched off still holds. */
const lacksWall = ({ isGap, from }: Span) => !isGap && from.allowOob && !(from.leftWall && from.rightWall);

/** One for each of the corners, with their stretches. */
export function groundsOf(
  { track, handling, conditions }: Simulation,
  corners: readonly Corner[],
  stretches: readonly CornerStretch[],
): CornerGround[] {
  const { lap } = track;
  const [course, line] = [courseOf(track), racingLine(track)];
  const zones = zonesAlong(line, handling, conditions.zones);
  const grounds = corners.map(() => ({ leastGrip: 1, leastDrag: 1, mostDrag: 1, lacksWall: false }));
  for (let point = 0; point < line.count; point++) {
    const place = line.placeOf(point);
    const { grip, drag } = zones[point];
    const open = lacksWall(place.span);
    if (grip === 1 && drag === 1 && !open) continue;
    const distance = course.distanceOf(place) as number;
    const index = stretchAt(stretches, lap, distance);
    if (index < 0) continue;
    const [ground, { start, end }] = [grounds[index], corners[index]];
    const isWithin = (from: number) => holds({ from, to: end }, lap, distance);
    ground.lacksWall ||= open;
    if (isWithin(start - APPROACH)) ground.leastDrag = Math.min(ground.leastDrag, drag);
    if (!isWithin(start)) continue;
    ground.leastGrip = Math.min(ground.leastGrip, grip);
    ground.mostDrag = Math.max(ground.mostDrag, drag);
  }
  return grounds;
}
