// What the Plots window draws: a lap against distance, the one that it is compared with, and the time gained.
import { aligner, type LapOutline } from '../../../playtest/laps/compare.ts';
import { type Channel, rangeOf, sampleAt, type Trace } from '../../../playtest/laps/trace.ts';
import { plusMinus, TONES } from '../look.ts';

export const PLOTS = {
  Speed: { channel: 'speed', unit: 'units/s', digits: 1 },
  Hover: { channel: 'height', unit: 'units above the floor', digits: 2 },
  Elevation: { channel: 'y', unit: 'units', digits: 1 },
  Curvature: { channel: 'curvature', unit: '° a unit', digits: 2 },
  Load: { channel: 'load', unit: '× weight', digits: 2 },
  Inputs: null,
} as const;
export type Plot = keyof typeof PLOTS;

const INPUTS = [
  ['thrust', 'Thrust', TONES.good],
  ['steer', 'Steer', '#4fc3ff'],
  ['pitch', 'Pitch', '#e58cff'],
  ['leftBrake', 'Left brake', TONES.warning],
  ['rightBrake', 'Right brake', TONES.error],
] as const;

/** Units a second, under the slowest speed. */
const SPEED_ROOM = 2;

export interface Lap {
  readonly name: string;
  readonly colour: string;
  readonly trace: Trace;
  readonly outline: LapOutline;
}

export interface Line {
  readonly label: string;
  readonly colour: string;
  /** NaN where nothing was flown. */
  readonly values: readonly number[];
  readonly format: (value: number) => string;
  readonly role: 'own' | 'other' | 'gain';
}

/** The samples to plot: the whole lap, or only as much of it as was flown. */
export function samplesOf({ channels: { time } }: Trace, onlyFlown: boolean): number[] {
  const first = onlyFlown ? time.findIndex(Number.isFinite) : 0;
  const last = onlyFlown ? time.findLastIndex(Number.isFinite) : time.length - 1;
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

export function linesOf(plot: Plot, lap: Lap, other: Lap | undefined, samples: readonly number[]): Line[] {
  const { channels, step } = lap.trace;
  const own = (channel: Channel) => samples.map((at) => channels[channel][at]);
  const shown = PLOTS[plot];
  const format = (value: number) => value.toFixed(shown?.digits ?? 2);
  if (!shown)
    return INPUTS.map(([channel, label, colour]) => ({
      label,
      colour,
      values: own(channel),
      format,
      role: 'own',
    }));
  const line: Line = { label: lap.name, colour: lap.colour, values: own(shown.channel), format, role: 'own' };
  if (!other) return [line];
  const places = samples.map((at) => at * step).map(aligner(lap.outline, other.outline));
  const theirs = (channel: Channel) => places.map((place) => sampleAt(other.trace, channel, place));
  const gains = theirs('time').map((time, i) => time - channels.time[samples[i]]);
  // A lap that was joined half way is timed from where it was joined.
  const handicap = gains.find(Number.isFinite) ?? 0;
  return [
    {
      label: 'Time gained',
      colour: TONES.good,
      values: gains.map((gain) => gain - handicap),
      format: (value) => `${plusMinus(value, 2)} s`,
      role: 'gain',
    },
    { label: other.name, colour: TONES.quiet, values: theirs(shown.channel), format, role: 'other' },
    line,
  ];
}

/**
 * The scale for speeds from `low` to `high`. The launch runs in from below, unless the reader has zoomed in on it,
 * or `whole` asks for it.
 */
export function speedRange(trace: Trace, low: number, high: number, whole: boolean): [number, number] {
  const [launched] = whole ? [low] : rangeOf(trace, 'speed');
  return [launched < high ? Math.max(0, Math.max(low, launched) - SPEED_ROOM) : 0, high + SPEED_ROOM / 2];
}
