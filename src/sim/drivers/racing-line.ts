import { Vec3 } from 'cannon-es';
import type { RouteId } from '../../layout/layout.ts';
import type { Place, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { Stretch } from '../../track/ways/ways.ts';
import { type Course, courseOf } from '../course.ts';
import { writeVector } from '../vectors.ts';
import { type Gate, gatesOf } from './gates.ts';
import { KeptLines } from './kept-lines.ts';
import { Bend, solveLine } from './line-solver.ts';
import { pathOf } from './path.ts';

/** What lies between one point of the line and the next. */
export const GOING = { FLOOR: 0, JUMP: 1, TELEPORTER: 2 } as const;

/** The autopilot's line, as points on the floor about two units apart. It is the same for every craft. */
export class RacingLine {
  readonly count: number;
  readonly closed: boolean;
  /** Three numbers a point: where it is, and the line's right and forward in the floor's plane there. */
  readonly points: Float64Array;
  readonly rights: Float64Array;
  readonly forwards: Float64Array;
  /** Radians a unit in the floor's plane, positive to the right. */
  readonly curvatures: Float64Array;
  /** Radians of roll a unit, positive raising the right edge. */
  readonly twists: Float64Array;
  /** To the next point, and by which of GOING. */
  readonly lengths: Float64Array;
  readonly goings: Uint8Array;
  readonly routes: readonly RouteId[];
  readonly places: readonly Place[];
  /** The points on each span of the path; for a span too short to have one, the point before. */
  readonly pointsOn = new Map<Span, number[]>();

  constructor(course: Course, path: readonly Stretch[], gates = gatesOf(course, path)) {
    this.count = gates.length;
    this.closed = course.lap.closed;
    [this.points, this.rights, this.forwards] = [0, 1, 2].map(() => new Float64Array(3 * this.count));
    [this.curvatures, this.twists, this.lengths] = [0, 1, 2].map(() => new Float64Array(this.count));
    this.goings = new Uint8Array(this.count);
    this.routes = gates.map(({ span }) => span.route);
    this.places = gates.map(({ span, section }) => ({ span, section }));
    this.trace(gates);
    for (const { span } of path) this.pointsOn.set(span, []);
    for (const [i, { span }] of gates.entries()) this.pointsOn.get(span)?.push(i);
    let last = 0;
    for (const points of this.pointsOn.values()) {
      if (points.length === 0) points.push(last);
      last = points[points.length - 1];
    }
  }

  /** The next point; at the end of an open line, the same. */
  after(point: number): number {
    if (point + 1 < this.count) return point + 1;
    return this.closed ? 0 : point;
  }

  before(point: number): number {
    if (point > 0) return point - 1;
    return this.closed ? this.count - 1 : 0;
  }

  private trace(gates: readonly Gate[]): void {
    const offsets = solveLine(gates, this.closed);
    const points = gates.map(({ centre, across }, i) => centre.addScaledVector(offsets[i], across));
    const bend = new Bend();
    const forward = new Vec3();
    for (const [i, gate] of gates.entries()) {
      const before = gates[this.before(i)].teleports ? i : this.before(i);
      const after = gate.teleports ? i : this.after(i);
      bend.measure(points[before], points[i], points[after], gate);
      writeVector(points[i], this.points, 3 * i);
      writeVector(bend.right, this.rights, 3 * i);
      writeVector(bend.right.cross(gate.up, forward), this.forwards, 3 * i);
      this.curvatures[i] = before === i || after === i ? 0 : (2 * bend.angle) / (bend.before + bend.after);
      this.twists[i] = gate.span.isGap ? 0 : gates[after].across.dot(gate.up) / bend.after;
      this.lengths[i] = bend.after;
      if (gate.span.isGap) this.goings[i] = gate.teleports ? GOING.TELEPORTER : GOING.JUMP;
    }
  }
}

/** A layout may have a thousand routes. */
const lines = new KeptLines<RouteId | undefined, RacingLine>(8);

/** The line round the lap, or round it by way of the route `via`. It is kept until the track changes. */
export function racingLine(track: Track, via?: RouteId): RacingLine {
  return lines.get(track, via, () => new RacingLine(courseOf(track), pathOf(track, via)));
}
