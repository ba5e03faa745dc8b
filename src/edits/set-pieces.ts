// Exact pieces of track, made of ordinary nodes.

import { vec3d } from 'wgpu-matrix';
import { InputError } from '../layout/input-error.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { acos, cos } from '../math/repeatable.ts';
import { DEGREE } from '../math/scalar.ts';
import type { Vec3 } from '../math/vector.ts';
import { STEEPEST_BANK } from '../track/steepness.ts';
import { nodeAfter } from './add-nodes.ts';
import { type Aim, aimNodes, tidy } from './aim.ts';
import { changeRoute, keepPads } from './changes.ts';
import type { Edited } from './edited.ts';
import { type LaidPiece, layPiece } from './lay-piece.ts';
import type { Piece } from './piece-paths.ts';
import { nodesThatStay } from './whole-turns.ts';

/** With this, the Bézier between two nodes that face `a` and `b` is as near a circular arc as can be. */
function arcHandle(a: Vec3, b: Vec3): number {
  const cosine = cos(acos(vec3d.dot(a, b)) / 4);
  return tidy(1 / (cosine * cosine));
}

/** Makes the nodes of a piece that has been laid from `place`, and selects the last. No later node is moved. */
export function buildPiece(layout: Layout, place: NodePlace, laid: LaidPiece): Edited {
  const { route, node: entry, nodeIndex } = place;
  const { stations } = laid;
  const exit = stations.length - 1;
  const steep = stations.some(({ tilt }) => cos(tilt * DEGREE) < cos(STEEPEST_BANK.pieceFree * DEGREE));
  const held = steep || stations[0].right !== undefined;
  const nodes = stations.map(({ position, forward, tilt }, index) => {
    const isExit = index === exit;
    const node = nodeAfter(entry, position, {
      tilt,
      tangentDistance: arcHandle(forward, stations[isExit ? index - 1 : index + 1].forward),
      // The span that left the entry now leaves the exit.
      ...(isExit ? { jump: entry.jump, teleporter: entry.teleporter } : { maglock: entry.maglock || held }),
    });
    return index === 0 ? { ...node, id: entry.id, pads: entry.pads ?? [] } : node;
  });
  const turns = 360 * Math.round((nodes[exit].tilt - entry.tilt) / 360);
  const passed = new Set(laid.passed);
  const beyond = nodesThatStay(route.nodes.slice(nodeIndex), (node) => !passed.has(node)).slice(1);
  const rest = beyond.map((node) => (turns ? { ...node, tilt: node.tilt + turns } : node));
  const longer = changeRoute(layout, route.id, {
    nodes: [...route.nodes.slice(0, nodeIndex), ...nodes, ...rest],
  });
  const aims = new Map<NodeId, Aim>(nodes.map(({ id }, index) => [id, stations[index]]));
  const changed = [...nodes.slice(1), ...passed].map(({ id }) => id);
  const built = keepPads(layout, aimNodes(longer, aims), [entry.id], changed);
  return { layout: built, select: { nodes: [nodes[exit].id] } };
}

/** Lays the piece from a node and builds it. The result says how it was laid. */
export function insertPiece(
  layout: Layout,
  place: NodePlace,
  piece: Piece,
): Edited & { readonly laid: LaidPiece } {
  const laid = layPiece(layout, place, piece);
  if (!laid) {
    throw new InputError(
      `there is no room for a ${piece.kind} after node ${place.nodeIndex}: a start line, gap, steep stretch or route's end comes too soon; begin it earlier`,
    );
  }
  return { ...buildPiece(layout, place, laid), laid };
}
