// Seeded layouts that pass through the vertical, the same turned, mirrored or reversed by hand, and how far two differ.
import { readFileSync } from 'node:fs';
import { vec3d } from 'wgpu-matrix';
import { readProject } from '../../src/formats/project/read-project.ts';
import { createNode } from '../../src/layout/create.ts';
import { NODE_FLAGS } from '../../src/layout/layout.ts';
import { placesOf } from '../../src/layout/lookup.ts';
import { reachBetween } from '../../src/track/plan/reach.ts';
import { slidesWhenReversed } from '../../src/track/plan/slide.ts';
import { isSteep } from '../../src/track/plan/span-roll.ts';
import { CrossSection } from '../../src/track/rings/cross-section.ts';
import { Track } from '../../src/track/track.ts';
import { degreesBetween, ringsIn } from './geometry.js';
import { layoutOf, routeThrough } from './layouts.js';

const DEGREE = Math.PI / 180;

export const openCase = (name) => readProject(readFileSync(`test/fixtures/cases/${name}.json`)).layout;

export const everyPlace = (layout) =>
  placesOf(
    layout,
    layout.routes.flatMap(({ nodes }) => nodes.map(({ id }) => id)),
  );

export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) ^ Number(process.env.HOVERLINE_SEED ?? 2159);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  return {
    between: (low, high) => low + (high - low) * next(),
    chance: (share) => next() < share,
    pick: (choices) => choices[Math.floor(next() * choices.length)],
  };
}

/** Each is a list of chords, as degrees turned to the right before it and degrees of climb. */
const STRETCHES = {
  straight: () => [[0, 0]],
  bend: (random) => [[random.between(-60, 60), random.between(-20, 20)]],
  vertical(random, up) {
    const run = Array.from({ length: random.pick([1, 2, 2, 3, 9]) }, () => [0, 90 * up]);
    return [
      [0, 45 * up],
      ...run,
      [random.pick([0, 0, 90, -90, 180, random.between(-180, 180)]), 45 * up],
      [0, 0],
    ];
  },
  nearlyVertical(random, up) {
    const steep = () => [random.between(-180, 180), (90 - random.pick([0.01, 0.5, 5])) * up];
    return [[0, 45 * up], steep(), steep(), [0, 45 * up], [0, 0]];
  },
  halfLoop: (_, up) => [22.5, 67.5, 67.5, 22.5].map((climb, i) => [i === 2 ? 180 : 0, climb * up]),
  steepHelix: (random, up) => [
    [0, 35 * up],
    ...Array(4).fill([random.pick([-60, 30, 90]), 68 * up]),
    [0, 35 * up],
    [0, 0],
  ],
};

/** Vertical runs and ends, half loops, steep helices and straights of 25, with tilts, gaps, closures and links. */
export function layoutWithVerticals(seed) {
  const random = randomFrom(seed);
  const chords = Array.from({ length: random.pick([1, 2, 3, 4]) }, () => [
    ...STRETCHES[random.pick(['straight', 'bend'])](random),
    ...STRETCHES[random.pick(['vertical', ...Object.keys(STRETCHES).slice(2)])](random, random.pick([1, -1])),
  ]).flat();
  // A bend, so that no layout is its own mirror image.
  chords.push([random.between(10, 50), 0], [0, 0], [0, 0], [0, 0]);
  const openEnd = () => Array(random.pick([0, 0, 1, 3])).fill([0, 90]);
  const closed = random.chance(0.25);
  const step = random.pick([15, 25, random.between(12, 30)]);
  let [heading, position] = [0, [0, 0, 0]];
  const positions = [position];
  for (const [turn, climb] of closed ? chords : [...openEnd(), ...chords, ...openEnd()]) {
    heading += turn * DEGREE;
    const level = Math.abs(climb) === 90 ? 0 : step * Math.cos(climb * DEGREE);
    const by = [level * Math.sin(heading), step * Math.sin(climb * DEGREE), level * Math.cos(heading)];
    position = position.map((value, axis) => value + by[axis]);
    positions.push(position);
  }
  const tilt = random.pick([
    () => 0,
    () => random.pick([0, 0, 180]),
    () => random.pick([0, 45, -90, 90, 180, -180, 360]),
    () => random.between(-200, 200),
  ]);
  const [gaps, handles] = [random.pick([0, 0.1]), random.pick([0, 0, 0.2])];
  const nodes = positions.map((position) => ({
    position,
    tilt: tilt(),
    ...(random.chance(handles) && { tangentDistance: random.pick([0, 0.5, 1.3]) }),
    ...(random.chance(handles) && { tangentYaw: random.between(-20, 20) }),
    ...(random.chance(gaps) && { [random.pick(['jump', 'teleporter'])]: true }),
  }));
  const unsnapped = { snapEntrance: false, snapExit: false };
  if (random.chance(0.6)) return layoutOf(routeThrough(nodes, { ...unsnapped, closed }));
  const cut = Math.floor(random.between(1, nodes.length));
  const [head, tail] = [nodes.slice(0, cut), nodes.slice(cut)].map((part) => routeThrough(part, unsnapped));
  return layoutOf({ ...head, link: tail.id }, { ...tail, link: closed ? head.id : null });
}

