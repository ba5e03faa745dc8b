// An SVG's paths and shapes as centre lines.
import { InputError } from '../../layout/input-error.ts';
import { checkAtMost } from '../../layout/limits.ts';
import { clamp, lerp } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { parseDocument } from '../io/dom.ts';
import { decodeText } from '../io/text.ts';
import { type Drawing, type Line, MOST_POINTS } from '../lines/drawing.ts';
import { importLine } from '../lines/import-line.ts';
import { boundsOf, lengthOf } from '../lines/polyline.ts';
import { chainsOf } from './chains.ts';
import { Figures } from './figures.ts';
import { type Outline, outlinesOf } from './outlines.ts';

/** Along one line, if the file leaves room for so many. */
const POINTS_A_LINE = 3_000;
const FEWEST_STEPS = 3;
/** With their fewest steps, they leave two fifths of the points to be shared out by length. */
const MOST_PIECES = MOST_POINTS / 5;
const SHARED_POINTS = MOST_POINTS - FEWEST_STEPS * MOST_PIECES;

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/** Never less than the piece's own length. */
const reachOf = (points: Triple[]) => lengthOf({ points, closed: false });

/** De Casteljau's construction. */
function pointAlong(piece: Triple[], share: number): Triple {
  // The end is given to the last digit, so that the next stroke is found to start on it.
  if (piece.length === 1 || share === 1) return piece[piece.length - 1];
  const between = (to: Triple, at: number) =>
    triple(to.map((end, axis) => lerp(piece[at][axis], end, share)));
  return pointAlong(piece.slice(1).map(between), share);
}

/** A straight has only its ends. */
function lineOf({ name, pieces, closed }: Outline, spacing: number): Line {
  const along = pieces.flatMap((piece) => {
    const steps =
      piece.length === 2 ? 1 : clamp(Math.floor(reachOf(piece) / spacing), FEWEST_STEPS, POINTS_A_LINE);
    return Array.from({ length: steps }, (_, step) => pointAlong(piece, (step + 1) / steps));
  });
  return { name, closed, points: [pieces[0][0], ...along].map((position) => ({ position })) };
}

/** A fill behind the whole of the longest stroke, such as a badge or an island. */
function isBackdrop({ stroked, pieces }: Outline, longestStroke?: readonly Triple[]): boolean {
  if (stroked || !longestStroke) return false;
  const [[west, south], [east, north]] = boundsOf(pieces.flat());
  return longestStroke.every(([x, y]) => x > west && x < east && y > south && y < north);
}

function noLines(hides: boolean, text: string): InputError {
  if (hides) return new InputError('every path in this SVG is hidden; show its layer, and save again');
  const picture = /<(\w+:)?image\b/.test(text)
    ? '; it holds a picture, which can be traced as a PNG or JPEG'
    : '';
  return new InputError(`this SVG has no path or shape to follow${picture}`);
}

export function drawingOfSvg(text: string): Drawing {
  const { found, hides } = new Figures(parseDocument(text));
  const all = found.flatMap(outlinesOf);
  checkAtMost('path segments', sum(all.map(({ pieces }) => pieces.length)), MOST_PIECES);
  const measured = all.map((outline) => ({ outline, reach: sum(outline.pieces.map(reachOf)) }));
  const drawn = measured.filter(({ reach }) => reach > 0);
  if (drawn.length === 0) throw noLines(hides, text);
  const finest = sum(drawn.map(({ reach }) => reach)) / SHARED_POINTS;
  const strokes = drawn.map(({ outline, reach }) => lineOf(outline, Math.max(finest, reach / POINTS_A_LINE)));
  const longest = drawn.toSorted((a, b) => b.reach - a.reach).find(({ outline }) => outline.stroked);
  const corners = longest && boundsOf(strokes[drawn.indexOf(longest)].points.map(({ position }) => position));
  const lines = strokes.map((line, at) => ({ ...line, isBackdrop: isBackdrop(drawn[at].outline, corners) }));
  const withChains = [...lines, ...chainsOf(strokes)];
  return {
    format: 'SVG drawing',
    lines: sum(withChains.map(({ points }) => points.length)) <= MOST_POINTS ? withChains : lines,
    precision: 'exact',
    units: 'picture',
    up: 'fixed',
    guesses: hides ? [{ about: 'file', text: 'What the drawing hides is left out' }] : [],
  };
}

export function readSvg(bytes: Uint8Array, options: ReadOptions = {}): ReadResult {
  return importLine(drawingOfSvg(decodeText(bytes)), options);
}
