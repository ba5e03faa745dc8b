import { STANDARD_VIEWS } from '../../../editor/camera-rig.ts';
import { beginNewRoute, chooseTool } from '../../../editor/drawing/drawn-route.ts';
import { outlineOf, selectedPad } from '../../../editor/pads/tile-picking.ts';
import type { Tool, Workbench } from '../../../editor/workbench.ts';
import { cornersOfZone } from '../../../edits/zone-geometry.ts';
import type { Vec3 } from '../../../math/vector.ts';
import { cornersOf } from '../../../track/blockout/extent.ts';
import type { App } from '../../app.ts';
import { ALWAYS, type Command, EDITING } from '../../commands/commands.ts';
import { readPreference, writePreference } from '../../storage/preferences.ts';
import type { Mouse } from '../mouse.ts';
import { commandGroup, type Entry, titleCase } from './command-kit.ts';

/** What an empty layout shows: room for a first circuit. */
const DRAWING_BOARD: Vec3[] = [
  [-80, 0, -50],
  [80, 0, 50],
];
/** A layout opens from low enough to show the horizon. */
const OVERVIEW = { ...STANDARD_VIEWS.perspective, pitch: 19 };
const VIEW_KEYS = { top: '7', side: '8', front: '9', perspective: '0' };
const RENDER_SCALES = [null, 1, 0.75, 0.5, 0.25];

export const TOOLS: Readonly<Record<Tool, { title: string; description: string; key?: string }>> = {
  move: { title: 'Move', description: 'Select nodes, and drag them or their arrows.' },
  draw: {
    title: 'Draw',
    description: 'Lays nodes on from the route that you were drawing. Click its first node to close it.',
  },
  transform: { title: 'Rotate and Scale', description: 'Turn or spread the selection about its centre.' },
  tilt: { title: 'Tilt', description: 'Drag the ring to bank the track.' },
  tangent: {
    title: 'Tangent',
    description: 'Drag the rings to aim the track, and the squares to tighten it.',
  },
  shape: { title: 'Shape', description: 'Drag a floor edge or a wall top, sideways or up.' },
  pad: {
    title: 'Pad',
    description: 'Click the floor to place a pad. Drag a pad to move it, with Alt to copy it.',
    key: 'B',
  },
};

/** Until its picture is decoded, the image is taken to be square. */
function referenceCorners({ session, viewport }: App): Vec3[] {
  const { reference } = session.layout;
  if (!reference?.data) return [];
  const { width, height } = viewport.scene.reference?.image ?? { width: 1, height: 1 };
  const [x, y, z] = reference.position;
  const [across, along] = [reference.width / 2, (reference.width * height) / width / 2];
  return [-across, across].flatMap((dx) => [-along, along].map((dz): Vec3 => [x + dx, y, z + dz]));
}

/** What a track is traced from or built round. */
function backgroundCorners(app: App): Vec3[] {
  const blockout = app.features.blockout?.shown;
  return [...referenceCorners(app), ...(blockout ? cornersOf(blockout) : [])];
}

const pointsOfNodes = ({ session }: App): Vec3[] =>
  session.layout.routes.flatMap(({ nodes }) => nodes.map(({ position }) => position));

/** Once the circuit is closed, its sketch or its blockout would only make it smaller. */
export function frameAll(
  app: App,
  how: 'glide' | 'jump',
  withBackground = !app.session.track.lap.closed,
): void {
  const nodes = pointsOfNodes(app);
  const points = withBackground ? [...backgroundCorners(app), ...nodes] : nodes;
  app.viewport.frame(points.length > 0 ? points : DRAWING_BOARD, 8, how);
}

function frameSelection(app: App): void {
  const { session, commands, viewport } = app;
  const zone = commands.mode === 'zones' ? session.selectedBox : undefined;
  const points = zone ? cornersOfZone(zone) : session.selectedNodes.map(({ node }) => node.position);
  if (session.selection.crossing) points.push(session.selection.crossing);
  const pad = selectedPad(session);
  if (pad) points.push(...outlineOf(pad));
  if (points.length > 0) viewport.frame(points);
  else frameAll(app, 'glide');
}

