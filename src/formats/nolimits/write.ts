// NoLimits 2's track spline and element. Each holds one line, so the lap is what is written, a unit a metre.

import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { lerp } from '../../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { type Lap, type Leg, placeOnLap } from '../../track/lap.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';
import type { Place } from '../../track/span.ts';
import { Track } from '../../track/track.ts';
import { distancesOf } from '../curves/curve.ts';
import { droppedBy } from '../dropped.ts';
import type { WriteResult } from '../format.ts';
import { counted, encodeText } from '../io/text.ts';
import { CSV_COLUMNS, CSV_POINTS } from './csv-table.ts';
import { otherHanded } from './space.ts';

const ELEMENT_POINTS: typeof CSV_POINTS = { finest: 0.5, most: 10_000 };

/** In NoLimits' axes. */
type Point = Readonly<Record<'position' | 'front' | 'right' | 'up', Triple>>;

/** The lap's unbroken stretches of floor. */
function runsOf({ legs }: Lap): Leg[][] {
  const runs: Leg[][] = [[]];
  for (const leg of legs) {
    if (leg.span.isGap) runs.push([]);
    else if (leg.length > 0) runs[runs.length - 1].push(leg);
  }
  return runs.filter((run) => run.length > 0);
}

function pointAt({ span, section }: Place): Point {
  const ring = new CrossSection().cut(span, section / Math.max(1, span.sections));
  const [position, front, right, up] = [ring.centre, ring.forward, ring.across, ring.up].map((value) =>
    otherHanded(triple(value)),
  );
  return { position, front, right, up };
}

/** Evenly spaced within each run, and none in a gap. A circuit ends on its first point. */
function pointsOf(lap: Lap, spacing: number): Point[] {
  const points = runsOf(lap).flatMap((legs) => {
    const [first, last] = [legs[0], legs[legs.length - 1]];
    const [from, to] = [first.distance, last.distance + last.length];
    const steps = Math.ceil((to - from) / spacing);
    return Array.from({ length: steps + 1 }, (_, step) =>
      pointAt(placeOnLap({ ...lap, legs }, lerp(from, to, step / steps))),
    );
  });
  if (points.length === 0)
    throw new InputError('the layout has no track after its start, so there is nothing to write');
  return lap.closed && lap.legs[lap.legs.length - 1].span.isGap ? [...points, points[0]] : points;
}

function writeLap(
  layout: Layout,
  { finest, most }: typeof CSV_POINTS,
  textOf: (points: Point[]) => string,
): WriteResult {
  const { lap } = new Track(layout);
  const spacing = Math.max(finest, lap.length / most);
  const onLap = new Set(lap.legs.map(({ span }) => span.route));
  const others = layout.routes.length - onLap.size;
  const gaps = lap.legs.filter(({ span }) => span.isGap).length;
  return {
    bytes: encodeText(textOf(pointsOf(lap, spacing))),
    dropped: [
      ...droppedBy('nolimits', layout),
      'widths and walls',
      ...(others > 0 ? [`${counted(others, 'route')} off the lap`] : []),
    ],
    notes: [
      ...(gaps > 0 ? [`NoLimits lays track across the lap's ${counted(gaps, 'gap')}`] : []),
      ...(spacing > finest
        ? [`the lap is so long that its points are ${spacing.toFixed(1)} units apart`]
        : []),
    ],
  };
}

const decimal = (value: number) => value.toFixed(6);

function csvText(points: readonly Point[]): string {
  const rows = points.map(({ position, front, right, up }, index) => [
    index + 1,
    ...[...position, ...front, ...vec3d.negate(right), ...up].map(decimal),
  ]);
  return [CSV_COLUMNS.map((name) => `"${name}"`), ...rows].map((cells) => `${cells.join('\t')}\r\n`).join('');
}

function elementText(points: readonly Point[]): string {
  const tag = (name: string, content: string) => `<${name}>${content}</${name}>`;
  const vector = (prefix: string, values: Vec3) =>
    ['x', 'y', 'z'].map((axis, i) => tag(prefix + axis, decimal(values[i]))).join('');
  const last = points.length - 1;
  const distances = distancesOf(points.map(({ position }) => position));
  const vertices = points.map(({ position }, index) =>
    tag('vertex', vector('', position) + tag('strict', String(index === 0 || index === last))),
  );
  const rolls = points.map(({ up, right }, index) =>
    tag(
      'roll',
      vector('u', up) + vector('r', right) + tag('coord', (distances[index] / distances[last]).toFixed(8)),
    ),
  );
  const lines = [tag('description', 'Exported from Hoverline'), ...vertices, ...rolls].map(
    (line) => `    ${line}\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<root>\n  <element>\n${lines.join('')}  </element>\n</root>\n`;
}

export const writeCsv = (layout: Layout) => writeLap(layout, CSV_POINTS, csvText);
export const writeNl2Element = (layout: Layout) => writeLap(layout, ELEMENT_POINTS, elementText);
