// What the listener's own craft sounds like, besides its engine, for as long as each thing lasts.
import { holdOf } from '../../sim/craft/forces.ts';
import { FULL_ENERGY } from '../../sim/race/energy.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Ears } from './ears.ts';
import type { Happenings } from './happenings.ts';
import { Knob, type Rack, Voice } from './rack.ts';

/** The speed at which the air is half as strong as it can get. */
const HALF_WAY = 30;
/** With no floor near, there is this much more wind. */
const ALOFT = 1.6;
const BRAKE_PAN = 0.7;
/** Like a transformer's: odd harmonics of a low note. */
const MAGLOCK = { pitch: 55, harmonics: [0.7, 0, 1, 0, 0.55, 0, 0.3, 0, 0.14, 0, 0.06] };
/** Hertz when it is empty. It climbs an octave as it fills. */
const RECHARGE_PITCH = 440;

export class Hull {
  private readonly wind: Voice;
  private readonly leftBrake: Voice;
  private readonly rightBrake: Voice;
  private readonly grind: Voice;
  private readonly squeal: Voice;
  private readonly scrapeSide: Knob;
  private readonly maglock: Voice;
  private readonly recharge: Voice;

  constructor(rack: Rack, to: AudioNode) {
    this.wind = Voice.hiss(rack, rack.tremolo(to, 0.31, 0.15), 0.6);
    this.leftBrake = Voice.hiss(rack, rack.pan(to, -BRAKE_PAN), 1.6);
    this.rightBrake = Voice.hiss(rack, rack.pan(to, BRAKE_PAN), 1.6);
    const wall = rack.pan(to);
    const judder = rack.tremolo(wall, 37, 0.6);
    this.scrapeSide = new Knob(wall.pan);
    this.grind = Voice.hiss(rack, judder, 1.5);
    this.squeal = Voice.hiss(rack, judder, 9);
    this.maglock = Voice.note(rack, rack.tremolo(to, 7, 0.3), rack.wave(MAGLOCK.harmonics));
    this.recharge = Voice.note(rack, rack.tremolo(to, 11, 0.5), rack.wave([1, 0.35, 0.2]));
  }

  /** `level` is 0 for a craft that has left the track. */
  play(sim: Simulation, lately: Happenings, ears: Ears, level: number, shift: number, time: number): void {
    const { craft, speed } = sim;
    const air = speed / (speed + HALF_WAY);
    const rush = level * air;
    this.wind.play(0.15 * rush * air * (sim.airborne ? ALOFT : 1), shift * (250 + 1300 * air), time);
    const flap = shift * (1000 + 1500 * air);
    this.leftBrake.play(0.26 * rush * craft.leftBrake, flap, time);
    this.rightBrake.play(0.26 * rush * craft.rightBrake, flap, time);
    const rub = lately.scraping ? level * Math.sqrt(air) : 0;
    if (rub > 0) this.scrapeSide.turn(ears.panOf(lately.wall), time);
    this.grind.play(0.11 * rub, shift * (300 + 500 * air), time);
    this.squeal.play(0.22 * rub, shift * (1300 + 1200 * air), time);
    this.maglock.play(0.09 * level * holdOf(craft), shift * MAGLOCK.pitch, time);
    const charge = sim.tally.energy / FULL_ENERGY;
    const filling = lately.recharging ? level * (charge < 1 ? 1 : 0.3) : 0;
    this.recharge.play(0.075 * filling, shift * RECHARGE_PITCH * 2 ** charge, time);
  }
}
