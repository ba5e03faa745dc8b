import { describe, expect, test } from 'vitest';
import { aimsOf, astrayOf } from '../../../src/edits/aim.ts';
import { centreOf, mirrorNodes, rotateNodes } from '../../../src/edits/group-edits.ts';
import { insertNode } from '../../../src/edits/insert-node.ts';
import { leastTwist } from '../../../src/edits/least-twist.ts';
import { reverseRoute } from '../../../src/edits/route-edits.ts';
import { createNode } from '../../../src/layout/create.ts';
import { isSteep, twistOf } from '../../../src/track/plan/span-roll.ts';
import { Track } from '../../../src/track/track.ts';
import {
  everyPlace,
  floorGap,
  layoutWithVerticals,
  meshGap,
  mirrored,
  mirroring,
  openCase,
  randomFrom,
  reversed,
  turned,
  turning,
} from '../../support/compass.js';
import { describeTrack, ringsAlong } from '../../support/geometry.js';
import { circle, HALF_LOOP, layoutOf, line, routeThrough } from '../../support/layouts.js';

const SEEDS = Array.from({ length: Number(process.env.HOVERLINE_RUNS ?? 60) }, (_, seed) => seed);
const HEADINGS = Array.from({ length: 52 }, (_, step) => 7 * step);

const about = (layout, move) => {
  const centre = centreOf(everyPlace(layout));
  return (point) =>
    move(point.map((value, axis) => value - centre[axis])).map((value, axis) => value + centre[axis]);
};

/** How far each way of changing a layout leaves its mesh from where it should be. */
const GAPS = {
  'turned by hand': (layout, degrees) => meshGap(layout, turned(layout, degrees), { move: turning(degrees) }),
  'mirrored by hand': (layout) => meshGap(layout, mirrored(layout), { move: mirroring, mirror: true }),
  'reversed by hand': (layout) => meshGap(layout, reversed(layout), { reverse: true }),
  Rotate: (layout, degrees) =>
    meshGap(layout, rotateNodes(layout, everyPlace(layout), degrees), {
      move: about(layout, turning(degrees)),
    }),
  Mirror: (layout) =>
    meshGap(layout, mirrorNodes(layout, everyPlace(layout), 0), {
      move: about(layout, mirroring),
      mirror: true,
    }),
  Reverse: (layout) => meshGap(layout, reverseRoute(layout, layout.routes[0]), { reverse: true }),
};

describe('layouts with vertical stretches give the same mesh within 0.001', () => {
  const layouts = SEEDS.map(layoutWithVerticals);
  test.each(Object.keys(GAPS))('%s', { timeout: 600_000 }, (way) => {
    const gaps = layouts.map((layout, seed) => ({
      seed,
      gap: GAPS[way](layout, randomFrom(-seed).between(0, 360)),
    }));
    expect(gaps.filter(({ gap }) => !(gap < 0.001))).toEqual([]);
  });
});

test('a climb that heads along X is the one along Z, turned, and never rolls', () => {
  const [alongX, alongZ] = ['climb-heading-x', 'climb-heading-z-control'].map(openCase);
  const [rings, control] = [alongX, alongZ].map((layout) => ringsAlong(new Track(layout), layout.routes[0]));
  const near = (vector) => vector.map((value) => expect.closeTo(value, 9));
  expect(rings.map(({ rightTop }) => rightTop)).toEqual(
    control.map(({ rightTop }) => near(turning(90)(rightTop))),
  );
  for (const { across } of rings) expect(across).toEqual(near([0, 0, -1]));
});

test('a vertical of 20,000 nodes takes its heading from its foot', () => {
  const route = routeThrough([[-20, 0, 0], ...line([0, 10, 0], [0, 40_008, 0], 20_000)]);
  const spans = new Track(layoutOf(route)).spans();
  expect(Math.max(...spans.map((span) => Math.abs(twistOf(span))))).toBeLessThan(1e-9);
});

describe('what is its own mirror image', () => {
  const shapes = {
    'an untilted half loop': layoutOf(routeThrough(HALF_LOOP)),
    'a lens': layoutOf(routeThrough(line([0, 0, 0], [0, 0, 16]), { closed: true })),
    'a route that turns straight back up': layoutOf(
      routeThrough([
        [0, 0, -30],
        [0, 0, 0],
        [0, 30, 0],
        [0, 10, 0],
      ]),
    ),
  };
  test.each(Object.keys(shapes))('%s is still turned, mirrored and reversed by the edits', (name) => {
    for (const way of ['Rotate', 'Mirror', 'Reverse'])
      expect(GAPS[way](turned(shapes[name], 20), 111), way).toBeLessThan(0.001);
    const once = mirrorNodes(shapes[name], everyPlace(shapes[name]), 2);
    expect(meshGap(shapes[name], mirrorNodes(once, everyPlace(once), 2))).toBeLessThan(0.001);
  });
});

