import { expect, test } from 'vitest';
import { Chance } from '../../../src/math/chance.ts';
import { hotspotsOf } from '../../../src/sim/field/hotspots.ts';
import { TICK_RATE } from '../../../src/sim/tick.ts';

const LAP = 600;

const incident = (seconds, distance, more) => ({
  kind: 'contact',
  tick: seconds * TICK_RATE,
  craft: [0, 1],
  lap: 1 + Math.floor(seconds / 20),
  position: [0, 0, distance],
  route: 0,
  node: Math.floor(distance / 50),
  lane: 0,
  distance,
  ...more,
});
const logOf = (incidents, more) => ({ incidents, laps: 3, lapLength: LAP, closed: true, ...more });
/** One on each lap. */
const lapAfterLap = (distances, more) =>
  distances.map((distance, lap) => incident(10 + 20 * lap, distance, more));

test('contacts and passes that keep coming on one stretch are hotspots, and a stray one is not', () => {
  const incidents = [
    ...lapAfterLap([210, 200, 220]),
    incident(16, 450),
    incident(50.5, 215, { kind: 'out', craft: [1] }),
    ...lapAfterLap([400, 405, 410], { kind: 'pass', craft: [3, 2] }),
  ];
  expect(hotspotsOf([logOf(incidents)])).toMatchObject([
    { kind: 'pile-up', position: [0, 0, 210], node: 4, count: 3, perLap: 1, onFirstLap: 1, out: 1 },
    { kind: 'passing', position: [0, 0, 405], node: 8, count: 3, occasions: 3, out: 0 },
  ]);
});

test('one craft that five run into, or pass, is one event and no hotspot', () => {
  for (const kind of ['contact', 'pass']) {
    const incidents = [1, 2, 3, 4, 5].map((other) =>
      incident(10 + other / 4, 200, { kind, craft: [other, 0] }),
    );
    expect(hotspotsOf([logOf(incidents)])).toEqual([]);
  }
});

test('the scramble off the grid is told apart from a pile-up on the same stretch', () => {
  const scramble = [0, 2, 4].flatMap((first) => [
    incident(2, 20, { craft: [first, first + 1] }),
    incident(3, 25, { kind: 'pass', craft: [first, first + 1] }),
  ]);
  expect(hotspotsOf([logOf(scramble)])).toMatchObject([{ kind: 'start', count: 3, perLap: null }]);
  expect(hotspotsOf([logOf([...scramble, ...lapAfterLap([18, 20, 22, 24])])])).toMatchObject([
    { kind: 'start', count: 3 },
    { kind: 'pile-up', count: 4 },
  ]);
});

test("a stretch spans a circuit's line, but not a sprint's two ends, nor two lanes", () => {
  const across = lapAfterLap([LAP - 5, 3, LAP - 1]);
  expect(hotspotsOf([logOf(across)])).toMatchObject([{ count: 3, position: [0, 0, LAP - 1] }]);
  expect(hotspotsOf([logOf(across, { closed: false })])).toEqual([]);
  expect(hotspotsOf([logOf(across.map((each, lane) => ({ ...each, lane })))])).toEqual([]);
});

test('races add up, until what might be chance is clear', () => {
  const race = () => logOf([...lapAfterLap([200, 205, 210]), incident(15, 350), incident(38, 500)]);
  expect(hotspotsOf([race()])).toMatchObject([{ count: 3, perLap: 1, clear: false }]);
  expect(hotspotsOf([race(), race()])).toMatchObject([{ count: 6, perLap: 1, clear: true }]);
});

test.each([
  [10, LAP],
  [60, LAP],
  [300, LAP],
  [200, 10 * LAP],
])('%i contacts scattered evenly over %i units are clear less than once in twenty', (count, lapLength) => {
  const chance = new Chance(count);
  const scatter = () =>
    Array.from({ length: count }, (_, i) => incident(10 + 3 * i, chance.share() * lapLength));
  const trials = Array.from({ length: 200 }, () => hotspotsOf([logOf(scatter(), { lapLength })]));
  const misled = trials.filter((hotspots) => hotspots.some(({ clear }) => clear));
  expect(misled.length / trials.length).toBeLessThan(0.05);
});
