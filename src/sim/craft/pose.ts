import { Vec3 } from 'cannon-es';
import { atan2, cos, sin } from '../../math/repeatable.ts';
import { DEGREE, lerp } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { addScaled, flatten, normalize, normalizeOr, writeVector } from '../vectors.ts';
import type { Attitude } from './craft.ts';
import { levelling } from './situation.ts';

/** The craft's body, with its pitch and tilt lock. */
export interface Pose {
  readonly position: Triple;
  readonly right: Triple;
  readonly up: Triple;
  readonly forward: Triple;
  /** Radians of cosmetic roll to add when drawing it, positive raising the right side. */
  lean: number;
}

export function createPose(): Pose {
  return { position: [0, 0, 0], right: [1, 0, 0], up: [0, 1, 0], forward: [0, 0, 1], lean: 0 };
}

/** Degrees from the horizon, positive raising the right side, as a node's tilt does. */
export function rollOf(pose: Pose): number {
  return atan2(pose.right[1], pose.up[1]) / DEGREE;
}

/** @internal */
export class PoseBlender {
  private readonly vector = new Vec3();
  private readonly nose = new Vec3();
  private readonly up = new Vec3();
  private readonly right = new Vec3();

  /** Writes the pose that lies `fraction` of the way from one tick to the next. */
  blend(from: Attitude, to: Attitude, fraction: number, out: Pose): void {
    const { vector, nose, up, right } = this;
    from.position.lerp(to.position, fraction, vector);
    writeVector(vector, out.position);
    from.nose.lerp(to.nose, fraction, nose);
    normalizeOr(nose, to.nose);
    from.up.lerp(to.up, fraction, up);
    flatten(up, nose);
    normalizeOr(up, to.up);
    this.holdLevel(lerp(from.tiltLock, to.tiltLock, fraction));
    up.cross(nose, right);
    const pitch = lerp(from.pitch, to.pitch, fraction);
    nose.scale(cos(pitch), nose);
    addScaled(nose, up, sin(pitch));
    nose.cross(right, up);
    writeVector(right, out.right);
    writeVector(up, out.up);
    writeVector(nose, out.forward);
    out.lean = lerp(from.lean, to.lean, fraction);
  }

  /** Rolls `up` towards level. Over the top of a loop, level is upside down. */
  private holdLevel(tiltLock: number): void {
    const { vector, nose, up } = this;
    const amount = tiltLock * levelling(nose, up);
    if (amount === 0) return;
    flatten(vector.set(0, Math.sign(up.y), 0), nose);
    normalize(vector);
    up.lerp(vector, amount, up);
    normalize(up);
  }
}
