import { type Child, el } from './dom.ts';
import { holdGate } from './gate.ts';
import { iconButton } from './icons.ts';
import { handOnNotices } from './notices.ts';

export interface DialogOptions<Choice extends string> {
  readonly title: string;
  readonly body: Child | Child[];
  /** Button labels, left to right. The last is the main one, which Enter presses. */
  readonly choices?: readonly Choice[];
  readonly className?: string;
}

/** What it says may change at any time, and centring it again would move its controls from under the pointer. */
function keepInPlace(dialog: HTMLDialogElement): void {
  const { top, height } = dialog.getBoundingClientRect();
  dialog.style.setProperty('--first-top', `${Math.round(top)}px`);
  dialog.style.setProperty('--first-height', `${height}px`);
  dialog.classList.add('placed');
}

/**
 * A modal dialog. Resolves to the label that was pressed, or null if it was dismissed. Something in the body
 * can close it with `element.closest('dialog').close()`. No other layout opens while it shows.
 */
export function showDialog<const Choice extends string>(
  options: DialogOptions<Choice>,
): Promise<Choice | null> {
  const { title, body, choices = [], className = '' } = options;
  const buttons = choices.map((choice) =>
    el('button', { className: 'button', onclick: () => dialog.close(choice) }, choice),
  );
  const notices = el('div', 'notice-tray');
  const dialog = el(
    'dialog',
    { className: `dialog ${className}`, ariaLabel: title },
    el(
      'header',
      {},
      el('h2', {}, title),
      iconButton('close', 'Close', () => dialog.close()),
    ),
    el('div', 'dialog-body', ...[body].flat()),
    buttons.length > 0 && el('footer', {}, ...buttons),
    notices,
  );
  const main = buttons.at(-1);
  main?.classList.add('primary');
  dialog.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || !main || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    event.target.blur();
    main.click();
  });
  // The second half of a double click on what opened it lands outside it.
  dialog.addEventListener(
    'mousedown',
    ({ target, detail }) => target === dialog && detail < 2 && dialog.close(),
  );
  document.body.append(dialog);
  dialog.showModal();
  keepInPlace(dialog);
  (dialog.querySelector<HTMLElement>('.dialog-body input') ?? main)?.focus();
  const answer = new Promise<Choice | null>((resolve) => {
    dialog.addEventListener('close', () => {
      handOnNotices(notices);
      dialog.remove();
      resolve(choices.find((choice) => choice === dialog.returnValue) ?? null);
    });
  });
  return holdGate(answer);
}
