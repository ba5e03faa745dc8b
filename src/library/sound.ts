// `hoverline/sound`: what a flight or a race sounds like, on an audio context of the caller's. It needs a browser.
import type { Facing } from '../play/sound/ears.ts';
import { type SoundOptions, Soundscape } from '../play/sound/soundscape.ts';
import { createPose } from '../sim/craft/pose.ts';
import type { Field } from '../sim/field/field.ts';
import { Simulation } from '../sim/simulation.ts';
import { checkRange } from './arguments.ts';
import type { Race, RacePlayback } from './race.ts';

export type { Facing, SoundOptions };

const checkShare = (name: string, value: number) => checkRange(name, value, [0, 1]);

/** What the page plays. It only reads the simulation. */
export class Sound {
  /** The craft that hears it. In a race it is the last on the grid, until it is set to another of `sims`. */
  listener: Simulation;
  private readonly field?: Field;
  private readonly soundscape: Soundscape;
  private readonly pose = createPose();

  constructor(
    context: BaseAudioContext,
    subject: Simulation | Race | RacePlayback,
    options: SoundOptions = {},
  ) {
    checkShare('volume', options.volume ?? 1);
    this.listener = subject instanceof Simulation ? subject : subject.sims[subject.sims.length - 1];
    this.field = subject instanceof Simulation ? undefined : subject.field;
    this.soundscape = new Soundscape(context, options);
  }

  /** From 0, which is silence, to 1. */
  setVolume(volume: number): void {
    checkShare('volume', volume);
    this.soundscape.setVolume(volume);
  }

  /** Call it after every step that is to be heard. */
  tick(): void {
    this.soundscape.tick(this.listener, this.field);
  }

  /** One beat of a countdown, at the next frame. A race's first step sounds the start. */
  count(): void {
    this.soundscape.count();
  }

  /** Call it once a frame, after the steps. `pace` is below 1 in slow motion and 0 in a pause. */
  frame(pace = 1, facing: Facing = this.listener.pose(1, this.pose)): void {
    checkShare('pace', pace);
    this.soundscape.frame(this.listener, facing, pace, this.field);
  }
}
