// The dialog that makes a link.
import { capitalised, counted } from '../../formats/io/text.ts';
import { withLayoutId } from '../../formats/layout-id.ts';
import { type WrittenLink, writeLink } from '../../formats/link/link.ts';
import { pageAt } from '../../formats/link/reach.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Rival } from '../../play/best-laps.ts';
import { settingsLabel } from '../../play/kept-ghosts.ts';
import { formatTime } from '../../play/wording.ts';
import type { App, Features } from '../app.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import { showDialog } from '../widgets/dialog.ts';
import { type Child, el, setChildren } from '../widgets/dom.ts';
import { notify } from '../widgets/notices.ts';
import { leftOutList } from './link-card.ts';

/** One's own best in the settings that the link opens in, or failing that the autopilot's. */
async function lapToShare({ session, features }: App): Promise<Rival | undefined> {
  const bests = await (await (features as Features).play.load()).shelf.bests();
  for (const rival of bests.rivals(session.track, session.layout.play, 'player'))
    if (rival.source !== 'file' && rival.outdated !== 'no longer a lap') return rival;
  return undefined;
}

function offerOf(lap: Rival | undefined, settings: string): string {
  if (!lap) return `Include my best lap (none yet in ${settings})`;
  const facts = [formatTime(lap.ghost.lapTime), settings, lap.outdated].filter(Boolean);
  return `Include ${lap.source === 'player' ? 'my' : 'the autopilot’s'} best lap (${facts.join(', ')})`;
}

const sentence = (className: string, line: string) =>
  el('p', className, `${/^\S*[.:]/.test(line) ? line : capitalised(line)}.`);

function factsOf({ link, dropped, warnings }: WrittenLink): Child[] {
  return [
    el(
      'p',
      'quiet',
      `${counted(link.length, 'character')}. The layout is in the link, and no server gets it.`,
    ),
    ...warnings.map((warning) => sentence('link-warning', warning)),
    ...leftOutList(dropped),
  ];
}

export async function copyLink(app: App): Promise<void> {
  const { session, whileOpen } = app;
  const lap = await lapToShare(app);
  if (whileOpen.aborted) return;
  const layout = withLayoutId(session.settledLayout, session.layoutId);
  const ownPage = pageAt(location.href).href;
  const withLap = el('input', { type: 'checkbox', disabled: !lap });
  const page = el('input', {
    type: 'url',
    placeholder: 'This one, or an https:// address',
    value: readPreference('link-page', ''),
  });
  const text = el('input', { readOnly: true, ariaLabel: 'Link', onfocus: () => text.select() });
  const facts = el('div', { role: 'status' });
  const button = el('button', 'button primary', 'Copy');

  const address = () => page.value.trim();
  let latest: Promise<WrittenLink | InputError>;
  const update = async () => {
    const ghost = withLap.checked ? lap?.ghost : undefined;
    const writing = writeLink(layout, { page: address() || ownPage, ghost }).catch((error) => {
      if (error instanceof InputError) return error;
      throw error;
    });
    latest = writing;
    const result = await writing;
    if (latest !== writing) return;
    const refused = result instanceof InputError;
    if (!refused) writePreference('link-page', address());
    button.disabled = refused;
    text.value = refused ? '' : result.link;
    setChildren(facts, ...(refused ? [sentence('field-reason', result.message)] : factsOf(result)));
  };
  const copy = async () => {
    const result = await latest;
    if (result instanceof InputError) return;
    try {
      await navigator.clipboard.writeText(result.link);
    } catch {
      text.focus();
      notify('The browser keeps the clipboard from this page. The link is selected: copy it yourself.');
      return;
    }
    text.closest('dialog')?.close();
    notify(`Copied a link to ${layout.name}`, { kind: 'success' });
  };
  withLap.oninput = page.oninput = update;
  button.onclick = copy;
  const onkeydown = ({ key, target }: KeyboardEvent) => {
    if (key === 'Enter' && target !== button) void copy();
  };

  await update();
  const closing = showDialog({
    title: `Link to ${layout.name}`,
    className: 'link-dialog',
    body: el(
      'div',
      { onkeydown },
      el('label', {}, withLap, offerOf(lap, settingsLabel(layout.play))),
      el('label', {}, 'Hosted page', page),
      el('label', {}, text, button),
      facts,
    ),
  });
  button.focus();
  await closing;
}
