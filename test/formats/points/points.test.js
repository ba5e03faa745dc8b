import { describe, expect, test } from 'vitest';
import { readTable } from '../../../src/formats/io/csv.ts';
import { MOST_POINTS } from '../../../src/formats/lines/drawing.ts';
import { findHeader } from '../../../src/formats/points/header.ts';
import { drawingOfTable } from '../../../src/formats/points/read-points.ts';
import { readLayout } from '../../../src/formats/registry.ts';
import { Track } from '../../../src/track/track.ts';
import { CSV_HEADER, circleRows } from '../curves/files.js';
import { placeAt, tableOf } from '../maps/files.js';
import { bytesOf, fixture, refusal, textOf } from '../support.js';

function draw(text, options = {}) {
  const table = readTable(text, 'points', MOST_POINTS);
  return drawingOfTable(table, findHeader(table), options);
}
const pointsOf = (text, options) => draw(text, options).lines[0].points;
const guessesOf = (text) => draw(text).guesses.map((guess) => guess.text);
const open = (text, name = 'track.csv') => readLayout(name, bytesOf(text), { scale: 1 });
const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

/** An oval that turns left, with all that a table may say of each point. */
const OVAL = Array.from({ length: 40 }, (_, n) => {
  const [cos, sin] = [Math.cos((n * Math.PI) / 20), Math.sin((n * Math.PI) / 20)];
  const point = { n, t: 7.5 + n / 5, x: 120 * cos, y: 80 * sin, z: 3 * sin, bank: 10 * cos };
  Object.assign(point, { right: 4 + sin / 2, left: 5 + cos / 2, width: 9 + cos });
  return Object.fromEntries(Object.entries(point).map(([key, value]) => [key, Number(value.toFixed(4)) + 0]));
});
const rowsOf = (keys) => OVAL.map((point) => keys.split(' ').map((key) => point[key] ?? key));

function expected(keys) {
  const has = (key) => keys.split(' ').includes(key);
  return OVAL.map(({ x, y, z, left, right, width, bank }) => ({
    position: [x, y, has('z') ? z : 0],
    widths: has('left') ? [left, right] : has('width') ? [width / 2, width / 2] : undefined,
    bank: has('bank') ? bank : undefined,
  }));
}

describe('a header', () => {
  test.each([
    ['x,y', 'x y', 'model', 'fixed'],
    ['X,Y,Z', 'x y z', 'model', undefined],
    ['"x (m)","y (m)","Elevation [m]"', 'x y z', 'metres', 'z'],
    ['Northing,Easting,alt', 'y x z', 'model', 'z'],
    ['# x_m,y_m,w_tr_right_m,w_tr_left_m', 'x y right left', 'metres', 'fixed'],
    ['#W_TR_LEFT_M, W_TR_RIGHT_M, X_M, Y_M', 'left right x y', 'metres', 'fixed'],
    ['# s_m; x_m; y_m; psi_rad', 'n x y 0.5', 'metres', 'fixed'],
    ['# x y z', 'x y z', 'model', undefined],
    ['#,x,y', 'n x y', 'model', 'fixed'],
    [',x,y', 'n x y', 'model', 'fixed'],
    ['Name,PosX,PosY,PosZ', 'corner x y z', 'model', undefined],
    ['time,x,y,z,Track Width,Bank (°),steer', 't x y z width bank 0', 'model', undefined],
    ['x,y,Left width,Right width\nm,m,m,m', 'x y left right', 'metres', 'fixed'],
    ['x,y,z,width\n-,-,-,-', 'x y z', 'model', undefined],
    ['Lap 3\n# made by hand\n\nx,y', 'x y', 'model', 'fixed'],
  ])('%j names the columns %s', (header, keys, units, up) => {
    const drawing = draw(`${header}\n${tableOf(rowsOf(keys))}`);
    expect([drawing.lines[0].points, drawing.units, drawing.up]).toEqual([expected(keys), units, up]);
  });

  test.each(['x,y,elevation', 'x,z,height'])(
    '%s settles which way is up, even for a straight ramp',
    async (header) => {
      const rows = Array.from({ length: 31 }, (_, i) => [10 * i, 0, 20 * Math.sin((i * Math.PI) / 60)]);
      const { layout } = await open(`${header}\n${tableOf(rows)}`);
      expect(layout.routes[0].nodes.at(-1).position.slice(1)).toEqual(near([20, 0], 1));
    },
  );

  test('gives units, which become metres and degrees', () => {
    const [point] = pointsOf('x_km;y (cm);height [ft];width_mm;bank_rad\n1;200;10;8000;0,5\n');
    expect([...point.position, ...point.widths, point.bank]).toEqual(
      near([1000, 2, 3.048, 4, 4, 28.64789], 4),
    );
  });

  test("gives x's unit to the lengths that state none", () => {
    const [{ position, widths, bank }] = pointsOf('x_ft,y,z,width,bank\n10,20,30,40,5\n');
    expect([...position, ...widths, bank]).toEqual(near([3.048, 6.096, 9.144, 6.096, 6.096, 5]));
  });

  test('of x and z is a plan with Y up, and is not mirrored', () => {
    expect(pointsOf('x,z\n1,2\n')[0].position).toEqual([1, -2, 0]);
    expect(draw('x,z,height\n1,2,3\n')).toMatchObject({
      up: 'y',
      lines: [{ points: [{ position: [1, 3, 2] }] }],
    });
  });

  test("says what it leaves unused, and which edge the race-track form's banking raises", () => {
    const text = 'x_m,y_m,banking_rad,widht\n0,0,-0.1,4\n';
    expect([pointsOf(text)[0].bank, pointsOf(text, { flipBank: true })[0].bank]).toEqual(
      near([5.73, -5.73], 2),
    );
    expect(guessesOf(text)).toEqual([
      'The bank is read as radians that raise the left edge',
      'No use is made of "widht"',
    ]);
  });
});

