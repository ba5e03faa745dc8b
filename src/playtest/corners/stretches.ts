// To which corner a hit, or lost time, is charged.
import { modulo } from '../../math/scalar.ts';
import type { Lap } from '../../track/lap.ts';
import type { Corner } from './corner.ts';

/** Lap distances. On a circuit `from` lies within the lap, and `to` may run on past its length. */
export interface CornerStretch {
  readonly from: number;
  readonly to: number;
}

type Extent = Pick<Lap, 'closed' | 'length'>;

/** Braking starts within this distance of a corner. */
export const APPROACH = 40;
/** One who overshoots meets the wall, and makes up speed again, within this distance of its end. */
const RUN_OUT = 60;
/** Even where the next corner follows at once, the first of its wall is hit because of this one. */
const LEAST_RUN_OUT = 6;

/** How far past a corner's end its stretch goes, when the next starts after `gap`. */
function runOutTo(next: Corner, gap: number): number {
  const share = Math.min(RUN_OUT, (gap * RUN_OUT) / (RUN_OUT + APPROACH));
  return Math.max(share, Math.min(LEAST_RUN_OUT, gap + (next.apex - next.start) / 2));
}

/** One for each corner, from its approach to its run-out. None overlap, and only a long straight is in none. */
export function stretchesOf(corners: readonly Corner[], { closed, length }: Extent): CornerStretch[] {
  const last = corners.length - 1;
  return corners.map((corner, i) => {
    const gapBefore = corner.runUp ?? length - (corner.end - corner.start);
    const next = corners[i < last ? i + 1 : 0];
    const to =
      closed || i < last
        ? corner.end + runOutTo(next, next.runUp ?? gapBefore)
        : Math.min(length, corner.end + RUN_OUT);
    const lead = closed || i > 0 ? gapBefore - runOutTo(corner, gapBefore) : corner.start;
    const from = corner.start - Math.min(APPROACH, lead);
    const laps = closed ? Math.floor(from / length) : 0;
    return { from: from - laps * length, to: to - laps * length };
  });
}

/** On whichever lap. */
export function holds({ from, to }: CornerStretch, { closed, length }: Extent, distance: number): boolean {
  const past = closed ? modulo(distance - from, length) : distance - from;
  return past >= 0 && past < to - from;
}

/** The index of the stretch that holds a distance, or −1. */
export function stretchAt(stretches: readonly CornerStretch[], lap: Extent, distance: number): number {
  return stretches.findIndex((stretch) => holds(stretch, lap, distance));
}
