// The controls for the ways in which a file can be read.
import type { ImportSource, ReadOptions, ReadResult } from '../../formats/format.ts';
import type { CtlReading } from '../../layout/layout.ts';
import { el } from '../widgets/dom.ts';

/** Reads the file again with a change, and shows it. Resolves to nothing if that failed or was overtaken. */
export type Reread = (change: ReadOptions) => Promise<ReadResult | undefined>;

/** A box that goes back if the file cannot be read the other way. */
function choice(
  label: string,
  hint: string,
  checked: boolean,
  apply: (ticked: boolean) => Promise<unknown>,
): HTMLElement {
  const box = el('input', { type: 'checkbox', checked });
  box.onchange = async () => {
    const ticked = box.checked;
    if (!(await apply(ticked))) box.checked = !ticked;
  };
  return el('label', 'import-choice', box, el('span', {}, label, el('small', 'quiet', hint)));
}

export function readingFields(first: CtlReading, reread: Reread): HTMLElement[] {
  let reading = first;
  const field = (key: keyof CtlReading, label: string, hint: string) =>
    choice(label, hint, first[key], async (ticked) => {
      const result = await reread({ ctlReading: { ...reading, [key]: ticked } });
      reading = result?.layout.ctlSource?.reading ?? reading;
      return result;
    });
  return [
    el('p', 'quiet', 'The CTL specification leaves two things open. The view shows each reading.'),
    field('worldTangents', 'Tangent distances are world units', 'Try this if curves overshoot or kink.'),
    field('wallsFromNode', 'Walls are measured from the node', 'Try this if walls lean far outward.'),
  ];
}

const SIZES = [
  { key: 'scale', label: 'Scale, units a metre', min: '0.01' },
  { key: 'width', label: 'Floor width, units', min: '0.1' },
] as const;

export function designFields(first: ImportSource, reread: Reread): HTMLElement[] {
  const facts = el('dl');
  const inputs = SIZES.map(({ key, min }) =>
    el('input', { type: 'number', name: key, min, max: '1000', step: 'any' }),
  );
  const show = (source: ImportSource) => {
    facts.replaceChildren(
      ...source.facts.flatMap(([label, text]) => [el('dt', {}, label), el('dd', {}, text)]),
    );
    for (const [index, { key }] of SIZES.entries()) inputs[index].value = `${Number(source[key].toFixed(2))}`;
  };
  for (const input of inputs) {
    input.onchange = async () => {
      const change = { [input.name]: input.value ? input.valueAsNumber : undefined };
      const result = input.reportValidity() ? await reread(change) : undefined;
      if (result?.source) show(result.source);
    };
  }
  show(first);
  const flip = (flipBank: boolean) => reread({ flipBank });
  const { bankGuessed } = first.summary;
  const hint = bankGuessed ? 'The file does not say which way is which.' : 'It is read as FVD++ writes it.';
  return [
    facts,
    ...SIZES.map(({ label }, index) => el('label', 'import-field', el('span', {}, label), inputs[index])),
    el('small', 'quiet', 'Clear a field to have it chosen to fit.'),
    ...(bankGuessed === undefined ? [] : [choice('Bank the other way', hint, false, flip)]),
  ];
}
