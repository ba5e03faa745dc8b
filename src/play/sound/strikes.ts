// Sounds that are struck and die away. Each makes its own few nodes, which go when their source stops.
import type { Knock, KnockKind, Signal } from './happenings.ts';
import type { Rack } from './rack.ts';

/** After this many time constants a sound is 70 dB down, and is stopped. */
const RINGS_FOR = 8;
/** Seconds. Any quicker would click. */
const ATTACK = 0.004;

interface Body {
  /** The thud starts at this many hertz, and falls an octave. */
  readonly thud: number;
  /** Hertz of the partials that ring on, which are in no harmony, as a plate's are not. */
  readonly rings: readonly number[];
  /** Hertz below which the hardest blow's crunch lies. */
  readonly crunch: number;
}

const BODIES: Readonly<Record<KnockKind, Body>> = {
  wall: { thud: 130, rings: [317, 733], crunch: 3200 },
  craft: { thud: 190, rings: [486, 1117, 1571], crunch: 2200 },
  floor: { thud: 105, rings: [], crunch: 700 },
};

interface Tune {
  /** Semitones from concert A. */
  readonly notes: readonly number[];
  /** Seconds from one note to the next, and in which each dies by two thirds. */
  readonly step: number;
  readonly decay: number;
  readonly level: number;
  /** Hertz from which and to which a rush of air sweeps. */
  readonly rush?: readonly [number, number];
}

/** All in A major but for the bad news, so that any two may sound together. */
const TUNES: Readonly<Record<Signal, Tune>> = {
  count: { notes: [0], step: 0, decay: 0.12, level: 0.24 },
  go: { notes: [0, 7, 12], step: 0, decay: 0.25, level: 0.15 },
  pad: { notes: [0, 7, 12], step: 0.04, decay: 0.07, level: 0.11, rush: [400, 2200] },
  lap: { notes: [7, 12], step: 0.11, decay: 0.16, level: 0.16 },
  finish: { notes: [0, 4, 7, 12], step: 0.12, decay: 0.28, level: 0.17 },
  out: { notes: [-5, -9, -12, -18], step: 0.16, decay: 0.22, level: 0.2, rush: [900, 120] },
  low: { notes: [8, 5], step: 0.14, decay: 0.06, level: 0.15 },
  warp: { notes: [-12, -5], step: 0.07, decay: 0.12, level: 0.1, rush: [1800, 300] },
};

/** Seconds for which the longest of them can be heard. */
export const LONGEST_STRIKE = Math.max(
  ...Object.values(TUNES).map(({ notes, step, decay }) => notes.length * step + RINGS_FOR * decay),
);

export class Strikes {
  private readonly chime: PeriodicWave;

  constructor(
    private readonly rack: Rack,
    private readonly to: AudioNode,
  ) {
    this.chime = rack.wave([1, 0.25, 0.08, 0.03]);
  }

  /** Harder is louder, brighter and longer. */
  knock({ kind, hardness, loudness }: Knock, pan: number, shift: number, time: number): void {
    const { rack } = this;
    const { thud, rings, crunch } = BODIES[kind];
    const to = rack.pan(this.to, pan);
    const decay = (0.04 + 0.09 * hardness) / shift;
    const low = this.note(to, shift * thud, 0.5 * loudness, decay, time);
    low.frequency.setTargetAtTime((shift * thud) / 2, time, decay);
    for (const ring of rings) this.note(to, shift * ring, (0.25 * loudness) / rings.length, decay, time);
    const burst = this.envelope(to, 0.3 * loudness, ATTACK, decay / 2, time);
    const band = rack.filter(burst, 'lowpass', shift * crunch * (0.3 + 0.7 * hardness), 0);
    rack.noise(band, time).stop(time + RINGS_FOR * decay);
  }

  signal(signal: Signal, time: number): void {
    const { rack, to } = this;
    const { notes, step, decay, level, rush } = TUNES[signal];
    for (const [i, note] of notes.entries())
      this.note(to, 440 * 2 ** (note / 12), level, decay, time + i * step, this.chime);
    if (!rush) return;
    const [swell, fade] = [0.06, 0.16];
    const band = rack.filter(this.envelope(to, 0.3, swell, fade, time), 'bandpass', rush[0], 2);
    band.frequency.setTargetAtTime(rush[1], time, fade);
    rack.noise(band, time).stop(time + swell + RINGS_FOR * fade);
  }

  private note(
    to: AudioNode,
    frequency: number,
    level: number,
    decay: number,
    time: number,
    wave?: PeriodicWave,
  ): OscillatorNode {
    const tone = this.rack.tone(this.envelope(to, level, ATTACK, decay, time), frequency, wave, time);
    tone.stop(time + RINGS_FOR * decay);
    return tone;
  }

  private envelope(to: AudioNode, level: number, attack: number, decay: number, time: number): GainNode {
    const stage = this.rack.gain(to);
    stage.gain
      .setValueAtTime(0, time)
      .linearRampToValueAtTime(level, time + attack)
      .setTargetAtTime(0, time + attack, decay);
    return stage;
  }
}
