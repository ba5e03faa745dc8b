import { describe, expect, test } from 'vitest';
import { dropToBlockout, InputError, liftOverBlockout, RING, ringValue, Track } from '../../../src/index.ts';
import { createBlockout, createLayout } from '../../../src/layout/create.ts';
import { circle, line, routeThrough } from '../../support/layouts.js';
import { hills, terrain } from '../../support/terrain.js';
import { ground, merged, sheets, wound } from '../../track/blockout/support.js';

const ROLLING = createBlockout(terrain({ triangles: 20_000 }));
const HOUSE = { min: [-10, -1, -10], max: [10, 20, 10] };
const BRIDGE = { min: [40, 30, -10], max: [60, 32, 10] };
const TOWN = createBlockout(terrain({ triangles: 8, height: () => 0, boxes: [HOUSE, BRIDGE] }));

const on = (blockout, points, settings) =>
  createLayout({ blockout, routes: [routeThrough(points, settings)] });
const idsOf = ({ routes }) => routes[0].nodes.map(({ id }) => id);
const positionsOf = ({ routes }) => routes[0].nodes.map(({ position }) => position);
const drop = (layout, clearance) => dropToBlockout(layout, idsOf(layout), clearance);
const lift = (layout, clearance) => liftOverBlockout(layout, idsOf(layout), clearance);
const lapOf = (radius, count) =>
  on(
    ROLLING,
    circle(radius, count).map(([x, y, z]) => [x - radius, y, z]),
    { closed: true },
  );

/** By the terrain's own function. */
function leastGapOf(layout) {
  const rings = new Track(layout)
    .spans()
    .flatMap((span) => Array.from({ length: span.sections }, (_, section) => ({ span, section })));
  const edges = rings.flatMap((ring) => [ringValue(ring, RING.LEFT), ringValue(ring, RING.RIGHT)]);
  return Math.min(...edges.map(([x, y, z]) => y - hills(x, z)));
}

describe('Drop to Blockout', () => {
  test('nodes go straight down or up to a blockout that is moved, turned and scaled', () => {
    const placed = { ...ROLLING, position: [500, -40, 30], turn: 90, scale: 2 };
    const points = line([300, 90, -100], [700, -200, 150], 9);
    const { layout, missed } = drop(on(placed, points), 2);
    expect(missed).toEqual([]);
    for (const [i, [x, y, z]] of positionsOf(layout).entries()) {
      expect([x, z]).toEqual([points[i][0], points[i][2]]);
      // A quarter turn clockwise takes its north to the east.
      expect(y).toBeCloseTo(-40 + 2 * hills(-(z - 30) / 2, (x - 500) / 2) + 2, 0.8);
    }
  });

  test.each([
    ['over a roof', [0, 50, 0], 21],
    ['inside a house', [0, 5, 0], 21],
    ['under the ground under a house', [0, -0.5, 0], 21],
    ['under a bridge', [50, 20, 0], 1],
    ['under the ground under a bridge', [50, -3, 0], 1],
    ['over a bridge', [50, 40, 0], 33],
    ['under the ground', [100, -30, 100], 1],
  ])('a node %s', (_, point, height) => {
    const { layout } = drop(on(TOWN, [point]), 1);
    expect(positionsOf(layout)[0][1]).toBe(height);
    expect(drop(layout, 1).layout).toBe(layout);
  });

  test('a node that rests on the street stays under its bridge', () => {
    const layout = on(TOWN, [[50, 0, 0]]);
    expect(drop(layout, 0).layout).toBe(layout);
  });

  test('track that leads under a roof of one skin stays under it, and is not lifted', () => {
    const roof = sheets([
      [-30, 12, -50],
      [30, 12, -50],
      [30, 12, 50],
      [-30, 12, 50],
    ]);
    for (const skin of [roof, wound(roof)]) {
      const hall = createBlockout(
        merged(
          ground(() => 0),
          skin,
        ),
      );
      const { layout } = drop(on(hall, line([0, 8, -80], [0, 8, 80], 5)), 2);
      expect(positionsOf(layout).map(([, y]) => y)).toEqual([2, 2, 2, 2, 2]);
      expect(lift(layout, 2)).toEqual({ layout, nodes: [], buried: [] });
    }
  });

  test('track that runs through a house comes up to its roof', () => {
    const { layout } = drop(on(TOWN, line([0, 5, -40], [0, 5, 40], 3)), 1);
    expect(positionsOf(layout).map(([, y]) => y)).toEqual([1, 21, 1]);
  });

  test('nodes that are off it stay, and are named', () => {
    const before = on(TOWN, line([100, 9, 0], [400, 9, 0], 3));
    const { layout, missed } = drop(before);
    expect(positionsOf(layout).map(([, y]) => y)).toEqual([5, 9, 9]);
    expect(missed).toEqual(idsOf(before).slice(1));
  });

  test.each([
    [100, 12],
    [125, 12],
    [150, 16],
  ])('a lap of radius %i and %i nodes is clear of rolling hills by default', (radius, count) => {
    expect(leastGapOf(drop(lapOf(radius, count)).layout)).toBeGreaterThan(0);
  });

  test('bad arguments are refused', () => {
    for (const edit of [drop, lift]) {
      expect(() => edit(on(undefined, [[0, 0, 0]]))).toThrow(new InputError('the layout has no blockout'));
      for (const clearance of [-1, Number.NaN])
        expect(() => edit(lapOf(100, 4), clearance)).toThrow(/clearance/);
    }
  });
});

describe('Lift Over Blockout', () => {
  test.each([2, 5])('it clears a sparse lap with a few nodes, at a clearance of %i', (clearance) => {
    const dropped = drop(lapOf(150, 6), clearance).layout;
    const { layout, nodes, buried } = lift(dropped, clearance);
    expect(leastGapOf(dropped)).toBeLessThan(-2);
    expect(leastGapOf(layout)).toBeGreaterThan(0);
    expect(buried).toEqual([]);
    expect(nodes.length).toBeLessThan(12);
    const old = layout.routes[0].nodes.filter(({ id }) => !nodes.includes(id));
    expect(old.map(({ position }) => position)).toEqual(positionsOf(dropped));
    expect(lift(layout, clearance).layout).toBe(layout);
  });

  test('it leaves a wall that is too steep to climb, and says so', () => {
    const before = on(TOWN, line([0, 1, -16], [0, 1, 16]));
    expect(lift(before)).toEqual({ layout: before, nodes: [], buried: [idsOf(before)[0]] });
  });

  test('it leaves jumps, and spans that end outside the selection', () => {
    const [from, to] = line([0, 1, -80], [0, 1, 80]);
    const [floor, jump] = [false, true].map((jump) => on(TOWN, [{ position: from, jump }, to]));
    expect(lift(floor).nodes.length).toBeGreaterThan(0);
    expect(lift(jump).layout).toBe(jump);
    expect(liftOverBlockout(floor, [idsOf(floor)[0]]).layout).toBe(floor);
  });
});
