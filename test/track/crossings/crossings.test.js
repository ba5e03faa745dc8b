import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { areaOf } from '../../../src/math/polygon.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { floorIsDrawn } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';
import { sectionLengthOf } from '../../../src/track/walk.ts';
import { describeTrack, neighbours, ringsAlong, wallAlong } from '../../support/geometry.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';

const road = () => routeThrough(line([0, 0, -50], [0, 0, 50], 3));

function across(degrees, network, height = 0) {
  const [x, z] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return routeThrough(line([-41 * x, height, 0.7 - 41 * z], [39 * x, height, 0.7 + 39 * z], 4), { network });
}

/** A route that comes in from the right, runs along the road's centre and leaves to the left. */
const along = (network) =>
  routeThrough(
    [
      [30, 0, -60],
      [8, 0, -38],
      [0, 0, -24],
      [0, 0, -12],
      [0, 0, 12],
      [0, 0, 24],
      [-8, 0, 38],
      [-30, 0, 60],
    ],
    { network },
  );

const missingWall = (track, route, side) =>
  sectionLengthOf(track.spansOf(route.id)[0]) *
  wallAlong(track, route, side).reduce((sum, wall) => sum + 1 - wall, 0);
const floorsOf = (track, route) =>
  track
    .spansOf(route.id)
    .flatMap((span) => Array.from({ length: span.sections }, (_, i) => +floorIsDrawn(span, i)));
const outcomes = (...routes) => new Track(layoutOf(...routes)).crossings.map((crossing) => crossing.outcome);

test.each([
  [90, 0x00020002, 0x48000201],
  [45, 0x00000301, 0x48000202],
  [135, 0x00030100, 0x48000202],
  [250, 0x00020002, 0x48000201],
])(
  'a street across a road at %d° is solved, with both walls of both opened by just the other’s width',
  (degrees, flags, id) => {
    const routes = [across(degrees, 'Street'), road()];
    const track = new Track(layoutOf(...routes));
    expect(track.crossings).toMatchObject([
      {
        outcome: 'solved',
        networks: ['Road', 'Street'],
        angle: expect.closeTo(degrees % 180, 6),
        flags: [0x02000200, flags],
        rule: { id },
      },
    ]);
    const [{ position, plate }] = track.crossings;
    expect(position).toEqual([0, 0, 0.7].map((value) => expect.closeTo(value, 6)));
    const width = 4 / Math.abs(Math.sin((degrees * Math.PI) / 180));
    expect(
      plate.reduce((sum, polygon) => sum + Math.abs(areaOf(polygon.map(([x, , z]) => [x, z]))), 0),
    ).toBeCloseTo(4 * width, 2);
    for (const route of routes)
      for (const side of ['left', 'right']) expect(missingWall(track, route, side)).toBeCloseTo(width, 1);
  },
);

test('without a rule the walls stay', () => {
  const routes = [road(), across(45, 'Rail')];
  const track = new Track(layoutOf(...routes));
  expect(track.crossings).toMatchObject([{ outcome: 'impossible', rule: null }]);
  for (const route of routes) expect(missingWall(track, route, 'left')).toBe(0);
});

test('a layout’s own rules decide instead of the built-in ones', () => {
  const rules = [
    { name: 'mine.txt', text: '[RoadRailIntersectionSolutions]\nx=0x02000200,0x00000301,7,3,1' },
  ];
  const layout = layoutOf(road(), across(45, 'Rail'));
  const track = new Track(layout);
  expect(track.update({ ...layout, rules }).modified.length).toBeGreaterThan(0);
  expect(track.crossings).toMatchObject([
    { outcome: 'solved', rule: { id: 7, rotation: 3, flip: 1 }, source: { file: 'mine.txt', line: 2 } },
  ]);
});

test('track that passes clear above is no crossing', () => {
  expect([0.5, 1].map((height) => outcomes(road(), across(90, 'Street', height)))).toEqual([['solved'], []]);
});

