import { vec3d } from 'wgpu-matrix';
import { leadOf } from '../../../editor/node-drags.ts';
import { GRID_SIZES, type Workbench } from '../../../editor/workbench.ts';
import { addRoute } from '../../../edits/add-nodes.ts';
import { framesOf } from '../../../edits/aim.ts';
import { changeRoute, moveRoute, removeNodes } from '../../../edits/changes.ts';
import { UP } from '../../../edits/group-edits.ts';
import { reverseRoute, setClosed, splitRoute, toggleLink } from '../../../edits/route-edits.ts';
import { insertPiece, PIECE_KINDS, type PieceKind } from '../../../edits/set-pieces.ts';
import type { Layout, Route } from '../../../layout/layout.ts';
import { findNode, findStart, type NodePlace } from '../../../layout/lookup.ts';
import { clamp } from '../../../math/scalar.ts';
import { triple } from '../../../math/vector.ts';
import { type Command, EDITING } from '../../commands/commands.ts';
import { commandGroup, type Entry, selected, titleCase } from './command-kit.ts';

export function routeCommands(bench: Workbench): Command[] {
  const { session } = bench;
  const active = () => session.activeRoute as Route;
  const linkTarget = () =>
    session.selectedNodes.find(({ route }) => route !== session.selectedNodes[0].route)?.route;
  const snap = (flag: 'snapEntrance' | 'snapExit', end: string, key: string): Entry => ({
    id: `route.${flag}`,
    title: `Auto-Snap ${end}`,
    description: 'Whether this end of the active route makes a junction with a route beside it.',
    keys: [key],
    checked: () => session.activeRoute?.[flag] ?? false,
    edit: (layout) => changeRoute(layout, active().id, { [flag]: !active()[flag] }),
  });
  const reorder = (step: 1 | -1, way: string): Entry => ({
    id: `route.move-${way.toLowerCase()}`,
    title: `Move Route ${way}`,
    description: 'Changes only the order of export.',
    enabled: () => ![undefined, session.layout.routes.at(step > 0 ? -1 : 0)].includes(session.activeRoute),
    edit: (layout) => moveRoute(layout, active().id, step),
  });
  return commandGroup(
    bench,
    { group: 'Routes', menu: 'Route', enabled: () => session.activeRoute !== undefined },
    [
      {
        id: 'route.closed',
        title: 'Route Closed',
        description: 'Joins the active route’s end to its beginning.',
        keys: ['C'],
        checked: () => session.activeRoute?.closed ?? false,
        edit: (layout) => setClosed(layout, active(), !active().closed),
      },
      snap('snapEntrance', 'Entrance', 'Shift+['),
      snap('snapExit', 'Exit', 'Shift+]'),
      {
        id: 'route.link',
        title: 'Set Section Link',
        description:
          'With a node of each of two routes selected, runs the first one’s end on to the second’s beginning.',
        keys: ['V'],
        enabled: () => linkTarget() !== undefined,
        edit: (layout, [first]) => toggleLink(layout, first.route, linkTarget() as Route),
      },
      {
        id: 'route.unlink',
        title: 'Remove Link',
        enabled: () => (session.activeRoute?.link ?? null) !== null,
        edit: (layout) => changeRoute(layout, active().id, { link: null }),
      },
      {
        id: 'route.split',
        title: 'Split Route',
        description: 'Begins a new route at the selected node, joined on by a section link.',
        keys: ['K'],
        enabled: selected(bench),
        edit: (layout) => splitRoute(layout, leadOf(bench)),
      },
      {
        id: 'route.reverse',
        title: 'Reverse Route',
        description: 'Turns the direction of travel round, and keeps the surface, walls and gaps.',
        keys: ['Shift+V'],
        edit: (layout) => reverseRoute(layout, active()),
      },
      reorder(-1, 'Up'),
      reorder(1, 'Down'),
      {
        id: 'route.delete',
        title: 'Delete Route',
        enabled: () => session.selection.route !== null,
        edit: (layout) => removeNodes(layout, session.activeRoute?.nodes.map(({ id }) => id) ?? []),
      },
    ],
  );
}

export function gridCommands(bench: Workbench): Command[] {
  const { session, tools } = bench;
  const resize = (step: number) => () => {
    tools.gridSize = GRID_SIZES[clamp(GRID_SIZES.indexOf(tools.gridSize) + step, 0, GRID_SIZES.length - 1)];
  };
  const lockOnLead = () => {
    const lead = leadOf(bench);
    const direction = triple(vec3d.cross(framesOf(session.layout, [lead])[0].levelRight, UP));
    return { node: lead.node.id, origin: lead.node.position, direction };
  };
  return commandGroup(bench, { group: 'Grid', menu: 'Edit', contexts: EDITING }, [
    {
      id: 'grid.snap',
      title: 'Grid Snap',
      description: 'Keeps positions on the grid, and angles and widths on round numbers.',
      keys: ['G'],
      checked: () => tools.snap,
      run: () => {
        tools.snap = !tools.snap;
      },
    },
    { id: 'grid.smaller', title: 'Decrease Grid Size', keys: [','], run: resize(-1) },
    { id: 'grid.larger', title: 'Increase Grid Size', keys: ['.'], run: resize(1) },
    {
      id: 'grid.lock',
      title: 'Straight Lock',
      description: 'Keeps moved and added nodes on the line along which the selected node faces.',
      keys: ['L'],
      enabled: () => tools.lock !== null || selected(bench)(),
      checked: () => tools.lock !== null,
      run: () => {
        tools.lock = tools.lock ? null : lockOnLead();
      },
    },
  ]);
}

/** Where a set piece goes on from: the last node picked, else the end of the active route. */
export function pieceEntry({ session }: Workbench): NodePlace | undefined {
  const end = session.activeRoute?.nodes.at(-1);
  return session.selectedNodes.at(-1) ?? (end && findNode(session.layout, end.id));
}

export function pieceCommands(bench: Workbench): Command[] {
  const insert = (kind: PieceKind) => (layout: Layout) => {
    const started = pieceEntry(bench) ? layout : addRoute(layout, [[0, 0, 0]]).layout;
    return insertPiece(
      started,
      pieceEntry(bench) ?? (findStart(started) as NodePlace),
      bench.tools.piece(kind),
    );
  };
  return commandGroup(
    bench,
    { group: 'Set pieces', menu: 'Route/Insert Set Piece' },
    PIECE_KINDS.map((kind) => ({
      id: `piece.${kind}`,
      title: `Insert ${titleCase(kind)}`,
      description: 'Builds it on from the selected node, with the numbers in the Set Pieces window.',
      edit: insert(kind),
    })),
  );
}
