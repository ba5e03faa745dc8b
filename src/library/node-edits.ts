// The editor's edits of nodes, by id. Each returns a new layout that is within the limits, or throws an InputError.

import * as adding from '../edits/add-nodes.ts';
import { CLEARANCES, USUAL_CLEARANCE } from '../edits/blockout/clearance.ts';
import * as blockout from '../edits/blockout/drop.ts';
import * as changes from '../edits/changes.ts';
import type { Edited } from '../edits/edited.ts';
import * as groups from '../edits/group-edits.ts';
import { insertNode as insertInSpan } from '../edits/insert-node.ts';
import { leastTwist as untwist } from '../edits/least-twist.ts';
import * as pieces from '../edits/piece-paths.ts';
import { RAMPS, rampBetween } from '../edits/ramps.ts';
import { type Refinement, refine, TOLERANCES } from '../edits/refine/refine.ts';
import { insertPiece as insertAt } from '../edits/set-pieces.ts';
import { tiltNodesTo } from '../edits/tilts.ts';
import { reserveIds } from '../layout/create.ts';
import { InputError } from '../layout/input-error.ts';
import { NODE_KEYS } from '../layout/keys.ts';
import type { Layout, NodeId, RouteId, TrackNode } from '../layout/layout.ts';
import { nodeIdsOf } from '../layout/lookup.ts';
import type { Triple } from '../math/vector.ts';
import { SIDES, type Side } from '../track/span.ts';
import { Track } from '../track/track.ts';
import {
  checkChoice,
  checkRange,
  filledRouteWith,
  nodesWith,
  nodeWith,
  spanLeaving,
  withinLimits,
} from './arguments.ts';
import { checkedChange } from './checked-change.ts';

/** The result of an edit that adds nodes. */
export interface Added {
  readonly layout: Layout;
  /** The ids of the new nodes, in the layout's order. */
  readonly nodes: readonly NodeId[];
}

function addedTo(before: Layout, add: () => Edited): Added {
  reserveIds(before);
  const { layout } = add();
  const old = new Set(nodeIdsOf(before.routes));
  return { layout: withinLimits(layout), nodes: nodeIdsOf(layout.routes).filter((id) => !old.has(id)) };
}

export type NodeChange = Partial<Omit<TrackNode, 'id'>>;

/** Sets any keys of the nodes, to the same values or to what a function gives for each. */
export function changeNodes(
  layout: Layout,
  ids: readonly NodeId[],
  change: NodeChange | ((node: TrackNode) => NodeChange),
): Layout {
  const changeOf = (node: TrackNode) =>
    checkedChange(NODE_KEYS, typeof change === 'function' ? change(node) : change);
  return withinLimits(changes.changeNodes(layout, nodesWith(layout, ids), changeOf));
}

/** Routes that are left with no nodes go too. A start that goes passes to the next node. */
export function removeNodes(layout: Layout, ids: readonly NodeId[]): Layout {
  nodesWith(layout, ids);
  return withinLimits(changes.removeNodes(layout, ids));
}

export function moveNodes(layout: Layout, ids: readonly NodeId[], by: Triple): Layout {
  return withinLimits(groups.moveNodes(layout, nodesWith(layout, ids), by));
}

/** About their centre, to the right. One node alone has only its tangent to turn. */
export function rotateNodes(layout: Layout, ids: readonly NodeId[], degrees: number): Layout {
  return withinLimits(groups.rotateNodes(layout, nodesWith(layout, ids), degrees));
}

/** Spreads the nodes from their centre. The track keeps its width. */
export function scaleNodes(layout: Layout, ids: readonly NodeId[], factor: number): Layout {
  return withinLimits(groups.scaleNodes(layout, nodesWith(layout, ids), factor));
}

/** Across their centre. Left and right change places, and so do the banks. */
export function mirrorNodes(layout: Layout, ids: readonly NodeId[], axis: 'x' | 'z'): Layout {
  checkChoice('the axis', axis, ['x', 'z']);
  return withinLimits(groups.mirrorNodes(layout, nodesWith(layout, ids), axis === 'x' ? 0 : 2));
}

/** Counts from the level of the track before each stretch, which after a corkscrew is a whole turn from zero. */
export function tiltNodes(layout: Layout, ids: readonly NodeId[], degrees: number): Layout {
  return withinLimits(tiltNodesTo(layout, nodesWith(layout, ids), degrees));
}

/**
 * Tilts the nodes so that the floor twists least between the nodes on either side, as round a loop. Later nodes of a
 * route may gain whole turns of tilt, which leave their track as it is.
 */
export function leastTwist(layout: Layout, ids: readonly NodeId[]): Layout {
  return withinLimits(untwist(withinLimits(layout), nodesWith(layout, ids)));
}

