import { whenChanged } from '../playtest/playtesting.ts';
import type { ToolWindow } from '../widgets/tool-windows.ts';
import type { LiveCrowd } from './live-crowd.ts';

/** The playtest of an edit is over by then, and is not slowed by the crowd's panels. */
const DELAY_MS = 100;

/**
 * Runs `update` now, and soon after any of its inputs changes, unless it is for a window that is hidden. Returns the
 * function that has them looked at again.
 */
export function followCrowd(
  crowd: LiveCrowd,
  toolWindow: ToolWindow | null,
  inputs: () => readonly unknown[],
  update: () => void,
): () => void {
  const refresh = whenChanged(inputs, update);
  let scheduled = false;
  const run = () => {
    scheduled = false;
    if (toolWindow?.visible !== false) refresh();
  };
  const schedule = () => {
    if (!scheduled) setTimeout(run, DELAY_MS);
    scheduled = true;
  };
  crowd.changed.on(schedule);
  toolWindow?.visibilityChanged.on(run);
  run();
  return schedule;
}
