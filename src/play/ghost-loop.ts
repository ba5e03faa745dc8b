import { vec3d } from 'wgpu-matrix';
import { lerp } from '../math/scalar.ts';
import type { Triple } from '../math/vector.ts';
import { TICK_RATE } from '../sim/tick.ts';

export const TICKS_A_FRAME = 4;
export const FRAME_RATE = TICK_RATE / TICKS_A_FRAME;

/** Where each value lies in a frame. SHOT changes at a teleport or respawn, across which nothing is blended. */
const FRAME = { POSITION: 0, FORWARD: 3, UP: 6, THRUST: 9, DISTANCE: 10, SHOT: 11 } as const;
const FRAME_SIZE = 12;

/** Frames laid out by FRAME. */
export type Film = Float32Array;

/** Plays a film round and round. */
export class FilmReel {
  readonly position: Triple = [0, 0, 0];
  readonly forward: Triple = [0, 0, 1];
  readonly up: Triple = [0, 1, 0];
  thrust = 0;
  private frame = 0;

  constructor(private film: Film) {}

  /** Carries on from the same lap distance in the film of an edited layout. */
  load(film: Film): void {
    const distance = this.film[Math.floor(this.frame) * FRAME_SIZE + FRAME.DISTANCE];
    let next = 0;
    while (next * FRAME_SIZE < film.length && film[next * FRAME_SIZE + FRAME.DISTANCE] < distance) next++;
    this.film = film;
    this.frame = (next + (this.frame % 1)) % (film.length / FRAME_SIZE);
  }

  advance(seconds: number): void {
    const { film } = this;
    this.frame = (this.frame + seconds * FRAME_RATE) % (film.length / FRAME_SIZE);
    const from = Math.floor(this.frame) * FRAME_SIZE;
    const to = film[from + FRAME_SIZE + FRAME.SHOT] === film[from + FRAME.SHOT] ? from + FRAME_SIZE : from;
    const value = (at: number) => lerp(film[from + at], film[to + at], this.frame % 1);
    for (let axis = 0; axis < 3; axis++) {
      this.position[axis] = value(FRAME.POSITION + axis);
      this.forward[axis] = value(FRAME.FORWARD + axis);
      this.up[axis] = value(FRAME.UP + axis);
    }
    vec3d.normalize(this.forward, this.forward);
    vec3d.normalize(this.up, this.up);
    this.thrust = value(FRAME.THRUST);
  }
}
