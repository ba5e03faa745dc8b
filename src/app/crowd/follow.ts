import { whenChanged } from '../playtest/playtesting.ts';
import type { LiveCrowd } from './live-crowd.ts';

/** The playtest of an edit is over by then, and is not slowed by the crowd's panels. */
const DELAY_MS = 100;

/** Runs `update` now, and soon after any of its inputs changes. Returns the function that has them looked at. */
export function followCrowd(crowd: LiveCrowd, inputs: () => readonly unknown[], update: () => void): () => void {
  const refresh = whenChanged(inputs, update);
  let timer = 0;
  const schedule = () => {
    timer ||= window.setTimeout(() => {
      timer = 0;
      refresh();
    }, DELAY_MS);
  };
  crowd.changed.on(schedule);
  refresh();
  return schedule;
}
