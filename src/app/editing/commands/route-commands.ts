import { deleteNodes } from '../../../editor/deletion.ts';
import { leadOf } from '../../../editor/node-drags.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { changeRoute, moveRoute } from '../../../edits/changes.ts';
import { reverseRoute, setClosed, splitRoute, toggleLink } from '../../../edits/route-edits.ts';
import type { Route } from '../../../layout/layout.ts';
import type { Command } from '../../commands/commands.ts';
import { commandGroup, type Entry, selected } from './command-kit.ts';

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
        description:
          'Turns the direction of travel round, on its lanes too, and keeps the surface, walls, pads and gaps.',
        keys: ['Shift+V'],
        edit: (layout) => reverseRoute(layout, active()),
      },
      reorder(-1, 'Up'),
      reorder(1, 'Down'),
      {
        id: 'route.delete',
        title: 'Delete Route',
        enabled: () => session.selection.route !== null,
        edit: (layout) =>
          deleteNodes(layout, session.activeRoute?.nodes.map(({ id }) => id) ?? [], session.selection),
      },
    ],
  );
}
