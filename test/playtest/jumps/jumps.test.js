import { describe, expect, test } from 'vitest';
import { changeZone } from '../../../src/edits/changes.ts';
import { readTrm } from '../../../src/formats/trm/read-trm.ts';
import { createZone } from '../../../src/layout/create.ts';
import { detoursOf } from '../../../src/playtest/detours.ts';
import { fitToJump } from '../../../src/playtest/fit-jump.ts';
import { jumpProblems } from '../../../src/playtest/jumps/jump-problems.ts';
import { jumpsOf } from '../../../src/playtest/jumps/jumps.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { playtest } from '../../../src/playtest/playtest.ts';
import { findingsOf } from '../../../src/playtest/survey.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit, ovalPoints, ovalWithPit } from '../../sim/courses.js';
import { corpusBytes, describeCorpus } from '../../support/corpus.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { jumpCircuit, localPool } from '../support.js';

const pool = localPool();
const fly = (layout) => playtest(pool, layout, detoursOf(new Track(layout)));
const fitFirst = async (layout) => fitToJump(pool, layout, jumpsOf(await fly(layout))[0]);
const marginsOf = ({ classes }) => classes.map(({ jumps }) => jumps[0].flight.margin);
const finishers = ({ classes }) => classes.map(({ finished }) => finished);
const lipAt = (position) => ({ position, jump: true });

function expectRising(values) {
  for (let i = 1; i < values.length; i++) expect(values[i]).toBeGreaterThan(values[i - 1]);
}

const INTO_A_HAIRPIN = { gap: 10, drop: 15, runway: 10, bend: 10 };

test.each([
  ['jump-short', 'error', { gap: 21 }, { gap: 19 }],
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

describe('Fit to jump', () => {
  test.each([
    ['lightens a jump that is short', { gap: 26 }, 0.01],
    ['weighs down one that is long', INTO_A_HAIRPIN, -0.01],
  ])('%s, by no more than it must', async (_, settings, milder) => {
    const { outcome, layout, zone } = await fitFirst(jumpCircuit(settings));
    expect(outcome).toBe('fitted');
    expect(Math.sign(1 - zone.gravity)).toBe(Math.sign(milder));
    const laps = await fly(layout);
    expect(finishers(laps)).not.toContain(false);
    expect(jumpProblems(laps)).toEqual([]);
    expect(
      jumpProblems(await fly(changeZone(layout, zone.id, { gravity: zone.gravity + milder }))),
    ).toHaveLength(1);
  });

  test.each([22, 23, 24, 25])(
    'leaves the slowest class within its working speeds, over a gap of %d',
    async (gap) => {
      const { layout } = await fitFirst(jumpCircuit({ gap }));
      const [{ flight }] = flyLap(new Track(layout), { speedClass: 'Toxic', detailed: true }).jumps;
      expect(flight.workingSpeeds[0]).toBeLessThanOrEqual(flight.takeOffSpeed);
    },
  );

  test('says that none exists for a landing above the flight', async () => {
    const { outcome, reason } = await fitFirst(jumpCircuit({ drop: -8 }));
    expect(outcome).toBe('impossible');
    expect(reason).toBe('at gravity 0 the flight is short for Toxic, Apex, Halberd, Spectre and Zen');
  });

  test('carries on the zone round it, and takes its own away when it is no longer needed', async () => {
    const outer = createZone({ scale: [999, 999, 999], grip: 1.2 });
    const { layout, zone } = await fitFirst({ ...jumpCircuit({ gap: 24 }), zones: [outer] });
    expect(layout.zones).toEqual([outer, zone]);
    expect(zone.grip).toBe(1.2);
    const again = await fitFirst({ ...jumpCircuit({ gap: 16 }), zones: layout.zones });
    expect(again).toMatchObject({ outcome: 'needless', layout: { zones: [outer] } });
  });

  test('names a smaller zone that would overrule it', async () => {
    const zones = [createZone({ name: 'Tiny', position: [0, -2, 162], scale: [6, 6, 6] })];
    expect((await fitFirst({ ...jumpCircuit({ gap: 24 }), zones })).reason).toContain('"Tiny"');
  });
});

describeCorpus('the example track of the game', () => {
  test('has margins that rise with the class, and all five finish after a fit', async () => {
    const { layout } = readTrm(corpusBytes('ballisticng/trm/UTExample_TrackSurfaces.trm'));
    const before = await fly(layout);
    expectRising(marginsOf(before));
    expect(finishers(before)).toContain(false);
    const after = await fly((await fitFirst(layout)).layout);
    expect(finishers(after)).toEqual(Array(5).fill(true));
    expect(jumpProblems(after)).toEqual([]);
  });
});

test.each(['jump', 'teleporter'])('a circuit with a %s at every node is an error', (gap) => {
  const { problems } = findingsOf(new Track(circuit(ovalPoints(), { [gap]: true })));
  expect(problems).toMatchObject([{ kind: 'open-circuit', severity: 'error', route: 0, node: 0 }]);
});
