import { describe, expect, test } from 'vitest';
import { addJumpZone } from '../../../src/edits/changes.ts';
import { changeNodes, check, playtest, runRace, Track } from '../../../src/index.ts';
import { jumpProblems } from '../../../src/playtest/jumps/jump-problems.ts';
import { flyClasses } from '../../../src/playtest/playtest.ts';
import { flyAlike } from '../../../src/playtest/workers/patch.ts';
import { racingLine } from '../../../src/sim/drivers/racing-line.ts';
import { Needs } from '../../../src/sim/drivers/sight/needs.ts';
import { arrivalAt } from '../../../src/sim/race/race.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { ovalWithPit, straight } from '../../sim/courses.js';
import { layoutOf } from '../../support/layouts.js';
import { jumpCircuit, localPool } from '../support.js';
import { flightOf, levelRun, THREE_PADS, withPads } from './support.js';

const OVER_THE_GAP = { position: [0, 0, 166], scale: [20, 40, 30] };
const all = (value) => Array(5).fill(value);
const needsOf = ({ problems }) => problems.filter(({ kind }) => kind === 'needs-pad');

describe('a jump after pads', () => {
  const plain = jumpCircuit({ gap: 21 });
  const padded = withPads(plain, 3, THREE_PADS);

  test('is flown with them, and again as a layout without them is', () => {
    const [without, flight] = [plain, padded].map((layout) => flightOf(layout, 'Toxic'));
    expect([without.landed, flight.landed, flight.withoutPads.landed]).toEqual([false, true, false]);
    expect(flight.takeOffSpeed).toBeGreaterThan(without.takeOffSpeed + 1.5);
    expect(flight.withoutPads.margin).toBeCloseTo(without.margin, 1);
    expect(without.withoutPads).toBeUndefined();
    // The boost lasts into the air, so it lands from a lower speed.
    expect(flight.workingSpeeds[0]).toBeLessThan(without.workingSpeeds[0]);
  });

  test('warns of the classes that need them, and counts them', async () => {
    const { problems } = await check(padded);
    expect(needsOf({ problems })).toMatchObject([{ severity: 'warning', route: 0, node: 4 }]);
    expect(needsOf({ problems })[0].message).toMatch(
      /^Without the pads after node 3 of route 0, Toxic falls \d\.\d units short of the landing; /,
    );
    expect((await playtest(padded)).classes.map(({ pads }) => pads)).toEqual(all(3));
  });

  test('raises nothing if it is made without them, and ignores pads that are long spent', async () => {
    expect((await check(withPads(jumpCircuit(), 3, THREE_PADS))).problems).toEqual([]);
    expect(flightOf(withPads(jumpCircuit(), 0, [{}]), 'Toxic').withoutPads).toBeUndefined();
  });

  test('feels a 3D pad in 2280', () => {
    const modern = { ...plain, play: { ...plain.play, physics: '2280' } };
    const [without, flight] = [modern, withPads(modern, 3, [{ at: 0.9 }])].map((each) =>
      flightOf(each, 'Toxic'),
    );
    expect(flight.levelMargin).toBeGreaterThan(without.levelMargin + 0.2);
    expect(flight.withoutPads.margin).toBeCloseTo(without.margin, 1);
  });

  test('says so when only the pads make a class overshoot', async () => {
    const short = jumpCircuit({ gap: 10, drop: 15, runway: 20, bend: 10 });
    expect(jumpProblems(await playtest(short))).toEqual([]);
    const [{ kind, message }] = jumpProblems(await playtest(withPads(short, 3, THREE_PADS)));
    expect(kind).toBe('jump-long');
    expect(message).toMatch(/Zen lands? well without the pads after node 3 of route 0; move the pads/);
  });

  test('is judged from its own pads if the jump before needs some too', async () => {
    const late = [{ at: 0.7 }, { at: 0.8 }, { at: 0.9 }];
    const layout = withPads(withPads(layoutOf(levelRun([21, 4], 24, [21, 4])), 1, late), 3, late);
    expect(jumpProblems(await playtest(layout)).filter(({ kind }) => kind === 'needs-pad')).toMatchObject([
      { node: 2 },
      { node: 4 },
    ]);
  });

  test('is flown again by the same detour, from pads before its fork', async () => {
    const oval = ovalWithPit();
    const lane = changeNodes(oval, [oval.routes[1].nodes[2].id], { jump: true });
    const layout = lane.routes[0].nodes.reduce((each, _, node) => withPads(each, node, THREE_PADS), lane);
    const [{ classes }] = (await playtest(layout, { classes: ['Zen'] })).detours;
    const { flight } = classes[0].jumps[0];
    expect(flight.withoutPads.pads[0].route).toBe(0);
    expect(flight.withoutPads.takeOffSpeed).toBeLessThan(flight.takeOffSpeed);
  });

  test('is met from Play From Here with the boost that a lap has there', () => {
    const track = new Track(padded);
    const sim = new Simulation(track);
    sim.start(arrivalAt(track, padded, { span: track.spans()[4], section: 0 }));
    expect(sim.craft.boosts).toBe(3);
    expect(sim.craft.boostTime).toBeGreaterThan(3.5);
  });
});

