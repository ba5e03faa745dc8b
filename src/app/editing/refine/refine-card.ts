import { type Refinement, TOLERANCES } from '../../../edits/refine/refine.ts';
import { el, setText } from '../../widgets/dom.ts';
import { NumberField } from '../../widgets/number-field.ts';
import { titleCase } from '../commands/command-kit.ts';

/** The slider's stops, which are closer at the fine end. The field takes any other. */
const STOPS = [
  0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1,
  1.2, 1.5, 2, 2.5, 3, 4, 5,
];

export interface CardActions {
  choose(tolerance: number): void;
  apply(): void;
  cancel(): void;
}

/** What the panel looks like. */
export class RefineCard {
  readonly element: HTMLElement;
  private readonly readout = el('output');
  private readonly note = el('span', 'quiet');

  constructor(how: Refinement, subject: string, tolerance: number, { choose, apply, cancel }: CardActions) {
    const slider = el('input', { type: 'range', max: `${STOPS.length - 1}`, ariaLabel: 'Tolerance slider' });
    const show = (value: number) => {
      slider.valueAsNumber = Math.max(
        0,
        STOPS.findLastIndex((stop) => stop <= value),
      );
      slider.ariaValueText = `${value}`;
      field.show(value);
    };
    const set = (value: number) => {
      show(value);
      choose(value);
    };
    const field = new NumberField({
      label: 'Tolerance',
      unit: 'length',
      limits: TOLERANCES,
      digits: 3,
      step: 0.05,
      apply: set,
    });
    slider.oninput = () => set(STOPS[slider.valueAsNumber]);
    slider.style.flexGrow = '2.2';
    show(tolerance);
    const title = `${titleCase(how)} ${subject}`;
    const hint = 'How far the centre line, the edges and the tops of the walls may move, in units';
    this.element = el(
      'section',
      { id: 'refine', className: 'card', ariaLabel: title },
      el('strong', {}, title),
      el('div', { title: hint }, el('span', 'quiet', 'Tolerance'), slider, field.input),
      this.readout,
      this.note,
      el(
        'div',
        {},
        el('button', { className: 'button', title: 'Esc', onclick: cancel }, 'Cancel'),
        el('button', { className: 'button primary', title: 'Enter', onclick: apply }, 'Apply'),
      ),
    );
    this.say('Working…', '');
  }

  /** Figures for an earlier tolerance fade. */
  set busy(busy: boolean) {
    this.element.ariaBusy = `${busy}`;
    this.readout.classList.toggle('quiet', busy);
  }

  say(readout: string, note: string): void {
    setText(this.readout, readout);
    setText(this.note, note);
    this.note.hidden = !note;
  }
}
