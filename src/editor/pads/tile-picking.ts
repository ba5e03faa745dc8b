// Which tile of the floor the pointer is on, and where a pad lies.
import { vec3d } from 'wgpu-matrix';
import type { PlacedPad } from '../../edits/pads/pad-edits.ts';
import { type PadSide, padOn, sideOf } from '../../edits/pads/tiles.ts';
import type { Triple } from '../../math/vector.ts';
import { sectionOfPad } from '../../track/fittings/pads.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { edgeOf, ringValue } from '../../track/rings/rings.ts';
import type { Place, Side } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { sectionFrom } from '../../track/walk.ts';
import type { Pointer } from '../drag.ts';
import { pickTrack } from '../picking.ts';
import type { Session } from '../session.ts';

/** The share of the way from the centre line to an edge within which the pointer means both tiles. */
const CENTRAL = 0.25;

/** One or both of a section's tiles. */
export interface Tiles extends Place {
  readonly side: PadSide;
}

export interface TileHit extends Tiles {
  readonly side: Side;
  readonly central: boolean;
}

export function pickTile(track: Track, pointer: Pointer): TileHit | undefined {
  const hit = pickTrack(track, pointer);
  if (!hit) return undefined;
  const offset = (place: Place, axis: number, point = hit.point) =>
    vec3d.dot(vec3d.subtract(point, ringValue(place, RING.CENTRE)), ringValue(place, axis));
  // Sections are picked a little long, so the rings decide.
  const ring = { span: hit.span, section: Math.round(hit.section) };
  const way = offset(ring, RING.FORWARD) < 0 ? -1 : 1;
  const place = sectionFrom(ring, way) ?? (sectionFrom(ring, way > 0 ? -1 : 1) as Place);
  const across = offset(hit, RING.ACROSS);
  const side = across < 0 ? 'left' : 'right';
  return {
    ...place,
    side,
    central: across / offset(hit, RING.ACROSS, ringValue(hit, edgeOf(side))) < CENTRAL,
  };
}

export function padAt(tiles: Tiles): PlacedPad | undefined {
  const { id, pads = [] } = tiles.span.from;
  const pad = padOn(pads, tiles, tiles.side);
  return pad && { node: id, pad };
}

/** The tiles that a new pad would take: both near the centre line, if both are free. */
export function tilesToFill(hit: TileHit): Tiles {
  const both = { ...hit, side: 'both' } as const;
  return hit.central && !padAt(both) ? both : hit;
}

/** Undefined once the pad has gone, or has no floor. */
export function tilesOfPad(track: Track, { node, pad }: PlacedPad): Tiles | undefined {
  const span = track.spanFrom(node);
  if (!span?.from.pads?.includes(pad) || span.isGap) return undefined;
  return { span, section: sectionOfPad(span, pad), side: sideOf(pad) };
}

export type SelectedPad = PlacedPad & Tiles;

export function selectedPad({ track, selection: { pad } }: Session): SelectedPad | undefined {
  if (!pad) return undefined;
  const tiles = tilesOfPad(track, pad);
  return tiles && { ...pad, ...tiles };
}

/** Round the edge, by way of the centre line, at which the floor may fold. */
export function outlineOf({ span, section, side }: Tiles): Triple[] {
  const across = [side !== 'right' && RING.LEFT, RING.CENTRE, side !== 'left' && RING.RIGHT];
  const [near, far] = [section, section + 1].map((ring) =>
    across.flatMap((value) => (value === false ? [] : [ringValue({ span, section: ring }, value)])),
  );
  return [...near, ...far.reverse()];
}
