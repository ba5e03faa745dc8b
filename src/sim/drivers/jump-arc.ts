import { Vec3 } from 'cannon-es';
import { lerp } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import { type Craft, STANCE } from '../craft/craft.ts';
import { Flight } from '../craft/flight.ts';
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

function takeOff(sim: Simulation, gap: Span, speed?: number): Flight {
  const flight = new Flight(sim.track, gap, sim.handling);
  const { craft } = flight;
  copyFields(sim.craft, craft);
  craft.stance = STANCE.LOOSE;
  craft.airborne = true;
  if (speed !== undefined) {
    const share = speed / (craft.velocity.length() + 1e-9);
    craft.velocity.scale(share, craft.velocity);
    // The engine is taken to have been holding that speed, and drag is nearly square in it.
    craft.thrust = Math.min(sim.handling.engineForce, craft.thrust * share * share);
  }
  flight.controls.thrust = 1;
  flight.tune(sim.handling, sim.conditions.zones);
  return flight;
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
  const lip = new Vec3(...ringValue({ span: gap, section: 1 }, RING.CENTRE));
  const across = new Vec3(...ringValue({ span: gap, section: 1 }, RING.ACROSS));
  const onward = new Vec3(lip.x - position.x, 0, lip.z - position.z);
  normalizeOr(onward, flight.craft.nose);
  const points: Triple[] = [position.toArray()];
  let sideways = 0;
  let margin: number | null = null;
  for (let tick = 1; tick <= LONGEST_FLIGHT && (position.y > lip.y - DEPTH || velocity.y > 0); tick++) {
    if (distanceAlong(position, lip, onward) <= 0) sideways = distanceAlong(position, lip, across);
    flight.controls.pitch = pitch ?? pitchInAir(flight);
    for (let steps = flight.splitTick(); steps > 0; steps--) {
      flight.move();
      flight.floor.measure(position);
      margin ??= marginOf(flight.craft, lip, onward);
    }
    if (tick % TICKS_A_POINT === 0) points.push(position.toArray());
  }
  const end = distanceAlong(position, lip, onward);
  margin ??= position.y > lip.y ? end : Math.min(end, 0) - (lip.y - position.y);
  return { points, margin, sideways };
}