function refined(how: Refinement, layout: Layout, ids: readonly NodeId[], tolerance: number): Layout {
  if (typeof tolerance !== 'number') throw new InputError('the tolerance must be a number');
  checkRange('the tolerance', tolerance, TOLERANCES);
  nodesWith(withinLimits(layout), ids);
  return withinLimits(refine(how, layout, ids, tolerance).layout);
}

/**
 * Removes those of the nodes that the track can do without, and moves it by no more than `tolerance` units. Flags, pads,
 * joins and the start are kept, and so are the ids of the nodes that stay.
 */
export function simplifyNodes(layout: Layout, ids: readonly NodeId[], tolerance: number): Layout {
  return refined('simplify', layout, ids, tolerance);
}

/** Takes wobbles and kinks out of the nodes' line, height and tilt, and moves the track by no more than `tolerance` units. */
export function smoothNodes(layout: Layout, ids: readonly NodeId[], tolerance: number): Layout {
  return refined('smooth', layout, ids, tolerance);
}

/** Changes a value evenly over the nodes from the first id to the last, which must be of one route. */
export function rampNodes(
  layout: Layout,
  ids: readonly NodeId[],
  value: 'height' | 'tilt' | 'width',
): Layout {
  checkChoice('the value to ramp', value, RAMPS);
  return withinLimits(rampBetween(layout, nodesWith(layout, ids), value));
}

export type { Dropped, Lifted } from '../edits/blockout/drop.ts';

/** Moves each node straight down to `clearance` units above the blockout, or up if it is buried. */
export function dropToBlockout(
  layout: Layout,
  ids: readonly NodeId[],
  clearance = USUAL_CLEARANCE,
): blockout.Dropped {
  checkRange('the clearance', clearance, CLEARANCES);
  const dropped = blockout.dropToBlockout(new Track(withinLimits(layout)), nodesWith(layout, ids), clearance);
  return { ...dropped, layout: withinLimits(dropped.layout) };
}

/** Adds nodes, `clearance` units above the blockout, where the track between these cuts through a hill. */
export function liftOverBlockout(
  layout: Layout,
  ids: readonly NodeId[],
  clearance = USUAL_CLEARANCE,
): blockout.Lifted {
  checkRange('the clearance', clearance, CLEARANCES);
  reserveIds(layout);
  const lifted = blockout.liftOverBlockout(
    new Track(withinLimits(layout)),
    nodesWith(layout, ids),
    clearance,
  );
  return { ...lifted, layout: withinLimits(lifted.layout) };
}

/** Each unbroken stretch of the nodes becomes a new route, moved by `by`. */
export function duplicateNodes(layout: Layout, ids: readonly NodeId[], by: Triple): Added {
  return addedTo(layout, () =>
    groups.pasteNodes(layout, groups.copyNodes(layout, nodesWith(layout, ids)), by),
  );
}

/** An open route through the points, after the others. */
export function addRoute(layout: Layout, positions: readonly Triple[]): Added {
  if (positions.length === 0) throw new InputError('a route needs a node');
  return addedTo(layout, () => adding.addRoute(layout, positions));
}

/** The new node has the shape, tilt and walls of the route's last. */
export function appendNode(layout: Layout, route: RouteId, position: Triple): Added {
  return addedTo(layout, () => adding.appendNode(layout, filledRouteWith(layout, route), position));
}

/** Puts a node `fraction` of the way along the span that leaves `after`, and keeps the track as it is. */
export function insertNode(layout: Layout, after: NodeId, fraction = 0.5): Added {
  checkRange('the fraction', fraction, [0, 1]);
  const span = spanLeaving(layout, after);
  return addedTo(layout, () => insertInSpan(layout, span, fraction));
}

/** A set piece. What is left out is as the editor first offers it, turning right. */
export type PieceOptions = {
  [Kind in pieces.PieceKind]: { readonly kind: Kind; readonly side?: Side } & Partial<
    (typeof pieces.DEFAULT_PIECES)[Kind]
  >;
}[pieces.PieceKind];

/**
 * Builds a straight, arc, helix, loop or corkscrew on from a node. No later node is moved, but those that a straight or
 * a corkscrew runs past are removed, since the track would double back to them. A corkscrew that would still overshoot
 * is shortened or bent to follow the track, and refused only where neither fits.
 */
export function insertPiece(
  layout: Layout,
  from: NodeId,
  { kind, side = 'right', ...given }: PieceOptions,
): Added {
  checkChoice('the kind of piece', kind, pieces.PIECE_KINDS);
  checkChoice('the side', side, SIDES);
  const numbers = Object.entries(pieces.DEFAULT_PIECES[kind]).map(([key, usual]) => {
    const value = (given as Record<string, number | undefined>)[key] ?? usual;
    checkRange(`the ${kind}'s ${key}`, value, pieces.limitsOfPiece(key));
    return [key, value];
  });
  const piece: pieces.Piece = { ...Object.fromEntries(numbers), kind, side };
  return addedTo(layout, () => insertAt(layout, nodeWith(layout, from), piece));
}
