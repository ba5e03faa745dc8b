import { Tools, type Workbench } from '../../editor/workbench.ts';
import type { Vec3 } from '../../math/vector.ts';
import type { App } from '../app.ts';
import type { Context } from '../commands/commands.ts';
import { notify } from '../widgets/notices.ts';
import type { ToolWindow } from '../widgets/tool-windows.ts';
import { tellOfBrokenJoins } from './broken-joins.ts';
import { CameraControls } from './camera-controls.ts';
import { editingCommands } from './commands/editing-commands.ts';
import { frameAll, viewCommands } from './commands/view-commands.ts';
import { installDrawingGuide } from './drawing-guide.ts';
import { installFirstRun } from './first-run.ts';
import { installHandleLayer } from './handle-layer.ts';
import { Mouse } from './mouse.ts';
import { installNodeLayer } from './node-layer.ts';
import { installPadLayer } from './pads/pad-layer.ts';
import { installReferenceImage } from './reference-image.ts';
import { refineCommands } from './refine/refine-commands.ts';
import { installResumeDrawing } from './resume-drawing.ts';
import { installShowCrossing } from './show-crossing.ts';
import { installStatusLine } from './status-line.ts';
import { installToolbar } from './toolbar.ts';
import { installZoneLayer } from './zone-layer.ts';

declare module '../app.ts' {
  interface Features {
    editing: {
      readonly bench: Workbench;
      readonly tools: Tools;
      readonly mouse: Mouse;
      readonly camera: CameraControls;
      showCrossing(point: Vec3): void;
    };
  }
}

type Filler = (app: App, bench: Workbench, toolWindow: ToolWindow) => void;

function createWorkbench({ session, drags }: App): Workbench {
  return {
    session,
    tools: new Tools(),
    cursor() {
      const { view } = drags.pointer;
      return drags.overView ? drags.pointer : { x: view.width / 2, y: view.height / 2, view };
    },
    startDrag: (make) => drags.start(make(drags.pointer)),
    say: notify,
  };
}

/** Picking a zone brings its kind's window out from behind the other kind's. */
function raiseWindowOfZone({ session, commands }: App, zones: ToolWindow, jumpZones: ToolWindow): void {
  let picked = session.selection.zone;
  const raise = () => {
    picked = session.selection.zone;
    const [own, other] = session.selectedZone ? [zones, jumpZones] : [jumpZones, zones];
    if (picked !== null && own.isOpen && other.visible) own.open();
  };
  session.selectionChanged.on(() => session.selection.zone === picked || raise());
  commands.modeChanged.on(raise);
}

function addWindows(app: App, bench: Workbench): { node: ToolWindow; route: ToolWindow } {
  const { session } = app;
  const add = (
    id: string,
    title: string,
    tab: string,
    context: Context,
    open: boolean,
    load: () => Promise<Filler>,
  ) =>
    app.windows.add({
      id,
      title,
      tab,
      open,
      dock: 'right',
      contexts: [context],
      mount: async (_, toolWindow) => (await load())(app, bench, toolWindow),
    });
  const node = add(
    'node',
    'Node Tools',
    'Node',
    'splines',
    true,
    async () => (await import('./windows/node-window.ts')).fillNodeWindow,
  );
  const route = add(
    'route',
    'Route Tools',
    'Route',
    'splines',
    true,
    async () => (await import('./windows/route-window.ts')).fillRouteWindow,
  );
  add(
    'pieces',
    'Set Pieces',
    'Pieces',
    'splines',
    false,
    async () => (await import('./windows/piece-window.ts')).fillPieceWindow,
  );
  const image = add(
    'image',
    'Reference Image',
    'Image',
    'splines',
    false,
    async () => (await import('./windows/image-window.ts')).fillImageWindow,
  );
  const zones = add(
    'zones',
    'Physics Mod Zones',
    'Zones',
    'zones',
    true,
    async () => (await import('./windows/zone-window.ts')).fillZoneWindow,
  );
  const jumpZones = add(
    'jump-zones',
    'Jump Zones',
    'Jump zones',
    'zones',
    true,
    async () => (await import('./windows/zone-window.ts')).fillJumpZoneWindow,
  );
  raiseWindowOfZone(app, zones, jumpZones);
  session.changed.on(({ cause, before }) => {
    if (cause !== 'edit' || !session.layout.reference || before.reference) return;
    image.open();
    frameAll(app, 'glide', true);
  });
  return { node, route };
}

export function installEditing(app: App): void {
  const bench = createWorkbench(app);
  const camera = new CameraControls(app);
  const mouse = new Mouse(app, bench, camera);
  installResumeDrawing(app, bench);
  app.commands.add(
    ...viewCommands(app, bench, mouse),
    ...editingCommands(bench),
    ...refineCommands(app, bench),
  );
  camera.addCommands();
  const { node, route } = addWindows(app, bench);
  const showCrossing = installShowCrossing(app, route, node);
  app.features.editing = { bench, tools: bench.tools, mouse, camera, showCrossing };
  tellOfBrokenJoins(app.session);
  installZoneLayer(app);
  installNodeLayer(app, bench);
  installPadLayer(app, mouse);
  installHandleLayer(app, mouse);
  installDrawingGuide(app, bench, mouse);
  installReferenceImage(app, mouse);
  installToolbar(app, bench);
  installStatusLine(app, bench, mouse, camera);
  installFirstRun(app, bench);
}
