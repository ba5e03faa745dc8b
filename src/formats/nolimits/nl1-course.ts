// NoLimits 1 keeps a track as Bézier segments, with a roll at the end of each.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import { TURN } from '../../math/repeatable.ts';
import { clamp } from '../../math/scalar.ts';
import { type Bezier, checkLength, sampleCurves, tiltedRight, twisted } from '../curves/curve.ts';
import { type Course, joinStretches, stretchOf } from '../curves/stretches.ts';
import type { Heading } from '../fit/sample.ts';
import { ROLL_BLEND, SPACING } from './import.ts';
import { SAME_POINT } from './space.ts';

export interface Roll {
  readonly radians: number;
  /** Added to the bank before, as near-vertical track needs, instead of measured from the horizon. */
  readonly relative: boolean;
}

export interface Segment {
  readonly curve: Bezier;
  readonly roll: Roll;
}

interface Sampled {
  readonly headings: Heading[];
  readonly roll: Roll;
}

/** 1 if rolls that raise the right edge lean the track into its turns, and −1 if they lean it out. */
function leaningSign(segments: readonly Sampled[]): number {
  const lean = segments.reduce((sum, { headings, roll }) => {
    const leftTurn = vec3d.cross(headings[headings.length - 1].forward, headings[0].forward)[1];
    return roll.relative || Math.abs(roll.radians) > TURN / 4 ? sum : sum + leftTurn * roll.radians;
  }, 0);
  return lean < 0 ? -1 : 1;
}

/** `first` is the roll at the start. `signFor` gives the sign of roll, from the one that leans into the turns. */
export function courseOfSegments(
  segments: readonly Segment[],
  first: Roll,
  closed: boolean,
  signFor: (inward: number) => number,
): Course & { readonly leansOut: boolean } {
  checkLength(segments.map(({ curve }) => curve));
  const sampled = segments
    .filter(({ curve }) => curve.some((point) => vec3d.distance(point, curve[0]) > SAME_POINT))
    .map(({ curve, roll }): Sampled => ({ headings: sampleCurves([curve], SPACING), roll }));
  if (sampled.length === 0) throw new InputError('the track has no length');
  const inward = leaningSign(sampled);
  const sign = signFor(inward);
  const start = tiltedRight(sampled[0].headings[0].forward, sign * first.radians);
  let [right, before] = [start, first.radians];
  const stretches = sampled.map(({ headings, roll: { radians, relative } }, index) => {
    const level = relative ? null : tiltedRight(headings[headings.length - 1].forward, sign * radians);
    const end = closed && index === sampled.length - 1 ? start : level;
    // Between rolls from the horizon the track takes the short way, and their change only settles a tie.
    const expected = relative ? radians : clamp(radians - before, -TURN / 8, TURN / 8);
    const rolled = twisted(headings, right, end, sign * expected);
    [right, before] = [rolled.rights[headings.length - 1], radians];
    return stretchOf(headings, rolled);
  });
  return { ...joinStretches(stretches, closed, ROLL_BLEND), leansOut: sign !== inward };
}
