import { lerp } from '../../math/scalar.ts';
import type { Racer } from '../../sim/field/racer.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { type Ears, loudnessAt } from './ears.ts';
import { Engine } from './engine.ts';
import { Knob, type Rack } from './rack.ts';

/** More than this could not be told apart. */
const VOICES = 4;
/** Against the listener's own engine, which a craft alongside about equals in the nearer ear. */
const LEVEL = 0.7;
/** Each craft has its own tuning, or a pack at one speed would be a single throbbing note. */
const TUNINGS = [0.84, 1.19, 0.75, 1.33, 0.89, 1.26, 0.79, 1.12];
/** Hertz above which a craft is muffled, straight behind and straight ahead. */
const [BEHIND, AHEAD] = [900, 5000];

class RivalVoice {
  racer: Racer | null = null;
  private readonly engine: Engine;
  private readonly pan: Knob;
  private readonly clarity: Knob;

  constructor(rack: Rack, to: AudioNode) {
    const panner = rack.pan(to);
    const muffle = rack.filter(panner, 'lowpass', AHEAD, 0);
    this.pan = new Knob(panner.pan);
    this.clarity = new Knob(muffle.frequency);
    this.engine = new Engine(rack, muffle);
  }

  play(ears: Ears, shift: number, time: number): void {
    const { racer, engine } = this;
    if (!racer) {
      engine.stop(time);
      return;
    }
    const { position, velocity } = racer.sim.craft;
    const level = LEVEL * loudnessAt(ears.distanceTo(position));
    this.pan.turn(ears.panAt(position), time);
    this.clarity.turn(lerp(BEHIND, AHEAD, (1 + ears.aheadness(position)) / 2), time);
    engine.play(racer.sim, level, shift * TUNINGS[racer.index] * ears.shiftOf(position, velocity), time);
  }
}

/** Whether it is on the track with its engine running. */
export const isRunning = ({ moving, card }: Racer): boolean => moving && card.status !== 'out';

/** The engines of the craft nearest the listener. A craft keeps its voice for as long as it is among them. */
export class Rivals {
  private readonly voices: RivalVoice[];
  /** By a craft's index; infinite for one that makes no sound here. */
  private readonly distances = new Float64Array(TUNINGS.length);

  constructor(rack: Rack, to: AudioNode) {
    this.voices = Array.from({ length: VOICES }, () => new RivalVoice(rack, to));
  }

  play(racers: readonly Racer[], listener: Simulation, ears: Ears, shift: number, time: number): void {
    const { voices, distances } = this;
    distances.fill(Infinity);
    for (let i = 0; i < racers.length; i++) {
      const { sim } = racers[i];
      if (sim !== listener && isRunning(racers[i])) distances[i] = ears.distanceTo(sim.craft.position);
    }
    for (let i = 0; i < VOICES; i++) {
      const { racer } = voices[i];
      if (racer && !(racer === racers[racer.index] && this.isNear(racer))) voices[i].racer = null;
    }
    for (let i = 0; i < racers.length; i++) if (this.isNear(racers[i])) this.seat(racers[i]);
    for (let i = 0; i < VOICES; i++) voices[i].play(ears, shift, time);
  }

  private isNear({ index }: Racer): boolean {
    const { distances } = this;
    let nearer = 0;
    for (let i = 0; i < distances.length; i++) if (distances[i] < distances[index]) nearer++;
    return nearer < VOICES && distances[index] < Infinity;
  }

  private seat(racer: Racer): void {
    let free: RivalVoice | undefined;
    for (let i = 0; i < VOICES; i++) {
      const voice = this.voices[i];
      if (voice.racer === racer) return;
      if (!voice.racer) free = voice;
    }
    if (free) free.racer = racer;
  }
}
