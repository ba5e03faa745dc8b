import { vec3d } from 'wgpu-matrix';
import type { Camera } from '../gpu/camera.ts';
import { type Axes, axesOfEuler } from '../math/euler.ts';
import { clamp, DEGREE, lerp, nearestTurn, smoothStep } from '../math/scalar.ts';
import { type Triple, triple, turnAbout, type Vec3 } from '../math/vector.ts';

const FIELD_OF_VIEW = 50;
const HALF_VIEW = Math.tan((FIELD_OF_VIEW * DEGREE) / 2);
const NEAREST = 1;
const FARTHEST = 400_000;
const GLIDE_SECONDS = 0.25;

/** Where the camera is, told from the point that it looks at. Angles are degrees; pitch is positive down. */
export interface Pose {
  readonly target: Triple;
  readonly distance: number;
  readonly yaw: number;
  readonly pitch: number;
  readonly orthographic: boolean;
}

export const STANDARD_VIEWS = {
  perspective: { yaw: -25, pitch: 36, orthographic: false },
  top: { yaw: 0, pitch: 90, orthographic: true },
  side: { yaw: -90, pitch: 0, orthographic: true },
  front: { yaw: 0, pitch: 0, orthographic: true },
} as const;

const axesOf = ({ yaw, pitch }: Pose): Axes => axesOfEuler([pitch, yaw, 0]);
const eyeOf = (pose: Pose): Vec3 => vec3d.addScaled(pose.target, axesOf(pose).forward, -pose.distance);

/** The editor's camera: it flies, orbits, pans and zooms, and glides to a pose that it is given. */
export class CameraRig {
  private pose: Pose = { target: [0, 0, 0], distance: 150, ...STANDARD_VIEWS.perspective };
  private glide: { readonly from: Pose; readonly to: Pose; elapsed: number } | null = null;

  get camera(): Camera {
    const { pose } = this;
    const { forward, up } = axesOf(pose);
    const orthographicHeight = pose.orthographic ? 2 * HALF_VIEW * pose.distance : null;
    return { position: eyeOf(pose), forward, up, fieldOfView: FIELD_OF_VIEW, orthographicHeight };
  }

  /** The pose that it has, or is gliding to. */
  get goal(): Pose {
    return this.glide?.to ?? this.pose;
  }

  jumpTo(pose: Partial<Pose>): void {
    this.pose = { ...this.goal, ...pose };
    this.glide = null;
  }

  glideTo(pose: Partial<Pose>): void {
    this.glide = { from: this.pose, to: { ...this.goal, ...pose }, elapsed: 0 };
  }

  /** Multiplies the distance to the target, without ending a glide. */
  standBack(factor: number): void {
    const scaled = (pose: Pose) => ({ ...pose, distance: pose.distance * factor });
    const { glide } = this;
    this.pose = scaled(this.pose);
    this.glide = glide && { ...glide, from: scaled(glide.from), to: scaled(glide.to) };
  }

  /** Says whether the camera moved. */
  advance(seconds: number): boolean {
    const { glide } = this;
    if (!glide) return false;
    const { from, to } = glide;
    glide.elapsed += seconds;
    const fraction = smoothStep(glide.elapsed / GLIDE_SECONDS);
    this.pose = {
      target: triple(vec3d.lerp(from.target, to.target, fraction)),
      distance: from.distance * (to.distance / from.distance) ** fraction,
      yaw: lerp(from.yaw, nearestTurn(to.yaw, from.yaw), fraction),
      pitch: lerp(from.pitch, to.pitch, fraction),
      orthographic: from.orthographic && to.orthographic,
    };
    if (fraction === 1) this.jumpTo(to);
    return true;
  }

  /** Turns about a point, which keeps its place on the screen. */
  orbit(yaw: number, pitch: number, pivot: Vec3 = this.pose.target): void {
    const { pose } = this;
    const tipped = clamp(pose.pitch + pitch, -90, 90);
    const arm = turnAbout(
      vec3d.subtract(pose.target, pivot),
      axesOf(pose).right,
      (tipped - pose.pitch) * DEGREE,
    );
    const target = triple(vec3d.add(pivot, turnAbout(arm, [0, 1, 0], yaw * DEGREE)));
    this.jumpTo({ ...pose, target, yaw: pose.yaw + yaw, pitch: tipped, orthographic: false });
  }

  /** Turns where it stands. */
  look(yaw: number, pitch: number): void {
    this.orbit(yaw, pitch, eyeOf(this.pose));
  }

  /** Moves along its own right and forward, and the world's up. An orthographic view slides in its plane. */
  fly(right: number, up: number, forward: number): void {
    const { pose } = this;
    const axes = axesOf(pose);
    const target = vec3d.addScaled(pose.target, axes.right, right);
    vec3d.addScaled(target, pose.orthographic ? axes.up : axes.forward, forward, target);
    target[1] += up;
    this.jumpTo({ ...pose, target: triple(target) });
  }

  /** Slides by fractions of the picture's height. */
  pan(right: number, up: number): void {
    const { pose } = this;
    const axes = axesOf(pose);
    const height = 2 * HALF_VIEW * pose.distance;
    const target = vec3d.addScaled(
      vec3d.addScaled(pose.target, axes.right, right * height),
      axes.up,
      up * height,
    );
    this.jumpTo({ ...pose, target: triple(target) });
  }

  /** Multiplies the distance to a point, which keeps its place on the screen. */
  zoom(factor: number, pivot: Vec3 = this.pose.target): void {
    const { pose } = this;
    const distance = clamp(pose.distance * factor, NEAREST, FARTHEST);
    this.jumpTo({
      ...pose,
      distance,
      target: triple(vec3d.lerp(pivot, pose.target, distance / pose.distance)),
    });
  }
}

/** The picture is filled this far, to leave a border. */
const FILL = 0.9;

const CENTRING_PASSES = 4;

/** The target and distance from which the points, each with a margin, fill a picture of that width to height. */
export function poseShowing(points: readonly Vec3[], pose: Pose, aspect: number, margin: number): Pose {
  const { right, up, forward } = axesOf(pose);
  const reach = (axis: Vec3) =>
    points.reduce((most, point) => Math.max(most, vec3d.dot(point, axis)), -Infinity);
  const depth = (reach(forward) - reach(vec3d.negate(forward))) / 2;
  // Two opposite sides of the view are pushed in until each touches a point; they meet where the eye must be.
  const pushIn = (axis: Vec3, slope: number) => {
    const lean = pose.orthographic ? 0 : slope;
    const [high, low] = [1, -1].map(
      (way) => reach(vec3d.addScaled(vec3d.mulScalar(axis, way), forward, -lean)) + margin,
    );
    return {
      axis,
      slope,
      middle: (high - low) / 2,
      back: (high + low) / (2 * slope) + (pose.orthographic ? 0 : depth),
    };
  };
  let sides = [pushIn(right, FILL * HALF_VIEW * aspect), pushIn(up, FILL * HALF_VIEW)];
  const distance = Math.max(NEAREST, ...sides.map(({ back }) => back));
  // The pair with room to spare is narrowed until it meets there too, which centres the points between them.
  for (let pass = 0; pass < CENTRING_PASSES; pass++) {
    sides = sides.map(({ axis, slope, back }) => pushIn(axis, (slope * Math.max(back, NEAREST)) / distance));
  }
  const target = sides.reduce(
    (sum, { axis, middle }) => vec3d.addScaled(sum, axis, middle),
    vec3d.mulScalar(forward, depth),
  );
  return { ...pose, target: triple(target), distance };
}
