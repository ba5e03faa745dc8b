import { describe, expect, test } from 'vitest';
import { bSplineCurves } from '../../../src/formats/nolimits/b-spline.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { layoutOf } from '../../support/layouts.js';
import {
  CSV_HEADER,
  circleRows,
  circleVertices,
  csvOf,
  nl2Element,
  nlElement,
  nlTrack,
} from '../curves/files.js';
import { fineSections, strayOf } from '../curves/measure.js';
import { bankedOval, horseshoe, loopAndRoll, oval } from '../curves/shapes.js';
import { bytesOf, refusal, setPieces, textOf } from '../support.js';

const read = (name, file, options) =>
  readLayout(name, typeof file === 'string' ? bytesOf(file) : file, options);
const nodesOf = ({ layout }) => layout.routes[0].nodes;
const lapOf = ({ layout }) => new Track(layout).lap;
const ringsOf = ({ layout }) => fineSections(layout).map(([ring]) => ring);
const near = (...values) => values.map((value) => expect.closeTo(value, 1));
const halfway = (rings) => rings[rings.length >> 1];

describe('NoLimits 1', () => {
  test('a closed track keeps its length, and its left turn stays left', async () => {
    const result = await read('ring.nltrack', nlTrack(circleVertices(20), true));
    expect(result.source.summary).toMatchObject({
      pieces: 4,
      closed: true,
      footprint: [40, 40],
      scale: 1,
      width: 4,
    });
    expect(lapOf(result)).toMatchObject({ closed: true, length: expect.closeTo(40 * Math.PI, 0) });
    expect(ringsOf(result)[0].forward).toEqual(near(0, 0, 1));
    expect(halfway(ringsOf(result)).centre[0]).toBeCloseTo(-40, 1);
  });

  test('an open track has one segment fewer', async () => {
    const result = await read('arc.NLTRACK', nlTrack(circleVertices(20), false));
    expect(lapOf(result)).toMatchObject({ closed: false, length: expect.closeTo(30 * Math.PI, 0) });
  });

  test.each([Math.PI / 6, -Math.PI / 6])('a roll of %f leans into the turn, unless flipped', async (roll) => {
    const file = nlTrack(circleVertices(20, roll), true);
    expect(nodesOf(await read('ring.nltrack', file))[1].tilt).toBeCloseTo(30, 1);
    expect(nodesOf(await read('ring.nltrack', file, { flipBank: true }))[1].tilt).toBeCloseTo(-30, 1);
  });

  test('relative rolls carry an element through a vertical loop', async () => {
    const upright = ([x, , z]) => [0, -x, z];
    const vertices = circleVertices(20).map(({ position, arriving, leaving }) => ({
      position: upright(position),
      arriving: upright(arriving),
      leaving: upright(leaving),
      roll: 0,
      relative: true,
    }));
    const result = await read('loop.nlelem', nlElement([...vertices, vertices[0]]));
    expect(result.source.summary.closed).toBe(true);
    expect(Math.min(...ringsOf(result).map(({ across }) => across[0]))).toBeGreaterThan(0.999);
    expect(halfway(ringsOf(result)).up).toEqual(near(0, -1, 0));
  });

  test('a tight design keeps its size with a narrower floor, or takes the scale that is given', async () => {
    const file = nlTrack(circleVertices(2.2), true);
    const narrowed = await read('tight.nltrack', file);
    expect(narrowed.source).toMatchObject({ scale: 1, width: 3 });
    expect(narrowed.warnings).toEqual([expect.stringMatching(/at scale 2.3 it can be the usual 4/)]);
    const scaled = await read('tight.nltrack', file, { scale: 2.3 });
    expect([scaled.source.width, scaled.warnings]).toEqual([4, []]);
    expect(lapOf(scaled).length).toBeCloseTo(2.3 * 4.4 * Math.PI, 0);
  });

  test('a design that no floor fits is promised no scale', async () => {
    const vertices = circleVertices(3, 0.3);
    vertices[2].leaving[0] = 200;
    const { warnings } = await read('spike.nlelem', nlElement(vertices));
    expect(warnings).toEqual([
      expect.stringMatching(/folds or meets itself/),
      expect.stringMatching(/a larger scale gives it more room$/),
    ]);
  });
});

