import { expect, test } from 'vitest';
import { checkLimits } from '../../src/layout/check-limits.ts';
import { createZone } from '../../src/layout/create.ts';
import { layoutOf, line, routeThrough } from '../support/layouts.js';

const withNode = (settings) => layoutOf(routeThrough([[0, 0, 0], { position: [0, 0, 10], ...settings }]));
const zigzag = (count) =>
  layoutOf(routeThrough(Array.from({ length: count }, (_, i) => [i % 2 ? 1e5 : -1e5, 0, 0])));

test.each([
  [withNode({ position: [0, 1e9, 0] }), /route 0, node 1: a coordinate is 1000000000/],
  [withNode({ tilt: Number.NaN }), /node 1: the tilt is NaN/],
  [withNode({ tilt: undefined }), /node 1: the tilt is undefined/],
  [withNode({ tangentDistance: -1 }), /tangent distance is -1/],
  [zigzag(12), /1,100,000 sections are too many/],
  [{ ...withNode({}), sectionLength: 0 }, /section length is 0/],
  [{ ...withNode({}), zones: [createZone({ gravity: Infinity })] }, /zone 0: gravity is Infinity/],
  [layoutOf(...Array.from({ length: 1001 }, () => routeThrough([]))), /1,001 routes/],
])('a layout past a limit is refused with the place and the cause (%#)', (layout, message) => {
  expect(() => checkLimits(layout)).toThrow(message);
});

test('a layout at the limits is taken', () => {
  expect(() => checkLimits(zigzag(11))).not.toThrow();
  expect(() => checkLimits(layoutOf(routeThrough(line([0, 0, 0], [0, 0, 1e5], 100_000))))).not.toThrow();
});
