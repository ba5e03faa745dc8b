import { expect, test } from 'vitest';
import {
  addZone,
  createLayout,
  crowd,
  exampleScale,
  findCorners,
  InputError,
  Player,
  Simulation,
  sightLines,
  sweep,
  Track,
} from '../../src/index.ts';
import { circuit, ovalWithPit, straight } from '../sim/courses.js';
import { circle } from '../support/layouts.js';

const RING = circuit(circle(30));
const OVAL = ovalWithPit();
const PIT = OVAL.routes[1].id;
const { layout: ZONED, zone } = addZone(RING, { scale: [999, 999, 999] });
const RANGE = { zone: zone.id, setting: 'grip', from: 0.2, to: 1, steps: 5 };
const PAIR = { skills: ['novice'], drivers: 2 };

/** The time of a player's first lap, and the routes flown. */
function lapOf(layout, options) {
  const sim = new Simulation(new Track(layout));
  const player = new Player(sim, options);
  const routes = new Set();
  while (sim.lapTimes.length === 0 && sim.time < 120) {
    sim.step(player.drive());
    routes.add(sim.flight.floor.span.route);
  }
  return { time: sim.lapTimes[0], routes };
}

test("a player is one of the crowd's", async () => {
  const { skills } = await crowd(RING, { ...PAIR, seed: 9 });
  const [a, b] = [0, 1].map((number) => lapOf(RING, { skill: 'novice', seed: 9, number }).time);
  expect(a).not.toBe(b);
  expect(skills[0].lapTime.median).toBeCloseTo((a + b) / 2, 9);
});

test('a player takes a route when asked, and sight is given along it', () => {
  expect([undefined, PIT].map((via) => lapOf(OVAL, { skill: 'expert', via }).routes.has(PIT))).toEqual([
    false,
    true,
  ]);
  const onPit = (via) => sightLines(new Track(OVAL), via).some(({ route }) => route === 1);
  expect([undefined, PIT].map(onPit)).toEqual([false, true]);
});

test('the corners by geometry are those of the crowd', async () => {
  const corners = findCorners(new Track(OVAL));
  expect(corners).toMatchObject([1, 2].map((number) => ({ number, angle: expect.closeTo(180, -1.3) })));
  expect((await crowd(OVAL, { skills: ['expert'], drivers: 1 })).corners).toMatchObject(corners);
});

test('a straight is seen to the horizon, a tight ring is not, and no track has neither sight nor corners', () => {
  const sights = (layout) => sightLines(new Track(layout)).map(({ ahead }) => ahead);
  expect(new Set(sights(straight()))).toEqual(new Set([100]));
  expect(Math.max(...sights(RING))).toBeLessThan(70);
  expect([sights(createLayout()), findCorners(new Track(createLayout()))]).toEqual([[], []]);
});

test("a baseline is flown in the layout's class, whatever its own", async () => {
  const baseline = { ...RING, play: { ...RING.play, speedClass: 'Toxic' } };
  expect((await crowd(RING, { ...PAIR, baseline })).baseline.change).toMatchObject({ mean: 0, clear: false });
});

test("a sweep's readings follow all its laps, coarsely first, and are those of the crowd", async () => {
  const heard = [];
  const onPoint = ({ value, crowd: reading }) => heard.push(reading ? value : 'laps');
  const points = await sweep(ZONED, RANGE, { classes: ['Zen'], crowd: PAIR, onPoint });
  expect(heard).toEqual([...Array(5).fill('laps'), 0.2, 1, 0.6, 0.4, 0.8]);
  const { speedClass, difficulty, uncertainty } = await crowd(ZONED, PAIR);
  expect(points.at(-1).crowd).toEqual({ speedClass, difficulty, uncertainty });
  expect(points.map(({ crowd: _, ...rest }) => rest)).toStrictEqual(
    await sweep(ZONED, RANGE, { classes: ['Zen'] }),
  );
});

test('a large crowd stops when it is cancelled', async () => {
  const controller = new AbortController();
  const flying = crowd(RING, { drivers: 1000, laps: 100, signal: controller.signal });
  controller.abort(new Error('Enough'));
  await expect(flying).rejects.toThrow('Enough');
});

const player = (options) => new Player(new Simulation(new Track(RING)), options);

test.each([
  ['the section length is 0', () => crowd({ ...RING, sectionLength: 0 })],
  ['the section length is 0', () => crowd(RING, { baseline: { ...RING, sectionLength: 0 } })],
  ['there is no track to fly', () => crowd(createLayout())],
  ['a skill is ace', () => crowd(RING, { skills: ['ace'] })],
  ['drivers is 1000000', () => crowd(RING, { drivers: 1e6 })],
  ['seed is 0.5', () => sweep(ZONED, RANGE, { crowd: { seed: 0.5 }, onPoint: () => expect.unreachable() })],
  ['the speed class is Warp', () => exampleScale('Warp')],
  ['the skill is undefined', () => player({})],
  ["the player's number is -1", () => player({ skill: 'expert', number: -1 })],
  ['no route with the id', () => player({ skill: 'expert', via: PIT })],
  ['no route with the id', () => sightLines(new Track(RING), PIT)],
])('bad input is refused: %s', async (message, attempt) => {
  await expect(async () => attempt()).rejects.toThrow(InputError);
  await expect(async () => attempt()).rejects.toThrow(message);
});
