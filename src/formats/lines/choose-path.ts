// Which of a file's lines is the track.
import { InputError } from '../../layout/input-error.ts';
import { checkAtMost, withCommas } from '../../layout/limits.ts';
import type { LineSource } from '../format.ts';
import { counted, oneLine } from '../io/text.ts';
import { type Line, type LinePoint, MOST_POINTS } from './drawing.ts';
import { NEAR } from './laps.ts';
import { between, boundsOf, lengthOf } from './polyline.ts';

/** Far beyond any map grid in millimetres, and far short of where squares overflow. */
const LARGEST_NUMBER = 1e15;
/** An open line must be this many times as long as a circuit to be taken before it. */
const CIRCUIT_WEIGHT = 3;
/** A frame or backdrop is passed over only for a line that is at least this share of its length. */
const FRAME_WEIGHT = 0.1;

type Path = LineSource['paths'][number];

function complaintAbout({ position, widths, bank = 0, across }: LinePoint): string | undefined {
  const isWild = (value: number) => !(Math.abs(value) <= LARGEST_NUMBER);
  const wild = position.find(isWild) ?? widths?.find(isWild) ?? across?.find(isWild) ?? bank;
  if (isWild(wild)) return `holds ${wild}, which is ${Number.isNaN(wild) ? 'not a number' : 'too large'}`;
  return widths?.some((width) => width < 0) ? 'has a width below 0' : undefined;
}

function checkPoints(lines: readonly Line[]): void {
  const count = lines.reduce((sum, { points }) => sum + points.length, 0);
  checkAtMost('points', count, MOST_POINTS);
  for (const [path, { points }] of lines.entries()) {
    const at = points.findIndex(complaintAbout);
    if (at < 0) continue;
    const within = lines.length > 1 ? ` of path ${path}` : '';
    throw new InputError(`point ${withCommas(at + 1)}${within} ${complaintAbout(points[at])}`);
  }
}

function pathOf({ name, points, closed = false }: Line): Path {
  const positions = points.map(({ position }) => position);
  const open = lengthOf({ points: positions, closed: false });
  const gap = open > 0 ? between(positions[0], positions[positions.length - 1]) : 0;
  const isCircuit = closed || gap < NEAR * open;
  return { name: oneLine(name), length: isCircuit ? open + gap : open, closed: isCircuit };
}

/** Whether it is an upright rectangle, such as a page's border or a map's bounds. */
function isFrame({ points }: Line, { length, closed }: Path): boolean {
  if (!closed || length === 0) return false;
  const [low, high] = boundsOf(points.map(({ position }) => position));
  const slack = length * 1e-4;
  const onBounds = (value: number, axis: number) =>
    high[axis] > low[axis] && Math.min(value - low[axis], high[axis] - value) < slack;
  const perimeter = high.reduce((sum, value, axis) => sum + 2 * (value - low[axis]), 0);
  return Math.abs(length - perimeter) < slack && points.every(({ position }) => position.some(onBounds));
}

export function choosePath(lines: readonly Line[], asked?: number): Pick<LineSource, 'paths' | 'path'> {
  if (lines.length === 0) throw new InputError('the file holds no line to make a track of');
  checkPoints(lines);
  const paths = lines.map(pathOf);
  if (asked !== undefined) {
    if (Number.isInteger(asked) && asked >= 0 && asked < lines.length) return { paths, path: asked };
    const numbers = lines.length > 1 ? `0 to ${lines.length - 1}` : '0';
    throw new InputError(
      `there is no path ${asked}; the file has ${counted(lines.length, 'path')}, numbered ${numbers}`,
    );
  }
  const scores = paths.map((path, i) => {
    const weight = lines[i].isBackdrop || isFrame(lines[i], path) ? FRAME_WEIGHT : 1;
    return path.length * weight * (path.closed ? CIRCUIT_WEIGHT : 1);
  });
  return { paths, path: scores.reduce((best, score, i) => (score > scores[best] ? i : best), 0) };
}
