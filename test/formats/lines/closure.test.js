import { describe, expect, test } from 'vitest';
import { readLayout } from '../../../src/formats/registry.ts';
import { Track } from '../../../src/track/track.ts';
import { bytesOf } from '../support.js';
import {
  centresOf,
  farthest,
  kidney,
  looped,
  MODEL,
  nodesOf,
  onMap,
  pointsOf,
  RECORDED,
  read,
  TURN,
} from './support.js';

const round = (laps, count = 200) => pointsOf(Math.round(count * laps), (_, i) => kidney(i / count));
const TRUTH = looped(round(1, 400).map(onMap));
const LENGTH = read(round(1), { scale: 1 }).source.line.length;

describe('closing', () => {
  test.each([
    ['repeats its first point', looped(round(1))],
    ['repeats every point', round(1).flatMap((point) => [point, point])],
    ['stops a little short', round(0.975)],
    ['overshoots', round(1.1)],
    ['overshoots to one side', round(1.03).map(([x, y], i) => [x, y].map((v) => v * (1 + i / 50_000)))],
    ['goes round three times', round(3)],
  ])('a line that %s is one lap', (_, points) => {
    const result = read(points, { scale: 1 });
    expect(result.layout.routes[0].closed).toBe(true);
    expect(result.source.line.length / LENGTH).toBeCloseTo(1, 2);
    expect(farthest(centresOf(result), TRUTH)).toBeLessThan(1.2);
    expect(result.warnings.filter((warning) => !/left out|one lap/.test(warning))).toEqual([]);
  });

  test('a sketch whose ends cross loses its tails, and says so', () => {
    const { layout, warnings } = read(
      [
        [-8, 0],
        [200, 0],
        [200, 200],
        [0, 200],
        [0, -8],
      ],
      { scale: 1 },
    );
    expect(layout.routes[0].closed).toBe(true);
    expect(warnings).toEqual([
      expect.stringMatching(/ends cross or overlap.* 1[56](\.\d)? m of it was left out/),
    ]);
  });

  const helix = (turns, rise) =>
    pointsOf(100 * turns, (t) => [
      ...[Math.cos, Math.sin].map((f) => 60 * f(TURN * turns * t)),
      rise * turns * t,
    ]);

  test.each([
    ['a sprint', round(0.8), {}],
    [
      'a hairpin between two straights',
      [
        [0, 0],
        ...pointsOf(9, (_, i) => [
          500 + 10 * Math.sin((Math.PI * i) / 8),
          10 - 10 * Math.cos((Math.PI * i) / 8),
        ]),
        [0, 20],
      ],
      {},
    ],
    ['a hill climb that ends over its start', helix(1, 60), RECORDED],
    ['a helix', helix(3, 6), MODEL],
    [
      'a spiral',
      pointsOf(300, (t) => [Math.cos, Math.sin].map((f) => (60 + 30 * t) * f(3 * TURN * t))),
      MODEL,
    ],
    [
      'a U that is drawn open',
      [
        [0, 0],
        [100, 0],
        [100, 100],
        [0, 100],
      ],
      MODEL,
    ],
  ])('%s stays open and whole', (_, points, settings) => {
    const { source, warnings } = read(points, { scale: 1 }, settings);
    expect(source.summary).toMatchObject({ closed: false, direction: null });
    expect(source.line.length / source.line.paths[0].length).toBeGreaterThan(0.95);
    expect(warnings).toEqual([expect.stringContaining('the track is open')]);
  });

  test('a wider gap is offered for closing, once, and closes at the length asked for', async () => {
    const csv = bytesOf(
      round(0.95)
        .map(([x, y]) => `${x},${y}`)
        .join('\n'),
    );
    const open = await readLayout('a.csv', csv, { length: 700 });
    expect(open.warnings).toEqual([open.nearlyCloses.warning]);
    const { layout, source, warnings } = await readLayout('a.csv', csv, { length: 700, close: true });
    expect(new Track(layout).lap).toMatchObject({ closed: true, length: expect.closeTo(700, 2) });
    expect([source.summary.closed, warnings]).toEqual([true, []]);
  });
});

describe('a recording', () => {
  /** Normal noise that is the same on every run. Its first value is nearly five times its size, as a first fix may be. */
  function noise(size) {
    let state = 1;
    const next = () => {
      state = (state * 16807) % 2147483647;
      return state / 2147483647;
    };
    return () => size * Math.sqrt(-2 * Math.log(next())) * Math.cos(TURN * next());
  }

  function recording(points, size = 2) {
    const jitter = noise(size);
    return points.map(([x, y]) => [x + jitter(), y + jitter(), 300 + 1.5 * jitter()]);
  }

  function expectOneTrueLap(result) {
    const centres = centresOf(result);
    expect(result.source.summary).toMatchObject({ closed: true, direction: 'anticlockwise' });
    expect(Math.abs(result.source.line.length / LENGTH - 1)).toBeLessThan(0.01);
    expect(
      farthest(
        centres.map((centre) => centre.with(1, 0)),
        TRUTH,
      ),
    ).toBeLessThan(4.5);
    expect(Math.max(...centres.map(([, y]) => Math.abs(y)))).toBeLessThan(5);
    expect(nodesOf(result).length).toBeLessThan(35);
  }

  test.each([140, 1400])('of %i points loses its jitter', (count) => {
    const result = read(recording(round(1, count)), { scale: 1 }, RECORDED);
    expectOneTrueLap(result);
    expect(result.warnings).toEqual([]);
  });

  test('loses its halts, its spikes and a wild first fix', () => {
    const lap = round(1);
    const halt = (at) => Array(150).fill(lap[at]);
    const points = recording([...halt(0), ...lap.slice(0, 90), ...halt(90), ...lap.slice(90)]);
    points[180][0] += 150;
    points[420][1] -= 70;
    points[421][1] -= 75;
    points[450][2] += 300;
    const result = read([[9000, 9000, 0], ...points], { scale: 1 }, RECORDED);
    expectOneTrueLap(result);
    expect(result.source.summary.changes).toContain('4 stray points dropped');
  });

  test('of several laps, with a way in from the paddock, is one lap', () => {
    const wayIn = pointsOf(40, (t) => [kidney(0)[0] + 300 * (1 - t), -200 * (1 - t)]);
    const result = read(recording([...wayIn, ...round(4)]), { scale: 1 }, RECORDED);
    expectOneTrueLap(result);
    expect(result.warnings).toEqual(['the line goes round about 4 times, and only one lap was kept']);
  });

  test('is known by its jitter where the file does not say so, and a winding line is not', () => {
    expectOneTrueLap(read(recording(round(1)), { scale: 1 }));
    const winding = pointsOf(72, (t) =>
      [Math.cos, Math.sin].map((f) => (300 + 25 * Math.sin(12 * TURN * t)) * f(TURN * t)),
    );
    expect(read(winding, { scale: 1 }).source.summary.changes).toEqual([]);
  });
});
