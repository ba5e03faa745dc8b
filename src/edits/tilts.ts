// Tilt as the designer means it: from the level of the track there, whatever whole turns the nodes hold.
import type { Layout, NodeId } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { nearestTurn } from '../math/scalar.ts';
import { tidy } from './aim.ts';
import { changeNodes, changeRoute } from './changes.ts';
import { type NodeValue, runsOf } from './group-edits.ts';
import { carryTurns, rollsIn, wholeTurnsIn } from './whole-turns.ts';

/** Degrees that a tilt may lie from its neighbours' mean before the other way round is clearly the one meant. */
const FARTHEST_FROM_NEIGHBOURS = 225;

/** Without the whole turns that an earlier roll left. A node at which a full roll ends shows its whole figure. */
export function shownTilt({ route, node: { tilt }, nodeIndex }: NodePlace): number {
  const before = route.nodes[nodeIndex - 1]?.tilt ?? tilt;
  return rollsIn(tilt) === 0 || rollsIn(tilt - before) !== 0 ? tilt : tidy(tilt - wholeTurnsIn(tilt));
}

/** Whole turns end at a route's closure, so a run is cut there. */
function cutAtClosure(run: readonly NodePlace[]): (readonly NodePlace[])[] {
  const seam = run.findLastIndex(({ nodeIndex }) => nodeIndex === 0);
  return seam > 0 ? [run.slice(0, seam), run.slice(seam)] : [run];
}

/** The tilt for a run, and the turns that later nodes must gain because a roll within it is gone. */
function levelRun(layout: Layout, run: readonly NodePlace[], degrees: number): [tilt: number, carry: number] {
  const { nodes } = layout.routes[run[0].routeIndex];
  const [from, to] = [run[0].nodeIndex, run[run.length - 1].nodeIndex];
  const [first, last, next] = [nodes[from].tilt, nodes[to].tilt, nodes.at(to + 1)?.tilt];
  const before = nodes[from - 1]?.tilt ?? (next === undefined ? 0 : next - rollsIn(last - first));
  const [within, leaving] = [rollsIn(last - before), rollsIn((next ?? last) - last)];
  const between = next === undefined ? before : (before + next - within - leaving) / 2;
  const counted = degrees + wholeTurnsIn(before);
  const tilt =
    Math.abs(counted - between) > FARTHEST_FROM_NEIGHBOURS ? nearestTurn(degrees, between) : counted;
  // A roll that the next span undid is gone from both.
  return [tidy(tilt), within * leaving < 0 ? 0 : -within];
}

/**
 * A tilt of up to half a turn counts from the level of the track round each stretch, which after a corkscrew is a whole
 * turn from zero. A greater one is stored as it is given, to make a roll.
 */
export function tiltNodesTo(layout: Layout, places: readonly NodePlace[], degrees: number): Layout {
  if (Math.abs(degrees) > 180) return changeNodes(layout, places, () => ({ tilt: tidy(degrees) }));
  const runs = runsOf(places).flatMap(cutAtClosure);
  const levelled = runs.map((run) => levelRun(layout, run, degrees));
  const tilts = runs.flatMap((run, order) => run.map(() => levelled[order][0]));
  const tilted = changeNodes(layout, runs.flat(), (_, order) => ({ tilt: tilts[order] }));
  const carrying = runs.flatMap((run, order) => {
    const [, carry] = levelled[order];
    return carry === 0 ? [] : [{ ...run[run.length - 1], carry }];
  });
  const carries = new Map(carrying.map(({ node, carry }) => [node.id, carry]));
  return [...new Set(carrying.map(({ routeIndex }) => tilted.routes[routeIndex]))].reduce(
    (edited, { id, nodes }) =>
      changeRoute(edited, id, { nodes: carryTurns(nodes, (from) => carries.get(from.id) ?? 0) }),
    tilted,
  );
}

/** The tilt along a stretch, counted on over a circuit's closure, where the stored one may jump by whole turns. */
export function tiltAlong(stretch: readonly NodePlace[]): NodeValue {
  const offsets = new Map<NodeId, number>();
  let offset = 0;
  for (const [order, { node, nodeIndex }] of stretch.entries()) {
    const before = stretch[Math.max(0, order - 1)];
    if (Math.abs(nodeIndex - before.nodeIndex) > 1) offset += wholeTurnsIn(before.node.tilt - node.tilt);
    offsets.set(node.id, offset);
  }
  return {
    read: ({ id, tilt }) => tilt + (offsets.get(id) ?? 0),
    write: ({ id }, tilt) => ({ tilt: tidy(tilt - (offsets.get(id) ?? 0)) }),
  };
}
