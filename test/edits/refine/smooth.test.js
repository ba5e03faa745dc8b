import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { insertPiece, smoothNodes } from '../../../src/library/node-edits.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import { allOf, example, expectKept, lengthOf, nodesOf, traced, turningOf } from './support.js';

function smoothed(layout, tolerance, ids = allOf(layout)) {
  const result = smoothNodes(layout, ids, tolerance);
  expectKept(layout, result, ids, tolerance);
  expect(allOf(result)).toEqual(allOf(layout));
  return result;
}

const turning = (layout) => turningOf(new Track(layout));
const farthest = (layout, measure) => Math.max(...nodesOf(layout).map((node) => Math.abs(measure(node))));
const road = (count, settingsAt) =>
  layoutOf(
    routeThrough(
      line([0, 0, 0], [0, 0, 240], count).map((position, index) => ({
        position,
        ...settingsAt(index, position[2]),
      })),
    ),
  );

test('jitter in line, height and tilt goes from a traced circuit', () => {
  const [clean, noisy] = [0, 0.1].map((jitter) => traced(example('aurora-ridge'), 4, jitter));
  const result = smoothed(noisy, 0.3);
  expect(turning(noisy)).toBeGreaterThan(1.4 * turning(clean));
  expect(turning(result)).toBeLessThan(1.02 * turning(clean));
  const rolling = (layout) =>
    nodesOf(layout).reduce((sum, { tilt }, i, all) => sum + Math.abs(tilt - all.at(i - 1).tilt), 0);
  expect(rolling(noisy)).toBeGreaterThan(1.3 * rolling(clean));
  expect(rolling(result)).toBeLessThan(1.1 * rolling(clean));
});

test.each([
  ['line', { position: [0.2, 0, 120] }],
  ['height', { position: [0, 0.2, 120] }],
  ['tangent', { tangentYaw: 2 }],
])('one node that is out in its %s comes back into a straight', (_, settings) => {
  const layout = road(9, (index) => index === 4 && settings);
  expect(turning(smoothed(layout, 0.4))).toBeLessThan(turning(layout) / 20);
});

test('one node that is out in its tilt comes back', () => {
  const layout = road(41, (index) => index === 20 && { tilt: 4 });
  expect(farthest(smoothed(layout, 0.4), ({ tilt }) => tilt)).toBeLessThan(0.2);
});

test('a circuit has no seam: a bump at its first node goes as any other does', () => {
  const bumped = (at) => {
    const points = circle(60, 120).map((point, index) =>
      index === at ? vec3d.lerp([60, 0, 0], point, 1.003) : point,
    );
    const result = smoothed(
      layoutOf(
        routeThrough(
          points.map((point) => [...point]),
          { closed: true },
        ),
      ),
      0.25,
    );
    return farthest(result, ({ position }) => vec3d.dist(position, [60, 0, 0]) - 60);
  };
  expect(Math.max(bumped(0), bumped(60))).toBeLessThan(0.02);
});

test('a kink is rounded, also at a section link, and the straights beyond it stay straight', () => {
  const points = line([0, 0, 0], [0, 0, 80], 41).map(([, , z]) => [Math.max(0, z - 40) * 0.3, 0, z]);
  const tail = routeThrough(points.slice(20));
  const layout = layoutOf(routeThrough(points.slice(0, 20), { link: tail.id }), tail);
  const result = smoothed(layout, 0.5);
  const sharpest = (each) =>
    Math.max(...new Track(each).spans().map((span) => turningOf({ spans: () => [span] })));
  expect(sharpest(result)).toBeLessThan(sharpest(layout) / 2);
  for (const [index, { position }] of nodesOf(result).entries())
    if (Math.abs(index - 20) > 5) expect(position).toEqual(points[index]);
});

test('an end that turns takes its corners no further than the tolerance', () => {
  const layout = road(61, (index) => index === 0 && { tangentYaw: 5 });
  expect(nodesOf(smoothed(layout, 0.1))[0].tangentYaw).toBeLessThan(4);
});

test('circles, straights and helices have nothing to smooth', () => {
  const straight = layoutOf(routeThrough(line([0, 0, 0], [30, 5, 40], 6)));
  const ring = layoutOf(routeThrough(circle(12, 9), { closed: true }));
  for (const layout of [straight, ring]) expect(smoothed(layout, 2)).toBe(layout);
  const { layout, nodes } = insertPiece(straight, allOf(straight).at(-1), { kind: 'helix', turns: 3 });
  const [was, is] = [layout, smoothed(layout, 2)].map((each) =>
    nodesOf(each).find(({ id }) => id === nodes[nodes.length >> 1]),
  );
  expect(vec3d.dist(was.position, is.position)).toBeLessThan(0.05);
});

test('a level track stays exactly level, and its straights exactly straight', () => {
  const side = (sign) => [
    ...line([20 * sign, 0, -50 * sign], [20 * sign, 0, 50 * sign], 11),
    ...[1, 2, 3, 4, 5].map((i) => [
      (20 + (i % 2) * 0.2) * sign * Math.cos((i * Math.PI) / 6),
      0,
      sign * (50 + 20 * Math.sin((i * Math.PI) / 6)),
    ]),
  ];
  const layout = layoutOf(routeThrough([...side(1), ...side(-1)], { closed: true }));
  const result = smoothed(layout, 1);
  expect(result).not.toBe(layout);
  expect(
    farthest(result, ({ position, tilt, tangentPitch }) => Math.hypot(position[1], tilt, tangentPitch)),
  ).toBe(0);
  expect(farthest(result, ({ position: [x, , z] }) => (Math.abs(z) <= 50 ? Math.abs(x) - 20 : 0))).toBe(0);
});

test.each(['aurora-ridge', 'clockwork', 'gauntlet'])(
  'smoothing %s ten times wears away neither its length nor its banks',
  (name) => {
    const layout = example(name);
    let result = layout;
    for (let time = 0; time < 10; time++) result = smoothNodes(result, allOf(result), 0.5);
    expect(lengthOf(new Track(result)) / lengthOf(new Track(layout))).toBeCloseTo(1, 2);
    const steepest = (each) => farthest(each, ({ tilt }) => tilt);
    expect(steepest(result)).toBeGreaterThan(0.92 * steepest(layout));
  },
);
