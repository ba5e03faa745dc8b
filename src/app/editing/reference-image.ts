import { vec3d } from 'wgpu-matrix';
import { scaleBetween } from '../../editor/box-drags.ts';
import type { Pointer } from '../../editor/drag.ts';
import { pointLevelWith } from '../../editor/pointer-geometry.ts';
import { changeReference } from '../../edits/changes.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import type { App } from '../app.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { notify, report } from '../widgets/notices.ts';
import { COLOURS } from './colours.ts';
import { frameAll } from './commands/view-commands.ts';
import { paintDashes, paintTarget } from './handle-layer.ts';
import type { Mouse } from './mouse.ts';

/** Keeps the scene's picture in step with the layout's, decoding it only when it is another one. */
function showReference({ session, viewport, commands }: App): void {
  let decoded: { readonly data: string | null; image?: ImageBitmap } = { data: null };
  const show = () => {
    const { reference } = session.layout;
    const { image } = decoded;
    viewport.scene.reference =
      reference && image && commands.mode !== 'play' ? { ...reference, image } : null;
  };
  const decode = async (wanted: typeof decoded) => {
    // A file could name any address here, and opening one must not call out to it.
    if (!wanted.data?.startsWith('data:')) return;
    wanted.image = await createImageBitmap(await (await fetch(wanted.data)).blob());
    show();
    viewport.invalidate();
  };
  session.changed.on(() => {
    const data = session.layout.reference?.data ?? null;
    if (data !== decoded.data) {
      decoded.image?.close();
      decoded = { data };
      decode(decoded).catch(() =>
        notify('The reference image is not a picture that can be shown.', { kind: 'warning' }),
      );
    }
    show();
  });
  commands.modeChanged.on(show);
}

async function askDistance(app: App, a: Triple, b: Triple): Promise<void> {
  const { session } = app;
  const input = el('input', {
    type: 'number',
    min: '0',
    step: 'any',
    value: vec3d.distance(a, b).toFixed(1),
  });
  const body = el('label', {}, 'The two points are ', input, ' units apart. A floor is 4 wide.');
  const answer = showDialog({ title: 'Scale From Two Points', body, choices: ['Cancel', 'Scale'] });
  input.select();
  const { reference } = session.layout;
  if ((await answer) !== 'Scale' || !reference) return;
  if (!(input.valueAsNumber > 0)) throw new InputError('the distance must be a number above 0');
  session.edit('Scale reference image', (layout) =>
    changeReference(layout, scaleBetween(reference, a, b, input.valueAsNumber)),
  );
  frameAll(app, 'glide', true);
}

export function installReferenceImage(app: App, mouse: Mouse): void {
  const { session, drags } = app;
  const onImage = (pointer: Pointer) =>
    pointLevelWith(pointer, session.layout.reference?.position ?? [0, 0, 0]);
  let first: Triple | null = null;
  const secondClick = (pointer: Pointer) => {
    if (!first || vec3d.distance(first, onImage(pointer)) === 0) return;
    mouse.prompt = null;
    askDistance(app, first, onImage(pointer)).catch(report);
  };
  const firstClick = (pointer: Pointer) => {
    first = onImage(pointer);
    mouse.prompt = { hint: 'Click the second point on the image', click: secondClick };
  };
  showReference(app);
  app.commands.add({
    id: 'reference.two-points',
    title: 'Scale Image From Two Points…',
    description: 'Click two points of the image, and say how far apart they are.',
    group: 'Reference image',
    menu: 'Edit/Reference Image',
    contexts: ['splines'],
    enabled: () => session.layout.reference?.locked === false,
    run: () => {
      first = null;
      mouse.prompt = { hint: 'Click the first point on the image', click: firstClick };
    },
  });
  app.viewport.addLayer({
    paint(context, view) {
      if (!first || !mouse.prompt) return;
      paintDashes(context, view, first, onImage(drags.pointer));
      paintTarget(context, view, first, COLOURS.accent);
    },
  });
}