describe('a NoLimits 2 element', () => {
  test('is a uniform B-spline, clamped at its ends', () => {
    const curves = bSplineCurves([0, 0, 0, 6, 0, 0, 0].map((y, z) => [0, y, z]));
    expect(curves.map(([start]) => start[1])).toEqual(near(0, 1, 4, 1));
    expect(curves.at(-1)[3]).toEqual([0, 0, 6]);
  });

  test('passes through strict vertices only', async () => {
    const height = async (strict) => {
      const file = nl2Element([
        [0, 0, 0],
        [0, 4, -20],
        [0, 8, '-4.0e+001', strict],
        [0, 4, -60],
        [0, 0, -80],
      ]);
      return (await read('hill.nl2elem', file)).source.summary.heightM;
    };
    expect([await height(true), await height(false)]).toEqual([8, 6]);
  });

  test('takes few nodes even if one vertex lies far out', async () => {
    const file = nl2Element([
      [30_000, 0, 0],
      [0, 0, -0.5],
      [0.2, 0, -1],
      [0.3, 0, -1.5],
      [1, 0, -4],
    ]);
    expect(nodesOf(await read('far.nl2elem', file)).length).toBeLessThan(30);
  });

  test('rolls between its rolls, however few they are', async () => {
    const file = nl2Element(
      [
        [0, 0, 0],
        [0, 0, -100],
      ],
      [
        [0, 1, 0, 0.5],
        [1, 0, 0, 0],
        [-1, 0, 0, 1],
      ],
    );
    const rings = ringsOf(await read('twist.nl2elem', file));
    const rightAt = (z) => rings.find(({ centre }) => centre[2] >= z).across;
    expect([25, 50, 99].map(rightAt)).toEqual([near(0.7, 0.7, 0), near(0, 1, 0), near(-1, 0, 0)]);
  });
});

describe('a track spline', () => {
  const rows = circleRows(20, 60, 60);
  const table = [CSV_HEADER, ...rows];
  const withCommas = table.map((cells, row) =>
    cells.map((cell) => (row > 0 ? cell.replace('.', ',') : cell)),
  );
  const quoted = (cells) => cells.map((cell) => `"${cell}"`);

  test('is closed if it ends within a step of its start', async () => {
    const closure = async (count) =>
      lapOf(await read('ring.csv', csvOf([CSV_HEADER, ...circleRows(20, count, 60)]))).closed;
    expect(await Promise.all([58, 60, 61].map(closure))).toEqual([false, true, true]);
  });

  test.each(['1,200.5', '1.200,5', '1\u00a0200,5'])('reads %s as a number over a thousand', async (cell) => {
    const result = await read('far.csv', csvOf([CSV_HEADER, ...rows.map((cells) => cells.with(2, cell))]));
    expect(nodesOf(result)[0].position[1]).toBe(1200.5);
  });

  test('turns left, upright', async () => {
    const ring = halfway(ringsOf(await read('ring.csv', csvOf(table))));
    expect([ring.centre[0], ...ring.up]).toEqual(near(-40, 0, 1, 0));
  });

  test.each([
    ['commas', csvOf(table, ',')],
    ['semicolons and decimal commas', csvOf(withCommas, ';')],
    ['tabs and decimal commas', csvOf(withCommas)],
    ['commas and quoted decimal commas', csvOf(withCommas.map(quoted), ',')],
    ['spaces', csvOf(table, '  ')],
    ['a BOM and CRLF', `\ufeff${csvOf([quoted(CSV_HEADER), ...rows]).replaceAll('\n', '\r\n')}`],
    [
      'blank rows and columns',
      csvOf(
        [
          [],
          ...table.flatMap((cells) => [
            [...cells, '', ''],
            ['', '', ''],
          ]),
        ],
        ';',
      ),
    ],
    ['a title', `sep=;\nMy coaster, final\n${csvOf(table, ';')}`],
    ['no header', csvOf(rows)],
    ['other letter case and column order', csvOf(table.map((cells) => cells.toReversed())).toUpperCase()],
    ['rows sorted by another column', csvOf([CSV_HEADER, ...rows.toSorted((a, b) => a[1] - b[1])])],
  ])('reads the same with %s', async (_, text) => {
    const [clean, saved] = await Promise.all([csvOf(table), text].map((file) => read('ring.csv', file)));
    expect(projectText(saved.layout)).toBe(projectText(clean.layout));
  });

  test.each([
    ['another table', 'time,thrust\n0,1\n', /not a NoLimits 2 track spline/],
    [
      'a missing column',
      csvOf(table.map((cells) => cells.toSpliced(7, 1))),
      /line 1: there is no LeftX column/,
    ],
    ['commas for both jobs', csvOf(withCommas, ','), /line 2: there are 25 cells .* semicolons/],
    [
      'a decimal point that was taken for a thousands mark',
      csvOf(table.with(3, rows[2].with(1, '-290.606.498'))),
      /line 4: PosX is "-290.606.498"/,
    ],
    ['a cut row', csvOf(table.with(5, rows[4].slice(0, 5))), /line 6: FrontY is missing/],
    [
      'a direction of no length',
      csvOf(table.with(1, rows[0].with(6, '0'))),
      /line 2: FrontX, FrontY, FrontZ is not a unit/,
    ],
    ['one row', csvOf(table.slice(0, 2)), /two rows/],
    [
      'reversed rows',
      csvOf([CSV_HEADER, ...rows.toReversed()].map((cells) => cells.slice(1))),
      /travel order/,
    ],
  ])('with %s is refused', async (_, text, message) => {
    expect(await refusal(() => read('ring.csv', text))).toMatch(message);
  });
});

