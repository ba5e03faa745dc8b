import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { leastTwist } from '../../src/edits/least-twist.ts';
import * as hoverline from '../../src/index.ts';
import { Track } from '../../src/track/track.ts';
import {
  everyPlace,
  layoutWithVerticals,
  meshGap,
  mirrored,
  mirroring,
  openCase,
  turned,
  turning,
} from '../support/compass.js';
import { neighbours, ringsIn } from '../support/geometry.js';
import { circle, HALF_LOOP, layoutOf, line, routeThrough } from '../support/layouts.js';

const untwist = (layout, from, to) => leastTwist(layout, everyPlace(layout).slice(from, to));
const tiltsOf = (layout) => everyPlace(layout).map(({ node }) => node.tilt);
const untilted = (layout) => layoutOf(routeThrough(everyPlace(layout).map(({ node }) => node.position)));
const tilted = (points, tilts) => points.map((position, index) => ({ position, tilt: tilts[index] }));
const sumOfSizes = (values) => values.reduce((sum, value) => sum + Math.abs(value), 0);

/** Degrees that each span's floor turns about the direction of travel, measured on its rings. */
const twistsOf = (layout) =>
  new Track({ ...layout, sectionLength: 0.25 })
    .spans()
    .map((span) =>
      span.isGap
        ? 0
        : neighbours(ringsIn(span)).reduce(
            (sum, [a, b]) =>
              sum +
              (Math.atan2(
                vec3d.dot(b.across, a.up) - vec3d.dot(a.across, b.up),
                vec3d.dot(a.across, b.across) + vec3d.dot(a.up, b.up),
              ) *
                180) /
                Math.PI,
            0,
          ),
    );

test('a loop that steps sideways needs no tilts, and leaves the track on either side as it was', () => {
  const loop = untilted(openCase('loop-8-nodes'));
  const after = untwist(loop, 3, 10);
  expect(sumOfSizes(twistsOf(loop))).toBeGreaterThan(300);
  expect(sumOfSizes(twistsOf(after))).toBeLessThan(21);
  expect(Math.max(...twistsOf(after).map(Math.abs))).toBeLessThan(3);
  const spans = new Track(after).spans();
  expect(ringsIn(spans[6])[0].up[1]).toBeLessThan(-0.99);
  for (const index of [0, 1, 10, 11])
    for (const { up } of ringsIn(spans[index])) expect(up[1]).toBeGreaterThan(0.98);
  expect(untwist(after, 3, 10)).toBe(after);
});

test('the result turns and mirrors with the layout', () => {
  const loop = untilted(openCase('loop-8-nodes'));
  const after = untwist(loop, 3, 10);
  expect(meshGap(after, untwist(turned(loop, 71), 3, 10), { move: turning(71) })).toBeLessThan(0.001);
  expect(meshGap(after, untwist(mirrored(loop), 3, 10), { move: mirroring, mirror: true })).toBeLessThan(
    0.001,
  );
});

test('a flat loop with vertical nodes does not twist at all, and its tilts come back to zero', () => {
  const points = circle(20, 8).map(([x, , z]) => [0, x, z]);
  const after = untwist(
    turned(layoutOf(routeThrough([[0, 0, -30], ...points, [0, 0, 0], [0, 0, 30]])), 50),
    1,
    10,
  );
  expect(sumOfSizes(twistsOf(after))).toBeLessThan(0.01);
  expect(tiltsOf(after).at(-1)).toBe(0);
});

test('unselected neighbours hold the ends, and the twist between them is spread by length', () => {
  const route = routeThrough(
    tilted(
      [0, 10, 40, 60, 80].map((z) => [0, 0, z]),
      [10, 200, -75, 70, 5],
    ),
  );
  expect(tiltsOf(untwist(layoutOf(route), 1, 3))).toEqual([10, 20, 50, 70, 5]);
});

test('the open end of a half loop turns over', () => {
  const route = routeThrough(HALF_LOOP);
  expect(tiltsOf(untwist(layoutOf(route))).map(Math.abs)).toEqual([0, 0, 0, 180, 180, 180]);
});

test('a whole circuit spreads its mismatch evenly, also when it is made of linked routes', () => {
  const knot = Array.from({ length: 24 }, (_, i) => (Math.PI * i) / 12).map((t) => [
    30 * (Math.sin(t) + 2 * Math.sin(2 * t)),
    -30 * Math.sin(3 * t),
    30 * (Math.cos(t) - 2 * Math.cos(2 * t)),
  ]);
  const [head, tail] = [knot.slice(0, 9), knot.slice(9)].map((points) => routeThrough(points));
  const linked = layoutOf({ ...head, link: tail.id }, { ...tail, link: head.id });
  for (const layout of [layoutOf(routeThrough(knot, { closed: true })), linked]) {
    const after = untwist(layout);
    const spans = new Track(after).spans();
    const rates = twistsOf(after).map((twist, index) => twist / spans[index].length);
    expect(Math.abs(rates[0])).toBeGreaterThan(0.05);
    expect(Math.max(...rates) - Math.min(...rates)).toBeLessThan(0.005);
  }
});

test('a stretch may run round the closure, and is not joined across a teleporter', () => {
  const ring = layoutOf(routeThrough(tilted(circle(50, 6), [90, 30, 0, 0, 0, -60]), { closed: true }));
  const places = everyPlace(ring);
  expect(tiltsOf(leastTwist(ring, [places[0], places[5]]))).toEqual([20, 30, 0, 0, 0, 10]);
  const nodes = tilted(line([0, 0, 0], [0, 0, 100], 6), [0, 50, 0, 40, 0, 40]);
  nodes[2].teleporter = true;
  expect(tiltsOf(untwist(layoutOf(routeThrough(nodes))))).toEqual([0, 0, 0, 40, 40, 40]);
});

test('through any verticals the centre line stays, and no more than half a turn of twist is left', {
  timeout: 600_000,
}, () => {
  for (let seed = 0; seed < Number(process.env.HOVERLINE_RUNS ?? 25); seed++) {
    const layout = layoutWithVerticals(seed);
    const stretches = 1 + everyPlace(layout).filter(({ node }) => node.teleporter).length;
    const after = untwist(layout);
    expect(sumOfSizes(twistsOf(after)), `seed ${seed}`).toBeLessThan(181 * stretches);
    const [was, is] = [layout, after].map((each) => new Track(each).spans().flatMap(ringsIn));
    expect(Math.max(...was.map(({ centre }, index) => vec3d.dist(centre, is[index].centre)))).toBeLessThan(
      0.001,
    );
  }
});

test('the library takes ids, and refuses one that is not there', () => {
  const loop = openCase('loop-8-nodes');
  const ids = everyPlace(loop).map(({ node }) => node.id);
  expect(hoverline.leastTwist(loop, ids.slice(3, 10))).toEqual(untwist(loop, 3, 10));
  expect(() => hoverline.leastTwist(loop, [-1])).toThrow(hoverline.InputError);
});