function cameraEntries(app: App): Entry[] {
  const { viewport } = app;
  const views = Object.entries(VIEW_KEYS).map(([name, key]): Entry => {
    const pose = STANDARD_VIEWS[name as keyof typeof VIEW_KEYS];
    return {
      id: `view.${name}`,
      title: `${titleCase(name)} View`,
      keys: [key],
      checked: () => {
        const { orthographic, yaw, pitch } = viewport.rig.goal;
        return (
          orthographic === pose.orthographic && (!orthographic || (yaw === pose.yaw && pitch === pose.pitch))
        );
      },
      run: () => {
        viewport.rig.glideTo(pose);
        viewport.invalidate();
      },
    };
  });
  return [
    { id: 'view.frame', title: 'Frame Selection', keys: ['Z'], run: () => frameSelection(app) },
    {
      id: 'view.frame-all',
      title: 'Frame Everything',
      keys: ['Shift+Z', 'Home'],
      run: () => frameAll(app, 'glide'),
    },
    ...views,
  ];
}

function displayEntries({ viewport }: App, { tools }: Workbench): Entry[] {
  const { scene, renderScale } = viewport;
  renderScale.fixed = readPreference('render-scale', null);
  const scales = RENDER_SCALES.map(
    (scale): Entry => ({
      id: `view.scale-${scale ?? 'auto'}`,
      title: scale ? `Render at ${scale * 100}%` : 'Automatic Render Scale',
      description: scale ? undefined : 'Draws fewer pixels while the frame rate sags.',
      menu: 'View/Render Scale',
      contexts: ALWAYS,
      checked: () => renderScale.fixed === scale,
      run: () => {
        renderScale.fixed = scale;
        writePreference('render-scale', scale);
        viewport.invalidate();
      },
    }),
  );
  return [
    {
      id: 'view.wireframe',
      title: 'Wireframe',
      description: 'Shows the triangles, and counts them in the status line.',
      keys: ['Shift+W'],
      checked: () => scene.wireframe,
      run: () => {
        scene.wireframe = !scene.wireframe;
        viewport.invalidate();
      },
    },
    {
      id: 'view.drop-lines',
      title: 'Drop Lines',
      description: 'Draws a line from each node down to the grid.',
      checked: () => tools.dropLines,
      run: () => {
        tools.dropLines = !tools.dropLines;
      },
    },
    ...scales,
  ];
}

function toolEntries({ commands }: App, bench: Workbench, mouse: Mouse): Entry[] {
  const { session, tools } = bench;
  const choose = (tool: Tool) => {
    chooseTool(bench, tool);
    if (tool === 'pad') session.select({ nodes: [], crossing: null });
    else if (session.selection.pad) session.select({ pad: null });
    mouse.prompt = null;
  };
  const modes = (['splines', 'zones'] as const).map(
    (mode, index): Entry => ({
      id: `mode.${mode}`,
      title: mode === 'zones' ? 'Physics Mod Zones Mode' : 'Splines Mode',
      menu: 'Edit',
      keys: [`Shift+${index + 1}`],
      contexts: EDITING,
      checked: () => commands.mode === mode,
      run: () => {
        choose('move');
        commands.mode = mode;
      },
    }),
  );
  return [
    ...modes,
    ...Object.entries(TOOLS).map(
      ([tool, { title, description, key }], index): Entry => ({
        id: `tool.${tool}`,
        title: `${title} Tool`,
        description,
        keys: [key ?? String(index + 1)],
        checked: () => tools.tool === tool,
        run: () => choose(tool as Tool),
      }),
    ),
    {
      id: 'tool.leave',
      title: 'Leave the Tool',
      description: 'Cancels a drag, or stops drawing.',
      keys: ['Escape', 'Enter'],
      run: () => choose('move'),
    },
    {
      id: 'route.draw',
      title: 'Draw a New Route',
      description: 'Begin and end it beside other track to make junctions.',
      menu: 'Route',
      keys: ['N'],
      run: () => {
        mouse.prompt = null;
        beginNewRoute(bench);
      },
    },
  ];
}

export function viewCommands(app: App, bench: Workbench, mouse: Mouse): Command[] {
  app.session.changed.on(({ cause }) => {
    if (cause !== 'replace') return;
    const drawing = bench.tools.tool === 'draw';
    app.viewport.rig.jumpTo(drawing ? STANDARD_VIEWS.top : OVERVIEW);
    if (drawing)
      app.viewport.frame([...DRAWING_BOARD, ...backgroundCorners(app), ...pointsOfNodes(app)], 8, 'jump');
    else frameAll(app, 'jump');
  });
  return [
    ...commandGroup(bench, { group: 'Modes and tools' }, toolEntries(app, bench, mouse)),
    ...commandGroup(bench, { group: 'Views', menu: 'View', contexts: EDITING }, cameraEntries(app)),
    ...commandGroup(bench, { group: 'Display', menu: 'View', contexts: EDITING }, displayEntries(app, bench)),
  ];
}
