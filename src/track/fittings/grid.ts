// The starting grid, as the game's example track has it: eight tiles on alternate sides, the front one on the left.
import { vec3d } from 'wgpu-matrix';
import type { Lap } from '../lap.ts';
import { RING } from '../rings/ring-layout.ts';
import { edgeOf, ringValue } from '../rings/rings.ts';
import type { Place, Side } from '../span.ts';
import type { Track } from '../track.ts';

export const GRID_SLOTS = 8;
/** Units from one slot to the next, and from the front slot to the line. Each is taken in whole sections. */
const [SLOT_SPACING, FRONT_GAP] = [4, 12];

export interface Slot {
  /** The middle of its tile's section. */
  readonly place: Place;
  readonly side: Side;
  /** Of the tile's middle, to the right of the centre line. */
  readonly offset: number;
}

export interface Grid {
  /** The front one first. There are fewer than GRID_SLOTS if the lap has no room for them. */
  readonly slots: readonly Slot[];
  /** Whether a jump or a teleporter lies within the grid, or between it and the line. */
  readonly broken: boolean;
}

/** The middles of a lap's sections, away from the line: back on a circuit, and on along an open lap. Null is a gap. */
function* sectionsFromLine({ legs, closed }: Lap): Generator<Place | null> {
  for (let i = 0; i < legs.length; i++) {
    const { span, from, to } = legs[closed ? legs.length - 1 - i : i];
    if (span.isGap) yield null;
    else if (span.length > 0) {
      const [first, end] = [Math.ceil(from), Math.floor(to)];
      for (let n = 0; n < end - first; n++) yield { span, section: closed ? end - n - 0.5 : first + n + 0.5 };
    }
  }
}

/** How far the middle of a side's tile is to the right of the centre line. */
export function offsetOfTile(place: Place, side: Side): number {
  const half = vec3d.distance(ringValue(place, RING.CENTRE), ringValue(place, edgeOf(side)));
  return (side === 'left' ? -half : half) / 2;
}

function slotAt(place: Place, index: number): Slot {
  const side = index % 2 === 0 ? 'left' : 'right';
  return { place, side, offset: offsetOfTile(place, side) };
}

/** Before the line on a circuit, and after the start on an open lap. Its cost does not grow with the track. */
export function gridOf({ lap, layout }: Track): Grid {
  const inSections = (units: number) => Math.max(1, Math.round(units / layout.sectionLength));
  const spacing = inSections(SLOT_SPACING);
  const places: Place[] = [];
  let wait = lap.closed ? inSections(FRONT_GAP) : spacing;
  let broken = false;
  for (const place of sectionsFromLine(lap)) {
    if (!place) broken = true;
    else if (--wait === 0) {
      if (places.push(place) === GRID_SLOTS) break;
      wait = spacing;
    }
  }
  return { slots: (lap.closed ? places : places.reverse()).map(slotAt), broken };
}
