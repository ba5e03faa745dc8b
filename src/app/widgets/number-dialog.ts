import type { Quantity } from '../../layout/key-kinds.ts';
import { showDialog } from './dialog.ts';
import { el } from './dom.ts';
import { NumberField } from './number-field.ts';

export interface NumberQuestion extends Quantity {
  readonly title: string;
  readonly label: string;
  /** The words before the field, and those after it. */
  readonly sentence: readonly [string, string];
  readonly value: number;
  /** The button that takes the number. */
  readonly action: string;
}

/** Resolves to null if it is cancelled. A number that is refused, or past a limit, keeps it open with the reason. */
export async function askNumber(question: NumberQuestion): Promise<number | null> {
  const { title, sentence, value, action } = question;
  const reason = el('p', { className: 'field-reason', role: 'alert' });
  const offer = () => {
    input.focus();
    input.select();
  };
  const object = (message: string) => {
    reason.textContent = message;
    input
      .closest('dialog')
      ?.querySelector('.primary')
      ?.toggleAttribute('disabled', message !== '');
    // Enter takes the focus away once this has returned.
    if (message) setTimeout(offer);
  };
  const field = new NumberField({ ...question, say: object }, value);
  const { input } = field;
  input.addEventListener('input', () => object(''));
  const body = [el('label', {}, sentence[0], input, sentence[1]), reason];
  const answer = showDialog({ title, body, choices: ['Cancel', action] });
  offer();
  return (await answer) === action ? field.value : null;
}
