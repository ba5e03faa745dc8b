// Where a sound is, for the craft that hears it.
import { Vec3 } from 'cannon-es';
import { clamp, smoothStep } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { distanceAlong, readVector } from '../../sim/vectors.ts';

/** Which way the listener looks. A camera will do, and so will a pose. */
export interface Facing {
  readonly forward: ArrayLike<number>;
  readonly up: ArrayLike<number>;
}

/** A sound is half as loud at about the first of these distances, and gone at the second. */
const [NEAR, EARSHOT] = [5, 60];
/** Nothing is in one ear alone, which is unpleasant in headphones. */
const WIDEST = 0.8;
/** Units a second. It is not that of air: it is set so that a pass at 10 bends a note by four semitones. */
const SPEED_OF_SOUND = 90;
const MOST_SHIFT = 0.3;
/** Keeps a direction finite where two craft are at one point. */
const TOUCHING = 0.05;

/** From 1 at the listener to 0. */
export function loudnessAt(distance: number): number {
  return (NEAR / (NEAR + distance)) * smoothStep(2 * (1 - distance / EARSHOT));
}

/** They ride in the craft, and turn with the picture. */
export class Ears {
  private readonly position = new Vec3();
  private readonly velocity = new Vec3();
  private readonly forward = new Vec3();
  private readonly right = new Vec3();
  private readonly scratch = new Vec3();

  place({ craft }: Simulation, facing: Facing): void {
    this.position.copy(craft.position);
    this.velocity.copy(craft.velocity);
    readVector(facing.forward, 0, this.forward).normalize();
    readVector(facing.up, 0, this.scratch).cross(this.forward, this.right);
    this.right.normalize();
  }

  distanceTo(point: Vec3): number {
    return this.position.distanceTo(point);
  }

  /** From −1, left, to 1. `offset` is from the listener. */
  panOf(offset: Vec3): number {
    return (WIDEST * offset.dot(this.right)) / (offset.length() + TOUCHING);
  }

  panAt(point: Vec3): number {
    point.vsub(this.position, this.scratch);
    return this.panOf(this.scratch);
  }

  /** From −1, behind, to 1. */
  aheadness(point: Vec3): number {
    return distanceAlong(point, this.position, this.forward) / (this.distanceTo(point) + TOUCHING);
  }

  /** What the Doppler effect multiplies a pitch by. */
  shiftOf(point: Vec3, velocity: Vec3): number {
    velocity.vsub(this.velocity, this.scratch);
    const receding = distanceAlong(point, this.position, this.scratch) / (this.distanceTo(point) + TOUCHING);
    return 1 / (1 + clamp(receding / SPEED_OF_SOUND, -MOST_SHIFT, MOST_SHIFT));
  }
}