const withNodes = (layout, change) => ({
  ...layout,
  routes: layout.routes.map((route) => ({
    ...route,
    nodes: route.nodes.map((node) => ({ ...node, ...change(node) })),
  })),
});

export const turning =
  (degrees) =>
  ([x, y, z]) => {
    const [sine, cosine] = [Math.sin(degrees * DEGREE), Math.cos(degrees * DEGREE)];
    return [x * cosine + z * sine, y, z * cosine - x * sine];
  };
export const mirroring = ([x, y, z]) => [-x, y, z];

export const turned = (layout, degrees) =>
  withNodes(layout, ({ position }) => ({ position: turning(degrees)(position) }));

/** For layouts whose two sides are alike. */
export const mirrored = (layout) =>
  withNodes(layout, ({ position, tilt, tangentYaw }) => ({
    position: mirroring(position),
    tilt: -tilt,
    tangentYaw: -tangentYaw,
  }));

/** For layouts whose two sides are alike. The flags go with their spans. */
export function reversed(layout) {
  const routes = layout.routes.map((route) => {
    const before = route.closed ? route : layout.routes.find(({ link }) => link === route.id);
    const nodes = route.nodes.map((node, index) => {
      const governor = route.nodes[index - 1] ?? before?.nodes.at(-1) ?? createNode([0, 0, 0]);
      const flags = Object.fromEntries(NODE_FLAGS.map((flag) => [flag, governor[flag]]));
      return { ...node, ...flags, tilt: -node.tilt, tangentPitch: -node.tangentPitch };
    });
    return { ...route, nodes: nodes.reverse(), link: route.closed ? null : (before?.id ?? null) };
  });
  return { ...layout, routes };
}

const POINTS = ['leftTop', 'left', 'centre', 'right', 'rightTop'];

/**
 * The farthest that a point of `copy`'s mesh is from where `move` puts the same point of `layout`'s. Reversal may move
 * welds, which are left out, and slide the rings of a long or sharp span that is not steep, of which only the ends count.
 */
export function meshGap(layout, copy, { move = (point) => point, mirror = false, reverse = false } = {}) {
  const copies = new Map(new Track(copy).spans().map((span) => [(reverse ? span.to : span.from).id, span]));
  const names = mirror === reverse ? POINTS : POINTS.toReversed();
  let gap = 0;
  for (const span of new Track(layout).spans()) {
    // A node between two teleporters has no mesh, and faces the way that it was reached.
    if (reverse && span.from.teleporter) continue;
    const [rings, others] = [span, copies.get(span.from.id)].map(ringsIn);
    if (rings.length !== others.length) return Infinity;
    if (reverse) others.reverse();
    if (reverse && (span.modifiers || copies.get(span.from.id).modifiers)) continue;
    const slides =
      reverse && !isSteep(span) && slidesWhenReversed(span.plan, span.at, reachBetween(span.from, span.to));
    for (const [i, ring] of rings.entries()) {
      if (slides && i > 0 && i < rings.length - 1) continue;
      for (const [p, name] of POINTS.entries()) {
        const [point, other] = [move(ring[name]), others[i][names[p]]];
        gap = Math.max(gap, Math.hypot(...point.map((value, axis) => value - other[axis])));
      }
    }
  }
  return gap;
}

/** The most degrees between `layout`'s floor and `copy`'s, in which a span may be cut into even pieces. */
export function floorGap(layout, copy) {
  const pieces = new Track(copy).spans();
  const [ring, other] = [new CrossSection(), new CrossSection()];
  let worst = 0;
  for (const span of new Track(layout).spans()) {
    const count = 1 + pieces.findIndex(({ to }) => vec3d.dist(to.position, span.to.position) < 1e-3);
    if (count === 0) return Infinity;
    const steps = span.isGap ? 1 : 16;
    for (const [index, piece] of pieces.splice(0, count).entries()) {
      for (let step = 0; step <= steps; step++) {
        ring.cut(span, (index + step / steps) / count);
        worst = Math.max(worst, degreesBetween(ring.across, other.cut(piece, step / steps).across));
      }
    }
  }
  return worst;
}
