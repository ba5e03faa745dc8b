// Roads of straights and arcs, whose corners are known.
import { cornersOf } from '../../../src/playtest/corners/corners.ts';
import { Track } from '../../../src/track/track.ts';
import { randomFrom } from '../../support/compass.js';
import { layoutOf, routeThrough, shapeOfWidth } from '../../support/layouts.js';

const DEGREE = Math.PI / 180;

/** `settings` are those of its nodes, with `width`, and `rise` for the height that it gains. */
export const straight = (length, settings) => ({ length, angle: 0, ...settings });
export const right = (angle, radius, settings) => ({ length: angle * DEGREE * radius, angle, ...settings });
export const left = (angle, radius, settings) => ({ ...right(angle, radius, settings), angle: -angle });

/** From the origin along +Z, with a node every few units. A gap has none. */
export function road(pieces, routeSettings) {
  const nodes = [];
  let [position, heading] = [[0, 0, 0], 0];
  for (const { length, angle, width = 5, rise = 0, ...settings } of pieces) {
    const count =
      settings.jump || settings.teleporter ? 1 : Math.ceil(Math.max(length / 6, Math.abs(angle) / 20));
    const turn = (angle * DEGREE) / count;
    const chord = (length / count) * (turn ? Math.sin(turn / 2) / (turn / 2) : 1);
    for (let i = 0; i < count; i++, heading += turn) {
      nodes.push({ position, shape: shapeOfWidth(width), ...settings });
      const step = [chord * Math.sin(heading + turn / 2), rise / count, chord * Math.cos(heading + turn / 2)];
      position = position.map((value, axis) => value + step[axis]);
    }
  }
  if (!routeSettings?.closed) nodes.push({ ...nodes.at(-1), position });
  return layoutOf(routeThrough(nodes, routeSettings));
}

/** The pieces, with a straight before and after. */
export const sprint = (...pieces) => road([straight(120), ...pieces, straight(90)]);

export const cornersIn = (layout) => cornersOf(new Track(layout));

/** Corners well apart, each followed by a straight. It climbs, so that it never crosses itself. */
export function randomPieces(seed) {
  const { between, pick } = randomFrom(seed);
  return Array.from({ length: 6 }, () => [
    pick([left, right])(between(35, 170), between(6, 45), { tilt: between(-20, 20), rise: 1 }),
    straight(between(45, 90), { rise: 6 }),
  ]).flat();
}

export const withNodes = (layout, change) => ({
  ...layout,
  routes: layout.routes.map((route, i) => (i > 0 ? route : { ...route, nodes: change(route.nodes) })),
});

export const moved = (layout, index, by) =>
  withNodes(layout, (nodes) =>
    nodes.with(index, {
      ...nodes[index],
      position: nodes[index].position.map((value, axis) => value + by[axis]),
    }),
  );

export const startingAt = (layout, index) => ({ ...layout, start: layout.routes[0].nodes[index].id });

export const SEEDS = Array.from({ length: Number(process.env.HOVERLINE_RUNS ?? 20) }, (_, seed) => seed);
