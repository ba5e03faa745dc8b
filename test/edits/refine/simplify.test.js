import { expect, test } from 'vitest';
import { insertNode, simplifyNodes } from '../../../src/library/node-edits.ts';
import { twistOf } from '../../../src/track/plan/span-roll.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { allOf, example, expectKept, nodesOf, traced } from './support.js';

function simplified(layout, tolerance, ids = allOf(layout)) {
  const result = simplifyNodes(layout, ids, tolerance);
  expectKept(layout, result, ids, tolerance);
  return result;
}

/** 41 nodes, 5 apart. */
const road = (settingsAt = () => ({})) =>
  layoutOf(
    routeThrough(
      line([0, 0, 0], [0, 0, 200], 41).map((position, index) => ({ position, ...settingsAt(index) })),
    ),
  );
const indicesOf = (layout) => nodesOf(layout).map(({ position }) => position[2] / 5);

test('a straight needs only its ends, even with a node doubled, and they stay automatic', () => {
  const layout = road((index) => (index === 7 ? { position: [0, 0, 30] } : {}));
  expect(nodesOf(simplified(layout, 0.01))).toEqual([nodesOf(layout)[0], nodesOf(layout)[40]]);
});

test.each([
  [0.05, 6],
  [0.25, 5],
  [1, 3],
])('within %f, a circle of 200 nodes needs no more than %i', (tolerance, most) => {
  const layout = layoutOf(routeThrough(circle(100, 200), { closed: true }));
  expect(nodesOf(simplified(layout, tolerance)).length).toBeLessThanOrEqual(most);
});

test.each([
  [0, 0.05, 26],
  [0.1, 0.25, 21],
])(
  'the 24 nodes of Aurora Ridge, traced with 219 that are out by %f, come back within %f as %i at most',
  (jitter, tolerance, most) => {
    const layout = traced(example('aurora-ridge'), 4, jitter);
    expect(nodesOf(simplified(layout, tolerance)).length).toBeLessThanOrEqual(most);
  },
);

test('a node that was inserted goes again, and the track is as it was', () => {
  const original = example('first-light');
  const { layout, nodes } = insertNode(original, original.routes[0].nodes[7].id);
  const result = simplified(layout, 0.5, nodes);
  expect(allOf(result)).toEqual(allOf(original));
  expectKept(original, result, allOf(original), 0.001);
});

test("a circuit's first node goes like any other, unless the start is there", () => {
  const layout = layoutOf(routeThrough(circle(60, 40), { closed: true }));
  const ids = allOf(layout);
  const seam = [...ids.slice(-3), ...ids.slice(0, 3)];
  expect(allOf(simplified({ ...layout, start: ids[20] }, 2, seam))).toEqual(ids.slice(3, -3));
  expect(allOf(simplified(layout, 0.5, seam))).toEqual([ids[0], ...ids.slice(3, -3)]);
});

test('however wide the tolerance, flags and changes of width keep their places', () => {
  const [wide, wider] = [shapeOfWidth(4.4), shapeOfWidth(5)];
  const layout = road((index) => ({
    maglock: index >= 3 && index < 6,
    ...(index >= 10 && index <= 14 && { shape: wide }),
    ...(index === 20 && { shape: wider }),
    ...(index === 30 && { shape: wide, interpolation: 'bounceOut' }),
    ...(index > 30 && { shape: wider }),
  }));
  const result = simplified(layout, 10);
  expect(indicesOf(result)).toEqual([0, 3, 6, 9, 10, 14, 15, 19, 20, 21, 29, 30, 31, 40]);
  expect(nodesOf(result).at(-3).interpolation).toBe('bounceOut');
});

test('an even taper over many nodes becomes one', () => {
  const layout = road((index) => ({ shape: shapeOfWidth(4 + index / 5), interpolation: 'linear' }));
  expect(nodesOf(simplified(layout, 0.02)).map(({ interpolation }) => interpolation)).toEqual([
    'linear',
    'linear',
  ]);
});

test('however wide the tolerance, a roll there and back is not lost', () => {
  const layout = road((index) => ({ tilt: 36 * Math.max(0, 10 - Math.abs(index - 20)) }));
  const result = simplified(layout, 50);
  const rolled = new Track(result).spans().reduce((sum, span) => sum + Math.abs(twistOf(span)), 0);
  expect(rolled / (2 * Math.PI)).toBeGreaterThan(1.8);
  expect(nodesOf(result).length).toBeLessThan(12);
});

test('a row of pads still takes a tile each', () => {
  const layout = road((index) => ({
    pads:
      index >= 8 && index < 14
        ? [
            { at: 0.1, side: 'left', kind: 'speed' },
            { at: 0.5, side: 'left', kind: 'weapon' },
          ]
        : [],
  }));
  const [first] = nodesOf(simplified(layout, 0.1));
  expect(new Set(first.pads.map(({ at }) => Math.floor(100 * at))).size).toBe(12);
});
