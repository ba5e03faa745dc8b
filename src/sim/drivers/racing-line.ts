import type { RouteId } from '../../layout/layout.ts';
import { BySpan } from '../../track/by-span.ts';
import { type PadRow, padRowsOf } from '../../track/fittings/pads.ts';
import type { Place, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { Stretch } from '../../track/ways/ways.ts';
import { type Course, courseOf } from '../course.ts';
import { gatesOf } from './gates.ts';
import { KeptLines } from './kept-lines.ts';
import { bytesOfLine, type GatePlaces, Line } from './line.ts';
import { pathOf } from './path.ts';

export { GOING } from './line.ts';

/** A row with a speed pad, between a point of a line and the next. */
export interface PadOnTheWay {
  readonly point: number;
  readonly row: PadRow;
}

/** A line along a path, as points on the floor about two units apart. */
export class RacingLine extends Line {
  /** Of each point. */
  readonly spans: readonly Span[];
  private readonly sections: Float64Array;
  private readonly bySpan: BySpan;
  /** For each span of the path that is too short to have a point, the point before. */
  private readonly pointBefore = new Map<Span, number>();
  /** In the path's order, whether the line takes them or not. */
  readonly pads: readonly PadOnTheWay[];

  constructor(
    course: Course,
    path: readonly Stretch[],
    gates: GatePlaces = gatesOf(course, path),
    memory?: ArrayBufferLike,
  ) {
    super(gates, course.lap.closed, memory);
    this.spans = gates.spans;
    this.sections = gates.sections;
    this.bySpan = new BySpan(this.count, (point) => this.spans[point]);
    const stretches = new BySpan(path.length, (stretch) => path[stretch].span);
    let last = 0;
    for (const [stretch, { span }] of path.entries()) {
      if (stretches.itemsOn(span)[0] < stretch) continue;
      if (!this.bySpan.has(span)) this.pointBefore.set(span, last);
      last = this.pointsOn(span).at(-1) as number;
    }
    this.pads = path.flatMap((stretch) => this.padsOn(stretch));
  }

  placeOf(point: number): Place {
    return { span: this.spans[point], section: this.sections[point] };
  }

  takes(span: Span): boolean {
    return this.bySpan.has(span) || this.pointBefore.has(span);
  }

  /** A span that the line takes has at least one. */
  pointsOn(span: Span): number[] {
    const before = this.pointBefore.get(span);
    return before === undefined ? this.bySpan.itemsOn(span) : [before];
  }

  private padsOn({ span, from, to }: Stretch): PadOnTheWay[] {
    return padRowsOf(span).flatMap((row) => {
      const middle = row.section + 0.5;
      if (middle < from || middle >= to || (row.left !== 'speed' && row.right !== 'speed')) return [];
      const points = this.pointsOn(span);
      const isBefore = (i: number) => this.spans[i] !== span || this.sections[i] <= middle;
      return { point: points.findLast(isBefore) ?? this.before(points[0]), row };
    });
  }
}

/** A layout may have a thousand routes. */
const lines = new KeptLines<RouteId | undefined, RacingLine>(8, 2);

/**
 * The line round the lap, or round it by way of the route `via`. It takes no notice of pads, so it is the same for
 * every craft. It is kept until the track changes.
 */
export function racingLine(track: Track, via?: RouteId): RacingLine {
  return lines.get(track, via, () => new RacingLine(courseOf(track), pathOf(track, via)));
}

/** The lap's line, in memory that threads share. */
export interface SharedLine {
  readonly memory: SharedArrayBuffer;
  /** Of each point: its leg of the lap, and its section of that span. */
  readonly legs: Int32Array;
  readonly sections: Float64Array;
}

/** Works out `racingLine(track)` once for all the threads that have the same track. Call it before any flight. */
export function shareLine(track: Track): SharedLine {
  const [course, { legs }] = [courseOf(track), track.lap];
  const gates = gatesOf(course, legs);
  const memory = new SharedArrayBuffer(bytesOfLine(gates.count));
  const line = new RacingLine(course, legs, gates, memory);
  lines.get(track, undefined, () => line);
  let leg = 0;
  const legOf = (_: number, point: number) => {
    while (legs[leg].span !== gates.spans[point]) leg = (leg + 1) % legs.length;
    return leg;
  };
  return { memory, legs: new Int32Array(gates.count).map(legOf), sections: gates.sections };
}

export function adoptLine(track: Track, { memory, legs, sections }: SharedLine): void {
  const { lap } = track;
  const spans = Array.from(legs, (leg) => lap.legs[leg].span);
  const places = { count: legs.length, spans, sections };
  lines.get(track, undefined, () => new RacingLine(courseOf(track), lap.legs, places, memory));
}
