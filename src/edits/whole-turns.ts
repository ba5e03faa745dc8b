// A roll leaves whole turns in the tilt of every later node of its route. An edit that adds or drops them must carry them on.
import type { Layout, NodeId, TrackNode } from '../layout/layout.ts';

/** Degrees. A change of tilt beyond this is a roll, and not a half twist with a bank on top. */
const LEAST_ROLL = 270;

const turnsPast = (degrees: number, least: number) =>
  360 * Math.sign(degrees) * Math.ceil((Math.abs(degrees) - least) / 360) + 0;

/** The nearest whole turns, in degrees. Half a turn is none. */
export const wholeTurnsIn = (degrees: number): number => turnsPast(degrees, 180);

/** The full rolls that a change of tilt makes, in degrees. */
export const rollsIn = (change: number): number => turnsPast(change, LEAST_ROLL);

/** Adds `turnsAt` degrees to the tilt of that node and of all after it, whose track so stays as it is. */
export function carryTurns(
  nodes: readonly TrackNode[],
  turnsAt: (from: TrackNode, to: TrackNode, index: number) => number,
): TrackNode[] {
  let carried = 0;
  return nodes.map((node, index) => {
    if (index > 0) carried += turnsAt(nodes[index - 1], node, index);
    return carried === 0 ? node : { ...node, tilt: Math.round((node.tilt + carried) * 1e6) / 1e6 + 0 };
  });
}

/** The nodes that stay. A span that bridges those that go twists the short way, so their roll goes with them. */
export function nodesThatStay(nodes: readonly TrackNode[], stays: (node: TrackNode) => boolean): TrackNode[] {
  const afterGap = new Set(nodes.filter((_, index) => index > 0 && !stays(nodes[index - 1])));
  return carryTurns(nodes.filter(stays), (from, to) =>
    afterGap.has(to) ? -wholeTurnsIn(to.tilt - from.tilt) : 0,
  );
}

/** After an edit of the chosen nodes' tilts, gives the spans into and out of them the rolls that they had before. */
export function keepRollsAround(before: Layout, after: Layout, chosen: ReadonlySet<NodeId>): Layout {
  const routes = after.routes.map((route, routeIndex) => {
    const old = before.routes[routeIndex].nodes;
    if (route.nodes === old) return route;
    const turnsAt = (from: TrackNode, to: TrackNode, index: number) =>
      chosen.has(from.id) === chosen.has(to.id)
        ? 0
        : rollsIn(old[index].tilt - old[index - 1].tilt) - rollsIn(to.tilt - from.tilt);
    return { ...route, nodes: carryTurns(route.nodes, turnsAt) };
  });
  return after === before ? after : { ...after, routes };
}
