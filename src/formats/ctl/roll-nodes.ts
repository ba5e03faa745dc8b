// A quaternion cannot count turns, so a span that rolls half a turn or more gets nodes on the way.

import { createNode } from '../../layout/create.ts';
import type { Layout, NodeId, TrackNode } from '../../layout/layout.ts';
import { checkCount } from '../../layout/limits.ts';
import { blendShapes } from '../../layout/shapes.ts';
import { ease } from '../../math/easing.ts';
import { DEGREE, lerp } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { aimNode } from '../../track/plan/node-frames.ts';
import { PLAN } from '../../track/plan/plan.ts';
import { chainsOf } from '../../track/plan/route-chain.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';
import type { Span } from '../../track/span.ts';
import { Track } from '../../track/track.ts';

/** Degrees of tilt from one node to the next beyond which the way round could be misread. */
const AMBIGUOUS_CHANGE = 179;

/** Degrees of roll a piece: few enough that the new nodes also keep the roll's pace. */
const ROLL_A_PIECE = 90;

function piecesOf({ from, to, plan, at, isGap }: Span): number {
  if (isGap || Math.abs(to.tilt - from.tilt) < AMBIGUOUS_CHANGE) return 1;
  // At the top of a loop tilt changes by 180 and nothing rolls.
  const twist = (plan[at + PLAN.ROLL + 1] + plan[at + PLAN.ROLL + 2] + plan[at + PLAN.ROLL + 3]) / DEGREE;
  return Math.max(1, Math.round(Math.abs(twist) / ROLL_A_PIECE));
}

type Aims = Map<NodeId, { forward: Triple; right: Triple }>;

/** The nodes to add within a span. Notes how they, and the span's own two, must face to keep its curve. */
function nodesWithin(span: Span, pieces: number, aims: Aims): TrackNode[] {
  const { from, to } = span;
  const ring = new CrossSection();
  const nodeAt = (fraction: number) =>
    createNode(triple(ring.centre), {
      ...from,
      tangentDistance: 1,
      tilt: lerp(from.tilt, to.tilt, fraction),
      shape: blendShapes(from.shape, to.shape, ease(from.interpolation, fraction)),
    });
  return Array.from({ length: pieces + 1 }, (_, piece) => {
    ring.cut(span, piece / pieces);
    const node = piece === 0 ? from : piece === pieces ? to : nodeAt(piece / pieces);
    aims.set(node.id, { forward: triple(ring.forward), right: triple(ring.across) });
    return node;
  }).slice(1, -1);
}

export function withRollNodes(layout: Layout): { layout: Layout; added: number } {
  const track = new Track(layout);
  const aims: Aims = new Map();
  const before = layout.routes.reduce((sum, { nodes }) => sum + nodes.length, 0);
  let added = 0;
  const routes = layout.routes.map((route) => ({
    ...route,
    nodes: route.nodes.flatMap((node, index) => {
      // A closure or link takes no whole turns.
      const span = index + 1 < route.nodes.length && track.spansOf(route.id)[index];
      const pieces = span ? piecesOf(span) : 1;
      if (!span || pieces === 1) return node;
      added += pieces - 1;
      checkCount('nodes', before + added);
      return [node, ...nodesWithin(span, pieces, aims)];
    }),
  }));
  const aimed = [...chainsOf({ ...layout, routes }).values()].map((chain) => ({
    ...chain.route,
    nodes: chain.route.nodes.map((node, index) => {
      const aim = aims.get(node.id);
      return aim ? { ...node, ...aimNode(chain, index, aim.forward, aim.right) } : node;
    }),
  }));
  return { layout: { ...layout, routes: aimed }, added };
}
