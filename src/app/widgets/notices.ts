import { capitalised } from '../../formats/io/text.ts';
import { InputError } from '../../layout/input-error.ts';
import { byId, el } from './dom.ts';
import { iconButton } from './icons.ts';

export interface NoticeOptions {
  readonly kind?: 'info' | 'success' | 'warning' | 'error';
  /** Lines listed under the message. */
  readonly details?: readonly string[];
  readonly action?: { readonly label: string; run(): void };
  /** Stays until it is dismissed. */
  readonly sticky?: boolean;
  /** Takes it away when this aborts. One whose action is for the open layout gives `app.whileOpen`. */
  readonly until?: AbortSignal;
}

/** A failure that must not be missed, so its notice stays until it is dismissed. */
export class LastingError extends InputError {}

const NAMES_A_FILE = /^[^:]*\.\w+\b[^:]*: /;
/** Errors and sticky notices are not counted, and never give way. */
const MOST_PASSING = 3;
/** The share of a notice that must show for it to count as seen. */
const IN_SIGHT = 0.5;
const SHOWN_MS = { info: 4000, success: 4000, warning: 10_000, error: 10_000 };
/** An offer has to be read, weighed and reached. */
const OFFERED_MS = 10_000;

/** A modal dialog makes the rest of the page dim and inert, so each has a tray of its own. The last is on top. */
const currentTray = () =>
  [...document.querySelectorAll('dialog[open] > .notice-tray')].at(-1) ?? byId('notices');

/** Passes on the notices of a dialog that has closed. */
export function handOnNotices(tray: HTMLElement): void {
  currentTray().append(...tray.children);
}

/** The oldest give way to a new one, and a warning only when nothing less is left. */
function makeRoom(tray: Element): void {
  const passing = [':is(.info, .success)', '.warning'].flatMap((kind) => [
    ...tray.querySelectorAll(`.notice${kind}:not(.sticky)`),
  ]);
  for (const notice of passing.slice(0, 1 - MOST_PASSING)) notice.remove();
}

/** Time counts from when it comes into sight, and not while its tab is hidden or its tray is overfull. */
function expire(notice: HTMLElement, ms: number): void {
  const watcher = new IntersectionObserver(
    (entries) => {
      if (notice.isConnected && !entries.some(({ intersectionRatio }) => intersectionRatio >= IN_SIGHT))
        return;
      watcher.disconnect();
      setTimeout(() => notice.remove(), ms);
    },
    { threshold: IN_SIGHT },
  );
  watcher.observe(notice);
}

/** Takes away the error with this heading, if one shows, and returns its lines. */
function takeLines(heading: string): string[] {
  const old = [...document.querySelectorAll('.notice.error')].find(
    (notice) => notice.querySelector('p')?.textContent === heading,
  );
  old?.remove();
  return [...(old?.querySelectorAll('li') ?? [])].map((line) => line.textContent);
}

/** Shows a message at the foot of the view, or of the dialog that covers it. Returns the function that takes it away. */
export function notify(message: string, options: NoticeOptions = {}): () => void {
  const { kind = 'info', details = [], action, sticky, until } = options;
  if (until?.aborted) return () => {};
  const tray = currentTray();
  // Errors never give way, so those under one heading share a notice and do not pile up.
  const lines =
    kind === 'error'
      ? [...details, ...takeLines(message).filter((line) => !details.includes(line))]
      : details;
  const dismiss = () => notice.remove();
  const act = () => {
    dismiss();
    action?.run();
  };
  const notice = el(
    'div',
    { className: `notice ${kind}${sticky ? ' sticky' : ''}`, role: kind === 'error' ? 'alert' : 'status' },
    el(
      'div',
      'notice-text',
      el('p', {}, message),
      lines.length > 0 && el('ul', {}, ...lines.map((line) => el('li', {}, line))),
    ),
    action && el('button', { className: 'button', onclick: act }, action.label),
    iconButton('close', 'Dismiss', dismiss),
  );
  for (const old of document.querySelectorAll('.notice'))
    if (old.textContent === notice.textContent) old.remove();
  makeRoom(tray);
  tray.append(notice);
  // Errors lie at the tray's foot, which is the end that stays in sight.
  tray.scrollTop = tray.scrollHeight;
  if (!sticky) expire(notice, action ? OFFERED_MS : SHOWN_MS[kind]);
  until?.addEventListener('abort', dismiss);
  return dismiss;
}

/** Bad input is the user's to mend, and gets its one line. Anything else is our fault, and is logged too. */
export function report(error: unknown): void {
  if (error instanceof InputError) {
    const { message } = error;
    notify(NAMES_A_FILE.test(message) ? message : capitalised(message), {
      kind: 'error',
      sticky: error instanceof LastingError,
    });
  } else reportError(error);
}

/** Runs `action`, and reports what it throws. */
export function attempt(action: () => void): void {
  try {
    action();
  } catch (error) {
    report(error);
  }
}

export function noticeUncaughtErrors(): void {
  const show = (message: string) => notify(`Something went wrong: ${message}`, { kind: 'error' });
  window.addEventListener('error', ({ error, message }) => error && show(message));
  window.addEventListener('unhandledrejection', ({ reason }) => report(reason));
}
