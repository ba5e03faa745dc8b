import { DEFAULT_SHAPE } from './create.ts';
import type { Shape } from './layout.ts';

const keyOf = ({ leftFloor, leftWall, rightFloor, rightWall }: Shape) =>
  `${leftFloor},${leftWall},${rightFloor},${rightWall}`;

/** Gives equal shapes one object, as editing does: a span between them then needs no interpolation. */
export function shapeSharer(): (shape: Shape) => Shape {
  const shapes = new Map([[keyOf(DEFAULT_SHAPE), DEFAULT_SHAPE]]);
  return (shape) => {
    const key = keyOf(shape);
    if (!shapes.has(key)) shapes.set(key, shape);
    return shapes.get(key) as Shape;
  };
}
