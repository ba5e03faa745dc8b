import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MOST_POINTS } from '../../../src/formats/lines/drawing.ts';
import { drawingOfGeoJson } from '../../../src/formats/maps/geojson.ts';
import { drawingOfGpx } from '../../../src/formats/maps/gpx.ts';
import { drawingOfKml } from '../../../src/formats/maps/kml.ts';
import { inLocalMetres } from '../../../src/formats/maps/projection.ts';
import { kindOf, readLayout } from '../../../src/formats/registry.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { bytesOf, refusal } from '../support.js';
import { featureOf, geoJsonOf, gpxAround, gpxOf, gpxPoints, kmlOf, placeAt } from './files.js';

const [geoJson, gpx, kml] = [drawingOfGeoJson, drawingOfGpx, drawingOfKml].map(
  (draw) => (text) => draw(bytesOf(text)),
);
const positionsOf = ({ lines }, index = 0) => lines[index].points.map(({ position }) => position);
const near = (points) => points.map((point) => point.map((value) => expect.closeTo(value, 1)));

/** A circle of 100 m that starts east from the origin and turns left, up a hill and down. */
const RING = Array.from({ length: 25 }, (_, step) => {
  const [sin, cos] = [Math.sin((step * Math.PI) / 12), Math.cos((step * Math.PI) / 12)];
  return [100 * sin, 100 - 100 * cos, Math.round(205 - 5 * cos)];
});
const PLACES = RING.map((point) => placeAt(point));

describe('the projection', () => {
  // The lengths of a degree on WGS84.
  test.each([
    [0, 111_319.5, 110_574.3],
    [60, 55_800.0, 111_412.3],
    [-30, 96_486.3, 110_852.4],
  ])('at latitude %i is true to a centimetre in a kilometre', (latitude, east, north) => {
    const [, [x], [, y]] = inLocalMetres([
      [20, latitude, 0],
      [20.01, latitude, 0],
      [20, latitude + 0.01, 0],
    ]);
    expect(Math.hypot(x - east / 100, y - north / 100)).toBeLessThan(0.01);
  });

  test('fills in heights that are missing', () => {
    const places = [Number.NaN, 10, Number.NaN, Number.NaN, 16, Number.NaN].map((height) => [9, 45, height]);
    expect(inLocalMetres(places).map(([, , height]) => height)).toEqual([10, 10, 12, 14, 16, 16]);
  });
});

