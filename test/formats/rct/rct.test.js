import { describe, expect, test } from 'vitest';
import { decodeDesign } from '../../../src/formats/rct/decode.ts';
import { readRct } from '../../../src/formats/rct/read-rct.ts';
import { readLayout } from '../../../src/formats/registry.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { Track } from '../../../src/track/track.ts';
import { degreesBetween, neighbours } from '../../support/geometry.js';
import { designFile, OVAL, P, packed, THRILLS, unpackedDesign, withChecksum } from '../curves/files.js';
import { fineSections } from '../curves/measure.js';
import { refusal } from '../support.js';

const read = (pieces, options, settings) => readRct(designFile(pieces, settings), options);
const nodesOf = ({ layout }) => layout.routes[0].nodes;
const ringsOf = ({ layout }) => fineSections(layout).map(([ring]) => ring);
const problemsOf = ({ layout }) =>
  geometricProblems(new Track(layout)).flatMap(({ kind }) => (kind === 'open-circuit' ? [] : [kind]));
const TILE_METRES = 4.256;

test('runs are copied or repeated', () => {
  expect([...decodeDesign(withChecksum([2, 65, 66, 67, 0xfd, 0]))]).toEqual([65, 66, 67, 0, 0, 0, 0]);
});

test.each([
  [0, 108_156, '#0f40b0'],
  [1, 108_112, '#0f40b0'],
  [2, 120_001, '#8050b0'],
])('version %i gives its pieces, colours and statistics', (version, salt, floor) => {
  const statistics = [20, 8, 0xf3, 2, 8, 0xfd, 4, 0x21, 0x44, 10, 59, 50, 24];
  const { layout, source } = read(OVAL, {}, { version, salt, statistics, colours: [5, 0, 200] });
  expect(source.summary).toMatchObject({
    pieces: 8,
    closed: true,
    miss: null,
    footprint: [8, 6],
    heightM: 0,
  });
  expect(source.summary.lengthM).toBeCloseTo((4 + 5 * Math.PI) * TILE_METRES, 0);
  expect(source.summary.stored).toMatchObject({
    topSpeedKmh: 72,
    lengthM: 755,
    negativeG: -0.96,
    inversions: 1,
    drops: 4,
    highestDropM: version === 2 ? 7.5 : 3.8,
    excitement: 5.9,
  });
  expect(layout.routes[0]).toMatchObject({
    closed: true,
    colours: { floor, walls: '#2f403f', supports: '#6f807f' },
  });
  expect(layout.supports).toBe(true);
});

test('a shuttle is an open route, and says where it ends', () => {
  const { layout, source } = read([P.flatToUp, P.upToFlat, P.right]);
  expect(layout.routes[0].closed).toBe(false);
  expect(source.summary.miss).toEqual({ forward: 4.5, right: 2.5, up: 2, turn: 90 });
  expect(Object.fromEntries(source.facts).Circuit).toBe(
    'open: it ends 4.5 tiles ahead, 2.5 tiles to the right, 2 height steps up, turned 90° right',
  );
});

test('a design that returns to its start at another bank is not closed', () => {
  expect(
    read([P.flat, P.left, P.left, P.intoLeftBank, P.bankedLeft, P.bankedLeft]).source.summary.closed,
  ).toBe(false);
});

test('a left turn goes left and leans into itself', () => {
  const result = read([P.intoLeftBank, P.bankedLeft, P.bankedLeft], { scale: 1 });
  expect(nodesOf(result).at(-1).position).toEqual(
    [-5, 0, 1].map((tiles) => expect.closeTo(tiles * TILE_METRES, 3)),
  );
  expect(nodesOf(result).at(-1).tilt).toBeCloseTo(45, 1);
});

test('a run of straights is one span', () => {
  expect(nodesOf(read(Array(30).fill(P.flat)))).toHaveLength(2);
});

test('a stack of helices climbs without a ripple', () => {
  const rings = ringsOf(read(Array(6).fill(P.helixUp)));
  const slopes = rings
    .slice(rings.length / 6, -rings.length / 6)
    .map(({ forward }) => (Math.asin(forward[1]) * 180) / Math.PI);
  // Unsmoothed, the slope would swing between 0° and 4.5° in every half turn.
  expect(Math.min(...slopes)).toBeGreaterThan(2.5);
  expect(Math.max(...slopes)).toBeLessThan(3.5);
});

test('two half twists roll on through the middle without a pause', () => {
  const rings = ringsOf(read([P.flat, P.flat, P.twistOver, P.twistBack, P.flat, P.flat], { scale: 2 }));
  const rates = neighbours(rings).map(([a, b]) => degreesBetween(a.up, b.up));
  expect(rates.reduce((sum, rate) => sum + rate)).toBeCloseTo(360, 0);
  const middle = rates.slice(0.35 * rates.length, 0.65 * rates.length);
  expect(Math.min(...middle) / Math.max(...middle)).toBeGreaterThan(0.85);
});

