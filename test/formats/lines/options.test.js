import { describe, expect, test } from 'vitest';
import { importLine } from '../../../src/formats/lines/import-line.ts';
import { Track } from '../../../src/track/track.ts';
import { refusal } from '../support.js';
import {
  drawingOf,
  kidney,
  lineOf,
  MODEL,
  nodesOf,
  PICTURE,
  pointsOf,
  RECORDED,
  read,
  TURN,
} from './support.js';

const sized = (times) => pointsOf(200, (t) => kidney(t).map((value) => value * times));
const KIDNEY = sized(1);
const guessed = ({ source }) => source.line.guesses.map(({ about }) => about);

describe('size', () => {
  test.each([300, 5793])("a length of %i is the Track's own, after corners are rounded", (length) => {
    const result = read(
      [
        [0, 0],
        [9, 0],
        [3, 5],
      ],
      { length, width: 3 },
      { ...PICTURE, closed: true },
    );
    expect(new Track(result.layout).lap.length).toBeCloseTo(length, 2);
    expect(result.source.line.length).toBeCloseTo(length, 2);
    expect(nodesOf(result)[0].shape.rightFloor[0]).toBe(1.5);
    expect(guessed(result)).toEqual([]);
  });

  test('a model that can be driven keeps its size, and anything else gets a lap like the examples', () => {
    expect(read(KIDNEY, {}, MODEL).source).toMatchObject({ scale: 1, width: 4 });
    for (const [times, settings] of [
      [0.005, MODEL],
      [1000, MODEL],
      [3, {}],
      [0.1, PICTURE],
    ]) {
      const result = read(sized(times), {}, settings);
      expect(Math.abs(result.source.line.length - 800)).toBeLessThan(40);
      expect(guessed(result)).toEqual(expect.arrayContaining(['scale', 'width']));
    }
  });

  test('a real floor is scaled to a racing width', () => {
    const result = read(sized(2).map((position) => ({ position, widths: [6, 6] })));
    expect(result.source.width).toBeCloseTo(5, 0);
    expect(guessed(result)).not.toContain('width');
  });

  test('a narrow waist gets the scale at which its two floors clear each other', () => {
    const waisted = pointsOf(300, (t) => [
      100 * Math.cos(TURN * t),
      Math.sin(TURN * t) * (0.6 + 120 * Math.cos(TURN * t) ** 2),
    ]);
    expect(read(waisted, { length: 800 }, PICTURE).warnings.join()).toContain('overlaps');
    expect(
      read(
        waisted.map(([x, y]) => [x, y + Math.sign(y) * 0.8]),
        {},
        PICTURE,
      ).warnings,
    ).toEqual([]);
  });
});

describe('paths', () => {
  const lines = [
    lineOf(
      [
        [-300, -300],
        [300, -300],
        [300, 300],
        [-300, 300],
      ],
      { name: 'Border', closed: true },
    ),
    lineOf(
      [
        [0, 0],
        [2000, 0],
      ],
      { name: 'Road' },
    ),
    lineOf(KIDNEY, { name: 'Lap' }),
    lineOf([]),
  ];

  test('the long circuit is taken, before a frame or a longer road', () => {
    const { line } = importLine(drawingOf(lines), {}).source;
    expect(line.path).toBe(2);
    expect(line.paths.map(({ closed }) => closed)).toEqual([true, false, true, false]);
    expect(line.guesses).toContainEqual({ about: 'path', text: 'Took "Lap", of 4 paths' });
  });

  test('another can be asked for', async () => {
    expect(importLine(drawingOf(lines), { path: 1, scale: 1 }).source.line.length).toBeCloseTo(2000);
    expect(await refusal(() => importLine(drawingOf(lines), { path: 3 }))).toContain(
      'path 3 needs at least two',
    );
    for (const path of [4, -1, 0.5])
      expect(await refusal(() => importLine(drawingOf(lines), { path }))).toContain(
        'has 4 paths, numbered 0 to 3',
      );
  });
});

describe('bad input', () => {
  const scribble = pointsOf(20_000, (_, i) => [Math.sin(i * i), Math.sin(i * i * 1.3)].map((v) => v * 500));

  test.each([
    ['a scale and a length', KIDNEY, { scale: 1, length: 900 }, /not both/],
    ['a scale of 0', KIDNEY, { scale: 0 }, /above 0/],
    ['a width of NaN', KIDNEY, { width: Number.NaN }, /the width is NaN/],
    ['another axis', KIDNEY, { up: 'x' }, /one of y, z/],
    ['too large a scale', KIDNEY, { scale: 1000 }, /units long; it must be from 1 to 100,000/],
    ['equal points', Array(50).fill([1, 2]), {}, /two points that are apart/],
    [
      'NaN',
      [
        [0, 0],
        [Number.NaN, 1],
      ],
      {},
      /point 2 holds NaN/,
    ],
    [
      '1e300',
      [
        [0, 0],
        [1e300, 1],
      ],
      {},
      /point 2 holds 1e\+300, which is too large/,
    ],
    ['a width below 0', KIDNEY.map((position) => ({ position, widths: [-1, 3] })), {}, /point 1 has a width/],
    ['too many points', Array(250_001).fill([0, 0]), {}, /the limit is 250,000/],
    ['a scribble', scribble, {}, /too tangled/],
  ])('%s is refused', async (_, points, options, message) => {
    expect(await refusal(() => read(points, options))).toMatch(message);
  });

  test('a receiver that never moved is refused', async () => {
    expect(
      await refusal(() =>
        read(
          [
            [0, 0],
            [1, 0],
            [0, 1],
          ],
          {},
          RECORDED,
        ),
      ),
    ).toContain('never leaves');
  });

  test('two points are a straight, and a great many are still a few nodes', () => {
    expect(
      nodesOf(
        read([
          [0, 0],
          [1, 1],
        ]),
      ),
    ).toHaveLength(2);
    expect(nodesOf(read(pointsOf(100_000, kidney))).length).toBeLessThan(25);
  });
});
