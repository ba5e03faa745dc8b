// An engine's trail and a wall's sparks. Each redraws a list of its own from a fixed set of points.
import { vec3d } from 'wgpu-matrix';
import type { Triple, Vec3 } from '../../math/vector.ts';
import { type Colour, rgba, withOpacity } from '../colour.ts';
import { DrawList } from '../draw-list.ts';

const origin = (): Triple => [0, 0, 0];

const TRAIL_POINTS = 24;
const TRAIL_SECONDS = 0.35;
/** The least time between points, so that they last the trail's life at any refresh rate. */
const TRAIL_STEP = TRAIL_SECONDS / (TRAIL_POINTS - 2);
/** Units, which a list takes as a negative width. */
const TRAIL_WIDTH = -0.08;

export class Trail {
  readonly list = new DrawList('glow');
  /** Newest first. The first follows the engine until it is a step ahead of the second. */
  private readonly points = Array.from({ length: TRAIL_POINTS }, () => ({
    position: origin(),
    thrust: 0,
    age: 0,
  }));
  private count = 0;

  constructor(private readonly colour: Colour = rgba('#4fc8ff')) {}

  /** Call it on a teleport, a respawn or a rewind, which would otherwise draw a streak. */
  clear(): void {
    this.count = 0;
    this.list.clear();
  }

  advance(seconds: number, engine: Vec3, thrust: number): void {
    const { points } = this;
    const spaced = this.count < 2 || points[1].age >= TRAIL_STEP;
    for (const point of points) point.age += seconds;
    if (spaced) {
      const oldest = points[TRAIL_POINTS - 1];
      for (let i = TRAIL_POINTS - 1; i > 0; i--) points[i] = points[i - 1];
      points[0] = oldest;
      this.count = Math.min(TRAIL_POINTS, this.count + 1);
    }
    vec3d.copy(engine, points[0].position);
    points[0].thrust = thrust;
    points[0].age = 0;
    this.redraw();
  }

  private redraw(): void {
    const { points, list } = this;
    list.clear();
    let nearer = this.colourAt(0);
    for (let i = 1; i < this.count && points[i - 1].age < TRAIL_SECONDS - TRAIL_STEP / 2; i++) {
      const farther = this.colourAt(i);
      list.line(points[i - 1].position, points[i].position, nearer, TRAIL_WIDTH, farther);
      nearer = farther;
    }
  }

  private colourAt(index: number): Colour {
    const { age, thrust } = this.points[index];
    const left = Math.max(0, 1 - age / TRAIL_SECONDS);
    return withOpacity(this.colour, 0.4 * left * left * thrust);
  }
}

const SPARK_COUNT = 96;
const SPARK_SECONDS = 0.4;
/** Units a second, either way on each axis. */
const SPARK_SCATTER = 3.5;
const SPARK_GRAVITY = 9;
/** A spark is drawn as the path that it takes, relative to what struck it, in this many seconds. */
const STREAK_SECONDS = 0.035;
const SPARK_HEAD = rgba('#ffe9b0');
const SPARK_TAIL = rgba('#ff6a1a', 0);

export class Sparks {
  readonly list = new DrawList('glow');
  private readonly sparks = Array.from({ length: SPARK_COUNT }, () => ({
    position: origin(),
    velocity: origin(),
    streak: origin(),
    life: 0,
  }));
  private next = 0;
  private readonly tail = origin();

  clear(): void {
    for (const spark of this.sparks) spark.life = 0;
    this.list.clear();
  }

  /** `velocity` is the craft's: the sparks keep most of it and fall behind. */
  emit(position: Vec3, velocity: Vec3, count: number): void {
    for (let i = 0; i < count; i++) {
      const spark = this.sparks[this.next];
      this.next = (this.next + 1) % SPARK_COUNT;
      const kept = 0.75 + 0.2 * Math.random();
      for (let axis = 0; axis < 3; axis++) {
        spark.position[axis] = position[axis];
        spark.velocity[axis] = velocity[axis] * kept + (2 * Math.random() - 1) * SPARK_SCATTER;
        spark.streak[axis] = (velocity[axis] - spark.velocity[axis]) * STREAK_SECONDS;
      }
      spark.life = SPARK_SECONDS * (0.5 + Math.random() / 2);
    }
  }

  advance(seconds: number): void {
    const { list, tail } = this;
    if (list.lines.count > 0) list.clear();
    for (const spark of this.sparks) {
      spark.life -= seconds;
      if (spark.life <= 0) continue;
      spark.velocity[1] -= SPARK_GRAVITY * seconds;
      vec3d.addScaled(spark.position, spark.velocity, seconds, spark.position);
      vec3d.add(spark.position, spark.streak, tail);
      list.line(
        spark.position,
        tail,
        withOpacity(SPARK_HEAD, (2 * spark.life) / SPARK_SECONDS),
        2.5,
        SPARK_TAIL,
      );
    }
  }
}
