import { vec3d } from 'wgpu-matrix';
import type { Workbench } from '../../editor/workbench.ts';
import { rgba } from '../../gpu/colour.ts';
import { DrawList } from '../../gpu/draw-list.ts';
import type { Layout, NodeId, TrackNode } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { findRoute, findStart } from '../../layout/lookup.ts';
import { floorWidth } from '../../layout/shapes.ts';
import { groundOf } from '../../track/supports.ts';
import type { App } from '../app.ts';
import { COLOURS } from './colours.ts';

const NODE = rgba(COLOURS.node);
const OTHER_NODE = rgba(COLOURS.otherNode);
const START = rgba(COLOURS.start);
const SELECTED = rgba(COLOURS.selected);
const DROP_LINE = rgba(COLOURS.node, 0.28);
const SELECTED_DROP_LINE = rgba(COLOURS.selected, 0.8);
const LINK = rgba(COLOURS.link, 0.9);
const TELEPORT = rgba(COLOURS.teleporter, 0.7);
const LOCK = rgba(COLOURS.accent, 0.9);
/** Pixels across, from near by. Nodes are drawn smaller where there are so many that they would hide the track. */
const NODE_SIZE = 11;
const CROWDED_SIZE = 6;
const CROWD = 400;

/** Whether two layouts differ only in selected nodes, as between two steps of a drag. */
function onlySelectedDiffer(a: Layout, b: Layout, selected: ReadonlySet<NodeId>): boolean {
  const sameNodes = (nodes: readonly TrackNode[], others: readonly TrackNode[]) =>
    nodes === others ||
    (nodes.length === others.length && nodes.every((node, i) => node === others[i] || selected.has(node.id)));
  return (
    a.start === b.start &&
    a.routes.length === b.routes.length &&
    a.routes.every((route, i) => sameNodes(route.nodes, b.routes[i].nodes))
  );
}

/** Nodes, their drop lines, section links, teleporters and the straight lock. A drag refills only the selected nodes' list. */
export function installNodeLayer(app: App, { session, tools }: Workbench): void {
  const { viewport, commands } = app;
  const [resting, moving] = [new DrawList('through'), new DrawList('top')];
  let selected = new Set<NodeId>();
  let drawn:
    | {
        layout: Layout;
        selection: unknown;
        ground: number;
        surface: unknown;
        dropLines: boolean;
        lock: unknown;
      }
    | undefined;

  const addNode = (
    list: DrawList,
    { position }: TrackNode,
    colour: number,
    size: number,
    line: number,
    ground: number,
    scale = 0,
  ) => {
    const foot = position.with(1, tools.surface?.heightAt(position) ?? ground);
    if (tools.dropLines) list.line(position, foot, line, 1, line, scale);
    // A buried node is marked where it would come up through the blockout.
    if (foot[1] > position[1] && tools.surface) list.marker(foot, colour, size + 3, 'ring');
    list.marker(position, colour, size, 'sphere', scale);
  };
  const fillResting = (size: number, ground: number) => {
    const start = findStart(session.layout)?.node;
    resting.clear();
    for (const route of session.layout.routes) {
      const colour = route.id === session.selection.route ? NODE : OTHER_NODE;
      for (const node of route.nodes) {
        if (selected.has(node.id)) continue;
        // The start is a landmark, and a lone node has no track to hide.
        const scale = route.nodes.length > 1 ? floorWidth(node.shape) * (node === start ? 2 : 1) : 0;
        addNode(resting, node, node === start ? START : colour, size, DROP_LINE, ground, scale);
      }
    }
  };
  const fillMoving = (size: number, ground: number) => {
    const { layout } = session;
    moving.clear();
    for (const { nodes, link, closed } of layout.routes) {
      const target = closed || link === null ? undefined : findRoute(layout, link)?.nodes[0];
      if (target && nodes.length > 0)
        moving.line(nodes[nodes.length - 1].position, target.position, LINK, 1.5);
      for (let i = 0; i < nodes.length; i++) {
        const exit = nodes[i].teleporter && (nodes[i + 1] ?? (closed && nodes[0]));
        if (exit) moving.line(nodes[i].position, exit.position, TELEPORT, 1.5);
      }
    }
    if (tools.lock) {
      const { origin, direction } = tools.lock;
      for (const way of [1, -1])
        moving.line(origin, vec3d.addScaled(origin, direction, way * LIMITS.coordinate), LOCK, 1.5);
      moving.marker(origin, LOCK, 24, 'ring');
    }
    for (const { node } of session.selectedNodes)
      addNode(moving, node, SELECTED, size + 3, SELECTED_DROP_LINE, ground);
  };

  const prepare = () => {
    const { layout, selection, track } = session;
    const { dropLines, lock, surface } = tools;
    const ground = groundOf(track);
    const reselected = drawn?.selection !== selection;
    const restyled =
      reselected ||
      drawn?.dropLines !== dropLines ||
      drawn.surface !== surface ||
      (dropLines && drawn.ground !== ground);
    if (!restyled && drawn?.layout === layout && drawn.lock === lock) return;
    if (reselected) selected = new Set(selection.nodes);
    const size = track.index.size > CROWD ? CROWDED_SIZE : NODE_SIZE;
    if (restyled || !drawn || !onlySelectedDiffer(drawn.layout, layout, selected)) fillResting(size, ground);
    fillMoving(size, ground);
    if (reselected)
      viewport.scene.highlight = {
        route: layout.routes.length > 1 ? selection.route : null,
        nodes: selected,
      };
    drawn = { layout, selection, ground, surface, dropLines, lock };
  };

  viewport.addLayer({ lists: [resting, moving], prepare });
  commands.modeChanged.on(() => {
    viewport.scene.highlight = null;
    drawn = undefined;
  });
  app.refreshed.on(() => {
    const stale = drawn && (drawn.lock !== tools.lock || drawn.dropLines !== tools.dropLines);
    if (stale || viewport.scene.gridSize !== tools.gridSize) viewport.invalidate();
    viewport.scene.gridSize = tools.gridSize;
  });
}
