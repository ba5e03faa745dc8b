// NoLimits works in metres, in a right-handed space with Y up.
import { LIMITS } from '../../layout/limits.ts';
import type { Triple, Vec3 } from '../../math/vector.ts';

/** A point or direction of either space in the other. The track keeps its look: left turns stay left. */
export const otherHanded = (vector: Vec3): Triple => [vector[0], vector[1], 0 - vector[2]];

/** False for NaN too. */
export const inRange = (value: number) => Math.abs(value) <= LIMITS.coordinate;
export const RANGE = `a number within ±${LIMITS.coordinate.toLocaleString('en-US')}`;

/** Metres within which two points are one. */
export const SAME_POINT = 0.001;
