// What the import card's fields are made of.
import type { ImportSource, ReadOptions, ReadResult } from '../../../formats/format.ts';
import { SMALLEST_SIZE } from '../../../layout/limits.ts';
import { el } from '../../widgets/dom.ts';
import { NumberField } from '../../widgets/number-field.ts';

export interface Reading {
  readonly options: ReadOptions;
  readonly result: ReadResult;
}

/** Reads the file again with a change. The fields are then shown the reading that stands. */
export type Reread = (change: ReadOptions) => void;

export interface Fields {
  readonly elements: readonly HTMLElement[];
  show(reading: Reading): void;
}

export const checkbox = (onchange: () => void) => el('input', { type: 'checkbox', onchange });

export const choice = (box: HTMLElement, label: string, hint?: string) =>
  el('label', 'import-choice', box, el('span', {}, label, hint && el('small', 'quiet', hint)));

export function fieldRow(
  input: HTMLInputElement | HTMLSelectElement,
  name: string,
  label: string,
): HTMLElement {
  input.name = name;
  return el('label', 'import-field', el('span', {}, label), input);
}

export function showFacts(list: HTMLElement, facts: ImportSource['facts'] = []): void {
  list.replaceChildren(...facts.flatMap(([label, text]) => [el('dt', {}, label), el('dd', {}, text)]));
}

export const widthField = (reread: Reread) =>
  new NumberField({
    label: 'Floor width',
    unit: 'length',
    limits: [SMALLEST_SIZE, 1000],
    step: 0.5,
    apply: (width) => reread({ width }),
    clear: () => reread({ width: undefined }),
  });
