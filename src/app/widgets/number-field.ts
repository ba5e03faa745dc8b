import { InputError } from '../../layout/input-error.ts';
import type { Quantity } from '../../layout/key-kinds.ts';
import { el } from './dom.ts';
import { attempt, notify } from './notices.ts';
import { readNumber, stopAtLimits } from './number-text.ts';

export interface NumberFieldOptions extends Quantity {
  /** Its name in messages, and for screen readers. */
  readonly label: string;
  /** The most decimals that are shown; by default 2. The value itself is never rounded. */
  readonly digits?: number;
  /** What ↑ and ↓ add; by default 1. Shift makes it ten times that, and Alt a tenth. */
  readonly step?: number;
  /** Takes a number that was typed, which is within the limits. It may refuse it with an InputError. */
  apply?(value: number): void;
  /** Takes an emptied field, which is otherwise refused. */
  clear?(): void;
  /** Tells of a refusal or a stop, in place of a notice. */
  say?(message: string): void;
}

const STEPS: Readonly<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };

/** What is typed after a click replaces the number, as after Tab. A second click or a drag places the caret. */
function selectOnFirstClick(input: HTMLInputElement): void {
  let entering = false;
  input.addEventListener('pointerdown', () => {
    entering = document.activeElement !== input;
  });
  input.addEventListener('click', () => {
    if (entering && input.selectionStart === input.selectionEnd) input.select();
  });
}

/** The page's one box for a number. What is typed counts on Enter or on leaving, and Esc takes it back. */
export class NumberField {
  readonly input = el('input', {
    type: 'text',
    className: 'number-field',
    autocomplete: 'off',
    spellcheck: false,
  });
  private shown: number | undefined;

  constructor(
    private readonly options: NumberFieldOptions,
    value?: number,
  ) {
    const { input } = this;
    input.ariaLabel = options.label;
    input.addEventListener('input', () => this.beginTyping());
    input.addEventListener('blur', () => this.handIn());
    selectOnFirstClick(input);
    input.addEventListener('keydown', (event) => this.keyDown(event));
    // Only on release, so that a held arrow is one step to undo.
    input.addEventListener('keyup', ({ key }) => key in STEPS && this.handIn());
    this.show(value);
  }

  /** The last number that was shown or taken, or NaN if there is none. */
  get value(): number {
    return this.shown ?? Number.NaN;
  }

  /** Text that is being typed stays. */
  show(value: number | undefined): void {
    const { input, options } = this;
    if (value !== this.shown) input.ariaInvalid = null;
    this.shown = value;
    const text = value === undefined ? '' : `${Number(value.toFixed(options.digits ?? 2))}`;
    if (!this.typing && input.value !== text) input.value = text;
  }

  /** Drops what was typed, and the mark of a refusal. */
  cancel(): void {
    this.input.classList.remove('typing');
    this.input.ariaInvalid = null;
    this.show(this.shown);
  }

  /** It is a class so that the keyboard can tell too. */
  private get typing(): boolean {
    return this.input.classList.contains('typing');
  }

  private beginTyping(): void {
    this.input.classList.add('typing');
    this.input.ariaInvalid = null;
  }

  private keyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') this.cancel();
    else if (event.key === 'Enter') this.handIn();
    else if (event.key in STEPS) {
      event.preventDefault();
      const size = (this.options.step ?? 1) * (event.shiftKey ? 10 : 1);
      this.nudge(STEPS[event.key] * (event.altKey && !this.options.whole ? size / 10 : size));
    }
  }

  private nudge(by: number): void {
    this.unlessRefused(() => {
      const from = this.typing ? readNumber(this.input.value, this.options) : (this.shown ?? 0);
      this.input.value = `${Number(stopAtLimits(from + by, this.options).value.toFixed(9))}`;
      this.input.dispatchEvent(new Event('input'));
    });
  }

  private handIn(): void {
    if (!this.typing) return;
    const { options } = this;
    const text = this.input.value;
    this.cancel();
    this.unlessRefused(() => {
      if (options.clear && !text.trim()) return options.clear();
      const { value, stop } = stopAtLimits(readNumber(text, options), options);
      const before = this.shown;
      this.show(value);
      try {
        options.apply?.(value);
      } catch (error) {
        this.show(before);
        throw error;
      }
      if (stop) this.say(stop, 'warning');
    });
  }

  private unlessRefused(action: () => void): void {
    attempt(() => {
      try {
        action();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.cancel();
        this.input.ariaInvalid = 'true';
        this.say(`is unchanged: ${error.message}`, 'error');
      }
    });
  }

  private say(phrase: string, kind: 'warning' | 'error'): void {
    const { label, say = (message) => notify(message, { kind }) } = this.options;
    say(`${label} ${phrase}.`);
  }
}
