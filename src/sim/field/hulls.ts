import { Vec3 } from 'cannon-es';
import { clamp } from '../../math/scalar.ts';
import { type Craft, HULL_OFFSET, HULL_RADIUS } from '../craft/craft.ts';
import { addScaled, flatten, normalizeOr } from '../vectors.ts';

/** Hulls that meet more from above than this, as a sine, ride over each other. Otherwise they meet on the level. */
const RIDING_OVER = 0.8;

/** Where two hulls come nearest. Each is all that lies within HULL_RADIUS of the line between its spheres' centres. */
export class Nearness {
  /** Below 0 if they overlap. */
  gap = 0;
  /** From the first to the second. */
  readonly normal = new Vec3();
  /** Half way between them. */
  readonly point = new Vec3();
  private readonly aside = new Vec3();

  measure(first: Readonly<Craft>, second: Readonly<Craft>): void {
    const { normal, point, aside } = this;
    second.position.vsub(first.position, normal);
    const alike = first.nose.dot(second.nose);
    const onFirst = normal.dot(first.nose);
    const onSecond = normal.dot(second.nose);
    const skew = 1 - alike * alike;
    const guess = skew > 1e-6 ? (onFirst - alike * onSecond) / skew : onFirst / 2;
    const far = clamp(clamp(guess, -HULL_OFFSET, HULL_OFFSET) * alike - onSecond, -HULL_OFFSET, HULL_OFFSET);
    const near = clamp(far * alike + onFirst, -HULL_OFFSET, HULL_OFFSET);
    addScaled(normal, second.nose, far);
    addScaled(normal, first.nose, -near);
    addScaled(point.copy(first.position), first.nose, near);
    addScaled(point, normal, 0.5);
    const distance = normal.length();
    this.gap = distance - 2 * HULL_RADIUS;
    // Round hulls that hover at slightly different heights would wedge under each other.
    if (Math.abs(normal.dot(first.up)) < RIDING_OVER * distance) flatten(normal, first.up);
    normalizeOr(normal, first.up.cross(first.nose, aside));
  }
}
