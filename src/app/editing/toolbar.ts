import type { Workbench } from '../../editor/workbench.ts';
import type { App } from '../app.ts';
import { commandButton } from '../widgets/buttons.ts';
import { byId, el, setText } from '../widgets/dom.ts';
import type { Icon } from '../widgets/icons.ts';

type Item = readonly [command: string, icon: Icon | undefined, label?: string];

const MODES: Item[] = [
  ['mode.splines', undefined, 'Splines'],
  ['mode.zones', undefined, 'Zones'],
];

const SPLINE_GROUPS: Item[][] = [
  [
    ['tool.move', 'move', 'Move'],
    ['tool.draw', 'draw', 'Draw'],
    ['tool.transform', 'rotate', 'Rotate'],
    ['tool.tilt', 'tilt', 'Tilt'],
    ['tool.tangent', 'tangent', 'Tangent'],
    ['tool.shape', 'shape', 'Shape'],
    ['tool.pad', 'pad', 'Pads'],
  ],
  [
    ['route.draw', 'route', 'New route'],
    ['route.closed', 'circuit', 'Closed'],
    ['window.pieces', 'loop', 'Pieces'],
  ],
  [
    ['node.add', 'plus'],
    ['node.insert', 'insert'],
    ['node.delete', 'trash'],
    ['node.start', 'flag'],
    ['node.jump', 'jump'],
    ['node.maglock', 'magnet'],
  ],
];

const ZONE_GROUPS: Item[][] = [
  [
    ['zone.add', 'box', 'Add zone'],
    ['zone.fit', 'frame', 'Fit around nodes'],
    ['jump-zone.add', 'jump', 'Add jump zone'],
    ['zone.refit', undefined, 'Refit'],
    ['zone.duplicate', 'copy', 'Duplicate'],
    ['zone.mute', 'hidden', 'Mute'],
    ['zone.delete', 'trash', 'Delete'],
  ],
];

const HISTORY: Item[] = [
  ['edit.undo', 'undo'],
  ['edit.redo', 'redo'],
];

const VIEWS: Item[] = [
  ['view.perspective', undefined, '3D'],
  ['view.top', undefined, 'Top'],
  ['view.side', undefined, 'Side'],
  ['view.front', undefined, 'Front'],
  ['view.frame', 'frame'],
];

export function installToolbar(app: App, { tools }: Workbench): void {
  const button = ([id, icon, label]: Item) => commandButton(app, id, { icon, label });
  const group = (items: readonly Item[], className = '') =>
    el('div', `tool-group ${className}`, ...items.map(button));
  const gridSize = el('span', { className: 'grid-size', title: 'Grid size' });
  const grid = group(
    [
      ['grid.lock', 'ruler'],
      ['grid.snap', 'grid'],
    ],
    'trailing',
  );
  grid.append(button(['grid.smaller', 'down']), gridSize, button(['grid.larger', 'up']));
  byId('toolbar').append(
    group(MODES, 'segmented'),
    ...SPLINE_GROUPS.map((items) => group(items, 'for-splines')),
    ...ZONE_GROUPS.map((items) => group(items, 'for-zones')),
    grid,
    group(HISTORY),
  );
  app.viewport.overlay.append(group(VIEWS, 'view-switch card for-editing'));
  app.slots.actions.prepend(button(['help.palette', 'search']));
  app.refreshed.on(() => setText(gridSize, String(tools.gridSize)));
}
