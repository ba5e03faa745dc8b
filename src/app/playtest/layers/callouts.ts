import { pixelOf } from '../../../editor/pointer-geometry.ts';
import type { View } from '../../../gpu/camera.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Triple } from '../../../math/vector.ts';
import { COLOURS } from '../../editing/colours.ts';
import type { Box } from '../../view/viewport.ts';

export interface Callout {
  readonly point: Triple;
  readonly text: string;
  readonly colour: string;
  readonly textColour: string;
}

const PLATE = `${COLOURS.outline}f0`;
/** In CSS pixels. */
const HEIGHT = 18;
const SPACING = 20;
const PADDING = 6;
const LEADER = 28;
/** The view's own buttons lie along its top. */
export const TOP_INSET = 46;
export const INSET = 6;

export const labelFontOf = (element: Element): string => `600 11px ${getComputedStyle(element).fontFamily}`;

/** What a label's text stands on. */
export function paintPlate(context: CanvasRenderingContext2D, box: Box, edge: string, radius = 4): void {
  context.fillStyle = PLATE;
  context.strokeStyle = edge;
  context.beginPath();
  context.roundRect(box.left, box.top, box.width, box.height, radius);
  context.fill();
  context.stroke();
}

/**
 * Labels in one column, each with a line to its point. The column stands clear of the points, on the side
 * away from `flight`: a point of what they label, which it must not cover. The column joins `labels`.
 */
export function paintCallouts(
  context: CanvasRenderingContext2D,
  view: View,
  callouts: readonly Callout[],
  flight: Triple,
  labels: Box[],
): void {
  const shown = callouts.flatMap((callout) => {
    const pixel = pixelOf(view, callout.point);
    return pixel ? [{ ...callout, x: pixel[0], y: pixel[1] }] : [];
  });
  if (shown.length === 0) return;
  Object.assign(context, { font: labelFontOf(context.canvas), lineWidth: 1 });
  const width =
    Math.ceil(Math.max(...shown.map(({ text }) => context.measureText(text).width))) + 2 * PADDING;
  const xs = shown.map(({ x }) => x);
  const rightwards = xs[0] >= (pixelOf(view, flight)?.[0] ?? 0);
  const wantedLeft = rightwards ? Math.max(...xs) + LEADER : Math.min(...xs) - LEADER - width;
  const height = shown.length * SPACING;
  const wantedTop = Math.min(...shown.map(({ y }) => y)) - LEADER - height;
  const left = Math.round(clamp(wantedLeft, INSET, view.width - width - INSET)) + 0.5;
  const top = Math.round(clamp(wantedTop, TOP_INSET, view.height - height - INSET)) + 0.5;
  labels.push({ left, top, width, height });
  for (const [row, { x, y, colour }] of shown.entries()) {
    context.strokeStyle = `${colour}80`;
    context.stroke(
      new Path2D(`M${x} ${y}V${top + row * SPACING + HEIGHT / 2}H${clamp(x, left, left + width)}`),
    );
  }
  for (const [row, { text, colour, textColour }] of shown.entries()) {
    paintPlate(context, { left, top: top + row * SPACING, width, height: HEIGHT }, colour);
    context.fillStyle = textColour;
    context.fillText(text, left + PADDING, top + row * SPACING + HEIGHT - 5);
  }
}
