// The ways in which a CTL or a coaster can be read.
import type { ImportSource } from '../../../formats/format.ts';
import { el } from '../../widgets/dom.ts';
import { NumberField } from '../../widgets/number-field.ts';
import { checkbox, choice, type Fields, fieldRow, type Reread, showFacts, widthField } from './field-kit.ts';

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
  const width = widthField(reread);
  const flip = checkbox(() => reread({ flipBank: flip.checked }));
  const hint = bankGuessed ? 'The file does not say which way is which.' : 'It is read as FVD++ writes it.';
  return {
    elements: [
      facts,
      fieldRow(scale.input, 'scale', 'Scale, units a metre'),
      fieldRow(width.input, 'width', 'Floor width, units'),
      el('small', 'quiet', 'Clear the scale to have it chosen to fit the floor.'),
      ...(bankGuessed === undefined ? [] : [choice(flip, 'Bank the other way', hint)]),
    ],
    show({ options, result: { source } }) {
      showFacts(facts, source?.facts);
      scale.show(source?.scale);
      width.show(source?.width);
      flip.checked = options.flipBank ?? false;
    },
  };
}