describe('GeoJSON', () => {
  const line = { type: 'LineString', coordinates: PLACES };
  const mercator = ([longitude, latitude, height]) => [
    (6_378_137 * longitude * Math.PI) / 180,
    6_378_137 * Math.log(Math.tan(((45 + latitude / 2) * Math.PI) / 180)),
    height,
  ];
  const crs = (name) => ({ crs: { type: 'name', properties: { name } } });
  const overAntimeridian = RING.map((point) => placeAt(point, 180));
  const wrapped = (places) => places.map(([east, ...rest]) => [east > 180 ? east - 360 : east, ...rest]);

  test.each([
    ['a bare line', JSON.stringify(line)],
    ['a feature', JSON.stringify(featureOf(PLACES))],
    ['a polygon', JSON.stringify(featureOf([PLACES], null, 'Polygon'))],
    ['a polygon of many', JSON.stringify(featureOf([[PLACES]], {}, 'MultiPolygon'))],
    ['a collection of geometries', JSON.stringify({ type: 'GeometryCollection', geometries: [line] })],
    ['pieces', JSON.stringify(featureOf([PLACES.slice(0, 9), PLACES.slice(8)], {}, 'MultiLineString'))],
    ['points alone', geoJsonOf(PLACES.map((place) => featureOf(place, {}, 'Point')))],
    [
      'other features',
      geoJsonOf([featureOf([1, 2], {}, 'Point'), { type: 'Feature', geometry: null }, PLACES]),
    ],
    ['numbers as text', geoJsonOf([PLACES.map((place) => place.map(String))])],
    ['a crs in degrees', geoJsonOf([PLACES], crs('urn:ogc:def:crs:OGC:1.3:CRS84'))],
    ["a web map's metres", geoJsonOf([PLACES.map(mercator)], crs('urn:ogc:def:crs:EPSG::3857'))],
    ['a grid', geoJsonOf([RING.map(([x, y, z]) => [x + 5e5, y + 5e6, z])], crs('EPSG:32632'))],
    [
      'a grid with a code like those of degrees',
      geoJsonOf([RING.map(([x, y, z]) => [x + 5e5, y + 5e6, z])], crs('EPSG:4647')),
    ],
    ['the antimeridian', geoJsonOf([wrapped(overAntimeridian)])],
  ])('gives the same ring from %s', (_, text) => {
    const drawing = geoJson(text);
    expect(drawing).toMatchObject({ units: 'metres', up: 'fixed', precision: 'traced', lines: [{}] });
    expect(positionsOf(drawing)).toEqual(near(RING));
  });

  test('keeps circuits that are a world apart at their own sizes, with their names', () => {
    const far = RING.map((point) => placeAt(point, -120));
    const drawing = geoJson(
      geoJsonOf([featureOf(PLACES, { Name: 'A' }), featureOf(far, { name: 'B' })], { name: 'All' }),
    );
    expect([drawing.name, ...drawing.lines.map(({ name }) => name)]).toEqual(['All', 'A', 'B']);
    expect(positionsOf(drawing, 1)).toEqual(near(RING));
  });

  describe('of many ways', () => {
    const ways = [0, 4, 8, 12, 16, 20].map((from) => PLACES.slice(from, from + 5));
    /** It leaves the ring straight ahead, where the ring bends. */
    const pits = [PLACES[4], placeAt([2 * RING[4][0] - RING[3][0], 2 * RING[4][1] - RING[3][1]]), PLACES[8]];
    const others = [
      featureOf(pits, { name: 'Pit Lane' }),
      [placeAt([0, 900]), PLACES[12]],
      [PLACES[0], placeAt([0, 100]), PLACES[12]],
    ];

    test('is joined in any order and direction, past a pit lane, a dead end and a short cut', () => {
      const shuffled = fc.shuffledSubarray([...ways.slice(1), ...others, ways[2]], { minLength: 9 });
      const property = fc.property(shuffled, fc.subarray(ways.slice(1), { maxLength: 2 }), (rest, turned) => {
        const drawing = geoJson(
          geoJsonOf([ways[0], ...rest.map((way) => (turned.includes(way) ? way.toReversed() : way))]),
        );
        expect(drawing.lines[0].closed).toBe(true);
        expect(positionsOf(drawing)).toEqual(near(RING));
      });
      fc.assert(property, { numRuns: 50 });
    });

    test('is joined as far as it goes, and that is said', () => {
      const drawing = geoJson(geoJsonOf([ways[2], ways[0], ways[1].toReversed()]));
      expect([positionsOf(drawing), drawing.lines[0].closed]).toEqual([near(RING.slice(0, 13)), undefined]);
      expect(drawing.guesses).toEqual([
        { about: 'file', text: '3 lines are joined where they meet end to end' },
      ]);
    });
  });
});

