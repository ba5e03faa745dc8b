// Layouts that several suites fly.
import { createLayout } from '../../src/layout/create.ts';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../support/layouts.js';

/** A seeded source of numbers from 0 to 1. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Gives every point the same node settings. */
export const flagged = (points, settings) =>
  points.map((point) => ({ ...settings, ...(Array.isArray(point) ? { position: point } : point) }));

export const openLayout = (points, settings = {}) => layoutOf(routeThrough(flagged(points, settings)));
export const circuit = (points, settings = {}) =>
  layoutOf(routeThrough(flagged(points, settings), { closed: true }));

/** Along +Z from the origin. */
export const straight = (length = 400, settings = {}) =>
  openLayout(line([0, 0, 0], [0, 0, length], 5), settings);

/** A floor so wide that a craft can circle on it. */
export const plain = () => straight(2000, { shape: shapeOfWidth(1000) });

/** A level run-up to z = 100, a gap, and a landing `drop` lower. */
export const jump = (gap, drop, settings = {}) =>
  openLayout(
    [
      ...line([0, 0, 0], [0, 0, 90], 4),
      { position: [0, 0, 100], jump: true, tangentPitch: halfAngle(drop, gap) },
      { position: [0, -drop, 100 + gap], tangentPitch: halfAngle(drop, gap) },
      ...line([0, -drop, 110 + gap], [0, -drop, 300 + gap], 4),
    ],
    settings,
  );

const halfAngle = (rise, run) => (Math.atan2(rise, run) * 90) / Math.PI;

/** A run-up, a vertical loop that steps 6 to the right, and a run-out. */
export function loop(radius, settings = {}) {
  const ring = Array.from({ length: 13 }, (_, i) => {
    const angle = (i * Math.PI) / 6;
    const position = [i / 2, radius - radius * Math.cos(angle), 100 + radius * Math.sin(angle)];
    return { position, tilt: i > 3 && i < 9 ? 180 : 0, ...settings };
  });
  for (const i of [3, 9]) ring[i].position[2] += i === 3 ? -0.2 : 0.2;
  ring.splice(9, 1);
  ring.splice(3, 1);
  return openLayout([...line([0, 0, 0], [0, 0, 88], 5), ...ring, ...line([6, 0, 112], [6, 0, 200], 4)]);
}

/** Straights of 200 joined by half circles of radius 40, starting half way along a straight. */
export function ovalPoints() {
  const bend = (z, sign) =>
    [0, 1, 2, 3, 4].map((i) => {
      const angle = (i * Math.PI) / 4;
      return [40 - sign * 40 * Math.cos(angle), 0, z + sign * 40 * Math.sin(angle)];
    });
  return [
    ...line([0, 0, 0], [0, 0, 75], 4),
    ...bend(100, 1),
    ...line([80, 0, 75], [80, 0, -75], 7),
    ...bend(-100, -1),
    ...line([0, 0, -75], [0, 0, -25], 3),
  ];
}

/** The oval with a pit lane on its left that spans the start line. `run` is the length of each ramp. */
export function ovalWithPit(run = 20) {
  const pit = [
    [-2, 0, -60],
    [-10, 0, run - 60],
    [-10, 0, 0],
    [-10, 0, 60 - run],
    [-2, 0, 60],
  ];
  return layoutOf(routeThrough(ovalPoints(), { closed: true }), routeThrough(pit));
}

/** A figure of eight whose second pass is `rise` above its first. It starts at one end. */
export function figureOfEight(rise, settings = {}) {
  const points = Array.from({ length: 16 }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / 16;
    return [45 * Math.sin(2 * angle), (rise * (1 - Math.sin(angle))) / 2, -90 * Math.cos(angle)];
  });
  return circuit(points, settings);
}

