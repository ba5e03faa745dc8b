import { vec3d } from 'wgpu-matrix';
import { deleteSelectedNodes } from '../../../editor/deletion.ts';
import type { Pointer } from '../../../editor/drag.ts';
import {
  axisMotion,
  cursorMotion,
  LEVEL_AXES,
  leadOf,
  levelMotion,
  type Motion,
  moveDrag,
  placeAt,
  rotateDrag,
  scaleDrag,
} from '../../../editor/node-drags.ts';
import { selectedPad } from '../../../editor/pads/tile-picking.ts';
import { awayFrom, dragAmount, isSideView } from '../../../editor/pointer-geometry.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { addRoute, appendNode, NODE_SPACING, positionAhead } from '../../../edits/add-nodes.ts';
import { changeNodes, patched } from '../../../edits/changes.ts';
import { mirrorNodes } from '../../../edits/group-edits.ts';
import { insertNode } from '../../../edits/insert-node.ts';
import { RAMPS, rampBetween } from '../../../edits/ramps.ts';
import type { Layout, NodeFlag } from '../../../layout/layout.ts';
import type { NodePlace } from '../../../layout/lookup.ts';
import type { Span } from '../../../track/span.ts';
import type { Command } from '../../commands/commands.ts';
import { deleteSelectedPad, nodeOrPadSelected } from '../pads/pad-commands.ts';
import { commandGroup, type Entry, selected, titleCase } from './command-kit.ts';

function addCommands(bench: Workbench): Entry[] {
  const { session, tools } = bench;
  const routeAtMouse = (layout: Layout) => {
    const pointer = bench.cursor();
    const from = placeAt(bench, pointer, session.activeRoute?.nodes.at(-1)?.position ?? [0, 0, 0]);
    const away = isSideView(pointer.view) ? pointer.view.right : awayFrom(pointer.view);
    const added = addRoute(layout, [
      from,
      tools.constrain(vec3d.addScaled(from, away, NODE_SPACING), LEVEL_AXES),
    ]);
    return { ...added, select: { ...added.select, drawing: null } };
  };
  const addNode = (layout: Layout) => {
    const route = session.activeRoute;
    if (!route) return routeAtMouse(layout);
    const closing = route.closed && session.track.spansOf(route.id).at(-1);
    if (closing) return insertNode(layout, closing);
    return appendNode(layout, route, tools.constrain(positionAhead(layout, route), LEVEL_AXES));
  };
  const addAtMouse = (layout: Layout) => {
    const route = session.activeRoute;
    const at = placeAt(bench, bench.cursor(), route?.nodes.at(-1)?.position ?? [0, 0, 0], route?.id);
    return route ? appendNode(layout, route, at) : addRoute(layout, [at]);
  };
  const spanToSplit = () => {
    const [first] = session.selectedNodes;
    return first && session.track.spansOf(first.route.id)[first.nodeIndex];
  };
  const enabled = () => true;
  return [
    {
      id: 'node.add',
      title: 'Add Node',
      description: 'Adds a node to the end of the active route.',
      keys: ['A'],
      enabled,
      edit: addNode,
    },
    { id: 'node.add-at-mouse', title: 'Add Node at Mouse', keys: ['Ctrl+A'], enabled, edit: addAtMouse },
    {
      id: 'node.insert',
      title: 'Insert Node',
      description: 'Adds a node after the first one selected, and keeps the curve.',
      keys: ['S'],
      enabled: () => spanToSplit() !== undefined,
      edit: (layout) => insertNode(layout, spanToSplit() as Span),
    },
    {
      id: 'node.delete',
      title: 'Delete Node',
      description: 'Or the selected pad.',
      keys: ['D', 'Delete'],
      enabled: nodeOrPadSelected(bench),
      run: () =>
        selectedPad(session)
          ? deleteSelectedPad(bench, 'Delete Pad')
          : session.edit('Delete Node', (layout) => deleteSelectedNodes(layout, session.selection)),
    },
    {
      id: 'route.add-at-mouse',
      title: 'Add Route at Mouse',
      description: 'Starts a route that heads away from the camera.',
      menu: 'Route',
      keys: ['Shift+A'],
      enabled,
      edit: routeAtMouse,
    },
    {
      id: 'node.start',
      title: 'Set Start Here',
      description: 'Puts the start line at the selected node.',
      keys: ['Shift+S'],
      edit: (layout) => patched(layout, { start: leadOf(bench).node.id }),
    },
  ];
}

