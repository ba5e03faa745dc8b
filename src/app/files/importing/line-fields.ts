// The ways in which a centre line can be read, and what was guessed of them.
import type { LineSource, ReadOptions } from '../../../formats/format.ts';
import { LINE_OPTION_LIMITS, longestPaths, sizeOfPath } from '../../../formats/line-options.ts';
import { el, setChoice } from '../../widgets/dom.ts';
import { NumberField } from '../../widgets/number-field.ts';
import { checkbox, choice, type Fields, fieldRow, type Reread, showFacts, widthField } from './field-kit.ts';

const MOST_PATHS = 100;
const LONGEST_NAME = 40;
const SHOWN_BY_FIELDS = ['Path', 'Size'];

function pathOptions(line: LineSource): HTMLOptionElement[] {
  return longestPaths(line, MOST_PATHS).map((index) => {
    const { name, closed } = line.paths[index];
    const words = [name.slice(0, LONGEST_NAME), sizeOfPath(line, index), closed ? 'closed' : 'open'];
    return el('option', { value: `${index}` }, [`${index}`, ...words.filter(Boolean)].join(' · '));
  });
}

export function lineFields(first: LineSource, reread: Reread): Fields {
  const facts = el('dl');
  const guesses = el('ul', 'import-guesses');
  const guessed = el('div', {}, el('h3', {}, 'Guessed'), guesses);
  // They are two ways to say one thing, so each takes the other's place.
  const resize = (size: ReadOptions) => reread({ scale: undefined, length: undefined, ...size });
  const scale = new NumberField({
    label: 'Scale',
    unit: 'factor',
    limits: LINE_OPTION_LIMITS.scale,
    digits: 4,
    step: 0.1,
    apply: (value) => resize({ scale: value }),
    clear: () => resize({}),
  });
  const length = new NumberField({
    label: 'Lap length',
    unit: 'length',
    limits: LINE_OPTION_LIMITS.length,
    digits: 0,
    step: 50,
    apply: (value) => resize({ length: value }),
    clear: () => resize({}),
  });
  const width = widthField(reread);
  const path = el('select', { onchange: () => reread({ path: Number(path.value) }) }, ...pathOptions(first));
  const up = el(
    'select',
    { onchange: () => reread({ up: up.value as ReadOptions['up'] }) },
    ...['y', 'z'].map((axis) => el('option', { value: axis }, axis.toUpperCase())),
  );
  const reverse = Object.assign(
    checkbox(() => reread({ reverse: reverse.checked })),
    { name: 'reverse' },
  );
  const flip = Object.assign(
    checkbox(() => reread({ flipBank: flip.checked })),
    { name: 'flipBank' },
  );
  const isBanked = first.guesses.some(({ about }) => about === 'bank');
  return {
    elements: [
      facts,
      ...(first.paths.length > 1 ? [fieldRow(path, 'path', 'Path')] : []),
      fieldRow(
        scale.input,
        'scale',
        first.inMetres ? 'Scale, units a metre' : "Scale, times the file's size",
      ),
      fieldRow(length.input, 'length', 'Or lap length, units'),
      fieldRow(width.input, 'width', 'Floor width, units'),
      el('small', 'quiet', 'Clear a number to have it chosen again.'),
      ...(first.up ? [fieldRow(up, 'up', 'Up axis in the file')] : []),
      choice(reverse, 'Run the other way round'),
      ...(isBanked ? [choice(flip, 'Bank the other way')] : []),
      guessed,
    ],
    show({ options, result: { source } }) {
      const line = source?.line ?? first;
      showFacts(
        facts,
        source?.facts.filter(([label]) => !SHOWN_BY_FIELDS.includes(label)),
      );
      scale.show(source?.scale);
      length.show(line.length);
      width.show(source?.width);
      setChoice(path, `${line.path}`);
      setChoice(up, line.up ?? '');
      reverse.checked = options.reverse ?? false;
      flip.checked = options.flipBank ?? false;
      guessed.hidden = line.guesses.length === 0;
      guesses.replaceChildren(...line.guesses.map(({ text }) => el('li', {}, text)));
    },
  };
}
