// Paints the floor by a measure, and shows its legend over the view.

import type { TrackColouring } from '../../../gpu/scene.ts';
import type { RouteId } from '../../../layout/layout.ts';
import { lerp } from '../../../math/scalar.ts';
import { lapDistanceOf, lapOf } from '../../../playtest/laps/find-lap.ts';
import { bankAt, curvatureAt, slopeAt } from '../../../playtest/laps/floor-angles.ts';
import {
  type Channel,
  MOST_SIGHT_SECONDS,
  rangeOf,
  type Samples,
  sampleAt,
} from '../../../playtest/laps/trace.ts';
import type { Span } from '../../../track/span.ts';
import { el, setChildren } from '../../widgets/dom.ts';
import type { Result } from '../flights.ts';
import type { Sights } from '../live-sight.ts';
import type { Measure } from '../look.ts';
import { type Playtesting, whenChanged } from '../playtesting.ts';

/** The ramps rise or fall steadily in lightness, so they read without colour vision too. */
const RISING = ['#312a8c', '#1f7fc2', '#22c1a4', '#b5e04a', '#fff3a3'];
const EITHER_WAY = ['#2f7bff', '#8fc4ff', '#e6e9ef', '#ffb27a', '#f0492e'];
const BLIND_TO_CLEAR = ['#d1123f', '#f4602a', '#ffb02e', '#cfe06a', '#a5ecc4', '#cdf3f5', '#eef6ff'];

/** From scraping the floor to flying clear of it. A jump's height would leave no colours for the rest. */
const HOVER_SCALE = [0, 1] as const;

interface Painting extends TrackColouring {
  readonly title: string;
  /** What the ramp's ends mean. */
  readonly ends?: readonly [string, string];
}

const ofGeometry = (title: string, valueAt: Painting['valueAt'], reach: number, ends: Painting['ends']) => ({
  title,
  valueAt,
  low: -reach,
  high: reach,
  ramp: EITHER_WAY,
  ends,
});

/** The scales are fixed, so a colour means the same before an edit and after it. */
const GEOMETRY: Partial<Record<Measure, Painting>> = {
  Curvature: ofGeometry('Curvature, ° a unit', curvatureAt, 3, ['left', 'right']),
  Slope: ofGeometry('Slope, °', slopeAt, 20, ['down', 'up']),
  Bank: ofGeometry('Bank, °', bankAt, 40, ['left up', 'right up']),
};

function alongLap<Name extends string>(
  result: Result,
  channel: Name,
  samplesBy: (route: RouteId) => Samples<Name>,
): Painting['valueAt'] {
  // A span's rings are asked for in a row, so it is looked up once.
  let known: { span: Span; samples: Samples<Name>; start: number; end: number } | undefined;
  return (span, ring) => {
    if (span !== known?.span) {
      const [start, end] = [0, 1].map((along) => lapDistanceOf(result, span.route, span.index, along));
      known = { span, samples: samplesBy(span.route), start, end };
    }
    return sampleAt(known.samples, channel, lerp(known.start, known.end, ring / span.sections));
  };
}

/** The scale runs between whole numbers that hold the lap's values, unless its `ends` are given. */
function ofFlight(
  { live: { result }, focus }: Playtesting,
  channel: Channel,
  unit: string,
  ends?: readonly [number, number],
): Painting | null {
  const trace = lapOf(result, focus)?.trace;
  if (!result || !trace) return null;
  const [least, most] = rangeOf(trace, channel);
  if (!(least <= most)) return null;
  const [low, high] = ends ?? [Math.floor(least), Math.max(Math.floor(least) + 2, Math.ceil(most))];
  const valueAt = alongLap(result, channel, (route) => lapOf(result, focus, route)?.trace ?? trace);
  return { title: `${focus} ${unit}`, valueAt, low, high, ramp: RISING };
}

function ofSight({ result, speedClass, traceBy }: Sights): Painting {
  const valueAt = alongLap(result, 'sightSeconds', traceBy);
  const title = `${speedClass} sight, seconds ahead`;
  return { title, valueAt, low: 0, high: MOST_SIGHT_SECONDS, ramp: BLIND_TO_CLEAR };
}

function paintingOf(playtesting: Playtesting, measure: Measure): Painting | null {
  if (measure === 'Speed') return ofFlight(playtesting, 'speed', 'speed, units/s');
  if (measure === 'Load') return ofFlight(playtesting, 'load', 'load, × weight');
  if (measure === 'Hover') return ofFlight(playtesting, 'height', 'hover height, units', HOVER_SCALE);
  if (measure !== 'Sight') return GEOMETRY[measure] ?? null;
  const sights = playtesting.sights();
  return sights && ofSight(sights);
}

function legendOf({ title, low, high, ramp, ends }: Painting): HTMLElement[] {
  const bar = el('div', 'legend-bar');
  bar.style.background = `linear-gradient(to right, ${ramp.join(', ')})`;
  const ticks = ends ? [`${high} ${ends[0]}`, 0, `${ends[1]} ${high}`] : [low, (low + high) / 2, high];
  return [
    el('div', {}, title),
    bar,
    el('div', 'legend-ticks', ...ticks.map((tick) => el('span', {}, `${tick}`))),
  ];
}

export function installColouring(playtesting: Playtesting): void {
  const { viewport, commands } = playtesting.app;
  const legend = el('div', { id: 'legend', className: 'card', hidden: true });
  viewport.addCard(legend);
  const measure = () => (commands.mode === 'play' ? null : playtesting.settings.colour);
  const sights = () => (measure() === 'Sight' ? playtesting.sights() : null);
  const update = whenChanged(
    () => [measure(), sights() ?? playtesting.live.result, playtesting.focus],
    () => {
      const chosen = measure();
      const painting = chosen && paintingOf(playtesting, chosen);
      if (painting === viewport.scene.colouring) return;
      viewport.scene.colouring = painting;
      legend.hidden = !painting;
      if (painting) setChildren(legend, ...legendOf(painting));
      viewport.invalidate();
    },
  );
  playtesting.follow(update);
}
