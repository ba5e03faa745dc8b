// Which keys the focused control keeps, and which go to the commands.

const TEXT = 'textarea, input:not([type=checkbox], [type=radio], [type=range])';
const CONTROLS = 'a, button, input, select, summary, [tabindex]';

const matches = (target: EventTarget | null, selector: string): target is HTMLElement =>
  target instanceof HTMLElement && target.matches(selector);

/** A list and a slider count, since letters and arrows work them too. */
export const isTyping = (target: EventTarget | null): target is HTMLElement =>
  matches(target, 'input:not([type=checkbox]), textarea, select');

/** A control that was reached with Tab keeps the keys that work it. */
export const worksControl = ({ target, key }: KeyboardEvent): boolean =>
  matches(target, 'button, a, [type=checkbox], summary') && /^( |Enter)$/.test(key);

/** What the commands would do with a press. */
export interface Wanted {
  /** It is a flying key. */
  readonly flies: boolean;
  /** It flies, or is some other key of play. */
  readonly plays: boolean;
}

/**
 * A control that the mouse has worked keeps no key. It may still have the focus: a list that was closed unchanged
 * sends no event, and a dialog hands the focus back to the button that opened it.
 */
export class Focus {
  /** What the mouse last pressed outside a dialog, until Tab is pressed there. */
  private pointed: Element | null = null;

  constructor() {
    window.addEventListener('pointerdown', ({ target }) => this.press(target as Element), true);
    // Later, since a label's click has yet to focus its box.
    window.addEventListener('click', () => setTimeout(() => this.releaseClicked()));
    window.addEventListener('keydown', ({ key, target }) => {
      if (key === 'Tab' && !matches(target, 'dialog *')) this.pointed = null;
    });
  }

  /** Takes the focus from the control that a press is aimed at, and says so, if that control must not have it. */
  takeFrom({ target, key }: KeyboardEvent, { flies, plays }: Wanted): boolean {
    if (!matches(target, CONTROLS) || document.querySelector('dialog[open], [role=menu]')) return false;
    const yields = target.matches(TEXT)
      ? flies && target.matches('.number-field:not(.typing)') && !/^[-+.,\d]$/.test(key)
      : plays || (this.pointed?.contains(target) === true && !/^(Tab|Shift)$/.test(key));
    if (yields) target.blur();
    return yields;
  }

  private press(target: Element): void {
    const focused = document.activeElement;
    // Typed text is handed in before the press can select something else, even where the press moves no focus.
    if (focused !== target && matches(focused, TEXT) && !focused.closest('dialog')) focused.blur();
    if (!target.closest('dialog')) this.pointed = target.closest('label') ?? target.closest(CONTROLS);
  }

  private releaseClicked(): void {
    const focused = document.activeElement;
    if (!this.pointed?.contains(focused) || !matches(focused, CONTROLS)) return;
    if (!focused.matches(`select, ${TEXT}`)) focused.blur();
  }
}
