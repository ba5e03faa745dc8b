import { DEGREE, lerp, nearestTurn } from '../../math/scalar.ts';
import { turnAbout } from '../../math/vector.ts';
import {
  type Bezier,
  checkLength,
  distancesOf,
  sampleCurves,
  type Twisted,
  tiltedRight,
  twisted,
} from '../curves/curve.ts';
import { type Course, joinStretches, type Stretch, stretchOf } from '../curves/stretches.ts';
import { directionOf, type Heading } from '../fit/sample.ts';
import { curvesOf, inMetres, travelAt } from './piece-curves.ts';
import { headingAfter } from './reshape.ts';
import type { LaidPiece, Walk } from './walk.ts';

/** In metres: eight samples round the tightest turn. */
const SPACING = 0.45;
/** Metres each side of a joint over which a change of roll rate is spread: about a tile. */
const ROLL_BLEND = 4;

function rollOf({ shape, tilts, heading }: LaidPiece, headings: Heading[]): Twisted {
  const [begin, end] = [tilts[0] * DEGREE, nearestTurn(tilts[1], tilts[0]) * DEGREE];
  if (shape.twist === undefined) {
    const distances = distancesOf(headings.map(({ position }) => position));
    const tiltAt = (index: number) => lerp(begin, end, distances[index] / distances[distances.length - 1]);
    return { rights: headings.map(({ forward }, i) => tiltedRight(forward, tiltAt(i))), twist: end - begin };
  }
  // On vertical track the heading still says which way is right.
  const rightAt = (facing: number, { forward }: Heading, tilt: number) =>
    turnAbout(tiltedRight(directionOf(inMetres(travelAt(facing, 0))), 0), forward, tilt);
  const facing = (heading & ~1) + (shape.diagonal ? 1 : 0);
  const from = rightAt(facing, headings[0], begin);
  const to = rightAt(headingAfter(facing, shape.turn), headings[headings.length - 1], end);
  return twisted(headings, from, to, shape.twist * DEGREE);
}

function stretchOfPiece(piece: LaidPiece, curves: readonly Bezier[]): Stretch {
  const headings = sampleCurves(curves, SPACING);
  const stretch = stretchOf(headings, rollOf(piece, headings));
  if (piece.shape.kind !== 'switchback') return stretch;
  const { samples } = stretch;
  return {
    ...stretch,
    samples: [{ ...samples[0], flags: { teleporter: true } }, samples[samples.length - 1]],
  };
}

/** The design's track in metres. */
export function pieceSamples(walk: Walk): Course {
  const curves = walk.pieces.map((_, index) => curvesOf(walk, index));
  checkLength(curves.flat());
  const stretches = walk.pieces.map((piece, index) => stretchOfPiece(piece, curves[index]));
  return joinStretches(stretches, walk.closed, ROLL_BLEND);
}