test('floors at slightly different heights become one surface, the higher rank’s', () => {
  const [main, street] = [road(), across(60, 'Street', 0.4)];
  const track = new Track(layoutOf(main, street));
  const heights = (route, where) =>
    ringsAlong(track, route)
      .filter(({ centre }) => where(Math.abs(centre[0])))
      .map(({ left }) => left[1]);
  for (const height of [...heights(street, (x) => x < 3.5), ...heights(main, () => true)])
    expect(height).toBeCloseTo(0, 9);
  for (const height of heights(street, (x) => x > 15)) expect(height).toBeCloseTo(0.4, 9);
});

test('a route that ends on another’s floor keeps only the edge that it enters by', () => {
  const [main, stub] = [
    road(),
    routeThrough(line([40, 0, 0], [0, 0, 0]), { network: 'Street', snapExit: false }),
  ];
  const track = new Track(layoutOf(main, stub));
  expect(track.crossings).toMatchObject([
    { outcome: 'solved', flags: [0x02000200, 0x00020000], rule: { id: 0x48000203 } },
  ]);
  expect([missingWall(track, main, 'left'), missingWall(track, main, 'right')]).toEqual([
    0,
    expect.closeTo(4, 1),
  ]);
});

test('a figure of eight crosses itself once, with no rule', () => {
  const eight = Array.from({ length: 12 }, (_, i) => (Math.PI * i) / 6).map((t) => [
    60 * Math.sin(t),
    0,
    30 * Math.sin(2 * t),
  ]);
  expect(new Track(layoutOf(routeThrough(eight, { closed: true }))).crossings).toMatchObject([
    { outcome: 'same-network', rule: null },
  ]);
});

test('two long spans may cross twice', () => {
  const bow = routeThrough(
    [
      { position: [-10, 0, -45], tangentYaw: 70 },
      { position: [-10, 0, -5], tangentYaw: -70 },
    ].map((node) => ({ ...node, tangentDistance: 2.5 })),
  );
  expect(outcomes(road(), bow)).toEqual(['same-network', 'same-network']);
});

test.each([
  ['Street', 0],
  ['Rail', 1],
  ['OneWayRoad', 1],
])('where %s runs along a road, route %d replaces the other’s floor and walls', (network, winning) => {
  const routes = [road(), along(network)];
  const track = new Track(layoutOf(...routes));
  const [winner, loser] = winning === 0 ? routes : routes.toReversed();
  expect(track.crossings).toMatchObject([{ outcome: 'replaced', winner: winner.id }]);
  const shared = (route) =>
    ringsAlong(track, route).flatMap(({ centre }, i) => (centre[2] > -10.1 && centre[2] < 8 ? [i] : []));
  for (const [route, stands] of [
    [winner, 1],
    [loser, 0],
  ]) {
    for (const parts of [
      floorsOf(track, route),
      wallAlong(track, route, 'left'),
      wallAlong(track, route, 'right'),
    ]) {
      expect(new Set(shared(route).map((i) => parts[i]))).toEqual(new Set([stands]));
    }
  }
  for (const side of ['left', 'right']) expect(missingWall(track, winner, side)).toBeGreaterThan(4);
});

describe.each([0.7, 0.1, 0.01])('in sections of %d', (sectionLength) => {
  const trackOf = (...routes) => new Track({ ...layoutOf(...routes), sectionLength });

  test('a crossing opens the same walls and levels the floors with no step', () => {
    const routes = [road(), across(60, 'Street', 0.4)];
    const track = trackOf(...routes);
    expect(track.crossings).toMatchObject([{ outcome: 'solved', angle: expect.closeTo(60, 6) }]);
    for (const route of routes)
      for (const side of ['left', 'right']) expect(missingWall(track, route, side)).toBeCloseTo(4.62, 1);
    const edge = ringsAlong(track, routes[1]).map(({ left }) => left);
    const over = edge.filter(([x]) => Math.abs(x) < 2).map(([, y]) => Math.abs(y));
    expect(Math.max(...over)).toBeLessThan(1e-9);
    const slopes = neighbours(edge).map(([a, b]) => Math.abs(a[1] - b[1]) / sectionLength);
    expect(Math.max(...slopes)).toBeLessThan(0.25);
  });

  test('an override hides the loser’s floor where it is covered, and only there', () => {
    const routes = [road(), along('Street')];
    const track = trackOf(...routes);
    const centres = ringsAlong(track, routes[1]).map(({ centre }) => centre);
    const floorsWhere = (wanted) => new Set(floorsOf(track, routes[1]).filter((_, i) => wanted(centres[i])));
    expect(floorsWhere(([, , z]) => Math.abs(z) < 11)).toEqual(new Set([0]));
    expect(floorsWhere(([x]) => Math.abs(x) > 0.2)).toEqual(new Set([1]));
  });

  test('a low bridge is found', () => {
    const problems = geometricProblems(trackOf(road(), across(90, 'Street', 1.5)));
    expect(problems.filter(({ kind }) => kind === 'low-clearance')).toMatchObject([
      { message: expect.stringContaining('only 1.5 units') },
    ]);
  });
});

