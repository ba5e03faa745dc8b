import { Vec3 } from 'cannon-es';
import type { RouteId } from '../../layout/layout.ts';
import { clamp, lerp } from '../../math/scalar.ts';
import type { Span } from '../../track/span.ts';
import { readVector } from '../vectors.ts';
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
  /** The place last looked ahead to: how far it is past a point, and as a share of the way to the next. */
  private readonly ahead = { point: 0, next: 0, past: 0, share: 0 };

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
  seek(position: Vec3, span: Span | null): void {
    const { line } = this;
    let nearest = Infinity;
    for (const i of span && line.takes(span) ? line.pointsOn(span) : line.goings.keys()) {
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

  /** Chooses the place that `valueAhead` reads, by its distance from the craft. */
  lookAhead(distance: number): void {
    this.ahead.past = distance;
    this.walkAhead();
  }

  /** One of the line's rows of numbers, at that place. */
  valueAhead(values: Float64Array): number {
    const { point, next, share } = this.ahead;
    return lerp(values[point], values[next], share);
  }

  private walkAhead(): void {
    const { line, ahead } = this;
    const { lengths } = line;
    let point = this.index;
    let next = line.after(point);
    let past = ahead.past + this.fraction * lengths[point];
    while (past > lengths[point] && next !== point) {
      past -= lengths[point];
      point = next;
      next = line.after(point);
    }
    ahead.point = point;
    ahead.next = next;
    ahead.past = past;
    ahead.share = Math.min(1, past / lengths[point]);
  }

  private measure({ x, y, z }: Vec3): void {
    const { line, index, right } = this;
    const { points, rights, forwards } = line;
    const at = 3 * index;
    const next = 3 * line.after(index);
    const along =
      (x - points[at]) * forwards[at] +
      (y - points[at + 1]) * forwards[at + 1] +
      (z - points[at + 2]) * forwards[at + 2];
    const fraction = this.leads(index) ? clamp(along / line.lengths[index], 0, 1) : 0;
    this.fraction = fraction;
    this.forward.set(
      lerp(forwards[at], forwards[next], fraction),
      lerp(forwards[at + 1], forwards[next + 1], fraction),
      lerp(forwards[at + 2], forwards[next + 2], fraction),
    );
    right.set(
      lerp(rights[at], rights[next], fraction),
      lerp(rights[at + 1], rights[next + 1], fraction),
      lerp(rights[at + 2], rights[next + 2], fraction),
    );
    this.offset =
      (x - lerp(points[at], points[next], fraction)) * right.x +
      (y - lerp(points[at + 1], points[next + 1], fraction)) * right.y +
      (z - lerp(points[at + 2], points[next + 2], fraction)) * right.z;
  }

  /** Whether the craft flies from this point to another. */
  private leads(index: number): boolean {
    return this.line.goings[index] !== GOING.TELEPORTER && this.line.after(index) !== index;
  }

  private isPast(index: number, { x, y, z }: Vec3): boolean {
    const { points, forwards } = this.line;
    const at = 3 * index;
    return (
      (x - points[at]) * forwards[at] +
        (y - points[at + 1]) * forwards[at + 1] +
        (z - points[at + 2]) * forwards[at + 2] >=
      0
    );
  }
}
