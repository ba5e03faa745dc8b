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
}

const NAMES_A_FILE = /^[^:]*\.\w+\b[^:]*: /;
const MOST_NOTICES = 3;
const SHOWN_MS = { info: 4000, success: 4000, warning: 10_000, error: 10_000 };

/** Shows a message in the corner of the view. Returns the function that takes it away. */
export function notify(message: string, options: NoticeOptions = {}): () => void {
  const { kind = 'info', details = [], action, sticky } = options;
  const tray = byId('notices');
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
      details.length > 0 && el('ul', {}, ...details.map((line) => el('li', {}, line))),
    ),
    action && el('button', { className: 'button', onclick: act }, action.label),
    iconButton('close', 'Dismiss', dismiss),
  );
  for (const old of [...tray.children]) if (old.textContent === notice.textContent) old.remove();
  tray.append(notice);
  if (tray.children.length > MOST_NOTICES) tray.querySelector('.notice:not(.sticky)')?.remove();
  if (!sticky) setTimeout(dismiss, SHOWN_MS[kind]);
  return dismiss;
}

/** Bad input is the user's to mend, and gets its one line. Anything else is our fault, and is logged too. */
export function report(error: unknown): void {
  if (error instanceof InputError) {
    const { message } = error;
    notify(NAMES_A_FILE.test(message) ? message : message[0].toUpperCase() + message.slice(1), {
      kind: 'error',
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
