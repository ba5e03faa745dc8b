import { expect, test } from 'vitest';
import { readTrm } from '../../../src/formats/trm/read-trm.ts';
import { jumpProblems } from '../../../src/playtest/jumps/jump-problems.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { findingsOf } from '../../../src/playtest/survey.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit, ovalPoints, ovalWithPit } from '../../sim/courses.js';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { jumpCircuit } from '../support.js';
import { fitJump, fly, INTO_A_HAIRPIN, lipAt } from './support.js';

const marginsOf = ({ classes }) => classes.map(({ jumps }) => jumps[0].flight.margin);
const finishers = ({ classes }) => classes.map(({ finished }) => finished);

function expectRising(values) {
  for (let i = 1; i < values.length; i++) expect(values[i]).toBeGreaterThan(values[i - 1]);
}

test.each([
  ['jump-short', 'error', { gap: 21 }, { gap: 17 }],
  ['jump-long', 'warning', INTO_A_HAIRPIN, { ...INTO_A_HAIRPIN, runway: 25 }],
  ['jump-wide', 'warning', { aside: 8 }, { aside: 6 }],
])('%s is raised as a %s, and not by a near miss', async (kind, severity, bad, nearMiss) => {
  expect(jumpProblems(await fly(jumpCircuit(bad)))).toMatchObject([
    { kind, severity, route: 0, node: 4, position: [0, 0, 150] },
  ]);
  expect(jumpProblems(await fly(jumpCircuit(nearMiss)))).toEqual([]);
});

test('margins rise with the class, the classes that are short fail, and the problem names them', async () => {
  const laps = await fly(jumpCircuit({ gap: 25 }));
  expectRising(marginsOf(laps));
  expect(finishers(laps)).toEqual([false, false, true, true, true]);
  expect(marginsOf(laps).map((margin) => margin > 0)).toEqual(finishers(laps));
  expect(laps.classes[0]).toMatchObject({ lapTime: null, respawns: 1, failure: { cause: 'short', node: 4 } });
  expect(jumpProblems(laps)[0].message).toMatch(/^Toxic and Apex fall up to \d+\.\d units short/);
});

test('a margin is where the arc comes down to the height of the landing, measured from its lip', () => {
  const [near, far] = [12, 15].map(
    (gap) => flyLap(new Track(jumpCircuit({ gap })), { speedClass: 'Zen' }).jumps[0].flight,
  );
  expect(near.margin - far.margin).toBeCloseTo(3, 1);
  const [, y, z] = far.arc.at(-1);
  expect(y).toBeCloseTo(-4, 1);
  expect(z - 165).toBeCloseTo(far.margin, 1);
});

test('flying over a short landing into the next gap is an overshoot, and an error', async () => {
  const points = [
    ...line([0, 0, 0], [0, 0, 180], 4),
    lipAt([0, 6, 200]),
    [0, 0, 206],
    lipAt([0, 0, 209]),
    [0, 0, 400],
    [0, 0, 450],
  ];
  const laps = await fly(layoutOf(routeThrough(points)));
  expect(jumpProblems(laps)[0]).toMatchObject({ kind: 'jump-long', severity: 'error', node: 4 });
  expect(laps.classes[4].failure).toMatchObject({ cause: 'long', node: 4 });
});

test('the take-off speeds that work hold the speed of a class that lands, and not of one that does not', () => {
  const flightOf = (settings, speedClass) =>
    flyLap(new Track(jumpCircuit(settings)), { speedClass, detailed: true }).jumps[0].flight;
  const [short, landing] = ['Apex', 'Zen'].map((speedClass) => flightOf({ gap: 24 }, speedClass));
  expect(short.workingSpeeds[0]).toBeGreaterThan(short.takeOffSpeed);
  expect(landing.workingSpeeds[0]).toBeLessThan(landing.takeOffSpeed);
  expect(landing.workingSpeeds[1]).toBe(Infinity);
  const long = flightOf(INTO_A_HAIRPIN, 'Zen');
  expect(long.workingSpeeds[1]).toBeLessThan(long.takeOffSpeed);
  expect(flightOf({ gap: 60 }, 'Zen').workingSpeeds).toBeNull();
});

test('a jump in a pit lane is not reached by the lap, and is only a warning', async () => {
  const layout = ovalWithPit();
  const [lap, pit] = layout.routes;
  const nodes = pit.nodes.with(2, { ...pit.nodes[2], jump: true });
  const laps = await fly({ ...layout, routes: [lap, { ...pit, nodes }] });
  expect(laps.classes.map(({ finished, jumps }) => [finished, jumps[0].flight])).toEqual(
    Array(5).fill([true, null]),
  );
  expect(jumpProblems(laps)).toMatchObject([{ kind: 'jump-short', severity: 'warning', route: 1, node: 2 }]);
});

describeCorpus('the example track of the game', () => {
  test('has margins that rise with the class, and all five finish after a fit', async () => {
    const { layout } = readTrm(corpusBytes('ballisticng/trm/UTExample_TrackSurfaces.trm'));
    const before = await fly(layout);
    expectRising(marginsOf(before));
    expect(finishers(before)).toContain(false);
    const after = await fly((await fitJump(layout)).layout);
    expect(finishers(after)).toEqual(Array(5).fill(true));
    expect(jumpProblems(after)).toEqual([]);
  });
});

test.each(['jump', 'teleporter'])('a circuit with a %s at every node is an error', (gap) => {
  const { problems } = findingsOf(new Track(circuit(ovalPoints(), { [gap]: true })));
  expect(problems).toMatchObject([{ kind: 'open-circuit', severity: 'error', route: 0, node: 0 }]);
});
