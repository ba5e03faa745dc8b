import { expect, test } from 'vitest';
import { createBlockout, createLayout } from '../../src/layout/create.ts';
import { Solid } from '../../src/track/blockout/solid.ts';
import { footingIn } from '../../src/track/checks/blockout-footing.ts';
import { groundOf, supportsOf } from '../../src/track/supports.ts';
import { Track } from '../../src/track/track.ts';
import { circle, line, routeThrough } from '../support/layouts.js';
import { terrain } from '../support/terrain.js';
import { merged, sheets } from './blockout/support.js';

const boxes = [
  { min: [-10, -21, -90], max: [10, -4, -60] },
  { min: [-10, -21, -30], max: [10, 30, 0] },
  { min: [-10, 10, 30], max: [10, 12, 60] },
];
const canopy = sheets([
  [-10, 9, 70],
  [10, 9, 70],
  [10, 9, 95],
  [-10, 9, 95],
]);
const blockout = createBlockout(
  merged(terrain({ triangles: 8, size: 200, height: () => -20, boxes }), canopy),
);
const road = routeThrough(line([1, 0, -95], [1, 0, 175], 10));

function feetUnder(...others) {
  const track = new Track(createLayout({ blockout, routes: [road, ...others] }));
  const supports = supportsOf(track, footingIn(new Solid(blockout), track));
  const feet = supports.filter(({ span }) => span.route === road.id).map(({ foot }) => foot);
  const between = (from, to) => [
    ...new Set(feet.filter(([, , z]) => z > from && z < to).map(([, y]) => Math.round(y))),
  ];
  return { track, between };
}

test('supports end on the first surface below, or else on the ground, and buried track has none', () => {
  const { track, between } = feetUnder();
  const found = {
    roof: between(-90, -60),
    inside: between(-30, 0),
    bridged: between(30, 60),
    underOneSkin: between(70, 95),
    off: between(100, 175),
  };
  expect(found).toEqual({ roof: [-4], inside: [], bridged: [-20], underOneSkin: [-20], off: [-21] });
  expect(groundOf(track)).toBe(-21);
});

test('track under the terrain is in the way of no support that ends on it', () => {
  const beneath = (y) => feetUnder(routeThrough(line([1, y, 0], [1, y, 100], 4))).between(10, 90);
  expect([beneath(-10), beneath(-30)]).toEqual([[], [-20]]);
});

test.each([30, 200, 1500])('posts stand about 12 units apart round a circuit of %i nodes', (count) => {
  const track = new Track(createLayout({ routes: [routeThrough(circle(300, count), { closed: true })] }));
  const tops = supportsOf(track).map(({ top }) => top);
  const gaps = tops.map(([x, , z], i) => Math.hypot(x - tops.at(i - 1)[0], z - tops.at(i - 1)[2]));
  expect(Math.abs(track.lap.length / tops.length - 12)).toBeLessThan(2);
  expect(Math.min(...gaps)).toBeGreaterThan(5.9);
  expect(Math.max(...gaps)).toBeLessThan(26);
});
