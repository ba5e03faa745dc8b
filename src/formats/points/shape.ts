// What a table's numbers show of themselves.
import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../math/vector.ts';
import type { LinePoint } from '../lines/drawing.ts';

export const spreadOf = (values: readonly number[]) =>
  values.reduce((most, value) => Math.max(most, value), -Infinity) -
  values.reduce((least, value) => Math.min(least, value), Infinity);

/** A circuit spans hundredths of a degree, at whole degrees from zero. */
export function looksLikeDegrees(...columns: readonly number[][]): boolean {
  const spread = Math.max(...columns.map(spreadOf));
  const sizes = columns.map(([first]) => Math.abs(first));
  return (
    spread > 0 &&
    spread < 0.3 &&
    Math.max(...sizes) > 3 &&
    Math.max(...sizes) <= 180 &&
    Math.min(...sizes) <= 90
  );
}

/** How much a curve's bend changes from one step to the next, beside the step, at most of its points. */
const SMOOTH = { change: 0.01, share: 0.75, points: 24 };

/** A program's points lie closely along a smooth curve. Typed ones have corners, and measured ones shake. */
export function areComputed(positions: readonly Triple[]): boolean {
  const smooth = positions.slice(3).filter((last, index) => {
    const [first, second, third] = positions.slice(index, index + 3);
    const step = vec3d.sub(third, second);
    const change = vec3d.addScaled(vec3d.sub(last, first), step, -3);
    return vec3d.length(change) <= SMOOTH.change * vec3d.length(step);
  });
  return positions.length >= SMOOTH.points && smooth.length >= SMOOTH.share * positions.length;
}

export const lengthOf = (points: readonly LinePoint[]) =>
  points
    .slice(1)
    .reduce((sum, { position }, index) => sum + vec3d.distance(position, points[index].position), 0);

/** Times the rest of the line's length. A line may well begin or end with a long straight. */
const FAR_OUT = { within: 10, atEnd: 200 };

/** The index of a point that lies far from all the rest, as a lost decimal point puts one, or -1. */
export function strayOf(positions: readonly Triple[]): number {
  const steps = positions.slice(1).map((position, index) => vec3d.distance(position, positions[index]));
  const length = steps.reduce((sum, step) => sum + step, 0);
  return positions.findIndex((_, index) => {
    const own = steps.slice(Math.max(index - 1, 0), index + 1);
    const rest = length - own[0] - (own[1] ?? 0);
    return (
      steps.length > 3 &&
      rest > 0 &&
      Math.min(...own) > rest * (own.length > 1 ? FAR_OUT.within : FAR_OUT.atEnd)
    );
  });
}
