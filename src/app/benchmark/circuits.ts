// Generated layouts for benchmarks. They wind and climb alike at every size, so only the size differs.
import { createLayout, createNode, createRoute, DEFAULT_SHAPE } from '../../layout/create.ts';
import type { Layout, Route, TrackNode } from '../../layout/layout.ts';
import { EASINGS } from '../../math/easing.ts';
import { TURN } from '../../math/repeatable.ts';
import type { Triple } from '../../math/vector.ts';

const SECTION_LENGTH = 2;
/** A bend each way about this often, and how far the track swings, rises and banks in it. */
const WAVE = { length: 250, sway: 12, rise: 4, bank: 10 };
/** Points a node at which the curve is measured, to space the nodes evenly. */
const SAMPLES = 4;
/** A branch leaves and rejoins the circuit over this many spans. */
const BRANCH_SPANS = 4;

function distance(a: Triple, b: Triple): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** A closed, banked circuit of `sections` in all, to the nearest span, with `perSpan` in every span. */
export function circuitOf(sections: number, perSpan = 16): Layout {
  const count = Math.round(sections / perSpan);
  const radius = (sections * SECTION_LENGTH) / TURN;
  const waves = Math.round((TURN * radius) / WAVE.length);
  const pointAt = (angle: number): Triple => {
    const out = radius + WAVE.sway * Math.sin(waves * angle);
    return [-out * Math.cos(angle), WAVE.rise * Math.cos(waves * angle), out * Math.sin(angle)];
  };
  const step = TURN / (count * SAMPLES);
  const runs = [0];
  for (let i = 0; i < count * SAMPLES; i++)
    runs.push(runs[i] + distance(pointAt(i * step), pointAt((i + 1) * step)));
  const spacing = runs[count * SAMPLES] / count;
  let sample = 0;
  const nodes = Array.from({ length: count }, (_, node) => {
    while (runs[sample + 1] <= node * spacing) sample++;
    const angle = step * (sample + (node * spacing - runs[sample]) / (runs[sample + 1] - runs[sample]));
    return createNode(pointAt(angle), { tilt: -WAVE.bank * Math.sin(waves * angle) });
  });
  return createLayout({ routes: [createRoute(nodes, { closed: true })], sectionLength: spacing / perSpan });
}

/** A level step to the right of the node. */
function beside(nodes: readonly TrackNode[], index: number, offset: number): TrackNode {
  const [x, y, z] = nodes[index].position;
  const [before, after] = [nodes[index - 1].position, nodes[index + 1].position];
  const scale = offset / Math.hypot(after[0] - before[0], after[2] - before[2]);
  return createNode([x + (after[2] - before[2]) * scale, y, z - (after[0] - before[0]) * scale]);
}

function branchFrom(nodes: readonly TrackNode[], first: number): Route {
  const offsets = [3, 14, 18, 14, 3];
  return createRoute(offsets.map((offset, i) => beside(nodes, first + i, offset)));
}

/** The node of `withJunctionAndCrossing` that moves both. */
export const BUSY_NODE = 3;

/** Adds a branch that forks at the busy node, and a street that crosses at the node before it. */
export function withJunctionAndCrossing(layout: Layout): Layout {
  const { nodes } = layout.routes[0];
  const street = [-30, 30].map((offset) => beside(nodes, BUSY_NODE - 1, offset));
  const added = [branchFrom(nodes, BUSY_NODE), createRoute(street, { network: 'Street' })];
  return { ...layout, routes: [...layout.routes, ...added] };
}

/** Gives every node its own width, walls and easing, and adds a branch every `every` spans. */
export function withBranchesAndExtents(layout: Layout, every = 4 * BRANCH_SPANS): Layout {
  const [main] = layout.routes;
  const nodes = main.nodes.map((node, i): TrackNode => {
    const swell = (1 + Math.sin(i)) / 4;
    const shape = {
      ...DEFAULT_SHAPE,
      leftFloor: [-2 - swell, swell / 2, 0] as Triple,
      rightWall: [0.57, 0.57 + swell, 0] as Triple,
    };
    return { ...node, shape, interpolation: EASINGS[i % EASINGS.length] };
  });
  const branches = Array.from({ length: Math.floor(nodes.length / every) }, (_, i) =>
    branchFrom(nodes, 1 + i * every),
  );
  return { ...layout, routes: [{ ...main, nodes }, ...branches] };
}
