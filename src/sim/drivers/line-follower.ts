import { Vec3 } from 'cannon-es';
import type { RouteId } from '../../layout/layout.ts';
import { clamp, lerp } from '../../math/scalar.ts';
import type { Span } from '../../track/span.ts';
import { distanceAlong, readVector } from '../vectors.ts';
import { GOING, type RacingLine } from './racing-line.ts';

/** More points than a craft passes in a tick at any speed. */
const LONGEST_WALK = 16;
/** At a junction, the craft and the line change floor within this many points of each other. */
const NEAR_POINTS = 4;

/** The place on a racing line that is level with a moving craft. */
export class LineFollower<Line extends RacingLine = RacingLine> {
  /** The point behind the craft, and how far it is from there to the next, from 0 to 1. */
  index = 0;
  fraction = 0;
  /** How far the craft is to the right of the line. */
  offset = 0;
  readonly right = new Vec3();
  readonly forward = new Vec3();
  private readonly point = new Vec3();
  private readonly direction = new Vec3();

  constructor(readonly line: Line) {}

  /** The route that the line is on here. */
  get route(): RouteId {
    return this.line.spans[this.index]?.route;
  }

  /** Whether the craft is at the last points of an open line. */
  get atEnd(): boolean {
    return !this.line.closed && this.index >= this.line.count - NEAR_POINTS;
  }

  /** Starts again from the nearest point: on the craft's own span if the line takes it, else anywhere. */
  seek(position: Vec3, span: Span): void {
    const { line } = this;
    let nearest = Infinity;
    for (const i of line.takes(span) ? line.pointsOn(span) : line.goings.keys()) {
      const distance = readVector(line.points, 3 * i, this.point).distanceSquared(position);
      if (distance < nearest) [this.index, nearest] = [i, distance];
    }
    if (nearest < Infinity) this.follow(position);
  }

  /** Whether the line goes on to a span about here. A line may take a span twice, so `seek` could be misled. */
  isComingTo(span: Span): boolean {
    return this.line.pointsOn(span).some((i) => Math.abs(i - this.index) <= NEAR_POINTS);
  }

  follow(position: Vec3): void {
    const { line } = this;
    for (let steps = 0; steps < LONGEST_WALK; steps++) {
      if (this.leads(this.index) && this.isPast(line.after(this.index), position))
        this.index = line.after(this.index);
      else if (!this.isPast(this.index, position) && this.leads(line.before(this.index)))
        this.index = line.before(this.index);
      else break;
    }
    this.measure(position);
  }

  /** One of the line's rows of numbers, at a distance ahead of the craft. */
  valueAhead(values: Float64Array, distance: number): number {
    const { line } = this;
    let i = this.index;
    let left = distance + this.fraction * line.lengths[i];
    for (; left > line.lengths[i] && i !== line.after(i); i = line.after(i)) left -= line.lengths[i];
    return lerp(values[i], values[line.after(i)], Math.min(1, left / line.lengths[i]));
  }

  private measure(position: Vec3): void {
    const { line, index, point, direction } = this;
    readVector(line.points, 3 * index, point);
    const along = distanceAlong(position, point, readVector(line.forwards, 3 * index, direction));
    this.fraction = this.leads(index) ? clamp(along / line.lengths[index], 0, 1) : 0;
    this.read(line.points, point);
    this.read(line.rights, this.right);
    this.read(line.forwards, this.forward);
    this.offset = distanceAlong(position, point, this.right);
  }

  /** Whether the craft flies from this point to another. */
  private leads(index: number): boolean {
    return this.line.goings[index] !== GOING.TELEPORTER && this.line.after(index) !== index;
  }

  private isPast(index: number, position: Vec3): boolean {
    const { line, point, direction } = this;
    readVector(line.points, 3 * index, point);
    return distanceAlong(position, point, readVector(line.forwards, 3 * index, direction)) >= 0;
  }

  private read(vectors: Float64Array, out: Vec3): void {
    const next = readVector(vectors, 3 * this.line.after(this.index), this.direction);
    readVector(vectors, 3 * this.index, out).lerp(next, this.fraction, out);
  }
}
