import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitRoute } from '../../../src/formats/fit/fit-route.ts';
import { createRoute } from '../../../src/layout/create.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { fineSections, strayOf } from '../curves/measure.js';
import { loopAndRoll } from '../curves/shapes.js';

const TOLERANCE = { distance: 0.05, degrees: 1 };

function samplesOf(layout) {
  const sections = fineSections(layout, 0.25);
  const rings = [...sections.map(([ring]) => ring), ...(layout.routes[0].closed ? [] : [sections.at(-1)[1]])];
  return rings.map(({ centre, forward, across }) => ({ position: centre, forward, right: across }));
}

function refitted(layout) {
  const { closed } = layout.routes[0];
  return layoutOf(createRoute(fitRoute(samplesOf(layout), closed, TOLERANCE), { closed }));
}

const straight = (count, extra = () => ({})) =>
  Array.from({ length: count }, (_, z) => ({
    position: [0, 0, z],
    forward: [0, 0, 1],
    right: [1, 0, 0],
    ...extra(z),
  }));

test('a straight of any number of samples is two plain nodes', () => {
  const nodes = fitRoute(straight(20_000), false, TOLERANCE);
  expect(nodes.map(({ position }) => position[2])).toEqual([0, 19_999]);
  expect(nodes[0]).toMatchObject({ tilt: 0, tangentYaw: 0, tangentPitch: 0, tangentDistance: 1 });
});

test('thousands of nodes that are not needed are nearly all dropped', () => {
  expect(
    fitRoute(
      straight(5_000, () => ({ node: 'preferred' })),
      false,
      TOLERANCE,
    ).length,
  ).toBeLessThan(20);
});

test('a bump of one sample in a thousand is kept', () => {
  const samples = straight(1_000, (z) => (z === 333 ? { position: [0, 0.2, z], node: 'preferred' } : {}));
  expect(fitRoute(samples, false, TOLERANCE).map(({ position }) => position)).toContainEqual([0, 0.2, 333]);
});

test('longer handles fit a circle with at most six nodes', () => {
  const { nodes } = refitted(layoutOf(routeThrough(circle(30, 48), { closed: true }))).routes[0];
  expect(nodes.length).toBeLessThanOrEqual(6);
  expect(Math.max(...nodes.map(({ tangentDistance }) => tangentDistance))).toBeGreaterThan(1.05);
});

test('nodes stay where flags change, at both sides of a gap, and where they are required', () => {
  const extra = (z) => ({
    flags: { leftWall: z < 10 || z >= 20, jump: z === 30 },
    node: { 40: 'required', 45: 'preferred' }[z],
  });
  const nodes = fitRoute(straight(50, extra), false, TOLERANCE);
  expect(nodes.map(({ position, leftWall, jump }) => [position[2], leftWall, jump])).toEqual([
    [0, true, false],
    [10, false, false],
    [20, true, false],
    [30, true, true],
    [31, true, false],
    [40, true, false],
    [49, true, false],
  ]);
});

test('a loop and a full roll keep their frames through the vertical', () => {
  const { distance, degrees } = strayOf(loopAndRoll(), refitted(loopAndRoll()));
  expect(distance).toBeLessThan(0.055);
  expect(degrees).toBeLessThan(1.1);
});

test('any hilly, banked circuit is fitted within the tolerance', () => {
  const within = (limit) => fc.integer({ min: -limit, max: limit });
  const nodes = fc.array(fc.tuple(within(8), within(15), within(8), within(100)), {
    minLength: 8,
    maxLength: 8,
  });
  const property = fc.property(nodes, fc.boolean(), (changes, closed) => {
    const points = circle(40, 8).map(([x, , z], index) => {
      const [across, y, along, tilt] = changes[index];
      return { position: [x + across, y, z + along], tilt };
    });
    const layout = layoutOf(routeThrough(points, { closed }));
    const { distance, degrees } = strayOf(layout, refitted(layout));
    expect(distance).toBeLessThan(0.055);
    expect(degrees).toBeLessThan(1.1);
  });
  fc.assert(property, { numRuns: 15 });
});
