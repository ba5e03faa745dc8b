import { CLEARANCES } from '../../edits/blockout/clearance.ts';
import { changeBlockout, pivotBlockout, sizeOf } from '../../edits/blockout/placing.ts';
import { counted } from '../../formats/io/text.ts';
import { contourOf } from '../../gpu/blockout/blockout-drawing.ts';
import { quantityOf } from '../../layout/key-kinds.ts';
import { BLOCKOUT_KEYS } from '../../layout/keys.ts';
import type { Blockout } from '../../layout/layout.ts';
import { describeFigure } from '../../layout/limits.ts';
import { triple } from '../../math/vector.ts';
import { el, setText } from '../widgets/dom.ts';
import { COORDINATE, decimals, Form } from '../widgets/form.ts';
import type { BlockoutControls } from './controls.ts';

function describeSize(blockout: Blockout): string {
  const [width, height, length] = sizeOf(blockout);
  return `${describeFigure(width)} by ${describeFigure(length)} units and ${describeFigure(height)} high, with a contour every ${describeFigure(contourOf(height))}`;
}

function addPlacement(form: Form, read: () => Blockout | undefined): void {
  for (const [axis, label] of ['Blockout X', 'Blockout height', 'Blockout Z'].entries()) {
    form.field<number>(label, 0, {
      ...decimals(2, 0.2),
      ...COORDINATE,
      hint: 'Where the origin of its file lies.',
      read: () => read()?.position[axis],
      edit: (layout, value) =>
        changeBlockout(layout, { position: triple(layout.blockout?.position.with(axis, value) ?? []) }),
    });
  }
  form.field<number>('Turn', 0, {
    ...decimals(1, 0.5),
    ...quantityOf(BLOCKOUT_KEYS, 'turn'),
    hint: 'Degrees clockwise, about its middle.',
    read: () => read()?.turn,
    edit: (layout, turn) => pivotBlockout(layout, { turn }),
  });
  form.field<number>('Scale', 1, {
    ...decimals(4, 0.005),
    ...quantityOf(BLOCKOUT_KEYS, 'scale'),
    hint: 'Units for each of its file’s. The middle of its base stays put.',
    read: () => read()?.scale,
    edit: (layout, scale) => pivotBlockout(layout, { scale }),
  });
  form.buttons({ Move: 'blockout.move-level', Turn: 'blockout.turn', Scale: 'blockout.scale' });
  form.buttons({ 'Fit to track': 'blockout.fit', Centre: 'blockout.centre', Reset: 'blockout.reset' });
  form.buttons({ 'Stand upright': 'blockout.upright', Frame: 'blockout.frame' });
}

export function fillBlockoutWindow(
  { app, bench: { session, tools } }: BlockoutControls,
  body: HTMLElement,
): void {
  const read = () => session.layout.blockout;
  const [name, size] = [el('p', 'window-note'), el('p', 'window-note')];
  body.append(name, size);
  const form = Form.in(app, body);
  const files = form.buttons({
    'Load…': 'file.load-blockout',
    Show: 'blockout.show',
    Remove: 'blockout.remove',
  });
  form.follow(() => {
    const blockout = read();
    setText(
      name,
      blockout
        ? `${blockout.name || 'Blockout'}: ${counted(blockout.mesh.indices.length / 3, 'triangle')}`
        : 'Load or drop a GLB or OBJ of terrain or buildings to build round.',
    );
    setText(size, blockout ? describeSize(blockout) : '');
    setText(files.querySelector('span') as HTMLElement, blockout ? 'Replace…' : 'Load…');
  });
  form.field<number>('Opacity', 1, {
    ...decimals(2, 0.01),
    ...quantityOf(BLOCKOUT_KEYS, 'opacity'),
    min: 0,
    max: 1,
    read: () => read()?.opacity,
    edit: (layout, opacity) => changeBlockout(layout, { opacity }),
  });
  addPlacement(form.folder('Placement'), read);
  const nodes = form.folder('Nodes');
  nodes.field<number>('Clearance', 0, {
    ...decimals(2, 0.05),
    unit: 'length',
    limits: CLEARANCES,
    hint: 'How far above the blockout nodes are drawn and dropped.',
    read: () => tools.clearance,
    write: (clearance) => {
      tools.clearance = clearance;
    },
  });
  nodes.buttons({ 'Draw on it': 'blockout.draw-on', Drop: 'blockout.drop', 'Lift over': 'blockout.lift' });
}
