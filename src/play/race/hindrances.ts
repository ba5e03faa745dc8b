// What would spoil a race, for its set-up card.
import { counted } from '../../formats/io/text.ts';
import { noPit, pitsOf, strayRechargeOf } from '../../sim/field/pits.ts';
import { canFly } from '../../sim/race/flyable.ts';
import { gridOf } from '../../track/fittings/grid.ts';
import { withRouteNames } from '../../track/route-names.ts';
import type { Track } from '../../track/track.ts';

/** How many craft can start. */
export const roomOn = (track: Track): number => (canFly(track) ? gridOf(track).slots.length : 0);

/** On the lap itself, or on a lane that drivers can take. */
const canRecharge = (track: Track): boolean =>
  track.lap.legs.some(({ span }) => span.from.recharge && !span.isGap) || pitsOf(track).length > 0;

/** Those of the track alone. There must be room for one craft. */
export function hindrancesOf(track: Track, rivals: number): string[] {
  const { slots, broken } = gridOf(track);
  const stray = strayRechargeOf(track);
  const texts = [
    slots.length <= rivals &&
      `The grid has room for only ${slots.length}, so there will be ${counted(slots.length - 1, 'rival')}.`,
    broken && 'A jump or a teleporter lies on the grid, and craft will come to it slowly.',
    !track.lap.closed && !track.layout.sprint && 'The lap does not close, so it is raced once, as a sprint.',
    ...stray.map((route) => `${withRouteNames(noPit(route), track.layout)}, so no rival will pit there.`),
    track.lap.closed &&
      !canRecharge(track) &&
      stray.length === 0 &&
      'There is no pit, so no craft gets any energy back.',
  ];
  return texts.filter((text) => text !== false);
}
