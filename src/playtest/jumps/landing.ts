// Judges a jump by its arc: the flight at full thrust, without steering, and with the track out of the way.
import { Vec3 } from 'cannon-es';
import { vec3d } from 'wgpu-matrix';
import { hypot } from '../../math/repeatable.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { Floor } from '../../sim/collision/floor.ts';
import { courseOf } from '../../sim/course.ts';
import { type Arc, traceArc } from '../../sim/drivers/jump-arc.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import type { JumpFault, JumpFlight, SpeedRange } from './jump-report.ts';

/** The tangent of 15°. Any pilot steers this far sideways for each unit flown, without thinking about it. */
const EASY_STEERING = 0.268;
/** Take-offs are tried up to this multiple of the class's top speed, which only a zone lets it pass. */
const FASTEST_TAKE_OFF = 1.5;
/** Halvings of the range of speeds: they end within 0.2 units a second. */
const HALVINGS = 8;
/** Enough to draw a smooth arc. */
const MOST_POINTS = 48;

export function widthAt(gap: Span, section: 0 | 1): number {
  return vec3d.dist(
    ringValue({ span: gap, section }, RING.LEFT),
    ringValue({ span: gap, section }, RING.RIGHT),
  );
}

/** The nose comes up if the craft would be short, as any pilot's would. Diving to save an overshoot is not counted on. */
function arcOf(sim: Simulation, gap: Span, speed?: number): Arc {
  const [level, piloted] = [0, undefined].map((pitch) => traceArc(sim, gap, { speed, pitch }));
  return piloted.margin > level.margin ? piloted : level;
}

/** How far to one side of the landing the lip points, seen from above. */
function aimOf(gap: Span): number {
  const [x, , z] = ringValue({ span: gap, section: 0 }, RING.FORWARD);
  const chord = vec3d.sub(gap.to.position, gap.from.position);
  return Math.abs(chord[0] * z - chord[2] * x) / (hypot(x, z) || 1);
}

/** Cuts an arc where it comes down to the level of the floor, or over a gap to that of the landing. */
function followDown(floor: Floor, points: readonly Triple[]): Triple[] {
  const point = new Vec3();
  let lastHeight = 0;
  for (let at = 1; at < points.length; at++) {
    const [from, to] = [points[at - 1], points[at]];
    floor.follow(point.set(...to));
    const height = floor.span.isGap ? to[1] - floor.span.to.position[1] : floor.height;
    if (height <= 0 && (!floor.span.isGap || to[1] < from[1])) {
      const share = lastHeight > 0 ? lastHeight / (lastHeight - height) : 1;
      return [...points.slice(0, at), triple(vec3d.lerp(from, to, share))];
    }
    lastHeight = height;
  }
  return [...points];
}

/** From the tick on which the craft passes the lip, at its own speed unless given another. */
export function judgeJump(
  sim: Simulation,
  gap: Span,
  speed?: number,
): Pick<JumpFlight, 'margin' | 'faults' | 'arc'> {
  const { points, margin, sideways } = arcOf(sim, gap, speed);
  const floor = new Floor(gap);
  const arc = followDown(floor, points);
  const faults: JumpFault[] = [];
  const halfWidth = widthAt(gap, 1) / 2;
  const miss = Math.max(Math.abs(sideways), aimOf(gap)) - halfWidth;
  if (margin < 0) faults.push('short');
  if (miss > EASY_STEERING * gap.length) faults.push('wide');
  if (faults.length === 0 && floor.span !== gap && !gap.next?.isGap) {
    const pastEnd = floor.span.isGap || (floor.overrun > 0 && !courseOf(sim.track).placeAfter(floor.span));
    // The track has bent away from under the arc.
    const outside = -Math.min(floor.left.clearance, floor.right.clearance) - Math.max(0, miss);
    if (pastEnd || outside > EASY_STEERING * margin) faults.push('long');
  }
  const stride = Math.ceil(arc.length / MOST_POINTS);
  return { margin, faults, arc: arc.filter((_, at) => at % stride === 0 || at === arc.length - 1) };
}

/** Narrows in on where `holds` stops being true, from a speed at which it is to one at which it is not. */
function lastThatHolds(holds: (speed: number) => boolean, good: number, bad: number): number {
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (good + bad) / 2;
    if (holds(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** The take-off speeds at which the craft, as it now lies at the lip, is neither short with its nose up, nor long. */
export function workingSpeeds(sim: Simulation, gap: Span): SpeedRange | null {
  const reaches = (speed: number) => traceArc(sim, gap, { speed, pitch: 1 }).margin >= 0;
  const staysOn = (speed: number) => !judgeJump(sim, gap, speed).faults.includes('long');
  const limit = FASTEST_TAKE_OFF * Math.max(sim.handling.topSpeed, sim.speed);
  // Each search starts from the craft's own speed if that works, so the range never just misses it.
  const slowest = lastThatHolds(reaches, reaches(sim.speed) ? sim.speed : limit, 0);
  if (!reaches(slowest) || !staysOn(slowest)) return null;
  if (staysOn(limit)) return [slowest, Infinity];
  const safe = sim.speed > slowest && staysOn(sim.speed) ? sim.speed : slowest;
  return [slowest, lastThatHolds(staysOn, safe, limit)];
}