describe('without a header', () => {
  test.each([
    'x y',
    'x y z',
    'n x y',
    't x y',
    'n x y z',
    'x y right left',
    'x y z width',
    'x y z bank',
    'corner x y z',
    'x y z width bank',
    'x y z right left',
    'x y right left bank',
    'n x y z right left bank',
  ])('the columns %s are guessed, and that is said', (keys) => {
    const text = `My track\n${tableOf(rowsOf(keys))}`;
    expect(pointsOf(text)).toEqual(expected(keys));
    expect(guessesOf(text)[0]).toMatch(/^The columns have no names, and are read as (counter, )?x, y/);
  });

  test('a steady width is told from a height, and an x that only grows from a counter', () => {
    const raised = OVAL.map(({ x, y, z }) => [x, y, z + 8, 8]);
    expect(guessesOf(tableOf(raised))[0]).toContain('as x, y, z, width;');
    const road = OVAL.map(({ n, y, z }) => [20 * n, y, z]);
    expect(guessesOf(tableOf(road))[0]).toContain('as x, y, z;');
  });
});

describe.each([
  ['a header', [['x', 'y', 'right', 'left']]],
  ['none', []],
])('saved again, with %s', (_, header) => {
  const rows = [...header, ...rowsOf('x y right left')];
  const commas = (separator) => tableOf(rows, separator).replaceAll('.', ',');

  test.each([
    ['semicolons and decimal commas', commas(';')],
    ['tabs and decimal commas', commas('\t')],
    ['spaces and decimal commas', commas('   ')],
    ['quoted decimal commas', commas('","').replace(/.+/g, '"$&"')],
    ['rows quoted whole', tableOf(rows).replace(/.+/g, '"$&"')],
    ['a BOM, CRLF and blank rows', `\ufeff${tableOf(rows).replaceAll('\n', ',,\r\n,,,\r\n')}`],
    ['a title', `sep=;\nOval, second try\nMade;2024\n${tableOf(rows, ';')}`],
  ])('%s change nothing', (_, text) => {
    expect(pointsOf(text)).toEqual(expected('x y right left'));
  });
});

test('rows that were sorted by x are put back, and rows that were reversed are not', () => {
  const rows = rowsOf('n x y');
  const read = (order) => pointsOf(`index,x,y\n${tableOf(order)}`);
  expect(read(rows.toSorted((a, b) => a[1] - b[1]))).toEqual(expected('x y'));
  expect(read(rows.toReversed())).toEqual(expected('x y').toReversed());
});

test('only the points of a smooth curve are followed closely', () => {
  const smooth = textOf(fixture('cases/points-xyz.csv'));
  const shaken = smooth.replace(/^-?[\d.]+/gm, (x, at) => Number(x) + (at % 7) / 20);
  expect([smooth, shaken].map((text) => draw(text).precision)).toEqual(['exact', 'traced']);
});

