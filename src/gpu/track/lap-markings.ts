import { GRID_SLOTS, gridOf } from '../../track/fittings/grid.ts';
import { type Place, SIDES, type Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { PATCH, type Piece, piecesAt } from './patches.ts';

/** A slot's box holds its craft, and has its number behind. */
const SLOT = { length: 2.6, width: 1.5, ahead: -0.4 };
const FINISH_LENGTH = 1.5;

/** How the routes are joined. While it stays the same, so do the lap's ends, unless an edit reaches them. */
function joinsOf(track: Track, start: Span | undefined): unknown[] {
  const ends = track.layout.routes.flatMap(({ id }) => {
    const spans = track.spansOf(id);
    return [spans[0]?.from.id, spans.at(-1)?.to.id, spans.at(-1)?.next?.route];
  });
  return [start, ...ends, ...track.junctions];
}

/** The grid, and the finish of an open lap. Finding the lap walks all of it, so most edits must not ask for it. */
export class LapMarkings {
  pieces: readonly Piece[] = [];
  finish: Place | null = null;
  private joins: unknown[] = [];
  /** The spans that the markings were counted along. */
  private read: Span[] = [];

  /** `start` is the span that leaves the start line. */
  follow(track: Track, start: Span | undefined): void {
    const joins = joinsOf(track, start);
    const joinedAlike =
      joins.length === this.joins.length && joins.every((each, i) => each === this.joins[i]);
    if (joinedAlike && this.read.every(({ alive }) => alive)) return;
    this.joins = joins;
    const { legs, closed } = track.lap;
    const { slots } = gridOf(track);
    const pieces = slots.flatMap(({ place, side }, i) =>
      piecesAt(place, SLOT.ahead, { kind: PATCH.SLOT + i + 1, side, length: SLOT.length, width: SLOT.width }),
    );
    const last = closed ? undefined : legs.at(-1);
    this.finish = last ? { span: last.span, section: last.span.isGap ? 1 : last.to } : null;
    if (this.finish && !this.finish.span.isGap)
      for (const side of SIDES) {
        const patch = { kind: PATCH.FINISH_LINE, side, length: FINISH_LENGTH, width: 0 };
        pieces.push(...piecesAt(this.finish, -FINISH_LENGTH / 2, patch));
      }
    this.pieces = pieces;
    // A grid that is short of slots took the whole lap.
    const furthest = slots.length < GRID_SLOTS ? undefined : slots.at(closed ? -1 : 0)?.place.span;
    const fromLine = (closed ? legs.toReversed() : legs).map(({ span }) => span);
    const counted = fromLine.slice(0, fromLine.indexOf(furthest as Span) + 1 || undefined);
    this.read = [...counted, ...pieces.map(({ span }) => span), ...(last ? [last.span] : [])];
  }
}
