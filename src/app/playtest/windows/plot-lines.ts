// What the Plots window draws: a lap against distance, the one that it is compared with, and the time gained.
import { aligner, type LapOutline } from '../../../playtest/laps/compare.ts';
import type { SightTrace } from '../../../playtest/laps/sight-trace.ts';
import { type Channel, rangeOf, sampleAt, type Trace } from '../../../playtest/laps/trace.ts';
import { plusMinus, TONES } from '../look.ts';

export const PLOTS = {
  Speed: { channel: 'speed', unit: 'units/s', digits: 1 },
  Hover: { channel: 'height', unit: 'units above the floor', digits: 2 },
  Elevation: { channel: 'y', unit: 'units', digits: 1 },
  Curvature: { channel: 'curvature', unit: '° a unit', digits: 2 },
  Load: { channel: 'load', unit: '× weight', digits: 2 },
  Sight: { unit: 'seconds ahead' },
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
  /** For a player's flight, which is plotted only as far as it went: how many samples lie before the line. */
  readonly runUp?: number;
  readonly sight?: SightTrace;
}

export interface Line {
  readonly label: string;
  readonly colour: string;
  /** NaN where nothing was flown. */
  readonly values: readonly number[];
  readonly format: (value: number) => string;
  readonly role: 'own' | 'other' | 'gain' | 'need';
}

/** The samples to plot. Those of a run-up count back from the line, and so are negative. */
export function samplesOf({ trace, runUp }: Lap): number[] {
  const time = trace.channels.time.subarray(0, runUp ? -1 - runUp : undefined);
  const first = runUp === undefined ? 0 : -runUp || time.findIndex(Number.isFinite);
  const last = runUp === undefined ? time.length - 1 : time.findLastIndex(Number.isFinite);
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** Where a sample lies in its trace. */
export const indexOf = ({ channels }: Trace, sample: number): number =>
  sample < 0 ? sample + channels.time.length - 1 : sample;

function sightLinesOf({ name, colour }: Lap, { channels }: SightTrace): Line[] {
  const format = (value: number) => `${value.toFixed(1)} s`;
  return [
    { label: `${name} sees`, colour, values: [...channels.sightSeconds], format, role: 'own' },
    {
      label: 'Needed to brake',
      colour: TONES.error,
      values: [...channels.neededSeconds],
      format,
      role: 'need',
    },
  ];
}

export function linesOf(plot: Plot, lap: Lap, other: Lap | undefined, samples: readonly number[]): Line[] {
  if (plot === 'Sight') return lap.sight ? sightLinesOf(lap, lap.sight) : [];
  const { channels, step } = lap.trace;
  const indices = samples.map((sample) => indexOf(lap.trace, sample));
  const own = (channel: Channel) => indices.map((at) => channels[channel][at]);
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
  const places = indices.map((at) => at * step).map(aligner(lap.outline, other.outline));
  const theirs = (channel: Channel) => places.map((place) => sampleAt(other.trace, channel, place));
  const lapTime = sampleAt(other.trace, 'time', other.trace.lapLength);
  const gains = theirs('time').map(
    (time, i) => time - (samples[i] < 0 ? lapTime : 0) - channels.time[indices[i]],
  );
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
