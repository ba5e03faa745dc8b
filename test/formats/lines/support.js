import { importLine } from '../../../src/formats/lines/import-line.ts';
import { CrossSection } from '../../../src/track/rings/cross-section.ts';
import { Track } from '../../../src/track/track.ts';
import { distanceToPolyline } from '../../support/geometry.js';

export const TURN = 2 * Math.PI;
export const MODEL = { precision: 'exact', units: 'model', up: undefined };
export const PICTURE = { precision: 'exact', units: 'picture' };
export const RECORDED = { precision: 'recorded' };

/** `at` is given fractions from 0 up to, but without, 1. */
export const pointsOf = (count, at) => Array.from({ length: count }, (_, i) => at(i / count, i));

/** A point is [east, north, height], or a LinePoint. */
export const lineOf = (points, settings) => ({
  name: '',
  points: points.map((point) => (point.position ? point : { position: [point[0], point[1], point[2] ?? 0] })),
  ...settings,
});

export const drawingOf = (lines, settings) => ({
  format: 'Test line',
  precision: 'traced',
  units: 'metres',
  up: 'fixed',
  lines,
  ...settings,
});

export const read = (points, options = {}, { closed, ...settings } = {}) =>
  importLine(drawingOf([lineOf(points, { closed })], settings), options);

/** Anticlockwise, about 1,370 long, and like no mirror image of itself. */
export function kidney(fraction) {
  const angle = TURN * fraction;
  const radius = 200 + 40 * Math.sin(2 * angle) + 25 * Math.cos(3 * angle + 1);
  return [radius * Math.cos(angle), radius * Math.sin(angle), 0];
}

export const nodesOf = ({ layout }) => layout.routes[0].nodes;

/** A map's [east, north, height] in our axes. */
export const onMap = ([east, north, height = 0]) => [east, height, north];

/** Cross-sections about `step` apart. */
export function floorOf({ layout }, step = 2) {
  const ring = new CrossSection();
  return new Track(layout).spans().flatMap((span) => {
    const count = Math.ceil(span.length / step);
    return Array.from({ length: count + 1 }, (_, i) => {
      const { centre, left, right, up } = ring.cut(span, i / count);
      return { centre: [...centre], left: [...left], right: [...right], up: [...up] };
    });
  });
}

export const centresOf = (result) => floorOf(result).map(({ centre }) => centre);

/** Only the steps near a point, and the long ones, are measured, which is far quicker than all of them. */
export function distanceTo(point, polyline) {
  const gaps = polyline.map(([x, y, z]) =>
    Math.sqrt((x - point[0]) ** 2 + (y - point[1]) ** 2 + (z - point[2]) ** 2),
  );
  let least = Math.min(...gaps);
  for (let i = 1; i < polyline.length; i++) {
    const [a, b] = [polyline[i - 1], polyline[i]];
    const reach = Math.abs(b[0] - a[0]) + Math.abs(b[1] - a[1]) + Math.abs(b[2] - a[2]);
    if (gaps[i] - reach < least) least = Math.min(least, distanceToPolyline(point, [a, b]));
  }
  return least;
}

export const farthest = (points, polyline) => Math.max(...points.map((point) => distanceTo(point, polyline)));

export const looped = (points) => [...points, points[0]];

/** Of points in our axes, seen from above: positive if they run anticlockwise. */
export const areaOf = (points) =>
  points.reduce((sum, [x, , z], i) => sum + points.at(i - 1)[0] * z - points.at(i - 1)[2] * x, 0) / 2;
