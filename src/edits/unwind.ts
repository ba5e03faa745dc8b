import type { Layout, TrackNode } from '../layout/layout.ts';
import { DEGREE, nearestTurn } from '../math/scalar.ts';
import { nodeFrame } from '../track/plan/node-frames.ts';
import { planSpans } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { expectedTwist, levelTurnOf } from '../track/plan/span-roll.ts';
import { SAME_ANGLE } from '../track/plan/vertical.ts';
import { tidy } from './aim.ts';

/** The whole turns to add to the tilt at the span's end, when `carried` were added at its start. */
function turnsAfter(chain: RouteChain, index: number, carried: number): number {
  const [span] = planSpans(chain, index, index + 1, 1);
  const levelTurn = levelTurnOf(span, nodeFrame(chain, index), nodeFrame(chain, index + 1));
  const change = span.to.tilt - span.from.tilt - 360 * carried;
  const twistWith = (turns: number) => {
    const radians = (change + 360 * turns) * DEGREE;
    return Math.abs(nearestTurn((levelTurn + radians) / DEGREE, expectedTwist(levelTurn, radians) / DEGREE));
  };
  const nearest = 0 - Math.round(change / 360);
  // Where the level frame turns over, two choices give the same twist, and the smaller disturbs fewer nodes.
  return [nearest - 1, nearest, nearest + 1]
    .sort((a, b) => Math.abs(a) - Math.abs(b))
    .reduce((best, turns) => (twistWith(turns) < twistWith(best) - SAME_ANGLE ? turns : best));
}

/**
 * Takes the whole turns out of the spans that leave the chosen nodes, so that each twists the short way. Later
 * nodes of the route gain or lose the same turns, and so keep their track.
 */
export function unwindTilts(layout: Layout, chosen: (from: TrackNode) => boolean): Layout {
  const routes = [...chainsOf(layout).values()].map((chain) => {
    const { route } = chain;
    let turns = 0;
    const nodes = route.nodes.map((node, index) => {
      if (index > 0 && chosen(route.nodes[index - 1])) turns = turnsAfter(chain, index - 1, turns);
      return turns === 0 ? node : { ...node, tilt: tidy(node.tilt + 360 * turns) };
    });
    return nodes.every((node, index) => node === route.nodes[index]) ? route : { ...route, nodes };
  });
  return routes.every((route, index) => route === layout.routes[index]) ? layout : { ...layout, routes };
}
