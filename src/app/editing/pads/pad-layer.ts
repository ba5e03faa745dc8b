// Outlines the selected pad, and the tiles that a click would fill or select. The renderer draws the pads themselves.
import {
  outlineOf,
  padAt,
  selectedPad,
  type Tiles,
  tilesOfPad,
  tilesToFill,
} from '../../../editor/pads/tile-picking.ts';
import type { View } from '../../../gpu/camera.ts';
import type { Triple } from '../../../math/vector.ts';
import type { App } from '../../app.ts';
import { COLOURS } from '../colours.ts';
import { strokeOutlined } from '../handle-layer.ts';
import type { Mouse } from '../mouse.ts';

/** Hexadecimal opacity. */
const TINT = '44';

function paintTiles(
  context: CanvasRenderingContext2D,
  view: View,
  tiles: Tiles,
  colour: string,
  width: number,
): void {
  const pixel: Triple = [0, 0, 0];
  context.beginPath();
  for (const corner of outlineOf(tiles)) {
    if (!view.project(corner, pixel)) return;
    context.lineTo(pixel[0], pixel[1]);
  }
  context.closePath();
  context.fillStyle = colour + TINT;
  context.fill();
  strokeOutlined(context, colour, width);
}

export function installPadLayer({ session, drags, viewport }: App, mouse: Mouse): void {
  viewport.addLayer({
    contexts: ['splines'],
    paint(context, view) {
      const hit = drags.active ? undefined : mouse.hoveredTile;
      const placed = hit && padAt(hit);
      const hovered = placed ? tilesOfPad(session.track, placed) : hit && tilesToFill(hit);
      if (hovered) paintTiles(context, view, hovered, COLOURS.accent, 2);
      // Not in the usual amber, which is a speed pad's own colour.
      const selected = selectedPad(session);
      if (selected) paintTiles(context, view, selected, COLOURS.plain, 3);
    },
  });
}
