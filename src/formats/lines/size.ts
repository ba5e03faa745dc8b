// How large a centre line is made, how wide its floor is, and where it is put.
import { InputError } from '../../layout/input-error.ts';
import { checkRange, LIMITS, SMALLEST_SIZE } from '../../layout/limits.ts';
import { clamp, DEGREE } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { type Size, USUAL_WIDTH } from '../curves/sizing.ts';
import type { ReadOptions } from '../format.ts';
import type { Drawing } from './drawing.ts';
import {
  between,
  boundsOf,
  breadthOf,
  evened,
  LEFT,
  lengthOf,
  type Point,
  type Polyline,
  pointOf,
  RIGHT,
  spacedOut,
  stepsOf,
  turnsOf,
} from './polyline.ts';
import { figure } from './wording.ts';

/** Units. The examples' laps are 570 to 940 long, and most of their floors are 5 wide. */
const LAP = { least: 600, usual: 800, most: 2_000 };
const RACING_WIDTH = 5;
/** A model of such a length, and such a floor if it has one, is left at its own size. */
const DRIVABLE = { length: [100, 20_000], strip: [40, 100_000], width: [1, 60] };
/** Units: the radius that all but the tightest of a line's turns should have, and that share of its length. */
const TURNS = { radius: 8, least: 2.5, share: 0.015 };
/** Units left between two floors that pass, for their walls. A bridge needs a third of the room that a neighbour does. */
const [BETWEEN_FLOORS, HEIGHT_COUNTS] = [2.5, 3];
const PASS_PROBES = 600;
/** A circuit is some 3 times as long as it is across, and a tall helix 30. */
const MOST_WINDING = 100;
/** The floors that a line may keep when the lap's length has decided its scale. */
const RACEABLE_WIDTHS = [3, 12];
/** A long road keeps this scale, so that its bends are still bends, until it is as long as a drivable model. */
const LEAST_REAL_SCALE = 0.2;
/** Units. */
const LENGTHS = [1, 100_000] as const;
/** Units from the origin at which a line is taken to be on a map's grid. */
const FAR_OFF = 10_000;
/** A surveyed line whose lowest point is farther than this from 0 has heights above the sea. */
const SEA_LEVEL = 30;

const within = (value: number, [low, high]: readonly number[]) => value >= low && value <= high;

export function checkSizes({ scale, length, width }: ReadOptions): void {
  if (scale !== undefined && length !== undefined)
    throw new InputError('give a scale or a length, not both: each settles the other');
  if (scale !== undefined && !(scale > 0 && scale < Infinity))
    throw new InputError(`the scale is ${scale}; it must be a number above 0`);
  if (length !== undefined) checkRange('the length', length, LENGTHS);
  if (width !== undefined) checkRange('the width', width, [SMALLEST_SIZE, LIMITS.extent]);
}

/** Over its length; 0 if it has no widths. */
export function meanWidthOf(line: Polyline): number {
  const widthAt = (i: number) => pointOf(line, i)[LEFT] + pointOf(line, i)[RIGHT];
  const area = stepsOf(line).reduce((sum, step, i) => sum + (step * (widthAt(i) + widthAt(i + 1))) / 2, 0);
  return area / lengthOf(line);
}

/** The radius of its tight turns. A lone corner between long steps has room to be rounded, and hardly counts. */
function tightRadiusOf({ points, closed }: Polyline, length: number): number {
  const line = { points: spacedOut(points, length / 1000), closed };
  const steps = stepsOf(line);
  const bends = turnsOf(line).map((turn, i) => {
    const run = ((steps.at(i - 1) ?? 0) + (steps[i] ?? 0)) / 2;
    return { run, radius: turn > 0 ? run / (turn * DEGREE) : Number.MAX_VALUE };
  });
  let left = TURNS.share * length;
  for (const { run, radius } of bends.sort((a, b) => a.radius - b.radius)) {
    left -= run;
    if (left < 0) return radius;
  }
  return Number.MAX_VALUE;
}

