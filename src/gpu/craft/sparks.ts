// The sparks struck from walls and craft. They redraw a list of their own from a fixed set of points.

import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../../math/vector.ts';
import { zeroVector } from '../../math/vector.ts';
import { rgba, withOpacity } from '../colour.ts';
import { DrawList } from '../draw-list.ts';

const SPARK_COUNT = 96;
const SPARK_SECONDS = 0.4;
/** Units a second, either way on each axis. */
const SPARK_SCATTER = 3.5;
const SPARK_GRAVITY = 9;
/** A spark is drawn as the path that it takes, relative to what struck it, in this many seconds. */
const STREAK_SECONDS = 0.035;
const SPARK_HEAD = rgba('#ffc23a');
const SPARK_TAIL = rgba('#ff4a00', 0.3);

class Spark {
  readonly position = zeroVector();
  readonly velocity = zeroVector();
  readonly streak = zeroVector();
  life = 0;
}

export class Sparks {
  readonly list = new DrawList('glow');
  private readonly sparks: Spark[];
  private next = 0;
  /** Only this many before `next` may be alight. */
  private recent = 0;
  private readonly tail = zeroVector();

  /** Beyond `most` at once, a new spark takes the place of the oldest. */
  constructor(most = SPARK_COUNT) {
    this.sparks = Array.from({ length: most }, () => new Spark());
  }

  clear(): void {
    this.recent = 0;
    this.list.clear();
  }

  /** `velocity` is the craft's: the sparks keep most of it and fall behind. `violence` multiplies their scatter. */
  emit(position: Vec3, velocity: Vec3, count: number, violence = 1): void {
    for (let i = 0; i < count; i++) {
      const spark = this.sparks[this.next];
      this.next = (this.next + 1) % this.sparks.length;
      this.recent = Math.min(this.recent + 1, this.sparks.length);
      const kept = 0.75 + 0.2 * Math.random();
      for (let axis = 0; axis < 3; axis++) {
        spark.position[axis] = position[axis];
        spark.velocity[axis] = velocity[axis] * kept + (2 * Math.random() - 1) * SPARK_SCATTER * violence;
        spark.streak[axis] = (velocity[axis] - spark.velocity[axis]) * STREAK_SECONDS;
      }
      spark.life = SPARK_SECONDS * (0.5 + Math.random() / 2);
    }
  }

  advance(seconds: number): void {
    const { list, tail, sparks } = this;
    if (list.lines.count > 0) list.clear();
    for (let back = this.recent; back > 0; back--) {
      const spark = sparks[(this.next - back + sparks.length) % sparks.length];
      spark.life -= seconds;
      if (spark.life <= 0 && back === this.recent) this.recent--;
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