describe('degrees', () => {
  const places = OVAL.map(({ x, y }) => placeAt([x - 120, y]));
  const metres = OVAL.map(({ x, y }) => near([x - 120, y, 0], 1));
  const positionsOf = (text) => pointsOf(text).map(({ position }) => position);

  test("from a logger are recorded, less the rows with no fix and the vehicle's own motion", () => {
    const rows = [
      ['10:00', '', ''],
      ['10:01', 0, 0],
      ...places.map(([lon, lat]) => ['10:02', lat, lon, 1, 2, 9, 5]),
    ];
    const text = `Session,3\nTime,GPS Latitude,GPS Longitude,X,Y,Z,Roll\n${tableOf(rows)}`;
    expect(draw(text)).toMatchObject({ precision: 'recorded', warnings: ['left out: 2 rows with no place'] });
    expect(pointsOf(text)).toEqual(metres.map((position) => ({ position })));
  });

  test('under X and Y are a longitude and a latitude', () => {
    const text = `X,Y\n${tableOf(places)}`;
    expect([positionsOf(text), guessesOf(text)]).toEqual([metres, [expect.stringContaining('like degrees')]]);
  });

  test('under no header could be mirrored, and are refused', async () => {
    expect(await refusal(() => open(tableOf(places)))).toMatch(/add the header lat,lon or lon,lat$/);
  });
});

describe('a .csv', () => {
  const plan = tableOf(rowsOf('x y'));
  const spline = circleRows(20, 30, 60);

  test.each(['track.csv', 'TRACK.TSV'])('of points opens as a circuit, as %s', async (name) => {
    const { layout } = await open(plan.replaceAll(',', '\t'), name);
    expect(new Track(layout).lap).toMatchObject({ closed: true, length: expect.closeTo(634.6, -0.5) });
  });

  test.each([
    ['a header', [CSV_HEADER, ...spline]],
    ['a commented header', [CSV_HEADER.with(0, '# No.'), ...spline]],
    ['no header', spline],
  ])('from NoLimits with %s is read as a spline', async (_, rows) => {
    expect((await open(tableOf(rows))).source.summary.format).toBe('NoLimits 2 track spline');
  });

  test.each([
    ['inputs', 'time,steer\n0,1\n1,0\n', /a run's inputs.* --inputs$/],
    ['telemetry', 'time,x,y,z,thrust\n0,1,2,3,1\n1,9,2,3,1\n', /a run's inputs/],
    [
      'a spline with no fronts',
      tableOf([CSV_HEADER, ...spline].map((row) => row.toSpliced(4, 3))),
      /no FrontX/,
    ],
    [
      'a bare spline with a short row',
      tableOf(spline.with(3, spline[3].slice(0, 4))),
      /line 4: FrontX is missing/,
    ],
    ['a bare spline less a column', tableOf(spline.map((row) => row.slice(1))), /what the 12 columns hold/],
    [
      'another table',
      'year,sales\n2020,5\n2021,9\n',
      /line 1: the columns are "year", "sales"; points need x/,
    ],
    ['prose', 'Dear all,\nhello\n', /no row has numbers for x and y/],
    ['a header alone', 'x,y\n', /line 1: there are no points/],
    ['two columns for x', 'x,x_m,y\n1,2,3\n', /line 1: "x" and "x_m" both name the x column/],
    ['a word', 'x,y\n1,2\n3,n/a\n', /line 3: y is "n\/a"; it must be a number$/],
    ['a damaged first row', `abc,2,3\n${tableOf(rowsOf('x y z'))}`, /line 1: x is "abc"/],
    ['a huge number', 'x,y\n1,2\n1e300,4\n', /line 3: x is "1e300"/],
    ['a lost decimal point', plan.replace('118.5226', '1185226'), /line 2: this point lies far from all/],
    ['a negative width', 'x,y,width\n1,2,3\n4,5,-6\n', /line 3: a width must be more than 0/],
    ['commas for both jobs', `x,y\n${plan.replaceAll('.', ',')}`, /cells for 2 columns; with decimal commas/],
    [
      'those, and no header',
      tableOf(rowsOf('x y').map((row) => row.map((v) => v.toFixed(4)))).replaceAll('.', ','),
      /both the separator and the decimal mark/,
    ],
    ['a thousands mark', 'x\ty\n998.5\t2\n1,002\t4\n', /line 3: x is "1,002"; other rows have another/],
    ['a latitude off the globe', 'lat,lon\n145,9\n145.1,9\n', /line 2: .* may be swapped/],
    ['too many rows', '1,2\n'.repeat(MOST_POINTS + 1), /line 250001: the limit is 250,000 rows/],
  ])('of %s is refused with its cause', async (_, text, message) => {
    expect(await refusal(() => open(text))).toMatch(message);
  });
});
