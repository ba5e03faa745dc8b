// The editor's edits of pads. A pad is known by the id of the node whose span it is on, and by its index in that
// node's `pads`. Each edit returns a new layout that is within the limits, or throws an InputError.

import * as pads from '../edits/pads/pad-edits.ts';
import { InputError } from '../layout/input-error.ts';
import { quantityOf } from '../layout/key-kinds.ts';
import { PAD_KEYS } from '../layout/keys.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import type { Pad } from '../layout/pad.ts';
import { checkRange, nodeWith, spanLeaving, withinLimits } from './arguments.ts';
import { checkedChange } from './checked-change.ts';

function checkedPad(pad: Pad): Pad {
  if (typeof pad !== 'object' || pad === null) throw new InputError('a pad must be an object');
  const checked = checkedChange(PAD_KEYS, pad);
  if (checked.at !== undefined) checkRange("a pad's place", checked.at, quantityOf(PAD_KEYS, 'at').limits);
  return checked;
}

function padWith(layout: Layout, node: NodeId, index: number): pads.PlacedPad {
  const pad = Number.isInteger(index) && nodeWith(layout, node).node.pads?.[index];
  if (!pad) throw new InputError(`the node with the id ${node} has no pad ${index}`);
  return { node, pad };
}

/**
 * Adds a pad to the span that leaves a node, after its others and in the middle of the tile that holds `at`. It refuses
 * a gap, and a tile that has a pad.
 */
export function addPad(layout: Layout, node: NodeId, pad: Pad = {}): Layout {
  return withinLimits(pads.addPad(layout, spanLeaving(layout, node), checkedPad(pad)).layout);
}

/** Sets its place along the span, its side or its kind. It keeps its index. */
export function changePad(layout: Layout, node: NodeId, index: number, change: Pad): Layout {
  return movePad(layout, node, index, node, change);
}

/** Takes it to the span that leaves `to`, on any route, with any change. */
export function movePad(layout: Layout, node: NodeId, index: number, to: NodeId, change: Pad = {}): Layout {
  const placed = padWith(layout, node, index);
  return withinLimits(pads.changePad(layout, placed, spanLeaving(layout, to), checkedPad(change)).layout);
}

/** Adds its like to the span that leaves `to`, with any change. */
export function copyPad(layout: Layout, node: NodeId, index: number, to: NodeId, change: Pad = {}): Layout {
  return addPad(layout, to, { ...padWith(layout, node, index).pad, ...checkedPad(change) });
}

export function removePad(layout: Layout, node: NodeId, index: number): Layout {
  return pads.removePad(layout, padWith(layout, node, index));
}
