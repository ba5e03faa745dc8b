// A craft is stopped only by what is drawn. HOVERLINE_SURVEY=full flies as many layouts as docs/physics.md quotes.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Vec3 } from 'cannon-es';
import { describe, expect, test } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { readInputs } from '../../../src/formats/recordings/inputs-csv.ts';
import { driveByRows } from '../../../src/sim/drivers/timed-controls.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { bundle } from '../../support/module-page.js';
import { temporaryFiles } from '../../support/page-files.js';
import { flagged, jump, openLayout, straight } from '../courses.js';
import { COAST, everywhere, fly, launch, least, most, race, withZones } from '../fly.js';
import { AWKWARD_KINDS, turned } from './awkward-layouts.js';
import { DrawnTrack } from './drawn-track.js';

const FULL = process.env.HOVERLINE_SURVEY === 'full';
const bytesOf = (file) => readFileSync(`test/fixtures/cases/${file}`);
const caseOf = (file) => readProject(bytesOf(file)).layout;
const driverOf = (file) => driveByRows(readInputs(bytesOf(file)).rows);
const weightless = (layout) => withZones(layout, everywhere({ gravity: 0, drag: 0, grip: 0 }));
const wide = (points, width, settings) => flagged(points, { shape: shapeOfWidth(width), ...settings });

/** Heading and mirror. */
const ASPECTS = [
  [0, 1],
  [0, -1],
  [37, 1],
  [211, -1],
];

/** Coasts from a point on the floor, level and straight on. */
function coast(layout, start, [x, z], seconds) {
  const sim = launch(weightless(layout), start);
  Object.assign(sim.craft.position, { x, z });
  sim.flight.floor.follow(sim.craft.position);
  return { readings: fly(sim, seconds, COAST), ...sim.tally };
}

describe('a tight hairpin', () => {
  test('lets a crawling craft past its apex, and stops it only at drawn walls', () => {
    const layout = caseOf('hairpin-unseen-wall.json');
    const drawn = new DrawnTrack(new Track(layout));
    const [unseen, beyondApex] = [[], []];
    const observe = ({ craft: { position }, scraping, contact, time }) => {
      if (scraping && !drawn.explains(contact, 0.5)) unseen.push(time);
      if (position.x > 4 && position.z > 90) beyondApex.push(time);
    };
    race(layout, { driver: driverOf('hairpin-crawl-inputs.csv'), observe });
    expect(unseen).toEqual([]);
    expect(beyondApex.length).toBeGreaterThan(0);
  });

  test('has floor to land on all round its tip', () => {
    for (let x = 1.6; x < 4.5; x += 0.2) {
      const sim = launch(caseOf('hairpin-unseen-wall.json'), { distance: 103 });
      sim.craft.position.set(x, 3, 104);
      Object.assign(sim.craft, { stance: 0, airborne: true });
      expect(fly(sim, 1.5, COAST).at(-1).y).toBeCloseTo(0.31, 1);
      expect(sim.tally).toMatchObject({ wallHits: 0, respawns: 0 });
    }
  });
});

describe.each(ASPECTS)('turned by %d°, with x times %d', (degrees, mirror) => {
  test.each(['hairpin-unseen-wall.json', 'square-corners.json'])('%s is lapped without a touch', (file) => {
    expect(race(turned(caseOf(file), degrees, mirror))).toMatchObject({ finished: true, wallHits: 0 });
  });

  test('funnel.json has no wall down the middle', () => {
    const result = race(turned(caseOf('funnel.json'), degrees, mirror), {
      driver: driverOf('full-thrust-inputs.csv'),
    });
    expect(result).toMatchObject({ finished: true, wallHits: 0 });
  });

  test.each([
    [30, 4, 3],
    [60, 1.2, 1],
    [10, 2, 0.3],
    [12, 3, 0],
  ])(
    'a change of width from %d to %d within %d stops only a hull that is too far out',
    (from, to, length) => {
      const points = [
        ...wide(line([0, 0, 0], [0, 0, 30]), from),
        ...wide(line([0, 0, 30 + length], [0, 0, 60]), to),
      ];
      const hits = (nodes, start) => {
        const sim = launch(weightless(turned(openLayout(nodes), degrees, mirror)), start);
        fly(sim, 12 / start.speed, COAST);
        return sim.tally.wallHits;
      };
      for (const speed of [10, 150]) {
        for (const side of [-1, 1]) {
          const clear = side * (to / 2 - 0.4);
          expect(hits(points, { distance: 25, speed, offset: clear })).toBe(0);
          expect(hits(points, { distance: 25, speed, offset: side * (to / 2 + 0.3) })).toBeGreaterThan(0);
          // Backing into a widening is the same.
          expect(
            hits(points.toReversed(), { distance: 35 + length, speed, offset: clear, heading: 180 }),
          ).toBe(0);
        }
      }
    },
  );
});

test.each([
  [true, 1],
  [false, 0],
])('in a fold, an edge that runs on over the floor with its wall %s costs %d hits', (rightWall, hits) => {
  const corner = [
    [0, 0, 0],
    [0, 0, 20],
    { position: [0, 0, 40], tangentDistance: 0 },
    [20, 0, 40],
    [40, 0, 40],
  ];
  const layout = openLayout(corner, { shape: shapeOfWidth(20), rightWall });
  expect(coast(layout, { distance: 35, speed: 10, heading: 90 }, [5, 35], 1).wallHits).toBe(hits);
});