describe('GPX', () => {
  test.each([
    ['a track with times', gpxOf([PLACES]), 'recorded'],
    ['segments', gpxOf([PLACES.slice(0, 9), [], PLACES.slice(9)]), 'recorded'],
    ['decimal commas', gpxOf([PLACES]).replace(/(l..="\d+)\./g, '$1,'), 'recorded'],
    ['a track without times', gpxOf([PLACES], ''), 'traced'],
    ['a route', gpxAround(`<wpt lat="1" lon="2"/><rte>${gpxPoints('rtept', PLACES)}</rte>`), 'traced'],
    ['waypoints alone', gpxAround(gpxPoints('wpt', PLACES)), 'traced'],
  ])('gives the same ring from %s', (_, text, precision) => {
    const drawing = gpx(text);
    expect([positionsOf(drawing), drawing.precision]).toEqual([near(RING), precision]);
  });

  test('leaves out a point with no fix, and is flat without heights', () => {
    const drawing = gpx(gpxOf([[[0, 0], ...PLACES.map((place) => place.slice(0, 2))]]));
    expect(positionsOf(drawing)).toEqual(near(RING.map((point) => point.with(2, 0))));
    expect(drawing.warnings).toEqual(['left out: 1 point with no place']);
  });

  test('is not named for the time at which it was recorded', () => {
    expect(gpx(gpxOf([PLACES]).replace('Morning lap', '2020-12-18 07:24:29')).name).toBeUndefined();
  });

  test("is named by its title, or else its track's, and never its author's", () => {
    const named = (metadata) =>
      gpx(gpxOf([PLACES]).replace('<trk>', `<metadata>${metadata}</metadata><trk>`)).name;
    expect(['<name>R &amp; D</name>', '<author><name>Me</name></author>'].map(named)).toEqual([
      'R & D',
      'Morning lap',
    ]);
  });
});

test('KML gives the ring, with or without spaces after its commas', () => {
  for (const text of [kmlOf(PLACES), kmlOf(PLACES).replaceAll(',', ', ')])
    expect([positionsOf(kml(text)), kml(text).name]).toEqual([near(RING), 'Lap']);
});

test.each([
  ['.geojson', geoJsonOf([PLACES])],
  ['.gpx', gpxOf([PLACES])],
  ['.kml', kmlOf(PLACES)],
])('a %s is known by its content, and keeps east as +X and north as +Z', async (kind, text) => {
  expect(await kindOf('map.txt', bytesOf(text))).toBe(kind);
  const { layout } = await readLayout(kind === '.geojson' ? 'map.json' : `map${kind}`, bytesOf(text), {
    scale: 1,
  });
  const [start, next] = layout.routes[0].nodes.map(({ position }) => position);
  expect([0, 2].map((axis) => Math.sign(next[axis] - start[axis]))).toEqual([1, 1]);
  expect(new Track(layout).lap).toMatchObject({ closed: true, length: expect.closeTo(628, -1.3) });
});

test.each([
  ['a.geojson', '[1, 2]', /this is not GeoJSON: it has no "type"/],
  ['a.geojson', '{"type": "Topology"}', /its type is "Topology"/],
  ['a.geojson', geoJsonOf([]), /no line of two points/],
  [
    'a.geojson',
    geoJsonOf([PLACES.with(3, [9, null])]),
    /features\[0\].geometry.coordinates\[3\] must be two or three/,
  ],
  [
    'a.geojson',
    geoJsonOf([RING.map(([x, y]) => [x + 5e5, y + 5e6])]),
    /not on the globe; save the file in degrees/,
  ],
  ['a.geojson', geoJsonOf([PLACES.map(([x, y]) => [y, x + 130])]), /may be swapped/],
  ['a.geojson', geoJsonOf([PLACES.with(3, [19, 45])]), /reaches over 250 km/],
  ['a.geojson', `${'{"type":"GeometryCollection","geometries":['.repeat(50)}${']}'.repeat(50)}`, /8 deep/],
  ['a.geojson', geoJsonOf([Array(MOST_POINTS + 1).fill([9, 45])]), /the limit is 250,000 points/],
  ['a.gpx', '<html/>', /this is not GPX: its first element is "html"/],
  ['a.gpx', gpxOf([PLACES.with(1, [9, 'north'])]), /line 5: a point's latitude is "north"/],
  ['a.gpx', gpxOf([PLACES.with(1, [9, 45, 1e9])]), /line 5: a height of 1000000000 m/],
  ['a.gpx', gpxAround('<wpt lat="9" lon="9"/>'.repeat(MOST_POINTS)), /the limit for XML is/],
  ['a.kml', kmlOf([[9, 1, 45, 2]]), /line 2: a point has more than three numbers/],
  ['a.kml', kmlOf(['9'.repeat(20_000_000)]), /line 2: a point's latitude is missing/],
  ['a.kmz', 'PK', /zip archive/],
])('a damaged %s is refused with its cause (%#)', async (name, text, message) => {
  expect(await refusal(() => readLayout(name, bytesOf(text)))).toMatch(message);
});

describeCorpus('real maps', () => {
  test('Monza has its name, and the length that its file states within 0.5%', () => {
    const drawing = drawingOfGeoJson(corpusBytes('circuits', 'bacinger-monza.geojson'));
    const steps = positionsOf(drawing).map(([x, y], index, all) => {
      const [nextX, nextY] = all[index + 1] ?? [x, y];
      return Math.hypot(nextX - x, nextY - y);
    });
    expect(drawing.name).toBe('Autodromo Nazionale Monza');
    expect(steps.reduce((sum, step) => sum + step) / 5793).toBeCloseTo(1, 2);
  });

  test('the drive is one recorded line of 104 points', () => {
    const drawing = drawingOfGpx(corpusBytes('circuits', 'gpxpy-visnjan.gpx'));
    expect([drawing.precision, drawing.lines.map(({ points }) => points.length)]).toEqual([
      'recorded',
      [104],
    ]);
  });
});
