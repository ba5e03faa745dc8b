// From a file's right-handed axes to our left-handed ones. Each way is a turn and a change of hand, never a mirror.
import { vec3d } from 'wgpu-matrix';
import { nearestTurn } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import type { Drawing, LinePoint } from './drawing.ts';
import { BANK, LEFT, type Point, type Polyline, RIGHT, stepOf } from './polyline.ts';

export type Up = 'y' | 'z';

/** The shape overrules a format's usual axis only if it speaks this many times as strongly for the other. */
const OVERRULES = 3;
/** A recording's jitter would count as climbing, so the shape is read from no more steps than this. */
const MOST_STEPS = 2_000;

/** A strip's floor mostly faces up, and a plain line travels least along the vertical. */
export function guessUp(points: readonly LinePoint[], suggested: Drawing['up']): Up {
  if (suggested === 'y' || suggested === 'z') return suggested;
  const evidence = { y: 0, z: 0 };
  const stride = Math.ceil(points.length / MOST_STEPS);
  for (let i = stride; i < points.length; i += stride) {
    const { position, across } = points[i];
    const step = stepOf(points[i - stride].position, position);
    const [, y, z] = across ? vec3d.cross(step, across) : [0, step[2], step[1]];
    evidence.y += Math.abs(y);
    evidence.z += Math.abs(z);
  }
  if (suggested === 'usually y') return evidence.z > OVERRULES * evidence.y ? 'z' : 'y';
  return evidence.y > evidence.z ? 'y' : 'z';
}

export function upright(points: readonly LinePoint[], up: Up): Point[] {
  const ours = ([x, y, z]: Triple): Triple => (up === 'z' ? [x, z, y] : [0 - x, y, z]);
  let lastBank = 0;
  return points.map(({ position, widths = [0, 0], bank = 0, across }) => {
    lastBank = nearestTurn(bank, lastBank);
    const point = [...ours(position), ...widths, lastBank];
    return across ? [...point, ...vec3d.normalize(ours(across))] : point;
  });
}

/** The same floor for someone who travels the other way. A circuit keeps its start. */
export function reversed({ points, closed }: Polyline): Polyline {
  const order = closed ? [points[0], ...points.slice(1).reverse()] : points.toReversed();
  const facingBack = (point: Point) =>
    Object.assign([...point], { [LEFT]: point[RIGHT], [RIGHT]: point[LEFT], [BANK]: 0 - point[BANK] });
  return { points: order.map(facingBack), closed };
}
