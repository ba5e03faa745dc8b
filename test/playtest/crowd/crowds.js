import { flyCrowd } from '../../../src/playtest/crowd/crowd.ts';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { localPool } from '../support.js';

/** The last report, with every one that was given on the way and the footprints. */
export async function watchCrowd(layout, order, pool = localPool(), options = {}) {
  const watched = { reports: [] };
  const onProgress = (report, footprints) => {
    watched.reports.push(report);
    watched.footprints = footprints;
  };
  watched.report = await flyCrowd(pool, layout, order, { footprints: true, onProgress, ...options });
  return watched;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Two straights and two half circles to the right. `first` is the node on the line: 3 begins a bend, and 5 is its apex. */
export function oval({ radius = 25, width = 4, first = 0 } = {}) {
  const half = [
    ...line([-radius, 0, -75], [-radius, 0, 25], 3),
    ...[0, 1, 2, 3].map((i) => [
      -radius * Math.cos((i * Math.PI) / 4),
      0,
      75 + radius * Math.sin((i * Math.PI) / 4),
    ]),
  ];
  const points = [...half, ...half.map(([x, y, z]) => [-x, y, -z])];
  const nodes = [...points.slice(first), ...points.slice(0, first)];
  const shape = shapeOfWidth(width);
  return layoutOf(
    routeThrough(
      nodes.map((position) => ({ position, shape })),
      { closed: true },
    ),
  );
}
