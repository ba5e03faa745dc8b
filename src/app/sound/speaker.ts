import type { Outing } from '../../play/outing.ts';
import { Soundscape } from '../../play/sound/soundscape.ts';
import { LONGEST_STRIKE } from '../../play/sound/strikes.ts';
import type { App, Features } from '../app.ts';
import type { Volume } from './volume.ts';

/** Plays a time trial or a race. It has no audio context before a gesture, and a running one only while it is heard. */
export class Speaker {
  private readonly volume: Volume;
  private context: AudioContext | null = null;
  private sound: Soundscape | null = null;
  private awake = false;
  private sleepTimer = 0;

  constructor({ features, commands }: App) {
    this.volume = (features as Features).volume;
    // Neither the editor nor a hidden tab has frames in which to fall silent.
    commands.modeChanged.on(() => this.hush());
    document.addEventListener('visibilitychange', () => this.hush());
    // Safari lets a context start only within the gesture itself.
    for (const type of ['keydown', 'click'])
      addEventListener(type, () => this.awake && this.context?.resume());
  }

  follow(outing: Outing): void {
    outing.onTick = () => this.soundFor(outing)?.tick(outing.sim, outing.field);
    outing.onCount = () => this.soundFor(outing)?.count();
  }

  /** `blind` is whether something keeps the picture from the player. */
  frame(outing: Outing, blind: boolean): void {
    const sound = blind ? null : this.soundFor(outing);
    const { sim, chase, pace, field } = outing;
    if (!sound) this.hush();
    else if (pace === 0) this.rest();
    // The clock of a context that is not running stands still, so all that it was given would sound at once.
    if (!sound || this.context?.state !== 'running') return;
    sound.setVolume(this.volume.level / 100);
    sound.frame(sim, chase.camera, pace, field);
  }

  /** Null while nothing may be heard. */
  private soundFor({ paused, pace }: Outing): Soundscape | null {
    if (paused || document.hidden || this.volume.silent) return null;
    if (pace > 0) this.wake();
    return this.sound;
  }

  /** Fades everything out, until the next frame that is heard. */
  private hush(): void {
    this.sound?.setVolume(0);
    this.rest();
  }

  private wake(): void {
    if (this.awake || !navigator.userActivation.hasBeenActive) return;
    this.awake = true;
    clearTimeout(this.sleepTimer);
    this.context ??= new AudioContext();
    this.sound ??= new Soundscape(this.context, { volume: 0 });
    this.context.resume();
  }

  /** Suspends the context, once what is ringing has died away. */
  private rest(): void {
    if (!this.awake) return;
    this.awake = false;
    this.sleepTimer = window.setTimeout(() => this.context?.suspend(), 1000 * LONGEST_STRIKE);
  }
}
