// Opens a link's layout on the grid. Like any other, it takes the open one's place only once that is safe.
import { capitalised, encodeText } from '../../formats/io/text.ts';
import { findFragment } from '../../formats/link/fragment.ts';
import { readLink } from '../../formats/link/link.ts';
import { projectText } from '../../formats/project/write-project.ts';
import { InputError } from '../../layout/input-error.ts';
import { driverOf } from '../../play/kept-ghosts.ts';
import { canFly } from '../../sim/race/flyable.ts';
import type { App, Features } from '../app.ts';
import { announce } from '../files/attachments.ts';
import { BY_LINK } from '../files/details.ts';
import { fingerprintOf } from '../files/disk.ts';
import { type Draft, listDrafts } from '../storage/drafts.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { notify } from '../widgets/notices.ts';
import { showLinkCard } from './link-card.ts';

/** Where a ghost that is not one's own says what file it is from. */
const GHOST_NAMES = { player: 'Shared lap', autopilot: 'Shared autopilot lap' };

/** Aborts at the next edit, or when another layout opens. */
function whileUnchanged({ session }: App): AbortSignal {
  const { layout } = session;
  const change = new AbortController();
  const stop = session.changed.on(() => session.layout !== layout && change.abort());
  change.signal.addEventListener('abort', stop);
  return change.signal;
}

/** Takes away the notice of the last link that was refused. */
let withdrawRefusal = () => {};

/** Says whether it opened. */
async function openLink(app: App, link: string, passedOver?: Draft): Promise<boolean> {
  const { files, play } = app.features as Features;
  const { hash } = location;
  // Play loads first, so that the editor does not flash by.
  const [shared, mode] = await Promise.all([readLink(link), play.load()]);
  const { layout, ghost, warnings } = shared;
  // Back and Forward can be pressed faster than links open.
  if (location.hash !== hash) return false;
  // No file's, or the edits to a link would pass for those to a file that holds the same.
  const fingerprint = BY_LINK + fingerprintOf(encodeText(projectText(layout)));
  const left = files.workspace.autosave.place?.draft;
  if (!(await files.opener.openAndKeep(layout, { fingerprint }))) return false;
  withdrawRefusal();
  const unchanged = whileUnchanged(app);
  const [bests, drafts] = await Promise.all([mode.shelf.bests(), listDrafts().catch(() => [])]);
  if (ghost) bests.open(ghost, GHOST_NAMES[driverOf(ghost)]);
  if (unchanged.aborted) return false;
  const edited = drafts.find(
    ({ id, links, unsaved }) => unsaved && id !== left && links.fingerprint === fingerprint,
  );
  for (const draft of [passedOver, edited]) if (draft?.unsaved) files.opener.offerWayBack(draft);
  if (warnings.length > 0) announce(`Opened ${layout.name}`, warnings, app.whileOpen);
  if (canFly(app.session.track)) await play.start({});
  showLinkCard(app, shared, unchanged);
  return !unchanged.aborted;
}

/** Links that have come by the address. Only the last may take itself out of it. */
let arrivals = 0;

/**
 * The address keeps a link for just as long as the open layout is the link's. Until then it can be bookmarked, or
 * taken to another browser; afterwards a reload brings back the edits.
 */
export async function openAddress(app: App, passedOver?: Draft): Promise<void> {
  const { hash } = location;
  if (!findFragment(hash)) return;
  const arrival = ++arrivals;
  const clear = () => {
    if (arrival === arrivals && location.hash === hash)
      history.replaceState(null, '', location.pathname + location.search);
  };
  let opened = false;
  try {
    opened = await openLink(app, hash, passedOver);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    withdrawRefusal();
    // It is all that the visitor came for, and they may have looked away while the page loaded.
    withdrawRefusal = notify(capitalised(error.message), { kind: 'error', sticky: true });
  } finally {
    if (opened) whileUnchanged(app).addEventListener('abort', clear);
    else clear();
  }
}

/** For a link to a page that is elsewhere or gone, or one that a mail program has broken into lines. */
export async function askForLink(app: App): Promise<void> {
  const input = el('input', {
    type: 'text',
    className: 'wide',
    ariaLabel: 'Link',
    placeholder: 'Paste a link',
  });
  if ((await showDialog({ title: 'Open Link', body: input, choices: ['Cancel', 'Open'] })) === 'Open')
    await openLink(app, input.value);
}
