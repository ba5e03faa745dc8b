// An OBJ as a layout: one of its strips, with its width and bank, or one of its polylines.
import { InputError } from '../../layout/input-error.ts';
import type { LineSource, ReadOptions, ReadResult } from '../format.ts';
import { counted, quote } from '../io/text.ts';
import { choosePath } from '../lines/choose-path.ts';
import type { Line } from '../lines/drawing.ts';
import { importLine } from '../lines/import-line.ts';
import { type ObjFile, readObjFile, WITHOUT_NURBS } from './obj-file.ts';
import { pathsIn, whyEmpty } from './obj-paths.ts';
import type { FoundStrip } from './strips/find-strips.ts';
import { lineOf } from './strips/strip-line.ts';

const ONLY_A_BLOCKOUT =
  'it has no line or strip of quads to make a track of; to use it as a blockout, drop it on the page, or give it with --blockout';

/** A polyline of fewer points was clicked out by hand, and not computed from a curve. */
const FEWEST_COMPUTED = 32;
/** A strip is taken before a polyline if it is this share of its length, as a road is of the curve that it follows. */
const STRIP_LENGTH = 0.5;

const FORMS = {
  plain: undefined,
  sided: 'Took the flat part of the strip as the floor, without its sides',
  solid: 'Took the top of the solid as the floor',
  tube: 'Followed the middle of the tube, which has no floor',
};

function warningsOf(file: ObjFile, strip: FoundStrip | undefined, stripCount: number): string[] {
  const gaps = strip?.gaps ?? 0;
  return [
    file.freeForm && WITHOUT_NURBS,
    gaps > 0 &&
      `${counted(gaps, 'gap')} in the strip ${gaps > 1 ? 'were' : 'was'} filled with floor; mark any jump again`,
    file.fromHoverline &&
      stripCount > 1 &&
      `only one of the floor's ${stripCount} strips was read, since an OBJ keeps no junctions or teleporters; the project has them all`,
    strip?.standing &&
      !file.fromHoverline &&
      'the strip stands on edge, and so does the floor; a curve that is extruded in Blender needs a tilt of 90° to lie flat',
  ].filter((warning) => typeof warning === 'string');
}

function stripToPrefer(lines: readonly Line[], stripCount: number): number | undefined {
  const { paths, path: likeliest } = choosePath(lines);
  if (stripCount === 0 || likeliest < stripCount) return undefined;
  const { path } = choosePath(lines.slice(0, stripCount));
  return paths[path].length >= STRIP_LENGTH * paths[likeliest].length ? path : undefined;
}

export function readObj(bytes: Uint8Array, options: ReadOptions): ReadResult {
  const file = readObjFile(bytes);
  const { strips, polylines, up } = pathsIn(file, options.up);
  const lines = [...strips.map((strip) => lineOf(strip, file.fromHoverline)), ...polylines];
  if (lines.length === 0) throw new InputError(file.corners.length > 0 ? ONLY_A_BLOCKOUT : whyEmpty(file));
  const preferred = options.path === undefined ? stripToPrefer(lines, strips.length) : undefined;
  const { path } = choosePath(lines, options.path ?? preferred);
  const strip: FoundStrip | undefined = strips[path];
  const { name, points } = lines[path];
  // A floor was chosen to face this way, or faces no way that would show it.
  const settlesUp = strip && (file.fromHoverline || strip.standing || strip.form !== 'plain');
  const texts = [
    [
      'path',
      preferred !== undefined &&
        `Took the strip${name && ` ${quote(name)}`}, of ${counted(lines.length, 'path')}`,
    ],
    [
      'up',
      settlesUp && !options.up && !file.fromHoverline && `${up.toUpperCase()} is up, going by its shape`,
    ],
    ['file', strip && FORMS[strip.form]],
  ] as const;
  const guesses: LineSource['guesses'] = texts.flatMap(([about, text]) => (text ? [{ about, text }] : []));
  return importLine(
    {
      format: strip ? 'OBJ strip' : 'OBJ polyline',
      lines,
      precision: strip || points.length >= FEWEST_COMPUTED ? 'exact' : 'traced',
      units: 'model',
      up: 'usually y',
      guesses,
      warnings: warningsOf(file, strip, strips.length),
    },
    { ...options, path: options.path ?? preferred, up: settlesUp ? up : options.up },
  );
}
