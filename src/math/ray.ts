import { Vec3 } from 'cannon-es';

/** Triangles overlap by this share, or rounding would let a ray along a centre line slip between two. */
const SEAM = 1e-9;

/** A straight line, such as one of sight, from an eye to a point. Places on it are shares of the way, from 0 to 1. */
export class Ray {
  private readonly eye = new Vec3();
  private readonly way = new Vec3();
  private readonly inverse = new Vec3();
  /** Where it enters and leaves the box that it was last tried on. */
  private enters = 0;
  private leaves = 1;

  aim(eye: Vec3, point: Vec3): void {
    const { way } = this;
    this.eye.copy(eye);
    point.vsub(eye, way);
    this.inverse.set(1 / way.x, 1 / way.y, 1 / way.z);
  }

  entersBox(boxes: Float64Array, at: number): boolean {
    const { eye, inverse } = this;
    this.enters = 0;
    this.leaves = 1;
    return (
      this.clip((boxes[at + 1] - eye.y) * inverse.y, (boxes[at + 4] - eye.y) * inverse.y) &&
      this.clip((boxes[at] - eye.x) * inverse.x, (boxes[at + 3] - eye.x) * inverse.x) &&
      this.clip((boxes[at + 2] - eye.z) * inverse.z, (boxes[at + 5] - eye.z) * inverse.z)
    );
  }

  /** Whether, within the last box, it comes between two heights along `normal`. */
  entersSlab(normal: Vec3, low: number, high: number): boolean {
    const height = normal.dot(this.eye);
    const climb = normal.dot(this.way);
    const first = height + climb * this.enters;
    const last = height + climb * this.leaves;
    return (first >= low || last >= low) && (first <= high || last <= high);
  }

  /** Whether it passes through the quad whose four corners start at `at`, split from its first to its third. */
  meetsQuad(corners: Float64Array, at: number): boolean {
    return this.meeting(corners, at, at + 3, at + 6) < 1 || this.meeting(corners, at, at + 6, at + 9) < 1;
  }

  /** A ray that lies in a face of the box gives NaN, which clips nothing. */
  private clip(one: number, other: number): boolean {
    const near = Math.min(one, other);
    const far = Math.max(one, other);
    if (near > this.enters) this.enters = near;
    if (far < this.leaves) this.leaves = far;
    return this.enters <= this.leaves;
  }

  /** Where it passes through a triangle, from either side, by Möller and Trumbore's test; 1 if it does not. */
  meeting(corners: Float64Array, a: number, b: number, c: number): number {
    const { eye, way } = this;
    const abX = corners[b] - corners[a];
    const abY = corners[b + 1] - corners[a + 1];
    const abZ = corners[b + 2] - corners[a + 2];
    const acX = corners[c] - corners[a];
    const acY = corners[c + 1] - corners[a + 1];
    const acZ = corners[c + 2] - corners[a + 2];
    const fromX = eye.x - corners[a];
    const fromY = eye.y - corners[a + 1];
    const fromZ = eye.z - corners[a + 2];
    const pX = way.y * acZ - way.z * acY;
    const pY = way.z * acX - way.x * acZ;
    const pZ = way.x * acY - way.y * acX;
    const scale = 1 / (abX * pX + abY * pY + abZ * pZ);
    const towardsB = (fromX * pX + fromY * pY + fromZ * pZ) * scale;
    if (towardsB < -SEAM || towardsB > 1 + SEAM) return 1;
    const qX = fromY * abZ - fromZ * abY;
    const qY = fromZ * abX - fromX * abZ;
    const qZ = fromX * abY - fromY * abX;
    const towardsC = (way.x * qX + way.y * qY + way.z * qZ) * scale;
    const share = (acX * qX + acY * qY + acZ * qZ) * scale;
    return towardsC >= -SEAM && towardsB + towardsC <= 1 + SEAM && share > 0 && share < 1 ? share : 1;
  }
}
