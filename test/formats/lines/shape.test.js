import { describe, expect, test } from 'vitest';
import { check } from '../../../src/library/playtest.ts';
import {
  areaOf,
  centresOf,
  farthest,
  floorOf,
  kidney,
  looped,
  MODEL,
  nodesOf,
  onMap,
  PICTURE,
  pointsOf,
  read,
  TURN,
} from './support.js';

const KIDNEY = pointsOf(200, kidney);
const SQUARE = [
  [0, 0],
  [100, 0],
  [100, 100],
  [0, 100],
];

describe('axes', () => {
  test('a map keeps its east, its north and its way round, in a few nodes', () => {
    const result = read(KIDNEY, { scale: 1 });
    expect(farthest(centresOf(result), looped(KIDNEY.map(onMap)))).toBeLessThan(0.3);
    expect(areaOf(centresOf(result))).toBeGreaterThan(0);
    expect(result.source.summary).toMatchObject({ closed: true, direction: 'anticlockwise', points: 200 });
    expect(nodesOf(result).length).toBeLessThan(25);
    expect(result.warnings).toEqual([]);
    expect(result.source.line.up).toBeUndefined();
  });

  const hilly = pointsOf(200, (t) => kidney(t).with(2, 8 + 8 * Math.sin(TURN * t)));
  const yUp = hilly.map(([x, y, z]) => [-x, z, y]);

  test.each([undefined, 'usually y'])('the shape says which axis is up where the format has %s', (up) => {
    const [fromZ, fromY] = [hilly, yUp].map((points) => read(points, {}, { ...MODEL, up }));
    expect([fromZ.source.line.up, fromY.source.line.up]).toEqual(['z', 'y']);
    for (const result of [fromZ, fromY])
      expect(farthest(centresOf(result), looped(hilly.map(onMap)))).toBeLessThan(0.15);
  });

  test('an axis that is asked for is obeyed, and is no guess', () => {
    const result = read(hilly, { up: 'y' }, MODEL);
    expect(Math.max(...centresOf(result).map(([, y]) => y))).toBeGreaterThan(150);
    expect(result.source.line.guesses.map(({ about }) => about)).not.toContain('up');
  });

  test('a map grid and heights above the sea are brought to the origin, and a model is left where it is', () => {
    const grid = read(
      hilly.map(([x, y, z]) => [x + 5e5, y + 5e6, z + 640]),
      { scale: 1 },
      { up: 'z' },
    );
    expect(Math.max(...centresOf(grid).flat().map(Math.abs))).toBeLessThan(260);
    expect(Math.min(...centresOf(grid).map(([, y]) => y))).toBeCloseTo(0, 0);
    expect(grid.source.summary.changes).toEqual(['moved to the origin', 'heights counted from 640 m']);
    const placed = hilly.map(([x, y, z]) => [x + 3000, y, z + 120]);
    expect(nodesOf(read(placed, {}, MODEL))[0].position).toEqual(
      onMap(placed[0]).map((v) => expect.closeTo(v, 3)),
    );
  });
});

describe('the floor', () => {
  const banked = KIDNEY.map((position) => ({ position, widths: [3, 7], bank: 20 }));

  test('has the widths on their own sides, and bank raises its right edge', () => {
    for (const { shape, tilt } of nodesOf(read(banked, { scale: 1 }))) {
      expect([shape.leftFloor[0], shape.rightFloor[0]]).toEqual([-3, 7]);
      expect(tilt).toBeCloseTo(20, 1);
    }
  });

  test('is the same floor in reverse, from the same start', () => {
    const [forward, back] = [false, true].map((reverse) => read(banked, { scale: 1, reverse }));
    expect(back.source.summary.direction).toBe('clockwise');
    expect(nodesOf(back)[0].position).toEqual(nodesOf(forward)[0].position);
    const edge = (result, side) => floorOf(result).map((ring) => ring[side]);
    expect(farthest(edge(back, 'left'), edge(forward, 'right'))).toBeLessThan(0.4);
    expect(farthest(edge(back, 'right'), edge(forward, 'left'))).toBeLessThan(0.4);
  });

  test('takes a width as its mean', () => {
    const { shape } = nodesOf(read(banked, { scale: 1, width: 5 }))[0];
    expect([shape.leftFloor[0], shape.rightFloor[0]]).toEqual([-1.5, 3.5]);
  });

  test('does not roll over where bank is written as 359 and then 1', () => {
    const points = KIDNEY.map((position, i) => ({
      position,
      bank: (360 + 5 * Math.sin((TURN * i) / 50)) % 360,
    }));
    expect(Math.min(...floorOf(read(points)).map(({ up }) => up[1]))).toBeGreaterThan(0.99);
  });

  test.each([1, -1])(
    "follows a strip's corkscrew, and is otherwise upright, with edge %i leading",
    (side) => {
      const strip = pointsOf(400, (t) => {
        const roll = TURN * (1 - Math.cos(Math.PI * Math.min(1, Math.max(0, 5 * t - 2)))) * 0.5;
        const [x, y] = [Math.cos(TURN * t), Math.sin(TURN * t)];
        const across = [x * Math.cos(roll), y * Math.cos(roll), Math.sin(roll)].map((v) => v * side);
        return { position: [100 * x, 100 * y, 0], widths: [2, 2], across };
      });
      const result = read(strip, {}, { ...MODEL, closed: true });
      const ups = floorOf(result).map(({ up }) => up[1]);
      expect([ups[0], Math.min(...ups), ups.at(-1)]).toEqual([1, -1, 1].map((v) => expect.closeTo(v, 1)));
      expect(nodesOf(result).some(({ maglock }) => maglock)).toBe(true);
      expect(nodesOf(result)[0].maglock).toBe(false);
      expect(result.warnings).toEqual([]);
    },
  );

  test('of a strip with half a twist is left open', () => {
    const strip = pointsOf(200, (t) => {
      const [x, y, roll] = [Math.cos(TURN * t), Math.sin(TURN * t), Math.PI * t];
      const across = [x * Math.cos(roll), y * Math.cos(roll), Math.sin(roll)];
      return { position: [100 * x, 100 * y, 0], widths: [2, 2], across };
    });
    const { source, warnings } = read(strip, { up: 'z' }, { ...MODEL, closed: true });
    expect([source.summary.closed, warnings[0]]).toEqual([false, expect.stringContaining('half a twist')]);
  });

  test('of a plain line is upside down at the top of a loop, and upright after it', () => {
    const loop = pointsOf(100, (t) => [
      20 * Math.sin(TURN * t),
      5 - 5 * Math.cos(Math.PI * t),
      20 - 20 * Math.cos(TURN * t),
    ]);
    const [lead, tail] = [pointsOf(50, (t) => [100 * t - 100, 0, 0]), pointsOf(50, (t) => [100 * t, 10, 0])];
    const result = read([...lead, ...loop, ...tail], { up: 'z' }, MODEL);
    const floor = floorOf(result);
    expect(floor.reduce((a, b) => (b.centre[1] > a.centre[1] ? b : a)).up[1]).toBeLessThan(-0.95);
    expect(floor.at(-1).up[1]).toBeCloseTo(1, 3);
    expect(result.warnings).toEqual([expect.stringContaining('is open')]);
  });

  test('is drawn in where its inner edge would fold, and says so', () => {
    const oval = pointsOf(400, (t) => ({
      position: [200 * Math.cos(TURN * t), 40 * Math.sin(TURN * t), 0],
      widths: [9, 9],
    }));
    const { source, warnings } = read(oval, { scale: 1 });
    expect(warnings).toEqual([]);
    expect(source.summary.changes).toEqual([expect.stringContaining('inner edges drawn in')]);
  });
});