/** The points of a hairpin that is entered heading along `out`, and left heading back. */
function hairpin([x, z], [outX, outZ], radius) {
  const at = (side, ahead) => [x + outZ * side + outX * ahead, z - outX * side + outZ * ahead];
  const turn = [0, 1, 2, 3, 4].map((i) =>
    at(-radius * Math.cos((i * Math.PI) / 4), 30 + radius * Math.sin((i * Math.PI) / 4)),
  );
  return [at(-radius - 3, 5), at(-radius, 22), ...turn, at(radius, 22), at(radius + 3, 5)];
}

/** A circuit with hills, banks, varying width, and hairpins of radius 8 to 14. */
export function randomCircuit(seed) {
  const random = randomFrom(seed);
  const between = (low, high) => low + (high - low) * random();
  const corners = Math.floor(between(9, 15));
  const size = between(80, 130);
  const nodes = Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + between(-0.15, 0.15))) / corners;
    const out = [Math.sin(angle), Math.cos(angle)];
    const reach = size * between(0.7, 1.15);
    const centre = out.map((part) => part * reach);
    const sharp = i > 0 && random() < 0.22;
    const settings = { tilt: between(-25, 25), shape: shapeOfWidth(between(3.5, 7)) };
    const height = between(-7, 7);
    const points = sharp ? hairpin(centre, out, between(8, 14)) : [centre];
    return points.map(([x, z]) => ({ position: [x, height, z], ...settings }));
  });
  return createLayout({ routes: [routeThrough(nodes.flat(), { closed: true })] });
}

/** The oval with a wider lane, of another node spacing, side-connected along its left across the line. */
export function ovalWithLane() {
  const lane = flagged(line([-5.5, 0, -70], [-5.5, 0, 70], 4), { sideConnect: true, shape: shapeOfWidth(6) });
  return layoutOf(routeThrough(ovalPoints(), { closed: true }), routeThrough(lane));
}

/** The oval, with both straights crossed by a street. */
export const ovalWithStreet = () =>
  layoutOf(
    routeThrough(ovalPoints(), { closed: true }),
    routeThrough(line([-40, 0, 40], [120, 0, 60], 4), { network: 'Street' }),
  );

/** The oval, with a route of another network that joins its first straight, runs along it and leaves. */
export function ovalWithOverlap(network) {
  const path = [
    [30, -60],
    [8, -38],
    [0, -24],
    [0, -12],
    [0, 12],
    [0, 24],
    [-8, 38],
    [-30, 60],
  ];
  const other = routeThrough(
    path.map(([x, z]) => [80 + x, 0, z]),
    { network },
  );
  return layoutOf(routeThrough(ovalPoints(), { closed: true }), other);
}

/** Circuits that are wrong in the ways that a designer leaves them half way through an edit. */
export function brokenCircuits() {
  const oval = ovalPoints();
  const stadium = [
    [0, 0, 0],
    [0, 0, 40],
    [5, 0, 45],
    [10, 0, 40],
    [10, 0, 0],
    [5, 0, -5],
  ];
  return {
    'a folded hairpin': circuit(stadium, { shape: shapeOfWidth(20) }),
    'repeated nodes': circuit(oval.flatMap((point, i) => (i % 4 === 0 ? [point, point] : [point]))),
    'no tangent length': circuit(oval, { tangentDistance: 0 }),
    'two nodes': circuit([
      [0, 0, 0],
      [0, 0, 60],
    ]),
    'no width': circuit(oval, { shape: shapeOfWidth(0) }),
    'edges swapped': circuit(oval, { shape: shapeOfWidth(-4) }),
    'one section a span': { ...circuit(oval), sectionLength: 1000 },
    'a vertical straight': circuit([
      [0, 0, 0],
      [0, 50, 0],
      [0, 100, 0],
      [40, 50, 0],
    ]),
    'nearly all gaps': circuit(
      oval.map((position, i) => ({ position, jump: i % 2 > 0, teleporter: i > 0 && i % 2 === 0 })),
    ),
  };
}