describe('a jump zone', () => {
  test.each([
    ['engine', { engine: all(2) }],
    ['lift', { push: all(8), rotation: [-90, 0, 0], scale: [20, 30, 40] }],
  ])('with %s over the gap alone bends the arc as it does the real flight', (_, settings) => {
    const plain = jumpCircuit();
    const { layout } = addJumpZone(plain, { ...OVER_THE_GAP, ...settings });
    const [without, flight] = [plain, layout].map((each) => flightOf(each, 'Halberd'));
    expect(flight.takeOffSpeed).toBe(without.takeOffSpeed);
    expect(flight.margin).toBeGreaterThan(without.margin + 1.5);
  });

  test('that stops a class is named as the cause, for that class alone', async () => {
    const zone = { name: 'Headwind', position: [0, 0, 60], scale: [20, 20, 20], push: [-200, -200, 0, 0, 0] };
    expect((await check(addJumpZone(jumpCircuit(), zone).layout)).problems).toMatchObject([
      {
        kind: 'bad-zone',
        severity: 'error',
        message: 'The jump zone "Headwind" has a push, so Toxic and Apex get stuck; weaken or move it',
      },
    ]);
  });
});

test.each([
  ['pads', (layout) => withPads(layout, 1, THREE_PADS)],
  [
    'a jump zone',
    (layout) =>
      addJumpZone(layout, { position: [0, 0, 70], scale: [20, 20, 50], engine: all(1.5), push: all(10) })
        .layout,
  ],
])('sight lines are judged at the speed that comes of %s', (_, aid) => {
  const [plain, aided] = [straight(), aid(straight())].map((layout) => {
    const track = new Track(layout);
    return {
      flown: runRace(track, layout).topSpeed,
      foretold: Math.max(...new Needs(racingLine(track), layout).speeds),
    };
  });
  expect(aided.flown).toBeGreaterThan(plain.flown + 1.5);
  expect(aided.foretold / aided.flown).toBeCloseTo(1, 1);
  expect(aided.foretold - plain.foretold).toBeCloseTo(aided.flown - plain.flown, 0);
});

test('a worker flies again after an edit of only a pad or a jump zone', async () => {
  const pool = localPool();
  const plain = jumpCircuit();
  const zoned = addJumpZone(plain, { ...OVER_THE_GAP, engine: all(2) }).layout;
  const times = [];
  for (const layout of [plain, withPads(plain, 1, [{}]), plain, zoned, plain]) {
    expect(flyAlike(layout, plain)).toBe(layout === plain);
    times.push((await flyClasses(pool, layout, { classes: ['Apex'] }))[0].lapTime);
  }
  expect(times.map((time) => Math.sign(time - times[0]))).toEqual([0, -1, 0, -1, 0]);
});