describe('out of bounds, a floor that narrows in one step', () => {
  function flyAtStep(stepHasWall, narrowHasWall) {
    const points = [
      ...wide([[0, 0, 0]], 12),
      ...wide([[0, 0, 50]], 12, { rightWall: stepHasWall }),
      ...wide(line([0, 0, 50], [0, 0, 100]), 4, { rightWall: narrowHasWall }),
    ];
    const sim = launch(openLayout(points, { allowOob: true }), { distance: 40, speed: 27, offset: 5 });
    return { furthest: most(fly(sim, 1), ({ z }) => z), ...sim.tally };
  }

  test.each([true, false])(
    'stops a craft only if the step has a wall (the narrow floor has one: %s)',
    (narrow) => {
      expect(flyAtStep(true, narrow).furthest).toBeLessThan(50.01);
      expect(flyAtStep(false, narrow).furthest).toBeGreaterThan(60);
    },
  );
});

describe.each([-1, 1])('a wall that leans far out, on side %d', (side) => {
  const shape = { ...shapeOfWidth(4), leftWall: [-4, 4, 0], rightWall: [4, 4, 0] };
  const layout = weightless(straight(400, { shape, allowOob: true }));

  test.each([
    ['inside', 0, 1],
    ['outside', 9, -1],
  ])('is met where it is drawn, from %s', (_, x, way) => {
    for (const speed of [10, 100]) {
      const sim = launch(layout, { distance: 51, speed, heading: 90 * side * way });
      sim.craft.position.set(side * x, 3, 51);
      Object.assign(sim.craft, { airborne: true, stance: way > 0 ? 1 : 0 });
      for (let tick = 0; tick < 120 && !sim.scraping; tick++) sim.step(COAST);
      const { position } = sim.contact;
      expect(sim.tally.wallHits).toBe(1);
      expect(side * position.x - 2).toBeCloseTo(position.y, 1);
      expect(position.y).toBeGreaterThan(2);
    }
  });
});

test('the stem of a T has no backstop on the floor that it starts from', () => {
  const main = routeThrough(wide(line([0, 0, -50], [0, 0, 50], 3), 12), { network: 'Road' });
  const stem = routeThrough(line([0, 0, 10], [50, 0, 10], 3), { network: 'Street' });
  const sim = launch(layoutOf(main, stem));
  sim.start({ place: { span: sim.track.spansOf(stem.id)[0], section: 5 }, speed: 25, heading: 180 });
  const readings = fly(sim, 1.5, COAST);
  expect(sim.track.junctions).toEqual([]);
  expect(least(readings, ({ x }) => x)).toBeLessThan(-2);
  expect(sim.place.span.route).toBe(main.id);
  expect(sim.tally).toMatchObject({ airTime: 0, respawns: 0 });
});

describe('a contact names', () => {
  test('the span whose wall the craft flies into', () => {
    const sim = launch(straight(), { distance: 150, speed: 27, heading: 45 });
    fly(sim, 0.3);
    expect(sim.contact.span).toBe(sim.track.spans()[1]);
  });

  test.each([0, 0.6])('other track that lies in a jump, at height %d', (y) => {
    const shape = { ...shapeOfWidth(2), leftWall: [0, 2, 0], rightWall: [0, 2, 0] };
    const road = routeThrough(flagged(line([-51, y - 1, 105], [50, y - 1, 105]), { shape }));
    const sim = launch(layoutOf(...jump(12, 1).routes, road), { distance: 95, speed: 27 });
    fly(sim, 0.5);
    expect(sim.contact.span.route).toBe(road.id);
  });
});

describe('random flights', () => {
  test('are judged by the mesh, which knows a wall from open floor', () => {
    const drawn = new DrawnTrack(new Track(straight()));
    const contactAt = (x) => ({ position: new Vec3(x, 0.3, 51), normal: Vec3.UNIT_X });
    expect([2, 1].map((x) => drawn.explains(contactAt(x), 0.7))).toEqual([true, false]);
    for (const side of [-1, 1]) {
      expect([2.1, 1.95].map((x) => drawn.isEscape([1.9 * side, 0.3, 51], [x * side, 0.3, 51]))).toEqual([
        true,
        false,
      ]);
    }
  });

  test('touch only drawn walls and edges that are in bounds, and leave through no wall', {
    timeout: FULL ? 0 : undefined,
  }, async () => {
    const [path] = temporaryFiles({ 'wall-survey.mjs': await bundle('test/sim/collision/wall-survey.js') });
    const { surveyWalls } = await import(pathToFileURL(path).href);
    const survey = surveyWalls(FULL ? 2700 : 54);
    if (FULL) console.log(survey);
    expect(survey.unseen).toEqual([]);
    expect(survey.escaped).toHaveLength(FULL ? 4 : 0);
    for (const kind of AWKWARD_KINDS) expect(survey.contacts[kind], kind).toBeGreaterThan(1000);
  });
});
