import { expect, test } from 'vitest';
import { circuitOf, withBranchesAndExtents } from '../../../src/app/benchmark/circuits.ts';
import { detourSitesOf } from '../../../src/playtest/crowd/detour-flight.ts';
import { driversFor, MOST_DETOURS, sitesToTry } from '../../../src/playtest/crowd/detour-risk.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { Track } from '../../../src/track/track.ts';
import { openCase } from '../jumps/support.js';
import { sum, watchCrowd } from './crowds.js';

const detoursOf = async (name, order) => (await watchCrowd(await openCase(name), order)).report.detours;

test('the thin shortcut is much riskier than the wide one, beside the same stretch of the lap', async () => {
  const [[, wide], [, thin]] = await Promise.all(
    ['cinder-pass.json', 'cinder-thin-shortcut.json'].map((name) => detoursOf(name, { drivers: 6 })),
  );
  expect(thin.wallHits).toBeGreaterThan(2 * wide.wallHits);
  expect(thin.wallHits).toBeGreaterThan(wide.wallHits + 1);
  expect(thin.saves).toBeLessThan(wide.saves);
  expect(thin.onLap.wallHits).toBeCloseTo(wide.onLap.wallHits, 1);
});

test('experts save about what the autopilot does, by a shortcut and by a pit lane over the line', async () => {
  const layout = await openCase('cinder-pass.json');
  const track = new Track(layout);
  const { report, footprints } = await watchCrowd(layout, { skills: ['expert'], drivers: 6 });
  expect(report.detours.map(({ route }) => route)).toEqual([1, 2]);
  for (const { id, saves, savesUncertainty, wallHits, finished } of report.detours) {
    const [lap, detour] = [undefined, id].map((via) => flyLap(track, { speedClass: 'Halberd', via }).lapTime);
    expect(finished).toBe(true);
    expect(Math.abs(saves - (lap - detour))).toBeLessThan(0.5 + savesUncertainty);
    const own = footprints.filter(({ via }) => via === id);
    expect(own.map(({ number, lap }) => [number, lap])).toEqual([0, 1, 2, 3, 4, 5].map((n) => [n, null]));
    expect(sum(own.map(({ hits }) => hits.length)) / 6).toBeCloseTo(wallHits, 9);
  }
});

test.each([
  ['dead-end-pit.json', { closed: 'dead-end', drivers: 0 }],
  ['wrong-way-pit.json', { closed: 'wrong-way', drivers: 0 }],
  ['jump-on-linked-branch.json', { closed: null, drivers: 2, respawns: 1, onLap: { respawns: 0 } }],
])('the lane of %s is not finished, and has no time', async (name, why) => {
  expect(await detoursOf(name, { drivers: 2 })).toMatchObject([
    { route: 1, finished: false, saves: null, savesUncertainty: null, ...why },
  ]);
});

test('a layout of many routes has only so many tried, by fewer drivers', () => {
  const sitesOf = (sections) => detourSitesOf(new Track(withBranchesAndExtents(circuitOf(sections, 11), 8)));
  const [few, many] = [sitesOf(550), sitesOf(4400)];
  expect([sitesToTry(few), driversFor({ drivers: 32 }, few)]).toEqual([few, 32]);
  expect(many.length).toBe(50);
  expect(sitesToTry(many)).toEqual(many.slice(0, MOST_DETOURS));
  expect(driversFor({ drivers: 32 }, sitesToTry(many))).toBeLessThan(16);
  expect(driversFor({ drivers: 2 }, sitesToTry(many))).toBe(2);
});
