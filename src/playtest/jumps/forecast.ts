// Foretells a jump by its arc: the flight at full thrust, without steering, and with the track out of the way.
import { Vec3 } from 'cannon-es';
import { vec3d } from 'wgpu-matrix';
import { hypot } from '../../math/repeatable.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { Floor } from '../../sim/collision/floor.ts';
import { type Course, courseOf } from '../../sim/course.ts';
import { gapsFrom, lastGapFrom, traceArc } from '../../sim/drivers/jump-arc.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { floorWidthAt, ringValue } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import type { JumpFault } from './jump-report.ts';

/** The tangent of 15°. Any pilot steers this far sideways for each unit flown, without thinking about it. */
const EASY_STEERING = 0.268;

export interface Forecast {
  readonly margin: number;
  readonly levelMargin: number;
  readonly faults: readonly JumpFault[];
  readonly arc: readonly Triple[];
}

/** How far to one side of the landing the lip points, seen from above. */
function aimOf(gap: Span, last: Span): number {
  const [x, , z] = ringValue({ span: gap, section: 0 }, RING.FORWARD);
  const chord = vec3d.sub(last.to.position, gap.from.position);
  return Math.abs(chord[0] * z - chord[2] * x) / (hypot(x, z) || 1);
}

/** Cuts an arc where it comes down to the level of the floor, or over a gap to that of the landing. */
function followDown(course: Course, floor: Floor, points: readonly Triple[]): Triple[] {
  const point = new Vec3();
  let lastHeight = 0;
  for (let at = 1; at < points.length; at++) {
    const [from, to] = [points[at - 1], points[at]];
    floor.follow(point.set(...to));
    const merge = floor.overrun > 0 && course.exits.get(floor.span)?.host;
    if (merge) {
      floor.moveTo(merge.span, merge.section);
      floor.follow(point);
    }
    const height = floor.span.isGap ? to[1] - lastGapFrom(floor.span).to.position[1] : floor.height;
    if (height <= 0 && (!floor.span.isGap || to[1] < from[1])) {
      const share = lastHeight > 0 ? lastHeight / (lastHeight - height) : 1;
      return [...points.slice(0, at), triple(vec3d.lerp(from, to, share))];
    }
    lastHeight = height;
  }
  return [...points];
}

/** From the tick on which the craft passes the lip. */
export function forecastOf(sim: Simulation, gap: Span): Forecast {
  // The nose comes up if the craft would be short, as any pilot's would. Diving to save an overshoot is not counted on.
  const piloted = traceArc(sim, gap);
  const level = piloted.pitched ? traceArc(sim, gap, { pitch: 0 }) : piloted;
  const { points, margin, sideways } = piloted.margin > level.margin ? piloted : level;
  const gaps = gapsFrom(gap);
  const last = gaps[gaps.length - 1];
  const course = courseOf(sim.track);
  const floor = new Floor(gap);
  const arc = followDown(course, floor, points);
  const faults: JumpFault[] = [];
  const miss = Math.max(Math.abs(sideways), aimOf(gap, last)) - floorWidthAt({ span: last, section: 1 }) / 2;
  if (margin < 0) faults.push('short');
  if (miss > EASY_STEERING * gaps.reduce((sum, { length }) => sum + length, 0)) faults.push('wide');
  if (faults.length === 0 && !gaps.includes(floor.span) && !last.next?.isGap) {
    const pastEnd = floor.span.isGap || (floor.overrun > 0 && !course.placeAfter(floor.span));
    // The track has bent away from under the arc.
    const outside = -Math.min(floor.left.clearance, floor.right.clearance) - Math.max(0, miss);
    if (pastEnd || outside > EASY_STEERING * margin) faults.push('long');
  }
  return { margin, levelMargin: level.margin, faults, arc };
}
