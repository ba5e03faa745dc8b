// A quaternion cannot count turns, so a span that rolls half a turn or more gets nodes on the way. So does one whose
// roll would be read back at another pace, as it can near the vertical.

import { vec3d } from 'wgpu-matrix';
import { type Aim, aimNodes } from '../../edits/aim.ts';
import { createNode } from '../../layout/create.ts';
import type { Layout, NodeId, TrackNode } from '../../layout/layout.ts';
import { checkCount } from '../../layout/limits.ts';
import { blendShapes } from '../../layout/shapes.ts';
import { ease } from '../../math/easing.ts';
import { acos } from '../../math/repeatable.ts';
import { DEGREE, lerp } from '../../math/scalar.ts';
import { triple } from '../../math/vector.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { chainsOf } from '../../track/plan/route-chain.ts';
import { isSteep, twistOf } from '../../track/plan/span-roll.ts';
import { CrossSection } from '../../track/rings/cross-section.ts';
import type { Span } from '../../track/span.ts';
import { asStored } from './as-stored.ts';

/** Degrees of twist from one node to the next beyond which the way round could be misread. */
const AMBIGUOUS_TWIST = 179;

/** Degrees of roll a piece: few enough that the new nodes also keep the roll's pace. */
const ROLL_A_PIECE = 90;

/** Degrees by which the floor may come back rolled. In a roll along level track, a lag only shifts it a little. */
const ALLOWED = { usually: 3, inLevelRoll: 7 };
const MOST_HALVINGS = 5;
const PROBES = [0.2, 0.35, 0.5, 0.65, 0.8];

/** A span of the layout, and the number that the file has in its place. */
interface Split {
  readonly span: Span;
  readonly allowed: number;
  pieces: number;
}

const spansOf = (layout: Layout): Span[][] =>
  [...chainsOf(layout).values()].map((chain) => planSpans(chain, 0, chain.spanCount, layout.sectionLength));

const rolls = (span: Span): boolean => isSteep(span) || twistOf(span) !== 0;

function firstSplit(span: Span): Split {
  const twist = Math.abs(twistOf(span)) / DEGREE;
  const pieces = twist < AMBIGUOUS_TWIST ? 1 : Math.round(twist / ROLL_A_PIECE);
  return { span, pieces, allowed: pieces > 1 && !isSteep(span) ? ALLOWED.inLevelRoll : ALLOWED.usually };
}

const [ring, other] = [new CrossSection(), new CrossSection()];

/** The nodes to add within a span. Notes how they, and the span's own two, must face to keep its curve. */
function nodesWithin({ span, pieces }: Split, aims: Map<NodeId, Aim>): TrackNode[] {
  const { from, to } = span;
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

function withPieces(layout: Layout, splits: readonly Split[][]): Layout {
  const aims = new Map<NodeId, Aim>();
  const routes = layout.routes.map((route, r) => ({
    ...route,
    nodes: route.nodes.flatMap((node, index) => {
      const split = splits[r][index];
      return split?.pieces > 1 ? [node, ...nodesWithin(split, aims)] : node;
    }),
  }));
  return asStored(aimNodes({ ...layout, routes }, aims));
}

/** The most degrees between the pieces' floor and the span's. */
function angleBetween(span: Span, pieces: readonly Span[]): number {
  let least = 1;
  for (const [index, piece] of pieces.entries()) {
    for (const probe of PROBES) {
      ring.cut(span, (index + probe) / pieces.length);
      least = Math.min(least, vec3d.dot(ring.across, other.cut(piece, probe).across));
    }
  }
  return acos(least) / DEGREE;
}

function misread(splits: readonly Split[][], read: Layout): Split[] {
  const routes = spansOf(read);
  return splits.flatMap((route, r) => {
    let end = 0;
    return route.filter(({ span, pieces, allowed }) => {
      end += pieces;
      return rolls(span) && angleBetween(span, routes[r].slice(end - pieces, end)) > allowed;
    });
  });
}

/** The layout with the nodes that its floor needs, to be the same after `reopen` has written and read it. */
export function withRollNodes(
  layout: Layout,
  reopen: (written: Layout) => Layout,
): { layout: Layout; added: number } {
  const splits = spansOf(layout).map((spans) => spans.map(firstSplit));
  const before = layout.routes.reduce((sum, { nodes }) => sum + nodes.length, 0);
  const checked = splits.flat().some(({ span }) => rolls(span));
  for (let halvings = 0; ; halvings++) {
    const added = splits.flat().reduce((sum, { pieces }) => sum + pieces - 1, 0);
    checkCount('nodes', before + added);
    const written = withPieces(layout, splits);
    const wrong = checked && halvings < MOST_HALVINGS ? misread(splits, reopen(written)) : [];
    if (wrong.length === 0) return { layout: written, added };
    for (const split of wrong) split.pieces *= 2;
  }
}
