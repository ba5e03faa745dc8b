// Adding, changing and removing pads. Each is put in the middle of its tile, and never on a tile that has one.
import { InputError } from '../../layout/input-error.ts';
import type { Layout, NodeId } from '../../layout/layout.ts';
import { findNode, placesOf } from '../../layout/lookup.ts';
import { DEFAULT_PAD, type Pad } from '../../layout/pad.ts';
import { sectionOfPad } from '../../track/fittings/pads.ts';
import type { Span } from '../../track/span.ts';
import { changeNodes, patched } from '../changes.ts';
import { atWithin, padOn } from './tiles.ts';

/** Pads have no ids. One is known by its node, and by being that very object in the node's list. */
export interface PlacedPad {
  readonly node: NodeId;
  readonly pad: Pad;
}

export interface PadEdited {
  readonly layout: Layout;
  readonly placed: PlacedPad;
}

export const padsOf = (layout: Layout, node: NodeId): readonly Pad[] =>
  findNode(layout, node)?.node.pads ?? [];

const withPads = (layout: Layout, node: NodeId, pads: readonly Pad[]) =>
  changeNodes(layout, placesOf(layout, [node]), () => ({ pads }));

/** The pad with all its keys, in the middle of a tile that none of the `others` has. */
function seated(span: Span, others: readonly Pad[], pad: Pad): Required<Pad> {
  if (span.isGap) throw new InputError('a jump or a teleporter has no floor for a pad');
  const place = { span, section: sectionOfPad(span, pad) };
  const whole = { ...DEFAULT_PAD, ...pad, at: atWithin(place) };
  if (padOn(others, place, whole.side)) throw new InputError('that tile has a pad already');
  return whole;
}

/** Puts the pad in the place of the node's pad `index`, or with none after its others. */
function put(layout: Layout, span: Span, pad: Pad, index = Infinity): PadEdited {
  const node = span.from.id;
  const pads = padsOf(layout, node);
  const next = pads.toSpliced(index, 1, seated(span, pads.toSpliced(index, 1), pad));
  const edited = withPads(layout, node, next);
  return { layout: edited, placed: { node, pad: padsOf(edited, node)[Math.min(index, pads.length)] } };
}

/** Here and below, `span` gives only the floor: it may be of a layout with other pads. */
export const addPad = (layout: Layout, span: Span, pad: Pad): PadEdited => put(layout, span, pad);

export function removePad(layout: Layout, { node, pad }: PlacedPad): Layout {
  const pads = padsOf(layout, node);
  return withPads(layout, node, pads.toSpliced(pads.indexOf(pad), 1));
}

/** Changes any of its keys, and moves it to `span` if that is not its own. */
export function changePad(layout: Layout, placed: PlacedPad, span: Span, change: Pad): PadEdited {
  const pad = patched(placed.pad, change);
  return span.from.id === placed.node
    ? put(layout, span, pad, padsOf(layout, placed.node).indexOf(placed.pad))
    : addPad(removePad(layout, placed), span, pad);
}