test('a loop and a corkscrew keep their shape, roll smoothly and get maglock', () => {
  const result = read(THRILLS);
  const rings = ringsOf(result);
  const top = rings.reduce((highest, ring) => (ring.centre[1] > highest.centre[1] ? ring : highest));
  expect(top.centre[1] / result.source.scale).toBeCloseTo(15, 0);
  expect(top.up[1]).toBeLessThan(-0.99);
  expect(Math.max(...neighbours(rings).map(([a, b]) => degreesBetween(a.across, b.across)))).toBeLessThan(2);
  expect(problemsOf(result)).toEqual([]);
  expect(nodesOf(result)[0].maglock).toBe(false);
});

test('pieces that are ridden hanging are upside down', () => {
  const hanging = (code) => [code, 0x40];
  const result = read([P.flat, 187, hanging(P.flat), hanging(P.left), hanging(P.flat), hanging(189), P.flat]);
  expect(result.warnings).toEqual([]);
  const rings = ringsOf(result);
  expect([rings[0], rings[rings.length >> 1], rings.at(-1)].map(({ up }) => Math.round(up[1]))).toEqual([
    1, -1, 1,
  ]);
});

test('every code can be laid, alone and on a diagonal', () => {
  for (let code = 0; code < 255; code++) {
    if (code === 66 || code === 67) continue;
    for (const pieces of [[code], [133, code]]) {
      expect(read(pieces, { scale: 3 }).source.summary.pieces).toBe(pieces.length);
    }
  }
});

test('a switchback becomes a teleporter, and a piece that does not fit is named', () => {
  const switchback = read([P.flat, 197, P.flat]);
  expect(nodesOf(switchback).map(({ teleporter }) => teleporter)).toEqual([false, true, false, false]);
  expect(switchback.warnings).toEqual([expect.stringMatching(/teleporter/)]);
  expect(read([P.flat, P.flat, P.up]).warnings[0]).toMatch(/kink.*: 2$/);
});

describe('size', () => {
  const tight = [P.flat, P.tinyLeft, P.tinyLeft, P.flat];

  test('grows until the tightest turn has a radius of 5', () => {
    expect([OVAL, tight].map((pieces) => read(pieces).source.scale)).toEqual([1.5, 2.4]);
    expect(problemsOf(read(tight))).toEqual([]);
  });

  test('grows until a banked helix clears itself', () => {
    const helix = [P.intoLeftBank, ...Array(4).fill(P.helixUp)];
    expect(problemsOf(read(helix, { scale: 0.7 }))).toContain('low-clearance');
    expect(problemsOf(read(helix, { width: 1 }))).toEqual([]);
  });

  test('follows a given width', () => {
    const result = read(tight, { width: 8 });
    expect(result.source.scale).toBe(4.8);
    expect(nodesOf(result)[0].shape.rightFloor).toEqual([4, 0, 0]);
  });

  test('is as given, with a warning if the track then folds', () => {
    const { source, warnings } = read(tight, { scale: 0.5 });
    expect(source).toMatchObject({ scale: 0.5, width: 4 });
    expect(warnings).toEqual([expect.stringMatching(/at scale 0.5 .* folds/)]);
  });
});

test.each([
  ['maze.td6', () => designFile([1, 2, 3], { ride: 20 }), /a maze/],
  ['carousel.TD6', () => designFile([123], { ride: 33 }), /a flat ride/],
  ['tower.td4', () => designFile([66, 67, 67], { ride: 14, version: 0 }), /a tower \(observation tower\)/],
  ['new.td6', () => designFile(OVAL, { version: 3 }), /\.td7/],
  ['new.td7', () => designFile(OVAL), /\.td7 .*; use .*\.td6/],
  [
    'ride.rcd',
    () => designFile(OVAL),
    /UltraCoaster .* no known specification.*; use .*\.td4.*\.nltrack.*\.csv/,
  ],
  ['park.nl2park', () => designFile(OVAL), /export a track spline/],
  ['flipped.td6', () => designFile(OVAL).with(9, 1), /byte \d+: the checksum is wrong/],
  ['empty.td6', () => designFile([]), /no pieces/],
  ['unended.td6', () => packed(unpackedDesign(OVAL).slice(0, -1)), /cut short/],
  ['bomb.td6', () => withChecksum(Array(20_000).fill([0x81, 0]).flat()), /over 1 MB/],
  ['endless.td6', () => designFile(Array(12_000).fill(P.flat)), /52 km long/],
  ['piled.td6', () => designFile(Array(400).fill(P.left)), /runs over itself/],
])('%s is refused by name', async (name, make, message) => {
  expect(await refusal(() => readLayout(name, make()))).toMatch(message);
});

test('a design too tangled to search is not said to meet itself in just one place', async () => {
  const half = [...Array(40).fill(P.flat), P.left, P.left];
  const { warnings } = await readLayout('laps.td6', designFile(Array(20).fill(half).flat()), { scale: 4 });
  expect(warnings).toEqual([expect.stringContaining('in more places than can be counted')]);
});