describe('a branch that forks from a span and comes back over it', () => {
  const trackOf = (nodes, settings) =>
    new Track(layoutOf(routeThrough(line([0, 0, 0], [0, 0, 200])), routeThrough(nodes, settings)));
  const swerve = (y) => [
    [3, 0, 20],
    [18, y, 45],
    [-20, y, 75],
    [-60, y, 90],
    [-100, y, 90],
  ];

  test.each([
    ['within its smoothing', swerve(0), { entranceSmoothing: 20 }],
    [
      'in its first span',
      [{ position: [3, 0, 20], tangentYaw: 70, tangentDistance: 2 }, [-30, 0, 90], [-60, 0, 100]],
    ],
  ])('%s has a junction and a crossing', (_, nodes, settings) => {
    expect(trackOf(nodes, settings)).toMatchObject({
      junctions: [{ end: 'entrance' }],
      crossings: [{ outcome: 'same-network' }],
    });
  });

  test('too low is warned of', () => {
    const problems = geometricProblems(trackOf(swerve(1.5), { entranceSmoothing: 20 }));
    expect(problems.map(({ kind }) => kind)).toContain('low-clearance');
  });
});

test('an overlap without an override is impossible', () => {
  expect(outcomes(road(), along('Avenue'))).toEqual(['impossible']);
});

test('turning or moving a whole layout changes no outcome', () => {
  const number = (min, max) => fc.noBias(fc.integer({ min, max }));
  const network = fc.constantFrom('Road', 'Street', 'Rail', 'OneWayRoad', 'Avenue');
  const verdicts = (layout) =>
    new Track(layout).crossings.map(({ outcome, flags, rule }) => [outcome, flags, rule]);
  const property = fc.property(
    number(10, 170),
    network,
    network,
    number(0, 3599),
    number(-9000, 9000),
    (degrees, a, b, turn, shift) => {
      const layout = layoutOf({ ...road(), network: a }, across(degrees, b));
      const [sin, cos] = [Math.sin((turn * Math.PI) / 1800), Math.cos((turn * Math.PI) / 1800)];
      const move = ([x, y, z]) => [x * cos + z * sin + shift, y + shift / 7, z * cos - x * sin - shift / 3];
      const routes = layout.routes.map((route) => ({
        ...route,
        nodes: route.nodes.map((node) => ({ ...node, position: move(node.position) })),
      }));
      expect(verdicts(layout)).toHaveLength(1);
      expect(verdicts({ ...layout, routes })).toEqual(verdicts(layout));
    },
  );
  fc.assert(property, { numRuns: 60 });
});

test('a pile of track is given up on with a warning, and the track recovers when the pile is gone', () => {
  const pile = routeThrough(
    Array.from({ length: 2000 }, (_, i) => [500 + 10 * Math.sin(2.4 * i), 0, 10 * Math.cos(2.4 * i)]),
  );
  const layout = layoutOf(road(), across(90, 'Street'));
  const track = new Track(layout);
  track.update({ ...layout, routes: [...layout.routes, pile] });
  expect([track.crossings, track.spans().filter((span) => span.modifiers)]).toEqual([[], []]);
  expect(geometricProblems(track)).toContainEqual(
    expect.objectContaining({ severity: 'warning', message: expect.stringMatching(/one place/) }),
  );
  track.update(layout);
  expect(describeTrack(track)).toEqual(describeTrack(new Track(layout)));
});
