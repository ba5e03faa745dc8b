// What a link's layout says for itself, on the grid and afterwards in the editor.
import type { SharedLayout } from '../../formats/link/link.ts';
import { settingsLabel, settingsOf } from '../../play/kept-ghosts.ts';
import { formatTime } from '../../play/wording.ts';
import type { App } from '../app.ts';
import { keyHint } from '../commands/key-hint.ts';
import { type Child, el } from '../widgets/dom.ts';
import { iconButton } from '../widgets/icons.ts';

export function leftOutList(dropped: readonly string[]): Child[] {
  if (dropped.length === 0) return [];
  return [
    el('p', {}, 'The link leaves out:'),
    el('ul', 'dropped', ...dropped.map((item) => el('li', {}, item))),
  ];
}

function challengeOf({ ghost, layout }: SharedLayout): Child {
  if (!ghost) return null;
  const settings = settingsOf(ghost);
  const elsewhere = settings === settingsLabel(layout.play) ? '' : ` To race it, choose ${settings}.`;
  return el(
    'p',
    {},
    'It comes with a lap to beat: ',
    el('b', {}, formatTime(ghost.lapTime)),
    `.${elsewhere}`,
  );
}

function keysOf({ commands }: App): Child[] {
  const key = (id: string) => el('kbd', {}, keyHint(commands, commands.get(id)));
  return [
    el('p', 'for-play quiet', key('play.leave'), ' opens the editor.'),
    el('p', 'for-editing quiet', 'This is your own copy. ', key('play.toggle'), ' flies it.'),
  ];
}

/** It gives way once the craft sets off, and goes when it is closed or `until` aborts. */
export function showLinkCard(app: App, shared: SharedLayout, until: AbortSignal): void {
  if (until.aborted) return;
  const { name, author, notes } = shared.layout;
  const remove = () => card.remove();
  const card = el(
    'aside',
    'card link-card',
    el('header', {}, el('h2', {}, name), iconButton('close', 'Close', remove)),
    el(
      'div',
      {},
      author && el('p', 'quiet', `by ${author}`),
      notes && el('p', 'link-notes', notes),
      challengeOf(shared),
      ...leftOutList(shared.dropped),
      ...keysOf(app),
    ),
  );
  app.viewport.overlay.querySelector('.link-card')?.remove();
  app.viewport.overlay.append(card);
  until.addEventListener('abort', remove);
  const watchStart = () => {
    if (app.features.play?.mode?.session?.phase !== 'ready') card.classList.add('for-editing');
    else if (card.isConnected) requestAnimationFrame(watchStart);
  };
  watchStart();
}
