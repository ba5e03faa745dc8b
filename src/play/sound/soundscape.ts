import { clamp } from '../../math/scalar.ts';
import type { Field } from '../../sim/field/field.ts';
import type { Racer } from '../../sim/field/racer.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { Ears, type Facing } from './ears.ts';
import { Engine } from './engine.ts';
import { Happenings, racerOf } from './happenings.ts';
import { Hull } from './hull.ts';
import { Knob, Rack } from './rack.ts';
import { isRunning, Rivals } from './rivals.ts';
import { Strikes } from './strikes.ts';

/** The mix bends towards this level and never passes it, from as much as HEADROOM times it. */
const [CEILING, HEADROOM] = [0.9, 4];
/** Hertz above which nothing here is worth hearing. */
const TOP = 6500;
/** Blows of one kind that came closer than this many seconds would be a buzz. */
const KNOCK_GAP = 0.09;
const ALONE: readonly Racer[] = [];

/** Soft clipping. A compressor would let a first peak through, and raise all that is quiet. */
function createLimiter(rack: Rack, to: AudioNode): AudioNode {
  const half = 1024;
  const bend = (_: unknown, i: number) => CEILING * Math.tanh(HEADROOM * (i / half - 1));
  const shaper = new WaveShaperNode(rack.context, {
    curve: Float32Array.from({ length: 2 * half + 1 }, bend),
  });
  shaper.connect(to);
  return rack.gain(shaper, 1 / (HEADROOM * CEILING));
}

export interface SoundOptions {
  /** From 0 to 1; by default 1. */
  readonly volume?: number;
  /** By default the context's own. */
  readonly destination?: AudioNode;
  /** The seconds at which a frame is heard: by default now. To render offline, give the simulation's time. */
  readonly clock?: () => number;
}

/** All that is heard from one craft, alone or in a race. It only reads the simulation. */
export class Soundscape {
  private readonly clock: () => number;
  private readonly lately = new Happenings();
  private readonly ears = new Ears();
  private readonly master: Knob;
  /** Lets through all that is held. What is struck goes round it, so that a finish rings on after the run. */
  private readonly gate: Knob;
  private readonly engine: Engine;
  private readonly hull: Hull;
  private readonly rivals: Rivals;
  private readonly strikes: Strikes;

  constructor(context: BaseAudioContext, options: SoundOptions = {}) {
    const { volume = 1, destination = context.destination, clock = () => context.currentTime } = options;
    const rack = new Rack(context);
    const master = rack.gain(destination);
    const mix = rack.filter(createLimiter(rack, master), 'lowpass', TOP, -3);
    const held = rack.gain(mix);
    this.clock = clock;
    this.master = new Knob(master.gain, 0);
    this.gate = new Knob(held.gain);
    this.engine = new Engine(rack, held);
    this.hull = new Hull(rack, held);
    this.rivals = new Rivals(rack, held);
    this.strikes = new Strikes(rack, mix);
    this.setVolume(volume);
  }

  /** From 0, which is silence, to 1. Equal steps sound about equal. */
  setVolume(volume: number): void {
    this.master.turn(clamp(volume, 0, 1) ** 2, this.clock());
  }

  /** Call it after every tick that is to be heard. In a race, `listener` is the simulation of one of the field. */
  tick(listener: Simulation, field?: Field): void {
    this.lately.observe(listener, field);
  }

  /** One beat of a countdown, at the next frame. A race's first tick sounds the start. */
  count(): void {
    this.lately.signal('count');
  }

  /**
   * Call it once a frame, after the ticks. `pace` is simulated seconds a second: below 1 everything is deeper, and at 0
   * all that is held falls silent.
   */
  frame(listener: Simulation, facing: Facing, pace = 1, field?: Field): void {
    const { lately, ears } = this;
    const time = this.clock();
    // True to the pace, slow motion would be too deep for most speakers.
    const shift = pace > 0 ? Math.sqrt(pace) : 1;
    lately.follow(listener);
    ears.place(listener, facing);
    this.gate.turn(pace > 0 ? 1 : 0, time);
    if (pace > 0) {
      const own = field && racerOf(listener, field);
      this.engine.play(listener, !own || isRunning(own) ? 1 : 0, shift, time);
      this.hull.play(listener, lately, ears, !own || own.moving ? 1 : 0, shift, time);
      this.rivals.play(field?.racers ?? ALONE, listener, ears, shift, time);
      this.knock(shift, time);
    } else for (const knock of lately.knocks) knock.loudness = 0;
    for (const signal of lately.signals) this.strikes.signal(signal, time);
    lately.endFrame();
  }

  private knock(shift: number, time: number): void {
    const { lately, strikes, ears } = this;
    for (const knock of lately.knocks) {
      if (knock.loudness === 0 || time < knock.soundedAt + KNOCK_GAP) continue;
      strikes.knock(knock, ears.panOf(knock.offset), shift, time);
      knock.loudness = 0;
      knock.soundedAt = time;
    }
  }
}
