import { InputError } from '../../layout/input-error.ts';
import type { Track } from '../../track/track.ts';

/** Whether there is any floor to start on. */
export function canFly(track: Track): boolean {
  return track.lap.length > 0 && track.lap.legs.some(({ span }) => !span.isGap);
}

export const unflyable = (): InputError =>
  new InputError('there is no track to fly: no floor leads on from the start');

export function checkFlyable(track: Track): void {
  if (!canFly(track)) throw unflyable();
}
