// From a coaster's track, as samples in metres, to a layout and the facts that are shown with it.
import { createLayout, createRoute } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout, RouteColours, TrackNode } from '../../layout/layout.ts';
import { LIMITS, withCommas } from '../../layout/limits.ts';
import { fitRoute } from '../fit/fit-route.ts';
import { withMaglock } from '../fit/maglock.ts';
import { rounded, type Sample, type Tolerance } from '../fit/sample.ts';
import type { ImportSource, ReadResult } from '../format.ts';
import { counted } from '../io/text.ts';
import { clashesOf, type Size, sized, trackOf } from './sizing.ts';
import type { Course } from './stretches.ts';

/** Metres: the side of the cubes in which passes of the track are counted. */
const CELL = 2;
/** Finding where track crosses itself takes time as the square of this. No real design comes near it. */
const MOST_PASSES = 12;
/** Units. */
const SHORTEST = 1;

export interface Coaster extends Course, Pick<ImportSource, 'summary' | 'facts'> {
  readonly colours: RouteColours | null;
  readonly warnings: readonly string[];
}

function refusePileUp(samples: readonly Sample[]): void {
  const passes = new Map<string, number>();
  let last = '';
  for (const { position } of samples) {
    // Off the round numbers, along which a straight would flicker between two cubes.
    const cell = position.map((value) => Math.floor(value / CELL + Math.SQRT1_2)).join();
    if (cell === last) continue;
    last = cell;
    passes.set(cell, (passes.get(cell) ?? 0) + 1);
    if ((passes.get(cell) as number) > MOST_PASSES) {
      const place = position.map(Math.round).join(', ');
      throw new InputError(`the track runs over itself more than ${MOST_PASSES} times at (${place}) m`);
    }
  }
}

export function fitInMetres({ samples, filled, closed, colours }: Coaster, tolerance: Tolerance): Layout {
  if (samples.length < (closed ? 3 : 2)) throw new InputError('the design is too short to make a track');
  refusePileUp(samples);
  const route = createRoute(fitRoute(samples, closed, tolerance, filled), { closed, colours });
  return createLayout({ routes: [route], supports: true });
}

/** From the lowest sample to the highest along an axis, in metres. */
export function extentOf(samples: readonly Sample[], axis: number): number {
  const values = Float64Array.from(samples, ({ position }) => position[axis]).sort();
  return rounded(values[values.length - 1] - values[0], 10);
}

/** The options allow the scales that a centre line may need, which are far beyond any that suit a coaster. */
function checkScale({ routes }: Layout, length: number, scale: number): void {
  if (scale < 1 && length < SHORTEST)
    throw new InputError(`at scale ${scale} the track is under ${SHORTEST} unit long; give a larger scale`);
  const isFar = ({ position }: TrackNode) => position.some((value) => Math.abs(value) > LIMITS.coordinate);
  if (scale > 1 && routes.some(({ nodes }) => nodes.some(isFar)))
    throw new InputError(
      `at scale ${scale} the track reaches over ${withCommas(LIMITS.coordinate)} units from the origin; give a smaller scale`,
    );
}

export function coasterResult(coaster: Coaster, inMetres: Layout, size: Size): ReadResult {
  const { scale, width } = size;
  const plain = sized(inMetres, size);
  checkScale(plain, coaster.length * scale, scale);
  const clashes = clashesOf(trackOf(plain));
  const places = clashes === Infinity ? 'more places than can be counted' : counted(clashes, 'place');
  const clashing = `at scale ${scale} and width ${width} the track folds or meets itself in ${places}`;
  return {
    layout: withMaglock(plain),
    warnings: clashes > 0 ? [...coaster.warnings, clashing] : coaster.warnings,
    source: {
      summary: { ...coaster.summary, scale, width },
      facts: [...coaster.facts, ['Size', `${counted(scale, 'unit')} a metre, with a floor ${width} wide`]],
      scale,
      width,
    },
  };
}
