import svgpath from 'svgpath';
import { describe, expect, test } from 'vitest';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { check, playtest } from '../../../src/library/playtest.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, corpusText, describeCorpus } from '../../support/corpus.js';
import { neighbours } from '../../support/geometry.js';
import { layoutOf, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { fixture } from '../support.js';
import {
  areaOf,
  centresOf,
  distanceTo,
  farthest,
  floorOf,
  kidney,
  looped,
  nodesOf,
  onMap,
  pointsOf,
} from './support.js';

const edgeOf = (result, side, step) => floorOf(result, step).map((ring) => ring[side]);

describe('our own files', () => {
  test("a curve's points and its ribbon are the same upright circuit", async () => {
    const [points, ribbon] = await Promise.all(
      ['points-xyz.csv', 'blender-ribbon.obj'].map((name) => readLayout(name, fixture(`cases/${name}`))),
    );
    for (const result of [points, ribbon]) {
      expect(result.source.summary).toMatchObject({
        closed: true,
        scale: 1,
        up: 'y',
        direction: 'clockwise',
      });
      expect(Math.min(...floorOf(result).map(({ up }) => up[1]))).toBeGreaterThan(0.9);
    }
    expect(farthest(centresOf(points), centresOf(ribbon))).toBeLessThan(0.15);
    expect(Math.abs(nodesOf(ribbon)[0].tilt)).toBeCloseTo(20, 0);
  });

  test('the OBJ of a plain circuit comes back within 0.1 units', async () => {
    const nodes = pointsOf(14, (t, i) => ({
      position: onMap(kidney(t).map((value) => value / 3 + 40)).with(1, 50 + 4 * Math.sin(i)),
      tilt: 15 * Math.cos(i),
      shape: shapeOfWidth(5 + (i % 3)),
    }));
    const original = { layout: layoutOf(routeThrough(nodes, { closed: true })) };
    const back = await readLayout('a.obj', (await writeLayout('a.obj', original.layout)).bytes);
    expect(back.layout.routes[0].closed).toBe(true);
    for (const side of ['centre', 'left', 'right'])
      expect(farthest(edgeOf(back, side), edgeOf(original, side, 0.5))).toBeLessThan(0.1);
  });
});

describeCorpus('real circuits', () => {
  const [NORISRING, MAP, SKETCH] = [
    'tumftm-Norisring-track.csv',
    'bacinger-monza.geojson',
    'julesr0y-monza.svg',
  ];
  const open = (name, options) => readLayout(name, corpusBytes('circuits', name), options);
  const lengthOf = (points) =>
    neighbours(looped(points)).reduce((sum, [a, b]) => sum + Math.hypot(b[0] - a[0], b[2] - a[2]), 0);
  const rows = () =>
    corpusText('circuits', NORISRING)
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split(',').map(Number));

  function centred(points) {
    const middle = [0, 1, 2].map((axis) => {
      const values = points.map((point) => point[axis]);
      return (Math.min(...values) + Math.max(...values)) / 2;
    });
    return points.map((point) => point.map((value, axis) => value - middle[axis]));
  }

  function expectCircuit(result, line, within) {
    const { closed, length } = new Track(result.layout).lap;
    const centres = centred(centresOf(result));
    expect(closed).toBe(true);
    expect(Math.abs(length / lengthOf(line) - 1)).toBeLessThan(0.01);
    expect(Math.sign(areaOf(centres))).toBe(Math.sign(areaOf(line)));
    expect(farthest(centres, looped(centred(line)))).toBeLessThan(within);
    expect(farthest(centred(line), centres)).toBeLessThan(within);
    expect(nodesOf(result).length).toBeLessThan(115);
    expect(result.warnings).toEqual([]);
  }

  test('Norisring has its length, its shape and its edges', async () => {
    const result = await open(NORISRING, { scale: 1 });
    const table = rows();
    expectCircuit(
      result,
      table.map(([x, y]) => [x, 0, y]),
      0.6,
    );
    const [leftEdge, rightEdge] = ['left', 'right'].map((side) => edgeOf(result, side, 1));
    const near = table.filter(([x, y, right, left], i) => {
      const [before, after] = [table.at(i - 1), table[(i + 1) % table.length]];
      const heading = Math.atan2(after[1] - before[1], after[0] - before[0]);
      const toLeft = (by) => [x - by * Math.sin(heading), 0, y + by * Math.cos(heading)];
      return Math.max(distanceTo(toLeft(left), leftEdge), distanceTo(toLeft(-right), rightEdge)) <= 0.5;
    });
    expect(near.length / table.length).toBeGreaterThan(0.95);
  });

  test("the map's Monza has its length and its shape", async () => {
    const { coordinates } = JSON.parse(corpusText('circuits', MAP)).features[0].geometry;
    // Metres in a degree on the WGS 84 ellipsoid, at 45.62° north.
    const line = coordinates.map(([east, north]) => [east * 77_994, 0, north * 111_144]);
    expectCircuit(await open(MAP, { scale: 1 }), line, 2);
  });

  test("the sketch's Monza has its path's shape", async () => {
    const path = [];
    svgpath(/ d="(.*?)"/.exec(corpusText('circuits', SKETCH))[1])
      .abs()
      .unarc()
      .iterate(([command, ...to], _, x, y) => {
        const cubic = (t, from, axis) =>
          (1 - t) ** 3 * from +
          3 * t * (1 - t) * ((1 - t) * to[axis] + t * to[axis + 2]) +
          t ** 3 * to[axis + 4];
        if (command === 'C') path.push(...pointsOf(12, (t) => [cubic(t, x, 0), cubic(t, y, 1)]));
        if (to.length > 0) path.push(to.slice(-2));
      });
    const line = path.map(([x, down]) => [x, 0, -down]);
    const times = 5793 / lengthOf(line);
    // Two pixels, by which its one sharp corner is rounded.
    const result = await open(SKETCH, { length: 5793 });
    expectCircuit(
      result,
      line.map((point) => point.map((value) => value * times)),
      8,
    );
    expect(result.source.line.length).toBeCloseTo(5793, 1);
  });

  test.each([NORISRING, MAP, SKETCH])('all five classes lap %s at its default scale', async (name) => {
    const { layout, warnings } = await open(name);
    expect(warnings).toEqual([]);
    expect((await playtest(layout)).classes).toMatchObject(Array(5).fill({ finished: true, wallHits: 0 }));
    expect(await check(layout)).toMatchObject({ flown: true, problems: [] });
  });

  test('the drive opens, and says what was done to it', async () => {
    const { source, warnings } = await open('gpxpy-visnjan.gpx');
    expect(source.summary.changes).toContain('jitter smoothed');
    expect(warnings).toContainEqual(expect.stringMatching(/ends cross or overlap.* m of it was left out/));
  });
});