test('Reverse keeps a wholly vertical route, and a pitched node at the side of a loop', () => {
  const pitched = routeThrough([
    [0, 0, 0],
    { position: [0, 20, 10], tangentPitch: -10 },
    { position: [0, 40, 0], tilt: 180 },
  ]);
  for (const route of [routeThrough(line([0, 0, 0], [0, 90, 0], 5)), pitched])
    expect(GAPS.Reverse(layoutOf(route))).toBeLessThan(0.001);
});

test('half a turn at a closure goes the other way in the mirror image', () => {
  const nodes = circle(60).map((position, index) => ({ position, tilt: (180 * index) / 11 }));
  expect(GAPS['mirrored by hand'](layoutOf(routeThrough(nodes, { closed: true })))).toBeLessThan(0.001);
});

test('of two links that are as near, the same sets the tangent at every heading', () => {
  const trunk = routeThrough(line([0, 0, 0], [0, 0, 60], 3));
  const arms = [-1, 1].map((side) =>
    routeThrough(line([30 * side, 0, -60], [10 * side, 0, -20]), { link: trunk.id }),
  );
  const layout = layoutOf(trunk, ...arms);
  for (const degrees of HEADINGS.slice(0, 26))
    expect(GAPS['turned by hand'](layout, 2 * degrees)).toBeLessThan(0.001);
});

test.each([
  [25, 2, 13],
  [15, 2, 8],
  [24.999, 2, 12],
  [10, 4, 3],
  [1.05, 0.3, 4],
])(
  'a straight with nodes %d apart, in sections of %d, has %d at every heading',
  (apart, sectionLength, count) => {
    const layout = { ...layoutOf(routeThrough(line([0, 0, 0], [0, 0, 3 * apart], 4))), sectionLength };
    const copies = HEADINGS.flatMap((degrees) => [
      turned(layout, degrees),
      rotateNodes(layout, everyPlace(layout), degrees),
    ]);
    const counts = copies.flatMap((copy) => new Track(copy).spans().map(({ sections }) => sections));
    expect([...new Set(counts)]).toEqual([count]);
  },
);

test('edits beside a vertical, or far from a half twist, give the track that is built afresh', {
  timeout: 600_000,
}, () => {
  const EDITS = [
    (node, random) => ({ ...node, position: node.position.map((value) => value + random.between(-9, 9)) }),
    (node, random) => ({ ...node, tilt: random.pick([0, 90, 180, -180]) }),
    (node) => ({ ...node, teleporter: !node.teleporter, jump: false }),
    (node) => [node, createNode(node.position.with(1, node.position[1] + 5))],
    () => [],
  ];
  let steep = 0;
  for (const seed of SEEDS.slice(0, SEEDS.length / 2)) {
    const random = randomFrom(seed);
    const first = layoutWithVerticals(seed);
    const track = new Track({ ...first, sectionLength: 20 });
    for (let edits = 0; edits < 8; edits++) {
      const { id } = random.pick(everyPlace(track.layout)).node;
      const edit = (node) => (node.id === id ? random.pick(EDITS)(node, random) : node);
      const routes = track.layout.routes.map((route) => ({ ...route, nodes: route.nodes.flatMap(edit) }));
      track.update({ ...track.layout, routes });
      expect(describeTrack(track).spans, `seed ${seed}`).toEqual(
        describeTrack(new Track(track.layout)).spans,
      );
    }
    steep += track.spans().filter(isSteep).length;
  }
  expect(steep).toBeGreaterThan(SEEDS.length);
});

test('a node inserted beside a vertical turns no other, and adds no roll', () => {
  for (const seed of SEEDS.slice(0, 40)) {
    const wild = turned(layoutWithVerticals(seed), 11 * seed);
    const layout = leastTwist(wild, everyPlace(wild));
    const longer = insertNode(
      layout,
      randomFrom(seed).pick(new Track(layout).spans().filter((span) => isSteep(span) && span.length < 40)),
    ).layout;
    expect([...astrayOf(longer, aimsOf(layout, everyPlace(layout)))], `seed ${seed}`).toEqual([]);
    expect(floorGap(layout, longer), `seed ${seed}`).toBeLessThan(45);
  }
});
