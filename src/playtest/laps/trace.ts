// A lap as numbers against distance, at even steps, so that any two laps can be laid over each other.
import { clamp, lerp } from '../../math/scalar.ts';
import { CONTROL_NAMES, type Controls } from '../../sim/controls.ts';
import { EVENT } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { TICK } from '../../sim/tick.ts';
import { curvatureAt } from './floor-angles.ts';

const CHANNELS = ['time', 'x', 'y', 'z', 'speed', 'height', 'curvature', 'load', ...CONTROL_NAMES] as const;
export type Channel = (typeof CHANNELS)[number];

export interface Samples<Name extends string> {
  readonly lapLength: number;
  /** Samples lie at whole multiples of this, from the line to the line. */
  readonly step: number;
  /** NaN where the craft did not fly, as between a fall and its respawn. */
  readonly channels: Readonly<Record<Name, Float32Array>>;
}

export type Trace = Samples<Channel>;

/** Sight is counted up to this many seconds, which is as far as it is looked for at the fastest class. */
export const MOST_SIGHT_SECONDS = 3;

const SHORTEST_STEP = 1;
/** A longer lap is sampled more coarsely, so that its trace is as cheap to send and plot. */
const MOST_STEPS = 2048;

/** Between samples it runs straight. A detour that spans the line has distances past it, which start again. */
export function sampleAt<Name extends string>(
  { lapLength, step, channels }: Samples<Name>,
  channel: Name,
  distance: number,
): number {
  const values = channels[channel];
  const at = clamp(
    (distance > lapLength + step ? distance - lapLength : distance) / step,
    0,
    values.length - 1,
  );
  const index = Math.floor(at);
  return at === index ? values[index] : lerp(values[index], values[index + 1], at - index);
}

/** The launch from rest is over after this many seconds. */
export const LAUNCH_SECONDS = 5;

/** The least and greatest values. The launch would take up most of a scale, so it counts only on a short lap. */
export function rangeOf({ channels }: Trace, channel: Channel): [number, number] {
  const launched = channels[channel].filter((_, at) => channels.time[at] > LAUNCH_SECONDS);
  const values = launched.length > 0 ? launched : channels[channel].filter(Number.isFinite);
  return [Math.min(...values), Math.max(...values)];
}

export function emptySamples<Name extends string>(lapLength: number, names: readonly Name[]): Samples<Name> {
  const steps = clamp(Math.ceil(lapLength / SHORTEST_STEP), 1, MOST_STEPS);
  // One buffer, since each costs the page time to receive.
  const samples = new Float32Array(names.length * (steps + 1)).fill(Number.NaN);
  const channels = names.map((name, i) => [name, samples.subarray(i * (steps + 1), (i + 1) * (steps + 1))]);
  return { lapLength, step: lapLength / steps, channels: Object.fromEntries(channels) };
}

/** Watches ticks, whoever is flying, until the craft reaches the line. */
export class TraceRecorder {
  readonly trace: Trace;
  /** The next sample to write. */
  private next = 0;
  private distance = Number.NaN;
  private readonly lapStart: number;

  constructor(sim: Simulation) {
    this.trace = emptySamples(sim.track.lap.length, CHANNELS);
    this.lapStart = sim.time - (sim.lapTime ?? 0);
    if (sim.lapTime !== null && sim.distance < this.trace.step + sim.speed * TICK) this.distance = 0;
  }

  /** Says whether the lap is over. */
  observe(sim: Simulation, controls: Readonly<Controls>): boolean {
    const { step, lapLength, channels } = this.trace;
    const over = (sim.events & EVENT.LINE) !== 0;
    // The distance stops at the end of an open layout, though the tick goes on.
    const beyond = sim.ended ? (sim.lapTime ?? 0) * sim.speed : lapLength;
    const distance = sim.distance + (over ? beyond : 0);
    const flown = !(sim.events & EVENT.RESPAWN) && distance >= this.distance;
    if (!flown) this.skipTo(Math.max(0, Math.ceil(distance / step)));
    const last = over ? channels.time.length - 1 : Math.min(distance / step, channels.time.length - 1);
    for (; this.next <= last; this.next++) {
      const since = clamp((distance - this.next * step) / (distance - this.distance) || 0, 0, 1);
      this.write(sim, controls, since * TICK);
    }
    this.distance = distance;
    return over;
  }

  /** After a rewind, what lay ahead is flown again. */
  private skipTo(sample: number): void {
    if (sample < this.next)
      for (const name of CHANNELS) this.trace.channels[name].fill(Number.NaN, sample, this.next);
    this.next = sample;
  }

  /** The sample was passed `ago` seconds before the end of the tick. */
  private write(sim: Simulation, controls: Readonly<Controls>, ago: number): void {
    const { channels } = this.trace;
    const { position, velocity } = sim.craft;
    const { span, section } = sim.place;
    const at = this.next;
    channels.time[at] = at === 0 ? 0 : sim.time - ago - this.lapStart;
    channels.x[at] = position.x - velocity.x * ago;
    channels.y[at] = position.y - velocity.y * ago;
    channels.z[at] = position.z - velocity.z * ago;
    channels.speed[at] = sim.speed;
    channels.height[at] = sim.height;
    channels.curvature[at] = curvatureAt(span, Math.round(section));
    channels.load[at] = sim.load;
    for (const name of CONTROL_NAMES) channels[name][at] = controls[name];
  }
}

/** One row a sample, leaving out what was not flown. `more` are further columns, for the same lap. */
export function traceCsv(
  { step, channels }: Trace,
  more: Readonly<Record<string, Float32Array>> = {},
): string {
  const columns = [...CHANNELS.map((name) => channels[name]), ...Object.values(more)];
  const rows = Array.from(channels.time, (_, at) => [at * step, ...columns.map((values) => values[at])])
    .filter((row) => row.every(Number.isFinite))
    .map((row) => row.map((value) => Number(value.toFixed(4))));
  return `${[['distance', ...CHANNELS, ...Object.keys(more)], ...rows].join('\n')}\n`;
}

/**
 * Copies into a trace that begins at the line the end of the one that led up to it, with times before 0, as far as
 * there is room. Returns the number of samples that now lie before the line.
 */
export function addRunUp({ channels, lapLength }: Trace, runUp: Trace): number {
  if (runUp.lapLength !== lapLength) return 0;
  const { time } = runUp.channels;
  const line = time.length - 1;
  const first = Math.max(time.findIndex(Number.isFinite), channels.time.findLastIndex(Number.isFinite) + 1);
  for (const name of CHANNELS) channels[name].set(runUp.channels[name].subarray(first, line), first);
  for (let at = first; at < line; at++) channels.time[at] -= time[line];
  return Math.max(0, line - first);
}