/** The narrowest place between two parts of the line that is wider than `least`. A narrower one is past mending. */
function closestPassOf(line: Polyline, length: number, least: number): number {
  const even = evened(line, length / PASS_PROBES);
  const places = even.points.map(([x, y, z]) => [x, y * HEIGHT_COUNTS, z]);
  const apart = (i: number, j: number) =>
    between(places.at(i % places.length) as Point, places[j % places.length]);
  let closest = Infinity;
  for (let i = 0; i < places.length; i++) {
    for (let j = i + 2; j < places.length; j++) {
      const gap = between(places[i], places[j]);
      if (gap <= least || gap >= closest) continue;
      if ([-1, 0, 1].every((a) => [-1, 0, 1].every((b) => apart(i + a, j + b) >= gap))) closest = gap;
    }
  }
  return closest;
}

function scaleFor(line: Polyline, units: Drawing['units'], width = RACING_WIDTH): number {
  const [length, ownWidth] = [lengthOf(line), meanWidthOf(line)];

  const radius = tightRadiusOf(line, length);
  const isDrivable = ownWidth
    ? within(length, DRIVABLE.strip) && within(ownWidth, DRIVABLE.width)
    : within(length, DRIVABLE.length) && (radius >= TURNS.least || length > LAP.most);
  if (units === 'model' && isDrivable) return 1;
  const room = width + BETWEEN_FLOORS;
  const wanted = ownWidth
    ? RACING_WIDTH / ownWidth
    : Math.max(
        LAP.usual / length,
        Math.max(TURNS.radius, width) / radius,
        room / closestPassOf(line, length, (room * length) / LAP.most),
      );
  const scale = clamp(wanted, LAP.least / length, LAP.most / length);
  const least = units === 'metres' ? Math.min(LEAST_REAL_SCALE, DRIVABLE.length[1] / length) : 0;
  return Number(Math.max(scale, least).toPrecision(2));
}

export function sizeOf(line: Polyline, { units }: Drawing, options: ReadOptions): Size {
  const [length, ownWidth] = [lengthOf(line), meanWidthOf(line)];
  if (length > MOST_WINDING * breadthOf(line.points)) {
    const times = figure(length / breadthOf(line.points));
    throw new InputError(
      `the line is too tangled for a track: it is ${times} times as long as it is across; are its points in order?`,
    );
  }
  const asked = options.length === undefined ? options.scale : options.length / length;
  const scale = asked ?? scaleFor(line, units, options.width);
  const lap = options.length ?? length * scale;
  if (!within(lap, LENGTHS)) {
    const limits = LENGTHS.map(figure).join(' to ');
    throw new InputError(
      `at scale ${figure(scale)} the track is ${figure(lap)} units long; it must be from ${limits}`,
    );
  }
  const usual = units === 'model' ? USUAL_WIDTH : RACING_WIDTH;
  // Where the lap's length decided the scale, the line's own floor may have become a thread or a field.
  const isOdd = asked === undefined && scale !== 1 && !within(ownWidth * scale, RACEABLE_WIDTHS);
  return { scale, width: options.width ?? (ownWidth && !isOdd ? ownWidth * scale : usual) };
}

/** The place in the file, in our axes and its units, that becomes the origin. */
export function originOf({ points }: Polyline, { units, precision, up }: Drawing, scale: number): Triple {
  const [low, high] = boundsOf(points);
  const [x, z] = [0, 2].map((axis) => (low[axis] + high[axis]) / 2);
  const away = Math.max(Math.abs(x), Math.abs(z));
  const breadth = Math.max(high[0] - low[0], high[2] - low[2]);
  const recentres = units === 'picture' || (away * Math.max(1, scale) > FAR_OFF && away > breadth);
  const isMap = units === 'metres' && up === 'fixed';
  const floats = Math.abs(low[1]) > (precision === 'exact' ? FAR_OFF / scale : SEA_LEVEL);
  return [recentres ? x : 0, recentres || isMap || floats ? low[1] : 0, recentres ? z : 0];
}
