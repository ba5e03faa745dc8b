// Asserts what docs/autopilot.md claims: its rules one by one, then its surveys with their run counts.
// HOVERLINE_SURVEY=full runs the surveys at the size that it quotes, and prints the figures.
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { readZones } from '../../../src/formats/game-xml/zone-xml.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { readTrm } from '../../../src/formats/trm/read-trm.ts';
import { EXAMPLES } from '../../../src/layout/examples.ts';
import { InputError } from '../../../src/layout/input-error.ts';
import { SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { GOING, racingLine } from '../../../src/sim/drivers/racing-line.ts';
import { planSpeeds } from '../../../src/sim/drivers/speed-plan.ts';
import { runRace } from '../../../src/sim/race/race.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, corpusNames, corpusPath, describeCorpus } from '../../support/corpus.js';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { bundle } from '../../support/module-page.js';
import { temporaryFiles } from '../../support/page-files.js';
import {
  brokenCircuits,
  circuit,
  jump,
  openLayout,
  ovalWithPit,
  randomCircuit,
  straight,
} from '../courses.js';
import { endOf, everywhere, held, launch, least, most, playing, race, shipWith, withZones } from '../fly.js';
import { keyboardDriver } from './keyboard-driver.js';

const FULL = process.env.HOVERLINE_SURVEY === 'full';
const report = (figures) => FULL && console.log(figures);
const example = (file) => readFileSync(`public/examples/${file}`);
const caseNamed = (name) => readProject(readFileSync(`test/fixtures/cases/${name}.json`)).layout;
const mean = (runs, read) => runs.reduce((sum, run) => sum + read(run), 0) / runs.length;
const unfinished = (runs) => runs.filter(({ finished }) => !finished);
const withWallHits = (runs) => runs.filter(({ wallHits }) => wallHits > 0);

/** The racing line as a list of points. */
function pointsOf(layout) {
  const { count, points, forwards, curvatures, lengths, goings } = racingLine(new Track(layout));
  return Array.from({ length: count }, (_, i) => ({
    x: points[3 * i],
    z: points[3 * i + 2],
    heading: [...forwards.subarray(3 * i, 3 * i + 3)],
    curvature: curvatures[i],
    length: lengths[i],
    going: goings[i],
  }));
}

function planOf(layout) {
  const { track, handling } = launch(layout);
  const speeds = planSpeeds(racingLine(track), handling, layout.zones);
  return { handling, points: pointsOf(layout).map((point, i) => ({ ...point, speed: speeds[i] })) };
}

/** The autopilot's controls at each tick of a race, and where the craft was. */
function ticksOf(layout, options) {
  const ticks = [];
  const observe = ({ craft, place, airborne, speed }, controls) => {
    const { x, z } = craft.position;
    ticks.push({ ...controls, x, z, airborne, speed, route: place.span.route });
  };
  race(layout, { ...options, observe });
  return ticks;
}

const bothBrakes = ({ leftBrake, rightBrake }) => Math.min(leftBrake, rightBrake);
/** So narrow that the line keeps to the middle. */
const NARROW = { shape: shapeOfWidth(1.5) };

/** A straight to z = 100, then a right-hand half circle of radius 5. */
const HAIRPIN = [
  ...line([0, 0, 0], [0, 0, 90], 4),
  ...circle(5, 8)
    .slice(0, 5)
    .map(([x, y, z]) => [x, y, z + 100]),
  ...line([10, 0, 90], [10, 0, 0], 4),
];

let surveys;
beforeAll(async () => {
  const [path] = temporaryFiles({ 'surveys.mjs': await bundle('test/sim/drivers/surveys.js') });
  surveys = await import(pathToFileURL(path).href);
});

describe('the racing line', () => {
  test('goes down the middle into a teleporter whose exit lies aside and behind', () => {
    const points = [[0, 0, 0], { position: [0, 0, 80], teleporter: true }, [100, 0, 0], [100, 0, 70]];
    const before = pointsOf(openLayout(points)).filter((_, i) => i <= 40);
    expect(before.at(-1).going).toBe(GOING.TELEPORTER);
    expect(most(before, ({ x }) => Math.abs(x))).toBeLessThan(0.05);
  });

  test('has a point about every 2 units, and comes within 0.75 of a wall but no nearer', () => {
    const points = pointsOf(circuit(circle(60, 48)));
    expect(mean(points, ({ length }) => length)).toBeCloseTo(2, 0);
    const clearance = least(points, ({ x, z }) => 2 - Math.abs(Math.hypot(x - 60, z) - 60));
    expect(clearance).toBeCloseTo(0.75, 1);
  });

  test('bends less than the middle of the track', () => {
    const bending = (settings) =>
      pointsOf(openLayout(HAIRPIN, settings)).reduce((sum, at) => sum + at.curvature ** 2 * at.length, 0);
    expect(bending({})).toBeLessThan(0.9 * bending(NARROW));
  });

  test('is the same for every craft', () => {
    const layout = randomCircuit(1);
    const other = playing(layout, { speedClass: 'Zen', physics: '2280', ship: shipWith({ Grip: 1 }) });
    expect(pointsOf(other)).toEqual(pointsOf(layout));
  });

  test('curves over a jump, far from the straight way across', () => {
    const points = pointsOf(circuit(circle(60, 6).map((position, i) => ({ position, jump: i === 3 }))));
    const overJump = points.filter(({ going }) => going === GOING.JUMP);
    expect(overJump.length).toBeGreaterThan(10);
    // The middle of the chord is 52 from the circle's centre.
    expect(least(overJump, ({ x, z }) => Math.hypot(x - 60, z))).toBeGreaterThan(55);
  });

  test('goes down the middle of a teleporter', () => {
    const points = pointsOf(circuit(circle(60).map((position, i) => ({ position, teleporter: i === 3 }))));
    const entrance = points.findIndex(({ going }) => going === GOING.TELEPORTER);
    for (const [i, [x, , z]] of circle(60).slice(3, 5).entries())
      expect(Math.hypot(points[entrance + i].x - x, points[entrance + i].z - z)).toBeLessThan(0.02);
  });

  test('keeps out of a fold, where it would double back', () => {
    const points = pointsOf(brokenCircuits()['a folded hairpin']);
    const turns = points.slice(1).map(({ heading }, i) => vec3d.dot(heading, points[i].heading));
    expect(Math.min(...turns)).toBeGreaterThan(0);
  });

  test('goes by way of a chosen route, or of one that the craft is put on', () => {
    const layout = ovalWithPit();
    const pit = layout.routes[1].id;
    const usesPit = (options) => ticksOf(layout, options).some(({ route }) => route === pit);
    expect([usesPit({}), usesPit({ via: pit })]).toEqual([false, true]);
    const track = new Track(layout);
    const start = { place: { span: track.spansOf(pit)[1], section: 0 } };
    expect(runRace(track, layout, { start })).toMatchObject({ finished: true, wallHits: 0 });
  });
});

describe('the speed plan', () => {
  test('corners on the steering, and on as much of one airbrake as holding the speed down leaves free', () => {
    const airbrakeUsed = (drag) => {
      const layout = withZones(circuit(circle(8, 24), NARROW), everywhere({ grip: 100, drag }));
      const { handling, points } = planOf(layout);
      const used = ({ speed, curvature }) => 1.1 * curvature - handling.steerSpeed / speed;
      return mean(points, used) / handling.airbrakeTurn;
    };
    // Thick air holds the craft back unaided; in thin air, both brakes must fight the engine.
    expect(airbrakeUsed(6)).toBeCloseTo(0.95, 1);
    expect(airbrakeUsed(0)).toBeLessThan(0.3);
  });

  test('lets the craft leave a corner faster than it came in', () => {
    const { points } = planOf(openLayout(HAIRPIN, NARROW));
    const speedNear = (x) => points.find((at) => Math.hypot(at.x - x, at.z - 100) < 1.5).speed;
    expect(speedNear(10)).toBeGreaterThan(1.2 * speedNear(0));
  });

  test('is slower through a slalom for a craft whose steering is slow to swing', () => {
    const slalom = Array.from({ length: 12 }, (_, i) => [i % 2 ? 1 : -1, 0, 10 * i]);
    const slowest = (SteerGain) => {
      const { points } = planOf(playing(openLayout(slalom, NARROW), { ship: shipWith({ SteerGain }) }));
      return least(points, ({ speed }) => speed);
    };
    expect(slowest(0.4)).toBeLessThan(0.8 * slowest(4));
  });

  test('allows a slide of 35° where a zone takes the grip away', () => {
    const { handling, points } = planOf(
      withZones(circuit(circle(30, 48), NARROW), everywhere({ grip: 0.1 })),
    );
    const grip = (0.1 * handling.groundGrip) / (1 + handling.steerSlide + 0.7 * handling.airbrakeSlide);
    const slide = mean(points, ({ speed, curvature }) => Math.atan((speed * curvature) / grip));
    expect((slide * 180) / Math.PI).toBeCloseTo(35, 0);
  });

  test('is kept to, into a hairpin', () => {
    const layout = playing(openLayout(HAIRPIN, NARROW), { speedClass: 'Zen' });
    const planned = least(planOf(layout).points, ({ speed }) => speed);
    const inHairpin = ticksOf(layout).filter(({ z }) => z > 100);
    expect(planned).toBeLessThan(15);
    expect(least(inHairpin, ({ speed }) => speed) / planned).toBeCloseTo(1, 1);
  });

  test('slows for a corner past a landing, unless it would then fall short', () => {
    const speedAtLip = (gravity) => {
      const nodes = [[0, 0, 0], [0, 0, 60], { position: [0, 0, 80], jump: true }, ...HAIRPIN.slice(3)];
      const { points } = planOf(withZones(openLayout(nodes, NARROW), everywhere({ gravity })));
      return points.find(({ going }) => going === GOING.JUMP).speed;
    };
    expect(speedAtLip(1)).toBeGreaterThan(1.1 * speedAtLip(0));
  });
});

describe('the driver', () => {
  test('has five controls, and flies the same run every time', () => {
    const layout = randomCircuit(1);
    const ticks = ticksOf(layout);
    const controls = ticks.map(({ thrust, steer, pitch, leftBrake, rightBrake }) => ({
      thrust,
      steer,
      pitch,
      leftBrake,
      rightBrake,
    }));
    const { hash } = race(layout, { driver: (sim) => controls[sim.tally.ticks] ?? null });
    expect(hash).toBe(race(layout).hash);
  });

  test('steers alone in a sweeper, and adds the inner airbrake in a hairpin', () => {
    const oneBrake = ({ leftBrake, rightBrake }) => rightBrake - leftBrake;
    const sweeping = ticksOf(circuit(circle(60, 48))).slice(240);
    expect(most(sweeping, ({ steer }) => steer)).toBeGreaterThan(0.2);
    expect(most(sweeping, (tick) => Math.abs(oneBrake(tick)))).toBeCloseTo(0, 4);
    expect(most(ticksOf(openLayout(HAIRPIN)), oneBrake)).toBeGreaterThan(0.3);
  });

  test('returns to the line without swinging across it', () => {
    const track = new Track(straight());
    const start = { place: { span: track.spans()[0], section: 0 }, offset: 1.5, speed: 25 };
    const offsets = [];
    runRace(track, track.layout, { start, observe: ({ craft }) => void offsets.push(craft.position.x) });
    expect(offsets[0]).toBeCloseTo(1.5, 1);
    expect(Math.abs(offsets[240])).toBeLessThan(0.1);
    expect(Math.min(...offsets)).toBeGreaterThan(-0.1);
  });

  test('keeps the engine running while it brakes, unless both airbrakes are right out', () => {
    const ticks = ticksOf(
      playing(withZones(openLayout(HAIRPIN), everywhere({ drag: 0.2 })), { speedClass: 'Zen' }),
    );
    expect(ticks.filter((tick) => tick.thrust === 1 && bothBrakes(tick) > 0.7).length).toBeGreaterThan(10);
    expect(ticks.filter((tick) => tick.thrust < 1 && bothBrakes(tick) < 1)).toEqual([]);
  });

  test('holds a long corner on one airbrake, without both, where that is enough', () => {
    const layout = circuit(circle(11, 12), NARROW);
    const ticks = ticksOf(layout, { laps: 3 }).slice(-120);
    expect(race(layout, { laps: 3 }).wallHits).toBe(0);
    expect(least(ticks, ({ rightBrake }) => rightBrake)).toBeGreaterThan(0.3);
    expect(most(ticks, bothBrakes)).toBeLessThan(0.05);
  });

  test('pulls up when it would clear a landing by less than 1 unit', () => {
    // Without gravity the craft flies level, 0.45 above the lip.
    const pullUp = (drop) =>
      most(ticksOf(withZones(jump(10, drop), everywhere({ gravity: 0 }))), ({ pitch }) => pitch);
    expect(pullUp(0.4)).toBeGreaterThan(0.1);
    expect(pullUp(0.7)).toBeCloseTo(0, 4);
  });

  test('dives over a gap only for a short landing', () => {
    const diveOverGap = (layout) => ticksOf(layout).find(({ z }) => z > 104).pitch;
    const layout = jump(10, 6);
    expect(diveOverGap(layout)).toBe(0);
    layout.routes[0].nodes[6].jump = true;
    expect(diveOverGap(layout)).toBeLessThan(-0.5);
  });

  test('takes a crest at full thrust, and dives back to the floor', () => {
    const ticks = ticksOf(
      openLayout([...line([0, 0, 0], [0, 0, 90], 4), [0, 6, 110], ...line([0, -6, 130], [0, -6, 250], 4)]),
    );
    expect(ticks.filter((tick) => tick.thrust < 1 || bothBrakes(tick) > 0)).toEqual([]);
    expect(
      least(
        ticks.filter(({ airborne }) => airborne),
        ({ pitch }) => pitch,
      ),
    ).toBe(-1);
  });

  test('gives up 15 s after it meets a barrier', () => {
    const rail = routeThrough(line([-30, 0, 70], [30, 0, 130], 3), { network: 'Highway' });
    const layout = layoutOf(straight().routes[0], rail);
    const { finished, time } = race(layout);
    const reached = race(layout, { observe: ({ tally }) => tally.wallHits > 0 }).time;
    expect(finished).toBe(false);
    expect(time - reached).toBeCloseTo(15, 0);
  });

  test('gives up after 25 respawns in a lap', () => {
    const steps = Array.from({ length: 30 }, (_, i) => [
      [0, 20 * i, 100 * i],
      { position: [0, 20 * i, 100 * i + 60], jump: true },
    ]);
    expect(race(openLayout(steps.flat()))).toMatchObject({ finished: false, respawns: 25 });
  });
});

describe('the autopilot', () => {
  test('finishes the examples in every class and mode, each class faster than the last', () => {
    const ladders = EXAMPLES.flatMap(({ name, file }) =>
      surveys.flyProject(example(file)).map((runs) => ({ name: `${name} in ${runs[0].physics}`, runs })),
    );
    expect(ladders.flatMap(({ runs }) => runs)).toHaveLength(15 * EXAMPLES.length);
    for (const { name, runs } of ladders) {
      expect(unfinished(runs), name).toEqual([]);
      const times = runs.map(({ lapTimes }) => lapTimes[0]);
      for (let i = 1; i < times.length; i++) expect(times[i], name).toBeLessThan(times[i - 1] - 0.5);
      expect(withWallHits(runs), name).toEqual([]);
    }
  });

  test('finishes random circuits with hills, banks and hairpins, mostly without touching a wall', () => {
    const runs = surveys.flyRandomCircuits(FULL ? 200 : 20);
    const atHalberd = runs.filter(({ speedClass }) => speedClass === 'Halberd');
    const hitsAtHalberd = atHalberd.reduce((sum, { wallHits }) => sum + wallHits, 0);
    report({ runs: runs.length, unfinished: unfinished(runs).length, hitsAtHalberd });
    expect(runs).toHaveLength(FULL ? 3000 : 300);
    expect(unfinished(runs)).toEqual([]);
    expect(hitsAtHalberd).toBeLessThanOrEqual(FULL ? 10 : 3);
  });

  test.each([
    ['cinder-pass', 45.09],
    ['cinder-narrow', 45.85],
    ['cinder-brutal', 45.05],
  ])('laps %s with no hit, and beats the %d s of a driver that drags both airbrakes', (name, slower) => {
    const { lapTimes, wallHits } = race(playing(caseNamed(name), { speedClass: 'Halberd' }));
    expect(wallHits).toBe(0);
    expect(lapTimes[0]).toBeLessThan(slower - 0.1);
  });

  test.each(['cinder-pass', 'cinder-thin-shortcut'])(
    'takes the shortcut of %s when asked, on every lap',
    (name) => {
      const track = new Track(caseNamed(name));
      const via = track.layout.routes[2].id;
      const middle = track.spansOf(via)[2];
      for (const speedClass of SPEED_CLASSES) {
        const conditions = playing(track.layout, { speedClass });
        const laps = new Set();
        const observe = ({ place, lapTimes }) => void (place.span === middle && laps.add(lapTimes.length));
        const { finished, lapTimes } = runRace(track, conditions, { laps: 2, via, observe });
        expect({ finished, laps: [...laps] }, speedClass).toEqual({ finished: true, laps: [0, 1] });
        expect(lapTimes[0], speedClass).toBeLessThan(runRace(track, conditions).lapTimes[0] - 1);
      }
    },
  );

  test("laps the beginner's circuit in each of our own craft, each in a time of its own", () => {
    const runs = surveys.flyShips(example('first-light.json'), []);
    expect(unfinished(runs)).toEqual([]);
    expect(withWallHits(runs)).toEqual([]);
    expect(new Set(runs.map(({ lapTimes }) => lapTimes[0])).size).toBe(6);
  });
});

test('random controls give no NaN, and no way through a wall', () => {
  const survey = surveys.flyAtRandom(FULL ? 10_000 : 300);
  report(survey);
  expect(survey.runs).toEqual(FULL ? { sound: 6667, broken: 3333 } : { sound: 200, broken: 100 });
  expect(survey).toMatchObject({ notFinite: [], escaped: [] });
  expect(survey.wallHits).toBeGreaterThan(survey.runs.sound + survey.runs.broken);
  const track = new Track(straight());
  expect([1.9, 2.2].map((x) => surveys.isOverFloor(track, { x, y: 0.3, z: 51 }))).toEqual([true, false]);
});

test.each(['2159', '2280'])(
  "a driver with on/off keys and 200 ms of delay laps the beginner's circuit in %s",
  (physics) => {
    const play = { physics, speedClass: 'Halberd' };
    const layout = playing(readProject(example('first-light.json')).layout, play);
    const { finished, lapTimes, wallHits } = race(layout, { laps: 2, driver: keyboardDriver(0.2) });
    const best = race(layout, { laps: 2 }).lapTimes[1];
    report({ physics, lapTime: lapTimes[1], best, wallHits });
    expect(finished).toBe(true);
    expect(lapTimes[1] / best).toBeLessThan(1.03);
    expect(wallHits).toBe(0);
  },
);

describeCorpus('real files', () => {
  test("all 51 ships lap the beginner's circuit without touching a wall", () => {
    const files = corpusNames('ballisticng', 'ship-stats').map((name) => [
      name,
      corpusBytes('ballisticng', 'ship-stats', name),
    ]);
    const runs = surveys.flyShips(example('first-light.json'), files);
    report({ runs: runs.length, wallHits: mean(runs, (run) => run.wallHits) });
    expect(files).toHaveLength(51);
    expect(runs).toHaveLength(108);
    expect(unfinished(runs)).toEqual([]);
    expect(withWallHits(runs)).toEqual([]);
  });

  test('both zone files change the flight as their values say', () => {
    const [kuiper, portAres] = corpusNames('ballisticng', 'zones').map(
      (name) => readZones(corpusBytes('ballisticng', 'zones', name)).zones,
    );
    const top = (zones) => Math.round(race({ ...straight(450), zones }).topSpeed);
    expect([top(kuiper), top(portAres), top([])]).toEqual([66, 42, 28]);
    const height = (zones, pitch) =>
      endOf({ ...jump(300, 0), zones }, 1, held({ thrust: 1, pitch }), { distance: 99, speed: 27 }).y;
    for (const zones of [kuiper, portAres]) expect(height(zones, 0)).toBeCloseTo(0.31, 0);
    // Kuiper's pitch force is strong, and its spring keeps the craft within its greatest threshold.
    expect(height(kuiper, 1)).toBeGreaterThan(1.5);
    expect(height(kuiper, 1)).toBeLessThan(3);
    expect(height(portAres, -1)).toBeLessThan(-1);
  });

  test.each([
    ['Halberd', 14.85],
    ['Zen', 13.7],
  ])("%s laps the game's example track three times with no hit, the first in %d s", (speedClass, limit) => {
    const { layout } = readTrm(corpusBytes('ballisticng', 'trm', 'UTExample_TrackSurfaces.trm'));
    const run = race(playing(layout, { speedClass }), { laps: 3 });
    report({ speedClass, lapTimes: run.lapTimes });
    expect(run).toMatchObject({ finished: true, wallHits: 0 });
    expect(run.lapTimes[0]).toBeLessThanOrEqual(limit);
  });

  test('Toxic in Floorhugger gets round the closed coasters without touching a wall', () => {
    const names = readdirSync(corpusPath('rct'), { recursive: true })
      .filter((name) => /\.td[46]$/i.test(name))
      .sort();
    const runs = names
      .filter((_, i) => FULL || i % 20 === 0)
      .flatMap((name) => {
        try {
          const run = surveys.flyCoaster(corpusBytes('rct', name));
          return run ? { name, ...run } : [];
        } catch (error) {
          // Mazes and flat rides are refused.
          if (error.name === InputError.name) return [];
          throw error;
        }
      });
    report({ coasters: runs.length, unfinished: unfinished(runs).length, hit: withWallHits(runs).length });
    expect(runs).toHaveLength(FULL ? 242 : 13);
    expect(unfinished(runs)).toEqual([]);
    expect(withWallHits(runs)).toEqual([]);
  });
});
