import { readFileSync } from 'node:fs';
import { changeNodes, fitToJump, playtest, readLayout, Track } from '../../../src/index.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { routeThrough } from '../../support/layouts.js';

export const fly = (layout) => playtest(layout);

export const flightOf = (layout, speedClass, index = 0) =>
  flyLap(new Track(layout), { speedClass, detailed: true }).jumps[index].flight;

/** Fits the layout's jump of that index. */
export function fitJump(layout, index = 0) {
  const lips = layout.routes.flatMap(({ nodes }) => nodes.filter(({ jump }) => jump));
  return fitToJump(layout, lips[index].id);
}

export const openCase = async (name) =>
  (await readLayout(name, readFileSync(`test/fixtures/cases/${name}`))).layout;

export const lipAt = (position) => ({ position, jump: true });

export const INTO_A_HAIRPIN = { gap: 10, drop: 15, runway: 10, bend: 10 };

/** Undoes the lean of each node's automatic tangent, for nodes in the plane x = 0. */
function levelled(nodes) {
  const slope = (a, b) => Math.atan2(b.position[1] - a.position[1], b.position[2] - a.position[2]);
  return nodes.map((node, i) => {
    if (i === 0 || i === nodes.length - 1) return node;
    return {
      ...node,
      tangentPitch: (-(slope(nodes[i - 1], node) + slope(node, nodes[i + 1])) * 90) / Math.PI,
    };
  });
}

/**
 * An open route along +Z, level at every node, whose first lip is node 2, at z = 100. Each part is a jump
 * `[gap, drop]`, or a length of floor, which may be 0. It ends with 120 units of floor.
 */
export function levelRun(...parts) {
  const nodes = [0, 50, 100].map((z) => ({ position: [0, 0, z] }));
  for (const part of [...parts, 60, 60]) {
    const [length, drop] = Array.isArray(part) ? part : [part, 0];
    const [, y, z] = nodes.at(-1).position;
    if (length === 0) continue;
    nodes.at(-1).jump = Array.isArray(part);
    nodes.push({ position: [0, y - drop, z + length] });
  }
  return routeThrough(levelled(nodes));
}

export const THREE_PADS = [{ at: 0.2 }, { at: 0.5 }, { at: 0.8 }];

/** On the span that leaves a node of the first route. */
export const withPads = (layout, node, pads) =>
  changeNodes(layout, [layout.routes[0].nodes[node].id], { pads });
