// A figure's path data as runs of straights and curves, on a map whose north is the top of the page.
import svgpath from 'svgpath';
import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import type { Figure } from './figures.ts';

/** What one stroke of the pen draws. */
export interface Outline {
  readonly name: string;
  readonly stroked: boolean;
  /** Each has two control points if it is straight, and three or four if it is a Bézier curve. */
  readonly pieces: Triple[][];
  closed: boolean;
}

/** Arcs and rotations come from the engine's own sines, whose last digits vary. */
const steady = (value: number) => Number(value.toPrecision(10));
const onMap = (x: number, y: number): Triple => [steady(x), 0 - steady(y), 0];

export function outlinesOf({ name, line, data, transforms, stroked }: Figure): Outline[] {
  const path = svgpath(data);
  if (path.err) {
    const cause = path.err.replace('SvgPath: ', '').replace(/\(?at pos (\d+)\)?/, 'at character $1');
    throw new InputError(`line ${line}: the path cannot be read: ${cause}`);
  }
  path.abs().unshort().unarc();
  for (const transform of transforms.toReversed()) path.transform(transform);
  const outlines: Outline[] = [];
  let outline: Outline | undefined;
  path.iterate(([command, ...numbers], _, x, y) => {
    if (command === 'M' || command === 'Z') {
      if (outline) outline.closed = command === 'Z';
      outline = undefined;
      return;
    }
    const to = command === 'H' ? [numbers[0], y] : command === 'V' ? [x, numbers[0]] : numbers;
    const controls = [x, y, ...to] as number[];
    if (!controls.every(Number.isFinite))
      throw new InputError(`line ${line}: the path's numbers are too large`);
    if (!outline) {
      outline = { name, stroked, pieces: [], closed: false };
      outlines.push(outline);
    }
    outline.pieces.push(controls.flatMap((value, at) => (at % 2 ? [] : [onMap(value, controls[at + 1])])));
  });
  return outlines;
}