test.each([
  ['a.nltrack', () => bytesOf('RCDF'), /not a NoLimits 1 track/],
  ['a.nltrack', () => nlTrack(circleVertices(20), true).slice(0, 200), /ends at byte 200/],
  ['a.nltrack', () => nlTrack(circleVertices(Number.NaN), true), /byte \d+: a coordinate is NaN/],
  ['a.nltrack', () => nlTrack(circleVertices(20_000), true), /km long/],
  ['a.nlelem', () => nlElement(circleVertices(20)).with(72, 0x7f), /list of 2130706435 vertices/],
  ['a.nlelem', () => nlElement(circleVertices(0)), /no length/],
  ['a.nl2elem', () => '<Zone/>', /not a NoLimits 2 element/],
  [
    'a.nl2elem',
    () =>
      nl2Element([
        [0, 0, 0],
        [0, 'high', 9],
      ]),
    /line 4: y is "high"/,
  ],
  [
    'a.nl2elem',
    () =>
      nl2Element(
        [
          [0, 0, 0],
          [0, 0, 9],
        ],
        [[1, 0, 0, 7]],
      ),
    /line 5: coord is "7"/,
  ],
])('a damaged %s is refused with its cause (%#)', async (name, make, message) => {
  expect(await refusal(() => read(name, make()))).toMatch(message);
});

describe.each(['out.csv', 'out.nl2elem'])('written as %s', (name) => {
  const roundTrip = async (layout) => read(name, (await writeLayout(name, layout)).bytes);

  test.each([bankedOval, loopAndRoll, horseshoe])(
    'layout %# comes back within 0.05 units and 1°',
    async (make) => {
      const [layout, { layout: back }] = [make(), await roundTrip(make())];
      expect(back.routes[0].closed).toBe(layout.routes[0].closed);
      for (const { distance, degrees } of [strayOf(layout, back), strayOf(back, layout)]) {
        expect(distance).toBeLessThan(0.05);
        expect(degrees).toBeLessThan(1);
      }
    },
  );

  test('a layout says what it loses', async () => {
    const { dropped, notes } = await writeLayout(name, setPieces());
    expect(dropped).toEqual(expect.arrayContaining(['1 zone', 'widths and walls', '1 route off the lap']));
    expect(notes).toEqual([expect.stringMatching(/2 gaps/)]);
    expect(await refusal(() => writeLayout(name, layoutOf()))).toMatch(/no track/);
  });
});

test('a written spline is right-handed, with front × left = up', async () => {
  const [header, first] = textOf((await writeLayout('out.csv', horseshoe())).bytes).split('\r\n');
  expect(header).toBe(CSV_HEADER.map((name) => `"${name}"`).join('\t'));
  expect(first.split('\t').map(Number)).toEqual(near(1, 0, 0, 0, 0.26, 0, -0.97, -0.97, 0, -0.26, 0, 1, 0));
});

test('jumps and teleporters survive a spline, the one that closes the lap too', async () => {
  const layout = layoutOf(oval({ 2: { jump: true }, 8: { teleporter: true }, 16: { jump: true } }));
  const result = await read('out.csv', (await writeLayout('out.csv', layout)).bytes);
  expect(
    nodesOf(result)
      .filter(({ jump, teleporter }) => jump || teleporter)
      .map(({ jump }) => jump),
  ).toEqual([true, false, true]);
  expect(lapOf(result)).toMatchObject({
    closed: true,
    length: expect.closeTo(new Track(layout).lap.length, 0),
  });
});

describeCorpus('real NoLimits files', () => {
  test.each([
    ['crazy-mouse.nltrack', 636.5, true, 130],
    ['fvdweb-short.nl2elem', 405.7, false, 40],
    ['fvdweb-long.nl2elem', 763.5, false, 40],
  ])('%s is %f m long', async (name, length, closed, mostNodes) => {
    const result = await read(name, corpusBytes('nolimits', name));
    expect(lapOf(result).closed).toBe(closed);
    for (const found of [lapOf(result).length, result.source.summary.lengthM]) {
      expect(Math.abs(found / length - 1)).toBeLessThan(0.01);
    }
    expect(nodesOf(result).length).toBeLessThan(mostNodes);
  });
});