function moveCommands(bench: Workbench): Entry[] {
  const move = (motion: Motion) => moveDrag(bench, leadOf(bench).node.position, motion);
  const amountFrom = (start: Pointer) => (now: Pointer) => dragAmount(start, now);
  const enabled = selected(bench, 2);
  return [
    {
      id: 'node.move-level',
      title: 'Move on X/Z',
      keys: ['Space'],
      follow: (start) => move(levelMotion(start)),
    },
    {
      id: 'node.move-up',
      title: 'Move on Y',
      keys: ['Shift+Space'],
      follow: (start) => move(axisMotion(start, 1)),
    },
    {
      id: 'node.move-to-cursor',
      title: 'Move to Cursor',
      keys: ['Ctrl+Space', 'X'],
      follow: () => ({ ...move(cursorMotion), immediate: true }),
    },
    {
      id: 'nodes.rotate',
      title: 'Rotate Selection',
      keys: ['Y'],
      follow: (start) => rotateDrag(bench, (now) => dragAmount(start, now) / 2),
    },
    {
      id: 'nodes.scale',
      title: 'Scale Selection',
      keys: ['U'],
      enabled,
      follow: (start) => scaleDrag(bench, amountFrom(start)),
    },
    {
      id: 'nodes.mirror-x',
      title: 'Mirror Along X',
      enabled,
      edit: (layout, places) => mirrorNodes(layout, places, 0),
    },
    {
      id: 'nodes.mirror-z',
      title: 'Mirror Along Z',
      enabled,
      edit: (layout, places) => mirrorNodes(layout, places, 2),
    },
    ...RAMPS.map(
      (name): Entry => ({
        id: `nodes.ramp-${name}`,
        title: `Ramp ${titleCase(name)}`,
        description: 'Changes it evenly from the first node of the selected stretch to the last.',
        enabled,
        edit: (layout, places) => rampBetween(layout, places, name),
      }),
    ),
  ];
}

export const FLAGS: readonly { flag: NodeFlag; title: string; key: string; description: string }[] = [
  { flag: 'leftWall', title: 'Left Wall', key: '[', description: 'Whether the span has a wall on its left.' },
  {
    flag: 'rightWall',
    title: 'Right Wall',
    key: ']',
    description: 'Whether the span has a wall on its right.',
  },
  {
    flag: 'sideConnect',
    title: 'Side Connection',
    key: 'P',
    description: 'Joins the floor to a route that runs alongside.',
  },
  { flag: 'maglock', title: 'Maglock', key: 'M', description: 'Holds the craft to the floor at any angle.' },
  {
    flag: 'noTiltLock',
    title: 'No Tilt Lock',
    key: 'O',
    description: 'Lets a 2159 craft roll with the floor.',
  },
  {
    flag: 'allowOob',
    title: 'Allow Out of Bounds',
    key: '/',
    description: 'Takes away the invisible walls and the rescue.',
  },
  { flag: 'jump', title: 'Jump', key: 'J', description: 'Leaves a gap as far as the next node.' },
  {
    flag: 'teleporter',
    title: 'Teleporter',
    key: ';',
    description: 'Carries the craft to the next node at once.',
  },
  {
    flag: 'recharge',
    title: 'Recharge',
    key: 'Shift+P',
    description: 'Makes the floor restore energy, as a pit lane’s does.',
  },
];

/** A mixed selection is turned on. A gap is a jump or a teleporter, never both. */
function flagCommands({ session }: Workbench): Entry[] {
  return FLAGS.map(({ flag, title, key, description }) => {
    const checked = () =>
      session.selectedNodes.length > 0 && session.selectedNodes.every(({ node }) => node[flag]);
    const edit = (layout: Layout, places: readonly NodePlace[]) => {
      const on = !checked();
      const gap = on && (flag === 'jump' || flag === 'teleporter') ? { jump: false, teleporter: false } : {};
      return changeNodes(layout, places, () => ({ ...gap, [flag]: on }));
    };
    return { id: `node.${flag}`, title, description, keys: [key], checked, edit };
  });
}

export function nodeCommands(bench: Workbench): Command[] {
  const enabled = selected(bench);
  return [
    ...commandGroup(bench, { group: 'Nodes', menu: 'Node', enabled }, addCommands(bench)),
    ...commandGroup(bench, { group: 'Node flags', menu: 'Node', enabled }, flagCommands(bench)),
    ...commandGroup(bench, { group: 'Moving', menu: 'Node/Transform', enabled }, moveCommands(bench)),
  ];
}
