// The controls for the ways in which a file can be read.
import type { ImportSource, ReadOptions, ReadResult } from '../../formats/format.ts';
import { SMALLEST_SIZE } from '../../layout/limits.ts';
import { el } from '../widgets/dom.ts';
import { NumberField } from '../widgets/number-field.ts';

export interface Reading {
  readonly options: ReadOptions;
  readonly result: ReadResult;
}

/** Reads the file again with a change. The fields are then shown the reading that stands. */
type Reread = (change: ReadOptions) => void;

export interface Fields {
  readonly elements: readonly HTMLElement[];
  show(reading: Reading): void;
}

const checkbox = (onchange: () => void) => el('input', { type: 'checkbox', onchange });

const choice = (box: HTMLElement, label: string, hint: string) =>
  el('label', 'import-choice', box, el('span', {}, label, el('small', 'quiet', hint)));

export function ctlFields(reread: Reread): Fields {
  const apply = () =>
    reread({ ctlReading: { worldTangents: tangents.checked, wallsFromNode: walls.checked } });
  const [tangents, walls] = [checkbox(apply), checkbox(apply)];
  return {
    elements: [
      el('p', 'quiet', 'The CTL specification leaves two things open. The view shows each reading.'),
      choice(tangents, 'Tangent distances are world units', 'Try this if curves overshoot or kink.'),
      choice(walls, 'Walls are measured from the node', 'Try this if walls lean far outward.'),
    ],
    show({ result: { layout } }) {
      tangents.checked = layout.ctlSource?.reading.worldTangents ?? false;
      walls.checked = layout.ctlSource?.reading.wallsFromNode ?? false;
    },
  };
}

function sizeRow({ input }: NumberField, name: string, label: string): HTMLElement {
  input.name = name;
  return el('label', 'import-field', el('span', {}, label), input);
}

export function designFields({ summary: { bankGuessed } }: ImportSource, reread: Reread): Fields {
  const facts = el('dl');
  const scale = new NumberField({
    label: 'Scale',
    unit: 'factor',
    limits: [0.01, 1000],
    step: 0.1,
    apply: (value) => reread({ scale: value }),
    clear: () => reread({ scale: undefined, fitScale: true }),
  });
  const width = new NumberField({
    label: 'Floor width',
    unit: 'length',
    limits: [SMALLEST_SIZE, 1000],
    step: 0.5,
    apply: (value) => reread({ width: value }),
    clear: () => reread({ width: undefined }),
  });
  const flip = checkbox(() => reread({ flipBank: flip.checked }));
  const hint = bankGuessed ? 'The file does not say which way is which.' : 'It is read as FVD++ writes it.';
  return {
    elements: [
      facts,
      sizeRow(scale, 'scale', 'Scale, units a metre'),
      sizeRow(width, 'width', 'Floor width, units'),
      el('small', 'quiet', 'Clear the scale to have it chosen to fit the floor.'),
      ...(bankGuessed === undefined ? [] : [choice(flip, 'Bank the other way', hint)]),
    ],
    show({ options, result: { source } }) {
      facts.replaceChildren(
        ...(source?.facts ?? []).flatMap(([label, text]) => [el('dt', {}, label), el('dd', {}, text)]),
      );
      scale.show(source?.scale);
      width.show(source?.width);
      flip.checked = options.flipBank ?? false;
    },
  };
}