describe('straights and corners', () => {
  test('a straight that is given only by its ends is straight', () => {
    const bend = (x, way) =>
      pointsOf(13, (_, i) => [
        x + way * 50 * Math.sin((Math.PI * i) / 12),
        -way * 50 * Math.cos((Math.PI * i) / 12),
      ]);
    const beside = centresOf(read([...bend(760, 1), ...bend(0, -1)], { scale: 1 })).filter(
      ([x]) => x > 0 && x < 760,
    );
    expect(beside.length).toBeGreaterThan(700);
    expect(Math.max(...beside.map(([, , z]) => Math.abs(Math.abs(z) - 50)))).toBeLessThan(0.25);
  });

  test('a sweeping bend with few points is a curve, though the rest has many', () => {
    const angles = [...pointsOf(8, (t) => t * Math.PI), ...pointsOf(100, (t) => (1 + t) * Math.PI)];
    const result = read(
      angles.map((angle) => [300 * Math.cos(angle), 300 * Math.sin(angle)]),
      { scale: 1 },
    );
    expect(
      Math.max(...centresOf(result).map((centre) => Math.abs(Math.hypot(...centre) - 300))),
    ).toBeLessThan(0.6);
  });

  test('a square of four points keeps its sides, gets round corners, and is lapped', async () => {
    const result = read(SQUARE);
    const { scale, changes } = result.source.summary;
    const sides = looped(SQUARE.map(([x, y]) => [x * scale, 0, y * scale]));
    const isMidway = (value) => Math.abs(value - 50 * scale) < 35 * scale;
    expect(
      farthest(
        centresOf(result).filter(([x, , z]) => isMidway(x) || isMidway(z)),
        sides,
      ),
    ).toBeLessThan(0.15);
    expect(changes).toEqual(['4 sharp corners rounded']);
    expect(await check(result.layout)).toMatchObject({ flown: true, problems: [] });
  });

  test('a star keeps its points, and does not fold', () => {
    const star = pointsOf(10, (t, i) =>
      [Math.sin(TURN * t), Math.cos(TURN * t)].map((v) => v * (i % 2 ? 35 : 100)),
    );
    const { source, warnings } = read(star, { scale: 2 }, { ...PICTURE, closed: true });
    expect(warnings).toEqual([]);
    expect(source.line.length).toBeGreaterThan(0.85 * 2 * source.line.paths[0].length);
  });

  test('a hairpin that is too tight for the floor is widened', () => {
    const thin = pointsOf(600, (t) => [150 * Math.cos(TURN * t), 15 * Math.sin(TURN * t)]);
    const { source, warnings } = read(thin, { scale: 1 });
    expect(source.summary.changes).toEqual([expect.stringMatching(/^2 tight turns widened/)]);
    expect(warnings).toEqual([]);
  });

  test('a line that crosses or runs back over itself says so', () => {
    const eight = read(pointsOf(100, (t) => [100 * Math.sin(TURN * t + 1), 40 * Math.sin(2 * TURN * t + 2)]));
    expect(eight.warnings).toEqual(['the track crosses itself at one level in 1 place']);
    expect(eight.source.summary.direction).toBeNull();
    expect(
      read([
        [0, 0],
        [300, 0],
        [100, 0],
      ]).warnings.join(),
    ).toMatch(/is open.*overlaps itself/);
    expect(read(SQUARE, { length: 20, width: 12 }).warnings.join()).toContain('folds');
  });
});
