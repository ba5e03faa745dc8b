import { Vec3 } from 'cannon-es';
import { lerp } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import { isJump, type Span } from '../../track/span.ts';
import { type Craft, STANCE } from '../craft/craft.ts';
import { Flight } from '../craft/flight.ts';
import type { Handling } from '../craft/handling.ts';
import { copyFields } from '../craft/state-fields.ts';
import type { Simulation } from '../simulation.ts';
import { TICK_RATE } from '../tick.ts';
import { distanceAlong, normalizeOr } from '../vectors.ts';
import { pitchInAir } from './air-pitch.ts';

export interface Arc {
  /** From the take-off until well below the landing's lip, so as to meet a landing that falls away. */
  readonly points: readonly Triple[];
  /** How far past the lip the arc comes down to its height; negative when short. If it never does, its end. */
  readonly margin: number;
  /** How far to the right of the lip's centre the craft passes, if it does not steer. */
  readonly sideways: number;
  /** Whether the nose was raised or lowered at all. */
  readonly pitched: boolean;
}

export interface ArcOptions {
  /** A take-off speed to try in place of the craft's own. */
  readonly speed?: number;
  /** A pitch to hold in place of the autopilot's, which raises the nose only when it would fall short. */
  readonly pitch?: number;
}

const LONGEST_FLIGHT = 8 * TICK_RATE;
const TICKS_A_POINT = 4;
/** How far below the landing's lip the arc is followed. */
const DEPTH = 20;
/** The cosine of 30°. */
const ALONG_THE_GAP = 0.866;

/** Jumps in a row have no floor between them, so they are one flight, to the landing of the last. */
export function gapsFrom(gap: Span): Span[] {
  const gaps = new Set([gap]);
  for (const { next } of gaps) if (next && isJump(next)) gaps.add(next);
  return [...gaps];
}

export const lastGapFrom = (gap: Span): Span => gapsFrom(gap).at(-1) as Span;

/** Makes it as if the craft had come to the lip at another speed. */
export function setSpeed(craft: Craft, handling: Handling, speed: number): void {
  const share = speed / (craft.velocity.length() + 1e-9);
  craft.velocity.scale(share, craft.velocity);
  // The engine is taken to have been holding that speed, and drag is nearly square in it.
  craft.thrust = Math.min(handling.engineForce, craft.thrust * share * share);
}

function takeOff(sim: Simulation, gap: Span, speed?: number): Flight {
  const flight = new Flight(sim.track, gap, sim.handling);
  const { craft } = flight;
  copyFields(sim.craft, craft);
  craft.stance = STANCE.LOOSE;
  craft.airborne = true;
  if (speed !== undefined) setSpeed(craft, sim.handling, speed);
  flight.controls.thrust = 1;
  flight.jumpZones = sim.flight.jumpZones.twin();
  flight.tune(sim.handling, sim.conditions.zones);
  return flight;
}

/** The level direction in which margins are measured: from the craft to the landing's lip. */
function onwardOf({ position, nose }: Craft, gap: Span, lip: Vec3): Vec3 {
  const [x, , z] = gap.from.position;
  const chord = new Vec3(lip.x - x, 0, lip.z - z);
  normalizeOr(chord, nose);
  const onward = new Vec3(lip.x - position.x, 0, lip.z - position.z);
  normalizeOr(onward, nose);
  // Over a very short gap the lip's centre may be beside the craft, or already behind it.
  return onward.dot(chord) > ALONG_THE_GAP ? onward : chord;
}

/** How far past the lip the craft's last step came down to its height, or null if it has yet to. */
function marginOf({ position, cameFrom, velocity }: Craft, lip: Vec3, onward: Vec3): number | null {
  if (position.y > lip.y || velocity.y >= 0) return null;
  const past = distanceAlong(position, lip, onward);
  // An arc that never rises to the lip is short by the rest of the way from its summit.
  if (cameFrom.y <= lip.y) return Math.min(past, 0) - (lip.y - position.y);
  return lerp(past, distanceAlong(cameFrom, lip, onward), (lip.y - position.y) / (cameFrom.y - position.y));
}

/** Flies on from a craft at a jump's lip, at full thrust, with the track out of the way. `sim` is not changed. */
export function traceArc(sim: Simulation, gap: Span, { speed, pitch }: ArcOptions = {}): Arc {
  const flight = takeOff(sim, gap, speed);
  const { position, velocity } = flight.craft;
  const { floor } = flight;
  const last = lastGapFrom(gap);
  const lip = new Vec3(...ringValue({ span: last, section: 1 }, RING.CENTRE));
  const across = new Vec3(...ringValue({ span: last, section: 1 }, RING.ACROSS));
  const onward = onwardOf(flight.craft, gap, lip);
  const points: Triple[] = [position.toArray()];
  let sideways = 0;
  let pitched = false;
  let margin: number | null = null;
  for (let tick = 1; tick <= LONGEST_FLIGHT && (position.y > lip.y - DEPTH || velocity.y > 0); tick++) {
    if (distanceAlong(position, lip, onward) <= 0) sideways = distanceAlong(position, lip, across);
    flight.controls.pitch = pitch ?? pitchInAir(flight);
    pitched ||= flight.controls.pitch !== 0;
    for (let steps = flight.splitTick(); steps > 0; steps--) {
      flight.move();
      if (floor.span !== last && floor.fraction >= 1) floor.moveTo(floor.span.next as Span, 0);
      floor.measure(position);
      margin ??= marginOf(flight.craft, lip, onward);
    }
    if (tick % TICKS_A_POINT === 0) points.push(position.toArray());
  }
  const end = distanceAlong(position, lip, onward);
  margin ??= position.y > lip.y ? end : Math.min(end, 0) - (lip.y - position.y);
  return { points, margin, sideways, pitched };
}
