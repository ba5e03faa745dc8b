// A jump's figures never contradict what became of the craft.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Autopilot, createZone, findProblems, runRace, sweep, Track } from '../../../src/index.ts';
import { isSound } from '../../../src/playtest/jumps/jump-report.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { isGood } from '../../../src/playtest/sweep.ts';
import { flagged } from '../../sim/courses.js';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import { LIP, randomJump } from './random-jump.js';
import { flightOf, levelRun, lipAt, openCase } from './support.js';

/** As it is shown. */
const tenths = (value) => Number(value.toFixed(1));

function hasWorkingSpeed({ workingSpeeds, takeOffSpeed }) {
  const [slowest, fastest] = workingSpeeds ?? [Infinity, 0];
  return tenths(slowest) <= tenths(takeOffSpeed) && tenths(takeOffSpeed) <= tenths(fastest);
}

/** Flies the whole track again, with a pilot who never pulls up. */
function finishesLevel(track) {
  let autopilot;
  const driver = (sim) => {
    autopilot ??= new Autopilot(sim);
    const controls = autopilot.drive();
    return sim.tally.respawns > 0 || sim.time > 30
      ? null
      : { ...controls, pitch: Math.min(0, controls.pitch) };
  };
  return runRace(track, track.layout, { driver }).finished;
}

test('over random jumps, the figures agree with the result', () => {
  const seen = new Set();
  const holds = (seed) => {
    const track = new Track(randomJump(seed));
    const { speedClass } = track.layout.play;
    const { finished, failure, jumps } = flyLap(track, { speedClass, detailed: true });
    const [{ flight }] = jumps;
    fc.pre(flight !== null);
    const { margin, levelMargin, faults, landed, pullUp } = flight;
    for (const kind of [...faults, pullUp && 'pull-up', isSound(flight) && 'sound']) seen.add(kind);
    if (faults.includes('short')) expect(tenths(margin)).toBeLessThan(0);
    else if (faults[0] !== 'blocked') expect(margin).toBeGreaterThanOrEqual(0);
    if (!landed)
      expect([failure.node, failure.cause, hasWorkingSpeed(flight)]).toEqual([LIP, faults[0], false]);
    if (landed && faults.length === 0) expect(hasWorkingSpeed(flight)).toBe(true);
    if (landed) expect([LIP, LIP + 1]).not.toContain(failure?.node);
    if (pullUp) expect(tenths(levelMargin)).toBeLessThan(0);
    if (finished) expect(pullUp).toBe(!finishesLevel(track));
    expect(flyLap(track, { speedClass }).jumps[0].flight).toEqual({ ...flight, workingSpeeds: undefined });
  };
  fc.assert(fc.property(fc.noShrink(fc.noBias(fc.nat())), holds), { numRuns: 50 });
  expect([...seen]).toEqual(expect.arrayContaining(['sound', 'pull-up', 'short']));
}, 120_000);

test('two-jumps.json: a class that only just misses is short, and slower than it needs to be', async () => {
  // Over the second jump, a hundredth more gravity than lands it.
  const zones = [
    { gravity: 0.4, position: [103.7, 9.8, 64.17], rotation: [0, 174.29, 0], scale: [23.86, 24.75, 40.2] },
    { gravity: 0.58, position: [53, 10.9, -107.88], rotation: [0, -90, 0], scale: [28.23, 27.81, 42] },
  ].map((settings) => createZone(settings));
  const flight = flightOf({ ...(await openCase('two-jumps.json')), zones }, 'Toxic', 1);
  expect(flight).toMatchObject({ landed: false, faults: ['short'] });
  expect(tenths(flight.margin)).toBeLessThan(0);
  expect(tenths(flight.workingSpeeds[0])).toBeGreaterThan(tenths(flight.takeOffSpeed));
});

test('cinder-pass.json: Toxic lands only by pulling up, which is a warning', async () => {
  const layout = await openCase('cinder-pass.json');
  expect(flightOf(layout, 'Toxic')).toMatchObject({
    landed: true,
    pullUp: true,
    margin: expect.closeTo(1.3, 1),
  });
  expect(isSound(flightOf(layout, 'Apex'))).toBe(true);
  expect(await findProblems(layout)).toMatchObject([
    {
      kind: 'jump-short',
      severity: 'warning',
      node: 36,
      message: expect.stringMatching(/^Toxic lands only by pulling up; /),
    },
  ]);
});

test('a sweep is not good where a class must pull up', async () => {
  const zone = createZone({ position: [0, 0, 110], scale: [40, 40, 40] });
  const layout = { ...layoutOf(levelRun([19, 4])), zones: [zone] };
  const range = { zone: zone.id, setting: 'gravity', from: 0.5, to: 1.5, steps: 3 };
  const points = await sweep(layout, range, { classes: ['Toxic'] });
  expect(points.map((point) => [point.classes[0].finished, isGood(point)])).toEqual([
    [true, true],
    [true, false],
    [false, false],
  ]);
});

test('a craft that touches the landing and slides straight off it is lost at the jump', () => {
  const ice = createZone({ position: [0, -2, 160], scale: [200, 4, 100], grip: 0.01 });
  const points = [[0, 0, 0], [0, 0, 90], lipAt([0, 0, 100]), [0, -2, 108], [2, -2, 110], [60, -2, 121]];
  const open = flagged(points, { allowOob: true, leftWall: false, rightWall: false });
  const flight = flightOf({ ...layoutOf(routeThrough(open)), zones: [ice] }, 'Zen');
  expect(flight).toMatchObject({ landed: false, faults: ['long'] });
  expect(hasWorkingSpeed(flight)).toBe(false);
});
