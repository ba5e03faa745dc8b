import { TILE_BOOST } from '../../sim/craft/pads.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { Knob, type Rack, Voice } from './rack.ts';

/** Hertz at rest, and the most that any speed adds. It adds half of that at HALF_WAY units a second. */
const [IDLE, RISE, HALF_WAY] = [66, 520, 70];
/** What full throttle adds to the pitch, so that the engine answers before the craft has. */
const REV = 0.08;
/** It labours in a turn and races in the air, or a lap at top speed would be one note. */
const [LABOUR, RACING] = [0.035, 0.06];
/** They fall away much faster than a sawtooth's, and the even ones give it body on small speakers. */
const HARMONICS = [1, 0.55, 0.3, 0.28, 0.12, 0.13, 0.05, 0.06, 0.025, 0.025, 0.012, 0.012];
/** A second voice, a little sharp, shimmers against the first. It has no fundamental, which would throb. */
const SHARP = 1.007;
/** The turbine lies between two harmonics, so that it is heard as a thing apart. */
const TURBINE = 5.34;

/** From 0 to 1. */
function boostOf({ craft }: Simulation): number {
  if (craft.kickTime > 0) return 1;
  return Math.sqrt(craft.boosts / TILE_BOOST.most);
}

/** A hum whose pitch tells the speed, and whose brightness and roar tell the thrust. */
export class Engine {
  private readonly hum: Voice;
  private readonly beat: Voice;
  private readonly turbine: Voice;
  private readonly exhaust: Voice;
  private readonly parts: readonly Voice[];
  private readonly brightness: Knob;

  constructor(rack: Rack, to: AudioNode) {
    const body = rack.filter(to, 'lowpass', 300, 2);
    this.brightness = new Knob(body.frequency);
    this.hum = Voice.note(rack, body, rack.wave(HARMONICS));
    this.beat = Voice.note(rack, body, rack.wave(HARMONICS.with(0, 0)));
    this.turbine = Voice.note(rack, to);
    this.exhaust = Voice.hiss(rack, to, 1.1);
    this.parts = [this.hum, this.beat, this.turbine, this.exhaust];
  }

  /** `shift` multiplies every frequency. */
  play(sim: Simulation, level: number, shift: number, time: number): void {
    const { throttle, steer, airborne } = sim.craft;
    const { speed } = sim;
    const boost = boostOf(sim);
    const rise = speed / (speed + HALF_WAY);
    const revs = 1 + throttle * (REV + (airborne ? RACING : -LABOUR * Math.abs(steer)));
    const pitch = shift * revs * (IDLE + RISE * rise);
    const power = level * (0.5 + 0.5 * throttle);
    this.brightness.turn(pitch * (3 + 3.5 * throttle + 4 * boost), time);
    this.hum.play(0.1 * power, pitch, time);
    this.beat.play(0.022 * power, SHARP * pitch, time);
    this.turbine.play(0.007 * (power + level * boost) * (1 - rise), TURBINE * pitch, time);
    this.exhaust.play(level * (0.005 + 0.018 * throttle + 0.1 * boost), pitch * (2.5 + 2.5 * boost), time);
  }

  stop(time: number): void {
    for (const part of this.parts) part.play(0, 0, time);
  }
}
