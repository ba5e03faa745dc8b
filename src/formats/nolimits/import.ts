// What the NoLimits readers share, once they have a course.
import { vec3d } from 'wgpu-matrix';
import { type Coaster, coasterResult, extentOf, fitInMetres } from '../curves/coaster.ts';
import { scaleFor, USUAL_WIDTH, widthFor } from '../curves/sizing.ts';
import type { Course } from '../curves/stretches.ts';
import { type Heading, rounded, type Tolerance } from '../fit/sample.ts';
import type { ReadOptions, ReadResult } from '../format.ts';

/** Metres between the samples of a curve, and over which a change of roll rate is spread each way. */
export const SPACING = 0.4;
export const ROLL_BLEND = 1;

/** Close enough that a layout comes back from NoLimits within 0.05 units and 1°. */
const TOLERANCE: Tolerance = { distance: 0.03, degrees: 0.7 };
/** The cosine of 30°. */
const SAME_WAY = 0.866;

/** These formats have no closed flag: a track is closed if its end runs on into its start. */
export function closesUp(first: Heading, last: Heading, reach: number): boolean {
  return (
    vec3d.distance(first.position, last.position) <= reach &&
    vec3d.dot(first.forward, last.forward) > SAME_WAY
  );
}

export interface Origin {
  readonly format: string;
  /** What the file is made of, such as "Segments", and how many. */
  readonly parts: string;
  readonly pieces: number;
  readonly warnings?: readonly string[];
  readonly bankGuessed?: boolean;
}

function coasterOf(course: Course, { format, parts, pieces, warnings = [], bankGuessed }: Origin): Coaster {
  const { samples, closed } = course;
  const [across, heightM, along] = [0, 1, 2].map((axis) => extentOf(samples, axis));
  const lengthM = rounded(course.length, 10);
  return {
    ...course,
    colours: null,
    warnings,
    summary: { format, pieces, closed, footprint: [along, across], heightM, lengthM, bankGuessed },
    facts: [
      ['Design', format],
      [parts, String(pieces)],
      ['Circuit', closed ? 'closed' : 'open'],
      ['Footprint', `${along} × ${across} m`],
      ['Height', `${heightM} m`],
      ['Length', `${lengthM} m`],
    ],
  };
}

/** A metre stays a unit unless a scale is given or asked for, so that a layout can go to NoLimits and back. */
export function importCourse(course: Course, origin: Origin, options: ReadOptions): ReadResult {
  const coaster = coasterOf(course, origin);
  const inMetres = fitInMetres(coaster, TOLERANCE);
  const automatic = options.scale === undefined && options.width === undefined && !options.fitScale;
  const {
    width = automatic ? widthFor(inMetres, course) : USUAL_WIDTH,
    scale = options.fitScale ? scaleFor(inMetres, course, width, 1) : 1,
  } = options;
  const result = coasterResult(coaster, inMetres, { scale, width });
  if (!automatic || width === USUAL_WIDTH) return result;
  // The search for a scale is slow, and mostly in vain, where even a narrow floor meets itself.
  const stillClashes = result.warnings.length > coaster.warnings.length;
  const remedy = stillClashes
    ? 'a larger scale gives it more room'
    : `at scale ${scaleFor(inMetres, course, USUAL_WIDTH, 1)} it can be the usual ${USUAL_WIDTH}`;
  const advice = `the floor is ${width} wide to fit the design's true size; ${remedy}`;
  return { ...result, warnings: [...result.warnings, advice] };
}
