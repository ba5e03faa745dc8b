import { vec3d } from 'wgpu-matrix';
import { distancesBetween, scaleBetween } from '../../editor/box-drags.ts';
import type { Pointer } from '../../editor/drag.ts';
import { POINT_REACH, pixelsTo } from '../../editor/picking.ts';
import { pointLevelWith } from '../../editor/pointer-geometry.ts';
import { changeReference, patched } from '../../edits/changes.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout, ReferenceImage } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import type { App } from '../app.ts';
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

async function askDistance(app: App, image: ReferenceImage, a: Triple, b: Triple): Promise<void> {
  const { askNumber } = await import('../widgets/number-dialog.ts');
  const distance = await askNumber({
    title: 'Scale From Two Points',
    label: 'Distance',
    sentence: ['The two points are ', ' units apart. A floor is 4 wide.'],
    value: vec3d.distance(a, b),
    unit: 'length',
    limits: distancesBetween(image, a, b),
    action: 'Scale',
  });
  if (distance === null) return;
  app.session.edit('Scale reference image', (layout) => {
    if (!liesAs(image, layout))
      throw new InputError('the image has changed since its two points were picked');
    return changeReference(layout, scaleBetween(image, a, b, distance));
  });
  frameAll(app, 'glide', true);
}

/** Whether points that were picked on `image` are still the same points of the layout's. */
const liesAs = (image: ReferenceImage, { reference }: Layout): boolean =>
  reference !== null && patched(image, { ...reference, opacity: image.opacity }) === image;

export function installReferenceImage(app: App, mouse: Mouse): void {
  const { session, drags } = app;
  const onImage = (pointer: Pointer) =>
    pointLevelWith(pointer, session.layout.reference?.position ?? [0, 0, 0]);
  const enabled = () => session.layout.reference?.locked === false;
  let first: Triple | null = null;
  const firstClick = (pointer: Pointer) => {
    const [image, a] = [session.layout.reference as ReferenceImage, onImage(pointer)];
    first = a;
    mouse.prompt = {
      hint: 'Click the second point on the image',
      holds: () => liesAs(image, session.layout),
      click(second) {
        if (pixelsTo(second, a) < POINT_REACH) return;
        mouse.prompt = null;
        askDistance(app, image, a, onImage(second)).catch(report);
      },
    };
  };
  showReference(app);
  app.commands.add({
    id: 'reference.two-points',
    title: 'Scale Image From Two Points…',
    description: 'Click two points of the image, and say how far apart they are.',
    group: 'Reference image',
    menu: 'Edit/Reference Image',
    contexts: ['splines'],
    enabled,
    run: () => {
      first = null;
      mouse.prompt = { hint: 'Click the first point on the image', holds: enabled, click: firstClick };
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
