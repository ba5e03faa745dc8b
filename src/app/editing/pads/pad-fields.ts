import { kindOf } from '../../../editor/pads/pad-words.ts';
import { type SelectedPad, selectedPad } from '../../../editor/pads/tile-picking.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import type { PadSide } from '../../../edits/pads/tiles.ts';
import { middleOfSection, type PadKind } from '../../../track/fittings/pads.ts';
import { decimals, type Form } from '../../widgets/form.ts';
import { changeSelectedPad } from './pad-commands.ts';

const KINDS = { Speed: 'speed', Weapon: 'weapon' };

export function addPadFields(form: Form, bench: Workbench): void {
  const { session, tools } = bench;
  const read =
    <Value>(value: (selected: SelectedPad) => Value) =>
    () => {
      const selected = selectedPad(session);
      return selected && value(selected);
    };
  form
    .folder('Pad tool')
    .showWhile(() => tools.tool === 'pad')
    .field<PadKind>('Places', 'speed', {
      options: { 'Speed pads': 'speed', 'Weapon pads': 'weapon' },
      read: () => tools.padKind,
      write: (padKind) => Object.assign(tools, { padKind }),
    });
  const folder = form.folder('Selected pad').showWhile(() => selectedPad(session) !== undefined);
  folder.field<PadKind>('Pad kind', 'speed', {
    options: KINDS,
    hint: 'A weapon pad is drawn and exported, and does nothing to a run.',
    read: read(({ pad }) => kindOf(pad)),
    edit: (layout, kind) => changeSelectedPad(bench, layout, { kind }),
  });
  folder.field<PadSide>('Pad side', 'both', {
    options: { Left: 'left', Both: 'both', Right: 'right' },
    read: read(({ side }) => side),
    edit: (layout, side) => changeSelectedPad(bench, layout, { side }),
  });
  folder.field<number>('Pad section', 0, {
    ...decimals(0, 0.1),
    whole: true,
    hint: 'Counted from 0 at the node that the span leaves.',
    limits: () => [0, (selectedPad(session)?.span.sections ?? 1) - 1],
    read: read(({ section }) => section),
    edit: (layout, section) => {
      const { span } = selectedPad(session) as SelectedPad;
      return changeSelectedPad(bench, layout, { at: middleOfSection({ span, section }) });
    },
  });
  folder.buttons({ Duplicate: 'pad.duplicate', Delete: 'node.delete' });
}
