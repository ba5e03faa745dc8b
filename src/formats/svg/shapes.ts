// SVG's basic shapes as path data, starting where the specification starts them and running its way.
import type { Element } from '@xmldom/xmldom';

/** The user units in each absolute unit. */
const UNITS: Readonly<Record<string, number>> = { in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16 };

/** In user units; `whole` is what 100% would be. Undefined if the element does not give it. */
export function lengthOf(element: Element, name: string, whole = 0): number | undefined {
  const text = element.getAttribute(name)?.trim().toLowerCase() ?? '';
  const value = Number.parseFloat(text);
  if (Number.isNaN(value)) return undefined;
  return value * (text.endsWith('%') ? whole / 100 : (UNITS[text.slice(-2)] ?? 1));
}

/** The width and height that percentages are of. */
export type Page = readonly [width: number, height: number];

/** Either radius stands for both if the other is left out. */
function radiiOf(element: Element, [width, height]: Page): [number, number] {
  const [across, down] = [lengthOf(element, 'rx', width), lengthOf(element, 'ry', height)];
  return [across ?? down ?? 0, down ?? across ?? 0];
}

function pointOf(element: Element, x: string, y: string, [width, height]: Page): [number, number] {
  return [lengthOf(element, x, width) ?? 0, lengthOf(element, y, height) ?? 0];
}

function oval([x, y]: [number, number], [across, down]: [number, number]): string {
  const half = (to: number) => `A${across} ${down} 0 0 1 ${to} ${y}`;
  return across > 0 && down > 0 ? `M${x + across} ${y}${half(x - across)}${half(x + across)}Z` : '';
}

function rectangle(element: Element, page: Page): string {
  const [x, y] = pointOf(element, 'x', 'y', page);
  const [width, height] = pointOf(element, 'width', 'height', page);
  if (width <= 0 || height <= 0) return '';
  const radii = radiiOf(element, page);
  const [across, down] = [Math.min(radii[0], width / 2), Math.min(radii[1], height / 2)];
  if (across <= 0 || down <= 0) return `M${x} ${y}h${width}v${height}h${-width}Z`;
  const [top, side] = [width - 2 * across, height - 2 * down];
  const corner = (right: number, lower: number) =>
    `a${across} ${down} 0 0 1 ${right * across} ${lower * down}`;
  return `M${x + across} ${y}h${top}${corner(1, 1)}v${side}${corner(-1, 1)}h${-top}${corner(-1, -1)}v${-side}${corner(1, -1)}Z`;
}

/** Empty for an element that draws no line. */
export function pathDataOf(element: Element, page: Page): string {
  const points = element.getAttribute('points')?.trim();
  switch (element.localName) {
    case 'path':
      return element.getAttribute('d')?.replace(/^\s*none\s*$/, '') ?? '';
    case 'polyline':
      return points ? `M${points}` : '';
    case 'polygon':
      return points ? `M${points}Z` : '';
    case 'line':
      return `M${pointOf(element, 'x1', 'y1', page)}L${pointOf(element, 'x2', 'y2', page)}`;
    case 'circle': {
      const radius = lengthOf(element, 'r', Math.sqrt((page[0] ** 2 + page[1] ** 2) / 2)) ?? 0;
      return oval(pointOf(element, 'cx', 'cy', page), [radius, radius]);
    }
    case 'ellipse':
      return oval(pointOf(element, 'cx', 'cy', page), radiiOf(element, page));
    case 'rect':
      return rectangle(element, page);
    default:
      return '';
  }
}
