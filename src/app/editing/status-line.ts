import { padAt, selectedPad } from '../../editor/pads/tile-picking.ts';
import type { Session } from '../../editor/session.ts';
import type { Workbench } from '../../editor/workbench.ts';
import { routeIndexOf } from '../../track/checks/places.ts';
import { numberAndName } from '../../track/route-names.ts';
import type { App } from '../app.ts';
import { keyHint } from '../commands/key-hint.ts';
import { byId, type Child, el, setChildren, setText } from '../widgets/dom.ts';
import type { CameraControls } from './camera-controls.ts';
import { TOOLS } from './commands/view-commands.ts';
import type { Mouse } from './mouse.ts';

/** With more spans than this, measuring the lap at every step of a drag would slow it. */
const LIVE_LAP_SPANS = 3000;

const NODE_HINTS = {
  'node.move-level': 'move',
  'node.move-up': 'lift',
  'tilt.adjust': 'tilt',
  'tangent.distance': 'tangent',
  'node.add': 'add',
  'node.insert': 'insert',
  'node.delete': 'delete',
};
const ZONE_HINTS = {
  'zone.move-level': 'move',
  'zone.move-up': 'lift',
  'zone.rotate': 'rotate',
  'zone.scale-012': 'scale',
};
const PAD_HINTS = { 'pad.duplicate': 'duplicate', 'node.delete': 'delete' };
const FLY_HINTS = ['forward', 'left', 'backward', 'right', 'down', 'up'];

const key = (text: string, action: string) => el('span', 'key-hint', el('kbd', {}, text), ` ${action}`);
const whole = (value: number) => Math.round(value).toLocaleString('en-US');

export function describeSelection(session: Session): string {
  const pad = selectedPad(session);
  if (pad)
    return `Pad on route ${numberAndName(session.layout, routeIndexOf(session.track, pad.span))}, node ${pad.span.index}`;
  const { selectedNodes } = session;
  const [first] = selectedNodes;
  if (selectedNodes.length > 1) return `${whole(selectedNodes.length)} nodes`;
  return first ? `Route ${numberAndName(session.layout, first.routeIndex)}, node ${first.nodeIndex}` : '';
}

function describeLap({ layout, track: { lap } }: Session): string {
  if (lap.legs.length === 0) return 'No track yet';
  return `${lap.closed ? 'Lap' : layout.sprint ? 'Sprint' : 'Open track'} ${lap.length.toFixed(1)} units`;
}

function hintOf(
  { drags, commands, session }: App,
  { tools }: Workbench,
  mouse: Mouse,
  camera: CameraControls,
): Child[] {
  const keyOf = (id: string) => keyHint(commands, commands.get(id));
  const keys = (hints: Record<string, string>) =>
    Object.entries(hints).map(([id, action]) => keyOf(id) && key(keyOf(id), action));
  if (commands.mode === 'play') return [];
  if (drags.current) {
    return [
      el('strong', {}, drags.current.title),
      el('output', {}, drags.readout || 'Move the mouse'),
      key('Esc', 'cancel'),
    ];
  }
  if (camera.steering === 'fly') {
    const flying = FLY_HINTS.map((way) => keyOf(`camera.${way}`)).join(' ');
    return [
      key(flying, 'fly'),
      key(keyOf('camera.fast'), 'faster'),
      key('Wheel', `speed ${whole(camera.speed)}`),
    ];
  }
  if (camera.steering) return [key(`${keyOf('camera.forward')} ${keyOf('camera.backward')}`, 'dolly')];
  if (mouse.prompt) return [el('strong', {}, mouse.prompt.hint), key('Esc', 'cancel')];
  if (mouse.hoveredHandle) return [el('strong', {}, mouse.hoveredHandle)];
  if (commands.mode === 'zones')
    return session.selectedBox
      ? keys(ZONE_HINTS)
      : ['Click a zone’s edge.', ...keys({ 'zone.add': 'add', 'jump-zone.add': 'add a jump zone' })];
  if (mouse.drawing) {
    const free = tools.surface && {
      'blockout.draw-on': tools.onBlockout ? 'draw level' : 'draw on the blockout',
    };
    return [
      el('strong', {}, mouse.drawingHint),
      ...keys({ 'route.draw': 'new route', ...free }),
      key('Esc', 'done'),
    ];
  }
  const padHint = mouse.padHint && el('strong', {}, mouse.padHint);
  const padKeys = selectedPad(session) ? [key('Alt+drag', 'copy'), ...keys(PAD_HINTS)] : [];
  if (tools.tool === 'pad' && !(mouse.hoveredTile && padAt(mouse.hoveredTile))) {
    const swap = { 'pad.weapons': tools.padKind === 'speed' ? 'weapon pads' : 'speed pads' };
    return [padHint, ...keys(swap), key('Esc', 'done')];
  }
  if (padHint || padKeys.length > 0) return [padHint, ...padKeys];
  if (tools.tool !== 'move') return [TOOLS[tools.tool].description, key('Esc', 'done')];
  if (session.selection.nodes.length > 0) return keys(NODE_HINTS);
  return [
    key('Click', 'select'),
    key('Right button', 'fly'),
    key('Middle button', 'orbit'),
    key('Wheel', 'zoom'),
    ...keys({ 'help.keys': 'all keys' }),
  ];
}

export function installStatusLine(app: App, bench: Workbench, mouse: Mouse, camera: CameraControls): void {
  const { session, viewport, drags } = app;
  const [selection, triangles, lap] = ['selection', 'triangles', 'lap'].map((name) =>
    el('span', { id: `status-${name}` }),
  );
  app.slots.status.prepend(selection, triangles, lap);
  app.refreshed.on(() => {
    const { scene, gpu } = viewport;
    setChildren(byId('status-hint'), el('span', {}, ...hintOf(app, bench, mouse, camera)));
    setText(selection, describeSelection(session));
    if (drags.active && session.track.index.size > LIVE_LAP_SPANS) return;
    setText(
      triangles,
      scene.wireframe && gpu.renderer ? `${whole(gpu.renderer.stats.triangles)} triangles` : '',
    );
    setText(lap, describeLap(session));
  });
}
