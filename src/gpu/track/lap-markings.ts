import { GRID_SLOTS, gridOf, type Slot } from '../../track/fittings/grid.ts';
import type { Lap } from '../../track/lap.ts';
import { type Place, SIDES, type Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { PATCH, type Piece, piecesAt } from './patches.ts';

/** A slot's box holds its craft, and has its number behind. */
const SLOT = { length: 2.6, width: 1.5, ahead: -0.4 };
const FINISH_LENGTH = 1.5;

function slotPieces({ place, side }: Slot, index: number): Piece[] {
  return piecesAt(place, SLOT.ahead, {
    kind: PATCH.SLOT + index + 1,
    side,
    length: SLOT.length,
    width: SLOT.width,
  });
}

function finishPieces(finish: Place | null): Piece[] {
  if (!finish || finish.span.isGap) return [];
  return SIDES.flatMap((side) =>
    piecesAt(finish, -FINISH_LENGTH / 2, { kind: PATCH.FINISH_LINE, side, length: FINISH_LENGTH, width: 0 }),
  );
}

/** From the line to the furthest slot. A grid that is short of slots took the whole lap. */
function spansUnderGrid({ legs, closed }: Lap, slots: readonly Slot[]): Span[] {
  const fromLine = (closed ? legs.toReversed() : legs).map(({ span }) => span);
  if (slots.length < GRID_SLOTS) return fromLine;
  return fromLine.slice(0, fromLine.indexOf(slots[closed ? GRID_SLOTS - 1 : 0].place.span) + 1);
}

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
  /** The spans that the markings were counted along, and their neighbours, on to which they may run. */
  private read: Span[] = [];

  /** `start` is the span that leaves the start line. */
  follow(track: Track, start: Span | undefined): void {
    const joins = joinsOf(track, start);
    const joinedAlike =
      joins.length === this.joins.length && joins.every((each, i) => each === this.joins[i]);
    if (joinedAlike && this.read.every(({ alive }) => alive)) return;
    this.joins = joins;
    const { lap } = track;
    const { slots } = gridOf(track);
    const last = lap.closed ? undefined : lap.legs.at(-1);
    this.finish = last ? { span: last.span, section: last.span.isGap ? 1 : last.to } : null;
    this.pieces = [...slots.flatMap(slotPieces), ...finishPieces(this.finish)];
    const spans = last ? [...spansUnderGrid(lap, slots), last.span] : spansUnderGrid(lap, slots);
    this.read = spans.flatMap((span) => [span.previous ?? span, span, span.next ?? span]);
  }
}
