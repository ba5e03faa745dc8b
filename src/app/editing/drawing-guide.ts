// Shows in the picture what a click of the Draw tool will do.
import { routeBeingDrawn } from '../../editor/drawing/drawn-route.ts';
import { CLOSE, describeClearance, labelOf } from '../../editor/drawing/stroke-words.ts';
import { closingNodes, type Stroke, strokeAt } from '../../editor/drawing/strokes.ts';
import type { Surface, Workbench } from '../../editor/workbench.ts';
import type { View } from '../../gpu/camera.ts';
import type { App } from '../app.ts';
import { COLOURS } from './colours.ts';
import { paintDashes, paintTarget } from './handle-layer.ts';
import type { Mouse } from './mouse.ts';

function paintStroke(
  context: CanvasRenderingContext2D,
  view: View,
  stroke: Stroke,
  surface: Surface | null,
): void {
  const { kind, node } = stroke;
  const from = kind === 'lay' ? stroke.from : kind === 'close' ? stroke.route : undefined;
  const last = from?.nodes.at(-1);
  if (last) paintDashes(context, view, last.position, node.position);
  const laid =
    kind === 'lay' && (stroke.refusal ? COLOURS.selected : stroke.joins ? COLOURS.start : COLOURS.accent);
  const [x, y, z] = node.position;
  const foot = laid ? surface?.heightAt(node.position) : undefined;
  if (foot !== undefined) paintDashes(context, view, node.position, [x, foot, z]);
  const label = labelOf(stroke) + (foot === undefined ? '' : ` · ${describeClearance(y - foot)}`);
  if (kind !== 'close') paintTarget(context, view, node.position, laid || COLOURS.plain, label);
}

export function installDrawingGuide({ session, drags, viewport }: App, bench: Workbench, mouse: Mouse): void {
  viewport.addLayer({
    paint(context, view) {
      if (!mouse.drawing || drags.active) return;
      const route = routeBeingDrawn(session);
      const first = route && closingNodes(session.track, route).at(-1);
      if (first) paintTarget(context, view, first.position, COLOURS.start, CLOSE);
      if (drags.overView) paintStroke(context, view, strokeAt(bench, drags.pointer), bench.tools.surface);
    },
  });
}
