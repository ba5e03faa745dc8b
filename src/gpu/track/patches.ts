// What is painted on the floor, cut into the tiles that it covers.
import { PAD_BOX, padRowsOf } from '../../track/fittings/pads.ts';
import { type Place, SIDES, type Side, type Span } from '../../track/span.ts';
import { sectionLengthOf } from '../../track/walk.ts';

/** A grid slot's kind is SLOT plus its number. */
export const PATCH = { SPEED_PAD: 0, WEAPON_PAD: 1, FINISH_LINE: 2, SLOT: 3 } as const;

/** A rectangle on one half of the floor. */
export interface Patch {
  readonly kind: number;
  readonly side: Side;
  readonly length: number;
  /** In the middle of that half; 0 fills it. */
  readonly width: number;
}

/** The part of a patch that lies on one tile. */
export interface Piece extends Place {
  readonly patch: Patch;
  /** Units from the patch's middle on to the tile's start. */
  readonly start: number;
}

/** A patch that fills its tile must not spill on to the next by a rounding. */
const SLIVER = 1e-6;

/** `middle` is in units from the span's start. Returns the section after the last piece. */
function cut(pieces: Piece[], patch: Patch, span: Span, middle: number, from = 0): number {
  const step = sectionLengthOf(span);
  const end = Math.min(span.sections, Math.ceil((middle + patch.length / 2) / step - SLIVER));
  const first = Math.max(from, Math.floor((middle - patch.length / 2) / step + SLIVER));
  for (let section = first; section < end; section++)
    pieces.push({ span, section, patch, start: section * step - middle });
  return end;
}

/** A patch whose middle is `ahead` of a place. It runs on over the span's neighbours. */
export function piecesAt({ span, section }: Place, ahead: number, patch: Patch): Piece[] {
  const pieces: Piece[] = [];
  const middle = section * sectionLengthOf(span) + ahead;
  const { previous, next } = span;
  if (previous && !previous.isGap) cut(pieces, patch, previous, middle + previous.length);
  cut(pieces, patch, span, middle);
  if (next && !next.isGap) cut(pieces, patch, next, middle - span.length);
  return pieces;
}

function cutPads(span: Span, solid: boolean): Piece[] {
  const pieces: Piece[] = [];
  const step = sectionLengthOf(span);
  for (const side of SIDES) {
    // 3D pads on short sections overlap, and each tile is painted once.
    let free = 0;
    for (const row of padRowsOf(span)) {
      if (!row[side]) continue;
      const kind = row[side] === 'speed' ? PATCH.SPEED_PAD : PATCH.WEAPON_PAD;
      const width = solid && row.left !== row.right ? PAD_BOX.width : 0;
      const patch = { kind, side, length: solid ? PAD_BOX.length : step, width };
      free = cut(pieces, patch, span, (row.section + 0.5) * step, free);
    }
  }
  return pieces.sort((a, b) => a.section - b.section);
}

const [TILES, SOLIDS] = [new WeakMap<Span, Piece[]>(), new WeakMap<Span, Piece[]>()];

/** A span's pads, in order along it, as the simulation feels them: whole tiles, or 2280's `solid` pads. */
export function padPiecesOf(span: Span, solid: boolean): readonly Piece[] {
  const known = solid ? SOLIDS : TILES;
  let pieces = known.get(span);
  if (!pieces) {
    pieces = cutPads(span, solid);
    known.set(span, pieces);
  }
  return pieces;
}
