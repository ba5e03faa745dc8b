// The one source of view and projection, for drawing and picking alike. wgpu-matrix's lookAt and perspective
// are right-handed and would mirror this world.
import { vec3d } from 'wgpu-matrix';
import { DEGREE } from '../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../math/vector.ts';

export interface Camera {
  readonly position: Vec3;
  /** Of any length. */
  readonly forward: Vec3;
  /** Roughly up the screen; it need not be square to `forward`. */
  readonly up: Vec3;
  /** Degrees from the bottom of the picture to its top. */
  readonly fieldOfView: number;
  /** Units from the bottom of an orthographic picture to its top, or null for perspective. */
  readonly orthographicHeight: number | null;
}

export interface Ray {
  readonly origin: Triple;
  /** A unit vector. */
  readonly direction: Triple;
}

/** Perspective has no far plane: depth is reversed, NEAR / distance, which suits a long track. */
const NEAR = 0.05;
/** An orthographic view shows this far in front of the camera and as far behind it. */
const ORTHOGRAPHIC_REACH = 250_000;

export const UNLIMITED = 1e12;

const PLANES = 6;
const WORLD_FORWARD: Triple = [0, 0, 1];
const WORLD_UP: Triple = [0, 1, 0];

export function cameraLookingAt(position: Vec3, target: Vec3, settings: Partial<Camera> = {}): Camera {
  const forward = triple(vec3d.subtract(target, position));
  return { position, forward, up: WORLD_UP, fieldOfView: 60, orthographicHeight: null, ...settings };
}

/** A camera seen through a picture of a given size. Pixels count from the top left corner. */
export class View {
  readonly position: Triple = [0, 0, 0];
  readonly right: Triple = [1, 0, 0];
  readonly up: Triple = [0, 1, 0];
  readonly forward: Triple = [0, 0, 1];
  width = 1;
  height = 1;
  orthographic = false;
  /** Half the picture's size in units; for perspective, at a depth of 1. */
  halfWidth = 1;
  halfHeight = 1;
  /** In perspective, what is deeper than this is lost in the haze. Set it before the camera. */
  drawDistance = UNLIMITED;
  /** Inward normal and offset of each side of the visible space. */
  private readonly planes = new Float64Array(4 * PLANES);

  constructor(camera?: Camera, width = 1, height = 1) {
    if (camera) this.set(camera, width, height);
  }

  /** Allocates nothing, so one view can serve every frame. */
  set(camera: Camera, width: number, height: number): this {
    const { right, up, forward } = this;
    vec3d.copy(camera.position, this.position);
    vec3d.normalize(camera.forward, forward);
    vec3d.cross(camera.up, forward, right);
    if (vec3d.lengthSq(right) < 1e-9) vec3d.cross(WORLD_FORWARD, forward, right);
    vec3d.cross(forward, vec3d.normalize(right, right), up);
    this.width = width;
    this.height = height;
    this.orthographic = camera.orthographicHeight !== null;
    this.halfHeight =
      camera.orthographicHeight === null
        ? Math.tan((camera.fieldOfView * DEGREE) / 2)
        : camera.orthographicHeight / 2;
    this.halfWidth = (this.halfHeight * width) / height;
    this.setPlane(0, right, 1, this.halfWidth);
    this.setPlane(1, right, -1, this.halfWidth);
    this.setPlane(2, up, 1, this.halfHeight);
    this.setPlane(3, up, -1, this.halfHeight);
    this.setPlane(4, forward, 1, 0, this.orthographic ? ORTHOGRAPHIC_REACH : 0);
    this.setPlane(5, forward, -1, 0, this.orthographic ? ORTHOGRAPHIC_REACH : this.drawDistance);
    return this;
  }

  /** Writes the point's pixel x, pixel y and depth in units. False, with `out` untouched, if it is behind. */
  project(point: Vec3, out: Vec3): boolean {
    const depth = this.along(this.forward, point);
    if (!this.orthographic && depth < NEAR) return false;
    const spread = this.orthographic ? 1 : depth;
    const x = this.along(this.right, point) / (spread * this.halfWidth);
    const y = this.along(this.up, point) / (spread * this.halfHeight);
    out[0] = ((1 + x) * this.width) / 2;
    out[1] = ((1 - y) * this.height) / 2;
    out[2] = depth;
    return true;
  }

  /** An orthographic ray starts in the camera's plane, and what lies behind that is visible too. */
  rayThrough(pixelX: number, pixelY: number): Ray {
    const offset = vec3d.mulScalar(this.right, ((2 * pixelX) / this.width - 1) * this.halfWidth);
    vec3d.addScaled(offset, this.up, (1 - (2 * pixelY) / this.height) * this.halfHeight, offset);
    return this.orthographic
      ? { origin: triple(vec3d.add(this.position, offset)), direction: triple(this.forward) }
      : {
          origin: triple(this.position),
          direction: triple(vec3d.normalize(vec3d.add(this.forward, offset))),
        };
  }

  /** The size of one pixel at the point's depth. */
  unitsPerPixel(point: Vec3): number {
    const spread = this.orthographic ? 1 : Math.max(NEAR, this.along(this.forward, point));
    return (2 * this.halfHeight * spread) / this.height;
  }

  /** Whether any of the box may be visible: a test for `BoxTree.search`. */
  readonly sees = (boxes: ArrayLike<number>, at: number): boolean => {
    const { planes } = this;
    for (let plane = 0; plane < planes.length; plane += 4) {
      const x = planes[plane];
      const y = planes[plane + 1];
      const z = planes[plane + 2];
      const inside =
        planes[plane + 3] +
        x * boxes[x > 0 ? at + 3 : at] +
        y * boxes[y > 0 ? at + 4 : at + 1] +
        z * boxes[z > 0 ? at + 5 : at + 2];
      if (inside < 0) return false;
    }
    return true;
  };

  /** Writes the column-major matrix that takes a point, less the camera's position, to clip space. */
  writeProjection(out: Float32Array): void {
    const { orthographic } = this;
    for (let axis = 0; axis < 3; axis++) {
      out[4 * axis] = this.right[axis] / this.halfWidth;
      out[4 * axis + 1] = this.up[axis] / this.halfHeight;
      out[4 * axis + 2] = orthographic ? -this.forward[axis] / (2 * ORTHOGRAPHIC_REACH) : 0;
      out[4 * axis + 3] = orthographic ? 0 : this.forward[axis];
    }
    out[12] = out[13] = 0;
    out[14] = orthographic ? 0.5 : NEAR;
    out[15] = orthographic ? 1 : 0;
  }

  private along(axis: Triple, point: Vec3): number {
    const { position } = this;
    return (
      (point[0] - position[0]) * axis[0] +
      (point[1] - position[1]) * axis[1] +
      (point[2] - position[2]) * axis[2]
    );
  }

  private setPlane(index: number, axis: Triple, sign: number, half: number, reach = 0): void {
    let offset = this.orthographic ? half + reach : reach;
    for (let i = 0; i < 3; i++) {
      const normal = sign * axis[i] + (this.orthographic ? 0 : half * this.forward[i]);
      this.planes[4 * index + i] = normal;
      offset -= normal * this.position[i];
    }
    this.planes[4 * index + 3] = offset;
  }
}
