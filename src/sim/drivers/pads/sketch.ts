// A lap on paper: a line that can be redrawn a piece at a time, and how long each drawing would take to fly.
import type { ZoneSettings } from '../../../layout/zone.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Handling } from '../../craft/handling.ts';
import { NO_BOOST, padForce, spendPads, takePad } from '../../craft/pads.ts';
import type { Simulation } from '../../simulation.ts';
import { type Aid, corneringGrip, corneringSpeed, NO_AID, SLOWEST, slidingDrag } from '../cornering.ts';
import type { Turns } from '../line.ts';
import type { RacingLine } from '../racing-line.ts';
import { jumpSpeed, planSpeeds, zonesAlong } from '../speed-plan.ts';
import { aidsAlong } from './aids.ts';
import { isWithin, type Reach, reachOf } from './reach.ts';

/** Points flown before a piece and after it. A pad changes when a stack runs out, and so what those after it give. */
const [RUN_IN, RUN_OUT] = [120, 160];
/** A line must be this far inside a pad's edge to count on it. */
const SURE = 0.1;
/** Seconds that it is worth to have a unit a second more at a lip that is reached too slowly. */
const JUMP_WORTH = 1;

/** A value for each of a run of points. */
export interface Piece {
  readonly offsets: ArrayLike<number>;
  readonly curvatures: ArrayLike<number>;
  readonly lengths: ArrayLike<number>;
}

export class Sketch implements Turns {
  readonly offsets: Float64Array;
  readonly curvatures: Float64Array;
  readonly lengths: Float64Array;
  private readonly limits: Float64Array;
  private readonly jumpSpeeds: Float64Array;
  private readonly zones: readonly ZoneSettings[];
  /** From jump zones alone, since the pads that are taken change with the drawing. */
  private readonly aids: readonly Aid[];
  /** Of the pads at each point that has any. */
  private readonly reaches: (Reach[] | undefined)[];

  /** `handling` is as much of the craft's as its driver can use. */
  constructor(
    private readonly line: RacingLine,
    sim: Simulation,
    private readonly handling: Handling,
  ) {
    this.offsets = line.offsets.slice();
    this.curvatures = line.curvatures.slice();
    this.lengths = line.lengths.slice();
    this.zones = zonesAlong(line, handling, sim.conditions.zones);
    this.aids = aidsAlong(line, sim, []);
    this.limits = planSpeeds(line, handling, sim.conditions.zones, this.aids);
    this.jumpSpeeds = this.limits.map((_, i) => jumpSpeed(line, i, handling, this.zones));
    this.reaches = new Array(line.count);
    for (const { point, row } of line.pads)
      this.reaches[point] = [...(this.reaches[point] ?? []), reachOf(row, handling.solidPads, SURE)];
  }

  before(point: number): number {
    return this.line.before(point);
  }

  after(point: number): number {
    return this.line.after(point);
  }

  /** Redraws a run of points, but for its two ends, if that saves more than `toll` seconds. Says whether it did. */
  improve(points: readonly number[], piece: Piece, toll: number): boolean {
    const rows = [this.offsets, this.curvatures, this.lengths, this.limits];
    const kept = rows.map((row) => points.map((point) => row[point]));
    const before = this.timeAbout(points);
    this.redraw(points, piece);
    if (this.timeAbout(points) < before - toll) return true;
    for (const [n, row] of rows.entries()) for (const [i, point] of points.entries()) row[point] = kept[n][i];
    return false;
  }

  private redraw(points: readonly number[], piece: Piece): void {
    const { handling, limits } = this;
    for (let i = 1; i < points.length - 1; i++) {
      this.offsets[points[i]] = piece.offsets[i];
      this.curvatures[points[i]] = piece.curvatures[i];
      this.lengths[points[i]] = piece.lengths[i];
    }
    for (const point of points.toReversed()) {
      const next = limits[this.after(point)];
      const limit = corneringSpeed(this, point, handling, this.zones[point], next, this.aids[point]);
      limits[point] = Math.max(limit, this.jumpSpeeds[point]);
    }
  }

  /** Seconds, flat out wherever the limits allow. */
  private timeAbout(points: readonly number[]): number {
    const { handling, offsets, lengths, limits, jumpSpeeds } = this;
    const boost = { ...NO_BOOST, throttle: 1 };
    let [point, steps] = [points[0], points.length + RUN_OUT];
    for (let i = 0; i < RUN_IN && point !== this.before(point); i++, steps++) point = this.before(point);
    let speed = handling.topSpeed;
    let time = 0;
    for (; steps > 0 && point !== this.after(point); steps--, point = this.after(point)) {
      speed = Math.max(SLOWEST, Math.min(speed, limits[point]));
      const dt = lengths[point] / speed;
      time += dt + JUMP_WORTH * Math.max(0, jumpSpeeds[point] - speed);
      const reaches = this.reaches[point];
      if (reaches)
        for (const reach of reaches) if (isWithin(reach, offsets[point])) takePad(boost, handling.solidPads);
      const { thrust, push } = this.aids[point] ?? NO_AID;
      const force = handling.engineForce + thrust + push + padForce(boost);
      speed = (speed + force * dt) / (1 + this.dragAt(point, speed) * dt);
      spendPads(boost, dt);
    }
    return time;
  }

  /** Of the air, the slide and the airbrake that the turn takes. */
  private dragAt(point: number, speed: number): number {
    const { handling } = this;
    const zone = this.zones[point];
    const yaw = speed * Math.abs(this.curvatures[point]);
    const grip = corneringGrip(handling, zone);
    const airbrake = clamp((yaw - handling.steerSpeed) / (handling.airbrakeTurn * speed + 1e-9), 0, 1);
    return slidingDrag(speed, yaw / grip, grip, zone) + handling.airbrakeDrag * airbrake;
  }
}
