import { vec3d } from 'wgpu-matrix';
import type { Selection } from '../../editor/selection.ts';
import type { Workbench } from '../../editor/workbench.ts';
import { rgba } from '../../gpu/colour.ts';
import { DrawList } from '../../gpu/draw-list.ts';
import type { Layout, NodeId, Route, RouteId, TrackNode } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { findRoute, findStart, type NodePlace, nodeCountOf } from '../../layout/lookup.ts';
import { floorWidth } from '../../layout/shapes.ts';
import { differences } from '../../math/differences.ts';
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
const UNSEEN = 0;

/** Whether two layouts have as many nodes in the same routes, and start alike. */
const sameMembers = (a: Layout, b: Layout) =>
  a.start === b.start &&
  a.routes.length === b.routes.length &&
  a.routes.every(({ id, nodes }, i) => id === b.routes[i].id && nodes.length === b.routes[i].nodes.length);

const colourOf = (route: RouteId, selection: Selection) => (route === selection.route ? NODE : OTHER_NODE);

const teleporters = new WeakMap<readonly TrackNode[], number[]>();

/** Their indices. They are kept, since a click changes no node. */
function teleportersAmong(nodes: readonly TrackNode[]): number[] {
  let found = teleporters.get(nodes);
  if (!found) {
    found = [];
    for (let i = 0; i < nodes.length; i++) if (nodes[i].teleporter) found.push(i);
    teleporters.set(nodes, found);
  }
  return found;
}

/** Nodes, their drop lines, section links, teleporters and the straight lock. An edit refills only the nodes that it moves. */
export function installNodeLayer(app: App, { session, tools }: Workbench): void {
  const { viewport, commands } = app;
  const [resting, moving] = [new DrawList('through'), new DrawList('top')];
  let selected = new Set<NodeId>();
  /** Whether a node is under a roof, where an edit anywhere may change what it stands on. */
  let roofed = false;
  const noteRoof = () => {
    roofed = true;
  };
  let drawn:
    | {
        layout: Layout;
        settled: Layout;
        selection: Selection;
        places: readonly NodePlace[];
        size: number;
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
    const foot = position.with(1, tools.surface?.heightAt(position, noteRoof) ?? ground);
    if (tools.dropLines) list.line(position, foot, line, 1, line, scale);
    // A buried node is marked where it would come up through the blockout.
    if (tools.surface) list.marker(foot, foot[1] > position[1] ? colour : UNSEEN, size + 3, 'ring');
    list.marker(position, colour, size, 'sphere', scale);
  };
  /** Every node has its rows, even while it is selected and they are unseen, so that one can be refilled alone. */
  const fillResting = (size: number, ground: number, kept: typeof drawn) => {
    const { layout, selection } = session;
    const start = findStart(layout)?.node;
    const add = (route: Route, node: TrackNode) => {
      const colour = node === start ? START : colourOf(route.id, selection);
      // The start is a landmark, and a lone node has no track to hide.
      const scale = route.nodes.length > 1 ? floorWidth(node.shape) * (node === start ? 2 : 1) : 0;
      if (selected.has(node.id)) addNode(resting, node, UNSEEN, size, UNSEEN, ground);
      else addNode(resting, node, colour, size, DROP_LINE, ground, scale);
    };
    if (!kept) {
      resting.clear();
      roofed = false;
      for (const route of layout.routes) for (const node of route.nodes) add(route, node);
      return;
    }
    const count = nodeCountOf(layout);
    const firsts = [0];
    const refill = (routeIndex: number, nodeIndex: number) => {
      const route = layout.routes[routeIndex];
      resting.refill(firsts[routeIndex] + nodeIndex, count, () => add(route, route.nodes[nodeIndex]));
    };
    for (const [routeIndex, { id, nodes }] of layout.routes.entries()) {
      const old = kept.layout.routes[routeIndex].nodes;
      firsts.push(firsts[routeIndex] + nodes.length);
      const [was, now] = [colourOf(id, kept.selection), colourOf(id, selection)];
      if (was !== now && nodes.length > 0)
        resting.recolour(firsts[routeIndex], firsts[routeIndex + 1], count, was, now);
      for (const { at, added } of differences(old, nodes))
        for (let i = at; i < at + added; i++)
          if (!selected.has(nodes[i].id) || nodes[i].id !== old[i].id) refill(routeIndex, i);
    }
    if (kept.selection.nodes === selection.nodes) return;
    const before = new Set(kept.selection.nodes);
    for (const { node, routeIndex, nodeIndex } of kept.places)
      if (!selected.has(node.id)) refill(routeIndex, nodeIndex);
    for (const { node, routeIndex, nodeIndex } of session.selectedNodes)
      if (!before.has(node.id)) refill(routeIndex, nodeIndex);
  };
  const fillMoving = (size: number, ground: number) => {
    const { layout } = session;
    moving.clear();
    for (const { nodes, link, closed } of layout.routes) {
      const target = closed || link === null ? undefined : findRoute(layout, link)?.nodes[0];
      if (target && nodes.length > 0)
        moving.line(nodes[nodes.length - 1].position, target.position, LINK, 1.5);
      for (const i of teleportersAmong(nodes)) {
        const exit = nodes[i + 1] ?? (closed && nodes[0]);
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
    const { layout, settledLayout: settled, selection, track } = session;
    const { dropLines, lock, surface } = tools;
    const ground = groundOf(track);
    const reselected = drawn?.selection !== selection;
    const size = track.index.size > CROWD ? CROWDED_SIZE : NODE_SIZE;
    const restyled =
      drawn?.dropLines !== dropLines ||
      drawn.surface !== surface ||
      drawn.size !== size ||
      (roofed && drawn.settled !== settled) ||
      (dropLines && drawn.ground !== ground);
    if (!restyled && !reselected && drawn?.layout === layout && drawn.lock === lock) return;
    if (reselected) selected = new Set(selection.nodes);
    fillResting(size, ground, !restyled && drawn && sameMembers(drawn.layout, layout) ? drawn : undefined);
    fillMoving(size, ground);
    if (reselected)
      viewport.scene.highlight = {
        route: layout.routes.length > 1 ? selection.route : null,
        nodes: selected,
      };
    drawn = {
      layout,
      settled,
      selection,
      places: session.selectedNodes,
      size,
      ground,
      surface,
      dropLines,
      lock,
    };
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
