import { DEFAULT_SHAPE } from './create.ts';
import type { Shape } from './layout.ts';

const EXTENTS = ['leftFloor', 'leftWall', 'rightFloor', 'rightWall'] as const;

/** A small whole number, which a map holds at no cost. Text for each of 100,000 shapes would outweigh them. */
function hashOf(shape: Shape): number {
  let hash = 0;
  for (const extent of EXTENTS) {
    for (const value of shape[extent]) hash = Math.imul(hash ^ ((value * 1e12) % 2 ** 31), 0x01000193);
  }
  return hash >> 2;
}

const areEqual = (a: Shape, b: Shape) =>
  EXTENTS.every((extent) => a[extent].every((value, axis) => value === b[extent][axis]));

/** Gives equal shapes one object, as editing does: a span between them then needs no interpolation. */
export function shapeSharer(): (shape: Shape) => Shape {
  const shapes = new Map([[hashOf(DEFAULT_SHAPE), DEFAULT_SHAPE]]);
  /** Those whose hash another shape had first. */
  const others = new Map<string, Shape>();
  return (shape) => {
    if (shape === DEFAULT_SHAPE) return shape;
    const first = held(shapes, hashOf(shape), shape);
    return areEqual(first, shape) ? first : held(others, `${EXTENTS.map((extent) => shape[extent])}`, shape);
  };
}

function held<Key>(shapes: Map<Key, Shape>, key: Key, shape: Shape): Shape {
  if (!shapes.has(key)) shapes.set(key, shape);
  return shapes.get(key) as Shape;
}
