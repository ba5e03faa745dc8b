import type { RouteId } from '../../layout/layout.ts';
import { type PadRow, padRowsOf } from '../../track/fittings/pads.ts';
import type { Place, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { Stretch } from '../../track/ways/ways.ts';
import { type Course, courseOf } from '../course.ts';
import { gatesOf } from './gates.ts';
import { KeptLines } from './kept-lines.ts';
import { Line } from './line.ts';
import { pathOf } from './path.ts';

export { GOING } from './line.ts';

/** A row with a speed pad, between a point of a line and the next. */
export interface PadOnTheWay {
  readonly point: number;
  readonly row: PadRow;
}

/** A line along a path, as points on the floor about two units apart. */
export class RacingLine extends Line {
  readonly routes: readonly RouteId[];
  readonly places: readonly Place[];
  /** The points on each span of the path; for a span too short to have one, the point before. */
  readonly pointsOn = new Map<Span, number[]>();
  /** In the path's order, whether the line takes them or not. */
  readonly pads: readonly PadOnTheWay[];

  constructor(course: Course, path: readonly Stretch[], gates = gatesOf(course, path)) {
    super(gates, course.lap.closed);
    this.routes = gates.map(({ span }) => span.route);
    this.places = gates.map(({ span, section }) => ({ span, section }));
    for (const { span } of path) this.pointsOn.set(span, []);
    for (const [i, { span }] of gates.entries()) this.pointsOn.get(span)?.push(i);
    let last = 0;
    for (const points of this.pointsOn.values()) {
      if (points.length === 0) points.push(last);
      last = points[points.length - 1];
    }
    this.pads = path.flatMap((stretch) => this.padsOn(stretch));
  }

  private padsOn({ span, from, to }: Stretch): PadOnTheWay[] {
    return padRowsOf(span).flatMap((row) => {
      const middle = row.section + 0.5;
      if (middle < from || middle >= to || (row.left !== 'speed' && row.right !== 'speed')) return [];
      const points = this.pointsOn.get(span) as number[];
      const isBefore = (i: number) => this.places[i].span !== span || this.places[i].section <= middle;
      return { point: points.findLast(isBefore) ?? this.before(points[0]), row };
    });
  }
}

/** A layout may have a thousand routes. */
const lines = new KeptLines<RouteId | undefined, RacingLine>(8);

/**
 * The line round the lap, or round it by way of the route `via`. It takes no notice of pads, so it is the same for
 * every craft. It is kept until the track changes.
 */
export function racingLine(track: Track, via?: RouteId): RacingLine {
  return lines.get(track, via, () => new RacingLine(courseOf(track), pathOf(track, via)));
}
