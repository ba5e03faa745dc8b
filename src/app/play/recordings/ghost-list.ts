// The dialog that lists the ghosts of this class and mode.
import type { Rival } from '../../../play/best-laps.ts';
import { settingsLabel } from '../../../play/kept-ghosts.ts';
import { formatTime, ownerOf } from '../../../play/wording.ts';
import type { App } from '../../app.ts';
import { showDialog } from '../../widgets/dialog.ts';
import { el, setChildren } from '../../widgets/dom.ts';
import { ignoreSecondClicks } from '../../widgets/double-clicks.ts';
import { iconButton } from '../../widgets/icons.ts';
import { report } from '../../widgets/notices.ts';
import type { PlayMode } from '../play-mode.ts';
import { forgetGhost, saveGhost } from './ghosts.ts';

/** Laps of earlier layouts can be many, and must not bury the rest. */
const isOldLap = ({ source, outdated }: Rival) => Number(source !== 'file' && outdated === 'earlier layout');

export async function chooseGhost(app: App, mode: PlayMode): Promise<void> {
  const bests = await mode.shelf.bests();
  const list = el('div', 'ghost-list');
  ignoreSecondClicks(list);
  const row = (rival: Rival, raced: boolean) => {
    const { ghost, outdated } = rival;
    const time = formatTime(ghost.lapTime);
    const onclick = () => {
      bests.choose(ghost, ...mode.entry);
      mode.findRival();
      list.closest('dialog')?.close();
    };
    return el(
      'div',
      'ghost-entry',
      el(
        'button',
        { className: 'list-row', ariaCurrent: String(raced), onclick },
        el('b', {}, time),
        el(
          'span',
          {},
          ownerOf(rival),
          el('small', 'quiet', [ghost.shipName, outdated].filter(Boolean).join(' · ')),
        ),
        raced && el('i', {}, 'raced'),
      ),
      iconButton('save', `Save the ghost of ${time}`, () => saveGhost(app, ghost).catch(report)),
      iconButton('trash', `Forget the ghost of ${time}`, () => forgetGhost(app, bests, rival)),
    );
  };
  const show = () => {
    const raced = bests.rival(...mode.entry)?.ghost;
    const rivals = [...bests.rivals(...mode.entry)].sort((a, b) => isOldLap(a) - isOldLap(b));
    const hint =
      rivals.length > 0 ? 'Click the one to race.' : 'None yet: fly a whole lap, or open a ghost file.';
    setChildren(list, el('p', 'quiet', hint), ...rivals.map((rival) => row(rival, rival.ghost === raced)));
  };
  const stop = mode.shelf.changed.on(show);
  show();
  await showDialog({ title: `Ghosts in ${settingsLabel(mode.entry[1])}`, body: list });
  stop();
}
