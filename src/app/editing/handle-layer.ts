// What is drawn flat over the picture: handles, the marquee and targets.
import type { Marquee } from '../../editor/clicks.ts';
import type { Handle } from '../../editor/handles.ts';
import { projectLine, selectedCrossing } from '../../editor/picking.ts';
import type { View } from '../../gpu/camera.ts';
import { TURN } from '../../math/repeatable.ts';
import type { Triple, Vec3 } from '../../math/vector.ts';
import type { App } from '../app.ts';
import { COLOURS } from './colours.ts';
import type { Mouse } from './mouse.ts';

const TIPS = {
  arrow: new Path2D('M6 0L-9 6L-9 -6Z'),
  dot: new Path2D('M6 0A6 6 0 1 0 -6 0A6 6 0 1 0 6 0'),
  square: new Path2D('M-5 -5H5V5H-5Z'),
};
const FADED = 0.25;

/** With a dark edge, so that it reads on any background. */
export function strokeOutlined(context: CanvasRenderingContext2D, colour: string, width: number): void {
  for (const [style, extra] of [
    [`${COLOURS.outline}99`, 2],
    [colour, 0],
  ] as const) {
    Object.assign(context, {
      strokeStyle: style,
      lineWidth: width + extra,
      lineCap: 'round',
      lineJoin: 'round',
    });
    context.stroke();
  }
}

/** Returns the direction on the screen in which the path ends. */
function tracePath(context: CanvasRenderingContext2D, view: View, path: readonly Vec3[]): number {
  let heading = 0;
  context.beginPath();
  for (let i = 1; i < path.length; i++) {
    const ends = projectLine(view, path[i - 1], path[i]);
    if (!ends) continue;
    context.moveTo(ends[0][0], ends[0][1]);
    context.lineTo(ends[1][0], ends[1][1]);
    heading = Math.atan2(ends[1][1] - ends[0][1], ends[1][0] - ends[0][0]);
  }
  return heading;
}

function paintHandle(
  context: CanvasRenderingContext2D,
  view: View,
  { path, tip, tone }: Handle,
  lit: boolean,
): void {
  const colour = lit ? COLOURS.selected : COLOURS[tone];
  const heading = tracePath(context, view, path);
  strokeOutlined(context, colour, !tip || tip === 'arrow' ? 2.5 : 1.5);
  const pixel: Triple = [0, 0, 0];
  if (!tip || !view.project(path[path.length - 1], pixel)) return;
  context.save();
  context.translate(pixel[0], pixel[1]);
  if (tip === 'arrow') context.rotate(heading);
  Object.assign(context, { fillStyle: colour, strokeStyle: COLOURS.outline, lineWidth: 2.5 });
  context.stroke(TIPS[tip]);
  context.fill(TIPS[tip]);
  context.restore();
}

function paintMarquee(context: CanvasRenderingContext2D, { from, to }: Marquee): void {
  Object.assign(context, { fillStyle: `${COLOURS.accent}1f`, strokeStyle: COLOURS.accent, lineWidth: 1 });
  context.beginPath();
  context.rect(from.x + 0.5, from.y + 0.5, to.x - from.x, to.y - from.y);
  context.fill();
  context.stroke();
}

/** A ring round a point of the world, with a label beside it. */
export function paintTarget(
  context: CanvasRenderingContext2D,
  view: View,
  point: Vec3,
  colour: string,
  label = '',
): void {
  const pixel: Triple = [0, 0, 0];
  if (!view.project(point, pixel)) return;
  context.beginPath();
  context.arc(pixel[0], pixel[1], 10, 0, TURN);
  strokeOutlined(context, colour, 1.5);
  Object.assign(context, {
    font: `12px ${getComputedStyle(context.canvas).fontFamily}`,
    strokeStyle: COLOURS.outline,
  });
  Object.assign(context, { fillStyle: COLOURS.plain, lineWidth: 3 });
  const x = Math.min(pixel[0] + 12, view.width - context.measureText(label).width - 4);
  context.strokeText(label, x, pixel[1] - 16);
  context.fillText(label, x, pixel[1] - 16);
}

export function paintDashes(context: CanvasRenderingContext2D, view: View, from: Vec3, to: Vec3): void {
  context.setLineDash([6, 7]);
  tracePath(context, view, [from, to]);
  strokeOutlined(context, COLOURS.accent, 1.5);
  context.setLineDash([]);
}

export function installHandleLayer(app: App, mouse: Mouse): void {
  const { drags } = app;
  app.viewport.addLayer({
    paint(context, view) {
      const drag = drags.current;
      if (drag && 'from' in drag) return paintMarquee(context, drag as Marquee);
      const crossing = selectedCrossing(app.session);
      if (crossing)
        paintTarget(context, view, crossing.position, COLOURS.selected, `${Math.round(crossing.angle)}°`);
      if (mouse.hoveredNode && !drag && !mouse.drawing)
        paintTarget(context, view, mouse.hoveredNode.position, COLOURS.plain);
      for (const handle of mouse.handles()) {
        const lit = handle.title === mouse.hoveredHandle;
        context.globalAlpha = drag && !lit ? FADED : 1;
        paintHandle(context, view, handle, lit);
      }
      context.globalAlpha = 1;
    },
  });
  app.refreshed.on(() => app.viewport.repaint());
}
