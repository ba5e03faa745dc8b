import { vec3d } from 'wgpu-matrix';
import { clamp } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import type { Bezier } from '../curves/curve.ts';

const DEGREE = 3;

const between = (a: Triple, b: Triple, fraction: number) => triple(vec3d.lerp(a, b, fraction));

/** De Boor's algorithm with a parameter of its own at each level, which yields a span's Bézier points. */
function blossom(points: readonly Triple[], span: number, parameters: readonly number[]): Triple {
  const knot = (index: number) => clamp(index - DEGREE, 0, points.length - DEGREE);
  let level = points.slice(span, span + DEGREE + 1);
  for (const [depth, t] of parameters.entries()) {
    const above = level;
    level = above.slice(1).map((point, i) => {
      const [low, high] = [knot(span + i + depth + 1), knot(span + i + DEGREE + 1)];
      return between(above[i], point, (t - low) / (high - low));
    });
  }
  return level[0];
}

/** The uniform cubic B-spline that starts and ends on the first and last of two or more control points. */
export function bSplineCurves(points: readonly Triple[]): Bezier[] {
  const [first, second, third] = points;
  if (points.length === 2)
    return [[first, between(first, second, 1 / 3), between(first, second, 2 / 3), second]];
  if (points.length === 3)
    return [[first, between(first, second, 2 / 3), between(third, second, 2 / 3), third]];
  return Array.from({ length: points.length - DEGREE }, (_, span) =>
    [0, 1, 2, 3].map((late) =>
      blossom(
        points,
        span,
        [0, 1, 2].map((i) => (i < late ? span + 1 : span)),
      ),
    ),
  );
}
