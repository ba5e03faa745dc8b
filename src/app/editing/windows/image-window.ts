import type { Workbench } from '../../../editor/workbench.ts';
import { changeReference } from '../../../edits/changes.ts';
import { quantityOf } from '../../../layout/key-kinds.ts';
import { REFERENCE_KEYS } from '../../../layout/keys.ts';
import { triple } from '../../../math/vector.ts';
import type { App } from '../../app.ts';
import { el, setText } from '../../widgets/dom.ts';
import { COORDINATE, decimals, Form } from '../../widgets/form.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';

export function fillImageWindow(app: App, { session }: Workbench, { body }: ToolWindow): void {
  const note = body.appendChild(el('p', 'window-note'));
  const form = Form.in(app, body);
  const unlocked = () => (session.layout.reference?.locked === false ? session.layout.reference : undefined);
  form.follow(() => {
    const { reference } = session.layout;
    setText(
      note,
      reference
        ? `${reference.path}${reference.data ? '' : ' (missing)'}`
        : 'Load or drop a sketch to trace over.',
    );
  });
  form.buttons({ 'Load…': 'file.load-image', Lock: 'reference.lock', Clear: 'reference.clear' });
  for (const [axis, label] of ['Image X', 'Image height', 'Image Z'].entries()) {
    form.field<number>(label, 0, {
      ...decimals(2, 0.2),
      ...COORDINATE,
      read: () => unlocked()?.position[axis],
      edit: (layout, value) =>
        changeReference(layout, { position: triple(layout.reference?.position.with(axis, value) ?? []) }),
    });
  }
  form.field<number>('Width', 0, {
    ...decimals(2, 0.5),
    ...quantityOf(REFERENCE_KEYS, 'width'),
    read: () => unlocked()?.width,
    edit: (layout, width) => changeReference(layout, { width }),
  });
  form.field<number>('Opacity', 1, {
    ...decimals(2, 0.01),
    ...quantityOf(REFERENCE_KEYS, 'opacity'),
    min: 0,
    max: 1,
    read: () => session.layout.reference?.opacity,
    edit: (layout, opacity) => changeReference(layout, { opacity }),
  });
  form.buttons({
    Move: 'reference.move-level',
    Scale: 'reference.scale',
    'Scale from two points': 'reference.two-points',
  });
}
