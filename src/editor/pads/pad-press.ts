// What the left button does to pads.
import { addPad, changePad, type PadEdited, type PlacedPad, padsOf } from '../../edits/pads/pad-edits.ts';
import { padOn, sideOf } from '../../edits/pads/tiles.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Pad } from '../../layout/pad.ts';
import { middleOfSection } from '../../track/fittings/pads.ts';
import type { Drag, Pointer, Press } from '../drag.ts';
import { nodeUnder } from '../picking.ts';
import type { EditResult } from '../session.ts';
import type { Workbench } from '../workbench.ts';
import { describeTiles } from './pad-words.ts';
import { padAt, pickTile, type TileHit, type Tiles, tilesToFill } from './tile-picking.ts';

const only = (pad: PlacedPad) => ({ nodes: [], crossing: null, pad });

export const selectingPad = ({ layout, placed }: PadEdited): EditResult => ({ layout, select: only(placed) });

/** Puts a pad like this one on the tiles. If it is `moved`, that one goes there itself. */
export function putOn(layout: Layout, tiles: Tiles, pad: Pad, moved?: PlacedPad): EditResult {
  const placed = { ...pad, at: middleOfSection(tiles), side: tiles.side };
  return selectingPad(
    moved ? changePad(layout, moved, tiles.span, placed) : addPad(layout, tiles.span, placed),
  );
}

/** A pad across the floor stays so, and a half one takes the pointer's side. */
export const tilesFor = (pad: Pad, hit: TileHit): Tiles =>
  sideOf(pad) === 'both' ? { ...hit, side: 'both' } : hit;

/** The tile that a press here would work on. Outside the Pad tool that is only one with a pad, and nodes come first. */
export function padTarget({ session, tools }: Workbench, pointer: Pointer): TileHit | undefined {
  if (tools.tool === 'pad') return pickTile(session.track, pointer);
  const hit = tools.tool === 'move' ? pickTile(session.track, pointer) : undefined;
  return hit && padAt(hit) && !nodeUnder(session.track, pointer) ? hit : undefined;
}

/** Off the floor, or over another pad, it stays where it last could be. */
function padDrag({ session }: Workbench, title: string, pad: Pad, moved?: PlacedPad): Drag {
  return {
    title,
    move(pointer) {
      const hit = pickTile(session.track, pointer);
      if (!hit) return 'No floor here';
      const tiles = tilesFor(pad, hit);
      const { id } = hit.span.from;
      const others = padsOf(session.settledLayout, id).filter(
        (other) => other !== moved?.pad || id !== moved.node,
      );
      if (padOn(others, tiles, tiles.side)) return 'That tile has a pad';
      session.preview(title, (layout) => putOn(layout, tiles, pad, moved));
      return describeTiles(session.track, tiles);
    },
  };
}

/** On a pad it selects, and drags it or with `copies` its like. On a free tile it places one. */
export function padPress(bench: Workbench, hit: TileHit, copies: boolean): Press {
  const { session, tools } = bench;
  const placed = padAt(hit);
  if (!placed) {
    const tiles = tilesToFill(hit);
    const pad = { side: tiles.side, kind: tools.padKind };
    return {
      click() {
        session.edit('Add pad', (layout) => putOn(layout, tiles, pad));
        return true;
      },
      drag: () => padDrag(bench, 'Add pad', pad),
    };
  }
  const select = () => session.select(only(placed));
  return {
    click() {
      select();
      return true;
    },
    drag() {
      select();
      return copies ? padDrag(bench, 'Copy pad', placed.pad) : padDrag(bench, 'Move pad', placed.pad, placed);
    },
  };
}
