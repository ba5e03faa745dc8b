import { offsetOfTile } from '../../../track/fittings/grid.ts';
import { PAD_BOX, type PadRow } from '../../../track/fittings/pads.ts';
import { HULL_RADIUS } from '../../craft/craft.ts';
import type { PadOnTheWay, RacingLine } from '../racing-line.ts';

/** Offsets to the right of the centre line. */
export interface Reach {
  readonly low: number;
  readonly high: number;
}

/** Where a craft's centre must pass to take a row's speed pad, with `inset` to spare. */
export function reachOf({ span, section, left, right }: PadRow, solid: boolean, inset = 0): Reach {
  if (left === right) return { low: -Infinity, high: Infinity };
  const onLeft = left === 'speed';
  if (!solid) return onLeft ? { low: -Infinity, high: -inset } : { low: inset, high: Infinity };
  const middle = offsetOfTile({ span, section: section + 0.5 }, onLeft ? 'left' : 'right');
  const half = PAD_BOX.width / 2 + HULL_RADIUS - inset;
  return { low: middle - half, high: middle + half };
}

export const isWithin = ({ low, high }: Reach, offset: number) => offset >= low && offset <= high;

/** A craft strays this far from its line. */
const STRAYING = 0.3;

/** Those that a craft which follows the line may take. */
export function padsWithinReach({ pads, offsets }: RacingLine, solid: boolean): PadOnTheWay[] {
  return pads.filter(({ point, row }) => isWithin(reachOf(row, solid, -STRAYING), offsets[point]));
}
