// What every map's reader ends with: its ways as a drawing, in metres.
import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import type { LineSource } from '../format.ts';
import { counted } from '../io/text.ts';
import type { Drawing, Line } from '../lines/drawing.ts';
import { inLocalMetres, type Place, TOO_FAR } from './projection.ts';
import type { Way } from './ways.ts';

interface MapContent extends Pick<Drawing, 'format' | 'name' | 'precision' | 'guesses' | 'warnings'> {
  readonly ways: readonly Way[];
  /** Points that stand alone. They make a line only in a file that has no other. */
  readonly marks: readonly Place[];
}

/** Each line has a plane of its own, as one file may hold the circuits of the whole world. */
export function mapDrawing(
  { ways, marks, name, ...content }: MapContent,
  inMetres: (places: readonly Place[]) => Triple[] | undefined = inLocalMetres,
): Drawing {
  const guesses: LineSource['guesses'][number][] = [...(content.guesses ?? [])];
  const warnings = [...(content.warnings ?? [])];
  if (ways.length === 0 && marks.length < 2)
    throw new InputError('the file has no line of two points or more');
  if (ways.length === 0)
    guesses.push({
      about: 'file',
      text: `There is no line, so the ${marks.length} points are joined in their order`,
    });
  const joins = ways.reduce((sum, way) => sum + (way.joins ?? 0), 0);
  if (joins > 0)
    guesses.push({ about: 'file', text: `${joins} lines are joined where they meet end to end` });
  const offered: readonly Way[] = ways.length > 0 ? ways : [{ name: '', places: marks }];
  const lines = offered.flatMap((way): Line[] => {
    const points = inMetres(way.places)?.map((position) => ({ position }));
    return points ? [{ name: way.name, points, closed: way.closed }] : [];
  });
  if (lines.length === 0) throw new InputError(TOO_FAR);
  if (lines.length < offered.length)
    warnings.push(`${TOO_FAR}; left out: ${counted(offered.length - lines.length, 'line')}`);
  // A receiver names a recording for the time, which says less than the file's name.
  const title = /[^\d\s:./TZ+-]/.test(name ?? '') ? name : undefined;
  return { ...content, name: title, lines, units: 'metres', up: 'fixed', guesses, warnings };
}

/** The name that a file's only line was given. */
export const soleName = (ways: readonly Way[]) => (ways.length === 1 ? ways[0].name : '');
