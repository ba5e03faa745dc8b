// How fast a craft may take each point of the racing line, from its own stats.
import { Vec3 } from 'cannon-es';
import { DEFAULT_ZONE, type Zone, type ZoneSettings } from '../../layout/zone.ts';
import { BRAKING, dragRate, type Handling } from '../craft/handling.ts';
import { ZoneFinder } from '../craft/zone-finder.ts';
import { readVector } from '../vectors.ts';
import { type Aid, corneringSpeed, SLOWEST } from './cornering.ts';
import { GOING, type RacingLine } from './racing-line.ts';

/** The share of the airbrakes' full effect that a driver can count on, from their first touch. */
const SURE_BRAKING = 0.45;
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

/** The least speed at a lip that carries the craft to the landing, and 0 at any other point. */
export function jumpSpeed(
  line: RacingLine,
  lip: number,
  handling: Handling,
  zones: readonly ZoneSettings[],
): number {
  if (line.goings[lip] !== GOING.JUMP || line.goings[line.before(lip)] === GOING.JUMP) return 0;
  const zone = zones[line.after(lip)];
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

/** How hard a driver can be sure to brake at a speed, in units a second each second. */
export function slowingAt(speed: number, zone: Pick<ZoneSettings, 'drag'>): number {
  return SURE_BRAKING * speed * (BRAKING + Math.max(0, zone.drag) * dragRate(speed));
}

/** The settings that govern a craft at each point. */
export function zonesAlong(line: RacingLine, handling: Handling, zones: readonly Zone[]): ZoneSettings[] {
  if (zones.length === 0) return new Array(line.count).fill(DEFAULT_ZONE);
  const finder = new ZoneFinder(zones);
  const here = new Vec3();
  return Array.from({ length: line.count }, (_, i) => {
    readVector(line.points, 3 * i, here).y += handling.restHeight;
    return finder.along(here, here) ?? DEFAULT_ZONE;
  });
}

/** The most speed at each point. Where the craft is slower than this at full thrust, it need not brake. */
export function planSpeeds(
  line: RacingLine,
  handling: Handling,
  zones: readonly Zone[],
  aids: readonly Aid[] = [],
): Float64Array {
  const { count } = line;
  const settings = zonesAlong(line, handling, zones);
  const speeds = new Float64Array(count).fill(Infinity);
  // Backwards, so that braking starts in time, and on over a circuit's line for as long as that changes anything.
  for (let step = (line.closed ? 2 : 1) * count - 1; step >= 0; step--) {
    const i = step % count;
    const speed = Math.max(
      corneringSpeed(line, i, handling, settings[i], speeds[line.after(i)], aids[i]),
      jumpSpeed(line, i, handling, settings),
    );
    if (speed === speeds[i]) break;
    speeds[i] = speed;
  }
  return speeds;
}
