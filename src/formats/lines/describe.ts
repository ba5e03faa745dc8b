// What is said of how a centre line was read.
import { atan2, TURN } from '../../math/repeatable.ts';
import type { Track } from '../../track/track.ts';
import { rounded } from '../fit/sample.ts';
import type { Guessed, ImportSource, LineSource, ReadOptions } from '../format.ts';
import { counted, quote } from '../io/text.ts';
import type { Built } from './build.ts';
import type { Closure } from './laps.ts';
import { lengthOf, medianOf, type Polyline, pointOf, stepOf, stepsOf } from './polyline.ts';
import type { Plan } from './shaping.ts';
import { meanWidthOf } from './size.ts';
import { figure } from './wording.ts';

/** Less than this many laps is one lap that ran on past its start. */
const SEVERAL_LAPS = 1.5;
/** An overshoot of less than this share of the line is not worth a warning. */
const SLIGHT_CUT = 0.01;

export interface Reading extends Plan, Pick<LineSource, 'paths' | 'path' | 'up'> {
  readonly closure: Closure;
  readonly spikes: number;
}

/** Seen from above; null for a figure of eight, which turns as far one way as the other. */
function directionOf(line: Polyline): 'clockwise' | 'anticlockwise' | null {
  const turned = line.points.reduce((sum, point, i) => {
    const [[ax, , az], [bx, , bz]] = [
      stepOf(pointOf(line, i - 1), point),
      stepOf(point, pointOf(line, i + 1)),
    ];
    return sum + atan2(az * bx - ax * bz, ax * bx + az * bz);
  }, 0);
  if (Math.abs(turned) < TURN / 4) return null;
  return turned > 0 ? 'clockwise' : 'anticlockwise';
}

function closingGuess({ closure }: Reading, scale: number): string | undefined {
  const { laps = 1, cut, gap } = closure;
  if (laps >= SEVERAL_LAPS) return `One lap taken, of about ${Math.round(laps)} in the file`;
  if (cut !== undefined) return 'Closed where its end passes its start';
  if (gap === undefined) return undefined;
  if (gap < 1.5 * medianOf(stepsOf(closure))) return 'Closed, as its last point leads on to its first';
  return `Closed across a gap of ${figure(gap * scale)} units`;
}

function guessesOf(reading: Reading, { scale, width }: Built, length: number, options: ReadOptions) {
  const { drawing, line, paths, path, up } = reading;
  const ownWidth = meanWidthOf(line) * scale;
  const keepsWidth = Math.abs(ownWidth - width) < 0.02 * width;
  const { name, closed } = paths[path];
  const texts: [Guessed, string | false | undefined][] = [
    [
      'path',
      options.path === undefined &&
        paths.length > 1 &&
        `Took ${name ? quote(name) : `the likeliest ${closed ? 'circuit' : 'line'}`}, of ${counted(paths.length, 'path')}`,
    ],
    [
      'up',
      up &&
        !options.up &&
        `${up.toUpperCase()} is up, going by ${drawing.up?.endsWith(up) ? 'the file' : 'its shape'}`,
    ],
    ['closing', closingGuess(reading, scale)],
    [
      'scale',
      (options.scale ?? options.length) === undefined &&
        (scale === 1
          ? 'Kept at its own size'
          : `Scaled by ${figure(scale)}, to a ${line.closed ? 'lap' : 'run'} of ${figure(length)} units`),
    ],
    [
      'width',
      options.width === undefined &&
        !keepsWidth &&
        `Floor ${figure(width)} wide, as ${ownWidth ? `its own would be ${figure(ownWidth)}` : 'the file gives no width'}`,
    ],
  ];
  return [...(drawing.guesses ?? []), ...texts.flatMap(([about, text]) => (text ? [{ about, text }] : []))];
}

/** How the track differs from the file's line, besides its size. */
function changesOf(
  { drawing, jitter, spikes, origin }: Reading,
  { corners, turns, shift, drawnIn }: Built,
): string[] {
  const unit = drawing.units === 'metres' ? ' m' : '';
  const placed = drawing.units !== 'picture';
  return [
    jitter && 'jitter smoothed',
    spikes > 0 && `${counted(spikes, 'stray point')} dropped`,
    corners > 0 && `${counted(corners, 'sharp corner')} rounded`,
    turns > 0 &&
      `${counted(turns, 'tight turn')} widened, by up to ${figure(rounded(shift, 10) || 0.1)} units`,
    drawnIn >= 0.05 &&
      `inner edges drawn in by up to ${figure(rounded(drawnIn, 10))} units, so as not to fold`,
    placed && (origin[0] !== 0 || origin[2] !== 0) && 'moved to the origin',
    placed && origin[1] !== 0 && `heights counted from ${figure(origin[1])}${unit}`,
  ].filter((change) => typeof change === 'string');
}

/** What of the line is not in the track. */
export function cutWarnings({ closure, drawing }: Reading): string[] {
  const { laps = 1, cut = 0 } = closure;
  if (laps >= SEVERAL_LAPS)
    return [`the line goes round about ${Math.round(laps)} times, and only one lap was kept`];
  const share = cut / (cut + lengthOf(closure));
  if (share < SLIGHT_CUT) return [];
  const amount = drawing.units === 'metres' ? `${figure(cut)} m` : `${Math.round(100 * share)}%`;
  return [
    `the line's ends cross or overlap, so it was closed where they meet, and ${amount} of it was left out`,
  ];
}

export function sourceOf(reading: Reading, built: Built, track: Track, options: ReadOptions): ImportSource {
  const { drawing, line, path, up } = reading;
  const { scale } = built;
  const width = rounded(built.width, 1000);
  const { closed, length } = track.lap;
  const { format, units } = drawing;
  const inMetres = units === 'metres';
  const points = drawing.lines[path].points.length;
  const direction = closed
    ? directionOf({ points: track.layout.routes[0].nodes.map((node) => node.position), closed })
    : null;
  const guesses = guessesOf(reading, built, length, options);
  const changes = changesOf(reading, built);
  const paths = reading.paths.with(path, { ...reading.paths[path], closed: line.closed });
  const floor = `a floor ${figure(width)} wide${meanWidthOf(line) > 0 ? ' on average' : ''}`;
  const facts: [string, string | false][] = [
    ['Design', `${format}, ${counted(points, 'point')}`],
    ['Path', paths.length > 1 && `${path}, of 0 to ${paths.length - 1}`],
    ['Circuit', closed ? `closed, ${direction ?? 'a figure of eight'}` : 'open'],
    ['Length', `${figure(lengthOf(line))} ${inMetres ? 'm' : "in the file's units"}`],
    [
      'Size',
      `${inMetres ? `${figure(scale)} unit${scale === 1 ? '' : 's'} a metre` : `scale ${figure(scale)}`}, with ${floor}`,
    ],
    ['Changes', changes.length > 0 && changes.join('; ')],
  ];
  return {
    summary: {
      format,
      points,
      closed,
      direction,
      length: rounded(length, 10),
      scale,
      width,
      up: up ?? 'z',
      path,
      paths: paths.length,
      guesses: guesses.map(({ text }) => text),
      changes,
    },
    facts: facts.filter((fact): fact is [string, string] => fact[1] !== false),
    scale,
    width,
    line: { length, inMetres, ...(up && { up }), paths, path, guesses },
  };
}
