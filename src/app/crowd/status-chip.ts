// The reading in the status line, where it shows even with every window closed.
import { readingText } from '../../playtest/crowd/reading-words.ts';
import type { Playtesting } from '../playtest/playtesting.ts';
import { el, setChildren } from '../widgets/dom.ts';
import { changeIn } from './changes.ts';
import { followCrowd } from './follow.ts';
import type { LiveCrowd } from './live-crowd.ts';
import { changeMark } from './wording.ts';

function contents(crowd: LiveCrowd, { focus }: Playtesting): HTMLElement[] {
  const { report, excuse } = crowd;
  if (excuse === 'no-track') return [];
  const name = el('span', 'quiet', 'Difficulty');
  if (!report) return [name, el('span', 'quiet', excuse ? '?' : '…')];
  const change = changeIn(crowd, focus);
  return [name, el('span', {}, readingText(report)), changeMark(change?.clear ? change : null, 1)];
}

export function installStatusChip(crowd: LiveCrowd, playtesting: Playtesting): void {
  const { commands, slots } = playtesting.app;
  const chip = el('button', {
    id: 'status-crowd',
    className: 'chip for-editing',
    title: 'How hard modelled players find it, from 0 to 10. Show or hide the crowd and its corners',
    onclick() {
      const windows = ['window.corners', 'window.crowd'];
      const hidden = windows.filter((id) => !commands.get(id).checked?.());
      for (const id of hidden.length > 0 ? hidden : windows) commands.run(id);
    },
  });
  slots.status.append(chip);
  followCrowd(
    crowd,
    null,
    () => [crowd.report, crowd.current, crowd.excuse, crowd.baselineOf(playtesting.focus)],
    () => {
      setChildren(chip, ...contents(crowd, playtesting));
      chip.classList.toggle('outdated', crowd.report !== null && !crowd.settled);
    },
  );
}
