import type { Workbench } from '../../../editor/workbench.ts';
import { changeRoute, patched } from '../../../edits/changes.ts';
import { networkColours } from '../../../gpu/track/network-looks.ts';
import { quantityOf } from '../../../layout/key-kinds.ts';
import { LAYOUT_KEYS, ROUTE_KEYS } from '../../../layout/keys.ts';
import type { Layout, Route } from '../../../layout/layout.ts';
import { NETWORKS, type Network } from '../../../rules/networks.ts';
import { numberAndName } from '../../../track/route-names.ts';
import type { App } from '../../app.ts';
import { decimals, Form } from '../../widgets/form.ts';
import type { Icon } from '../../widgets/icons.ts';
import { iconButton } from '../../widgets/icons.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';
import { titleCase } from '../commands/command-kit.ts';
import { addCrossingDetails } from './crossing-details.ts';
import { addItemList } from './item-list.ts';

function describe({ routes }: Layout, { network, nodes, closed, link }: Route): string {
  const target = routes.findIndex(({ id }) => id === link);
  const ending = closed ? 'closed' : target < 0 ? 'open' : `links to ${target}`;
  return `${network} · ${nodes.length} ${nodes.length === 1 ? 'node' : 'nodes'} · ${ending}`;
}

function addRouteList(form: Form, { session, commands }: App): void {
  const activate = (index: number) => session.select({ nodes: [], route: session.layout.routes[index].id });
  const button = (index: number, icon: Icon, id: string) =>
    iconButton(icon, commands.get(id).title, () => {
      activate(index);
      commands.run(id);
    });
  const rows = () =>
    session.layout.routes.map((route, index) => ({
      title: `Route ${numberAndName(session.layout, index)}`,
      detail: describe(session.layout, route),
      selected: route.id === session.selection.route,
      choose: () => activate(index),
      buttons: () => [
        button(index, 'up', 'route.move-up'),
        button(index, 'down', 'route.move-down'),
        button(index, 'trash', 'route.delete'),
      ],
    }));
  addItemList(form, 'Routes', rows, 'There are no routes. Draw one.');
}

function addRouteSettings(form: Form, { session }: Workbench): void {
  const change = (layout: Layout, patch: Partial<Route>) =>
    changeRoute(layout, (session.activeRoute as Route).id, patch);
  const setting = <Key extends keyof Route>(key: Key) => ({
    read: () => session.activeRoute?.[key],
    edit: (layout: Layout, value: Route[Key]) => change(layout, { [key]: value }),
  });
  const smoothing = (key: 'entranceSmoothing' | 'exitSmoothing') => ({
    ...setting(key),
    ...decimals(0, 0.1),
    ...quantityOf(ROUTE_KEYS, key),
    hint: 'Sections over which a junction blends into the route.',
  });
  const options = Object.fromEntries(NETWORKS.map((name) => [name, name]));
  form.field<string>('Name', '', {
    read: () => session.activeRoute && (session.activeRoute.name ?? ''),
    edit: (layout, name) => change(layout, { name: name.trim() }),
    hint: 'Shown beside its number, and given to its objects in a split export.',
  });
  form.field<Network>('Network', 'Road', {
    ...setting('network'),
    options,
    hint: 'Decides its look, and how it crosses other routes.',
  });
  form.buttons({ Entrance: 'route.snapEntrance', Exit: 'route.snapExit' }, 'Auto-snap');
  form.field<number>('Entrance smoothing', 0, smoothing('entranceSmoothing'));
  form.field<number>('Exit smoothing', 0, smoothing('exitSmoothing'));
  form.buttons({
    Closed: 'route.closed',
    Select: 'select.route',
    Reverse: 'route.reverse',
    Split: 'route.split',
  });
  form.buttons({ 'Set link': 'route.link', 'Remove link': 'route.unlink' });
  form.field<boolean>('Own colours', false, {
    read: () => session.activeRoute && session.activeRoute.colours !== null,
    edit: (layout, own) =>
      change(layout, { colours: own ? networkColours((session.activeRoute as Route).network) : null }),
  });
  const colours = form.folder('Colours').showWhile(() => Boolean(session.activeRoute?.colours));
  for (const part of ['floor', 'walls', 'supports'] as const) {
    colours.field<string>(titleCase(part), '#000000', {
      read: () => session.activeRoute?.colours?.[part],
      edit: (layout, colour) =>
        change(layout, {
          colours: { ...networkColours('Road'), ...session.activeRoute?.colours, [part]: colour },
        }),
    });
  }
}

function addSceneSettings(form: Form, { session }: Workbench): void {
  const setting = <Key extends keyof Layout>(key: Key) => ({
    read: () => session.layout[key],
    edit: (layout: Layout, value: Layout[Key]) => patched(layout, { [key]: value }),
  });
  form.field<number>('Junction threshold', 0, {
    ...setting('junctionThreshold'),
    ...decimals(2, 0.05),
    ...quantityOf(LAYOUT_KEYS, 'junctionThreshold'),
    hint: 'How near a route’s end must be to another route’s side to snap to it.',
  });
  form.field<number>('Section length', 0, {
    ...setting('sectionLength'),
    ...decimals(2, 0.02),
    ...quantityOf(LAYOUT_KEYS, 'sectionLength'),
  });
  form.field<boolean>('Supports', false, setting('supports'));
  form.buttons({ 'Load…': 'file.load-rules', 'Built-in': 'file.built-in-rules' }, 'Crossing rules');
}

export function fillRouteWindow(app: App, bench: Workbench, { body }: ToolWindow): void {
  const form = Form.in(app, body);
  addCrossingDetails(form.folder('Crossing'), app.session);
  addRouteList(form.folder('Routes'), app);
  addRouteSettings(form.folder('Active route'), bench);
  addSceneSettings(form.folder('Scene'), bench);
}
