// How fast a craft may take each point of the racing line, from its own stats.
import { Vec3 } from 'cannon-es';
import { DEFAULT_ZONE, type Zone, type ZoneSettings } from '../../layout/zone.ts';
import { GREATEST_SPEED } from '../craft/forces.ts';
import { BRAKING, dragRate, type Handling, solveGrowth } from '../craft/handling.ts';
import { ZoneFinder } from '../craft/zone-finder.ts';
import { readVector } from '../vectors.ts';
import { GOING, type RacingLine } from './racing-line.ts';

/** The shares of steering, airbrake and brakes that the plan uses; the rest is kept for corrections. */
const STEERING_SHARE = 0.92;
const AIRBRAKE_SHARE = 0.7;
const BRAKING_SHARE = 0.45;
/** The tangent of the widest slide, between nose and velocity. */
const WIDEST_SLIDE = 0.7;
/** Changes of curvature are measured over this many points each way, about as far as the craft answers in. */
const SMOOTHING = 2;
const SLOWEST = 4;
/** A jump is taken at least this much faster than would just reach the landing. */
const JUMP_RESERVE = 1.15;

/** How far a craft falls in its first `time` seconds aloft, from a gravity ramp at `weight`. */
export function dropIn(time: number, weight: number, handling: Handling, zone: ZoneSettings): number {
  if (zone.zeroG) return 0;
  // The ramp's mean effect over the fall, close to the exact integral at any length.
  const ramp = handling.gravityRamp * time;
  const risen = weight + ((1 - weight) * ramp) / (3 + ramp);
  const gravity = handling.groundGravity + (handling.airGravity - handling.groundGravity) * risen;
  return 0.5 * gravity * zone.gravity * time * time;
}

function curvatureChange(line: RacingLine, point: number): number {
  let [early, late, length] = [point, point, 0];
  for (let i = 0; i < SMOOTHING; i++) {
    early = line.before(early);
    length += line.lengths[early] + line.lengths[late];
    late = line.after(late);
  }
  return Math.abs(line.curvatures[late] - line.curvatures[early]) / length;
}

/** The nose must turn as fast as the line does, and faster while it sets up the slide for a tighter one. */
export function corneringSpeed(
  line: RacingLine,
  point: number,
  handling: Handling,
  zone: ZoneSettings,
): number {
  const slide = 1 + handling.steerSlide + AIRBRAKE_SHARE * handling.airbrakeSlide;
  const grip = Math.max(0.01, (Math.min(handling.groundGrip, handling.airGrip) * zone.grip) / slide);
  const curvature = Math.abs(line.curvatures[point]);
  const byYaw = solveGrowth(
    curvature - AIRBRAKE_SHARE * handling.airbrakeTurn,
    curvatureChange(line, point) / grip + 1e-9,
    STEERING_SHARE * handling.steerSpeed,
  );
  return Math.min(GREATEST_SPEED, Math.max(SLOWEST, Math.min(byYaw, (WIDEST_SLIDE * grip) / curvature)));
}

/** The least speed at a lip that carries the craft to the landing. */
function jumpSpeed(line: RacingLine, lip: number, handling: Handling, zone: ZoneSettings): number {
  let landing = line.after(lip);
  while (line.goings[landing] === GOING.JUMP && landing !== lip && landing !== line.after(landing))
    landing = line.after(landing);
  const there = readVector(line.points, 3 * landing, new Vec3()).vsub(
    readVector(line.points, 3 * lip, new Vec3()),
  );
  const climb = line.forwards[3 * lip + 1];
  const reach =
    Math.sqrt(there.x * there.x + there.z * there.z) / Math.sqrt(Math.max(0.01, 1 - climb * climb));
  let speed = SLOWEST;
  while (speed < 2 * handling.topSpeed && climb * reach - dropIn(reach / speed, 0, handling, zone) < there.y)
    speed *= 1.05;
  return JUMP_RESERVE * speed;
}

/** How hard the plan brakes at a speed, in units a second each second. */
export function slowingAt(speed: number, zone: ZoneSettings): number {
  return BRAKING_SHARE * speed * (BRAKING + Math.max(0, zone.drag) * dragRate(speed));
}

/** The settings that govern a craft at each point. */
export function zonesAlong(line: RacingLine, handling: Handling, zones: readonly Zone[]): ZoneSettings[] {
  const finder = new ZoneFinder(zones);
  const here = new Vec3();
  return Array.from({ length: line.count }, (_, i) => {
    readVector(line.points, 3 * i, here).y += handling.restHeight;
    return finder.along(here, here) ?? DEFAULT_ZONE;
  });
}

export function planSpeeds(line: RacingLine, handling: Handling, zones: readonly Zone[]): Float64Array {
  const { count, goings, lengths } = line;
  const settings = zonesAlong(line, handling, zones);
  const speeds = new Float64Array(count);
  for (let i = 0; i < count; i++) speeds[i] = corneringSpeed(line, i, handling, settings[i]);
  // Backwards, so that braking starts in time; twice round a circuit, to carry it over the line.
  for (let step = (line.closed ? 2 : 1) * count - 1; step >= 0; step--) {
    const i = step % count;
    const next = speeds[line.after(i)];
    const slowing = slowingAt(next, settings[i]);
    speeds[i] = Math.min(speeds[i], Math.sqrt(next * next + 2 * slowing * lengths[i]));
    if (goings[i] === GOING.JUMP && goings[line.before(i)] !== GOING.JUMP) {
      speeds[i] = Math.max(speeds[i], jumpSpeed(line, i, handling, settings[line.after(i)]));
    }
  }
  return speeds;
}
