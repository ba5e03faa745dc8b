import { DEFAULT_PAD, type Pad } from '../../layout/pad.ts';
import { routeIndexOf } from '../../track/checks/places.ts';
import type { PadKind } from '../../track/fittings/pads.ts';
import { numberAndName } from '../../track/route-names.ts';
import type { Track } from '../../track/track.ts';
import { padAt, type TileHit, type Tiles, tilesToFill } from './tile-picking.ts';

const SIDE_WORDS = { left: 'on the left', right: 'on the right', both: 'on both sides' };

export const kindOf = ({ kind = DEFAULT_PAD.kind }: Pad) => kind;

export const describeTiles = (track: Track, { span, section, side }: Tiles): string =>
  `Route ${numberAndName(track.layout, routeIndexOf(track, span))}, node ${span.index}, section ${section}, ${side === 'both' ? 'both sides' : side}`;

/** What a click would do, for the status line. */
export function describePadClick(hit: TileHit | undefined, placing: PadKind): string {
  if (!hit) return `Point at the floor to place a ${placing} pad`;
  const placed = padAt(hit);
  return placed
    ? `Click or drag this ${kindOf(placed.pad)} pad`
    : `Click to place a ${placing} pad ${SIDE_WORDS[tilesToFill(hit).side]}`;
}
