import type { Layout, NodeId, Route, RouteId, TrackNode } from './layout.ts';

/** A node with its place in the layout; the indices are the numbers that files and messages use. */
export interface NodePlace {
  readonly route: Route;
  readonly node: TrackNode;
  readonly routeIndex: number;
  readonly nodeIndex: number;
}

export function findRoute(layout: Layout, id: RouteId | null): Route | undefined {
  return layout.routes.find((route) => route.id === id);
}

export function findNode(layout: Layout, id: NodeId | null): NodePlace | undefined {
  for (const [routeIndex, route] of layout.routes.entries()) {
    const nodeIndex = route.nodes.findIndex((node) => node.id === id);
    if (nodeIndex >= 0) return { route, node: route.nodes[nodeIndex], routeIndex, nodeIndex };
  }
  return undefined;
}

/** The node on the start line, unless the layout has no nodes. */
export function findStart(layout: Layout): NodePlace | undefined {
  const first = layout.routes.find((route) => route.nodes.length > 0)?.nodes[0];
  return (
    (layout.start === null ? undefined : findNode(layout, layout.start)) ??
    (first && findNode(layout, first.id))
  );
}
