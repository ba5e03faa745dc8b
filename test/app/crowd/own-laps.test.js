import { expect, test } from 'vitest';
import { launchCostOf, ownLapsOn, placing } from '../../../src/app/crowd/own-laps.ts';
import { SHIPS } from '../../../src/layout/built-in-ships.ts';
import { BestLaps } from '../../../src/play/best-laps.ts';
import { Track } from '../../../src/track/track.ts';
import { flyLaps, moveNode, play, withPlay } from '../../play/support.js';
import { localPool } from '../../playtest/support.js';
import { circuit } from '../../sim/courses.js';
import { circle } from '../../support/layouts.js';

const ring = circuit(circle(40));

function lapped(laps, programme = {}, bests = new BestLaps(), layout = ring) {
  flyLaps(play(layout, programme, bests), laps);
  return bests;
}

const lapsOn = (layout, bests, speedClass = 'Halberd') => ownLapsOn(new Track(layout), speedClass, bests);

test('a lap from the grid is told from one that began at speed, and the latest is given beside the best', async () => {
  const bests = lapped(1);
  expect(lapsOn(ring, bests)).toMatchObject([{ name: 'best', flying: false }]);
  lapped(1, {}, lapped(2, {}, bests));
  const [best, latest] = lapsOn(ring, bests);
  expect([best, latest]).toMatchObject([
    { name: 'best', flying: true },
    { name: 'latest', flying: false },
  ]);
  const launch = await launchCostOf(localPool(), { layout: ring, speedClass: 'Halberd' });
  expect(launch).toBeGreaterThan(0.3);
  expect(best.lapTime + launch).toBeCloseTo(latest.lapTime, 1);
});

test('the quickest class starts from rest too', () => {
  const fastest = withPlay(ring, { speedClass: 'Zen', hyperspeed: true });
  expect(lapsOn(fastest, lapped(1, {}, new BestLaps(), fastest), 'Zen')).toMatchObject([{ flying: false }]);
});

test('only the designer’s own laps of this very track, class, ship and mode count', () => {
  const bests = lapped(1);
  expect(lapsOn({ ...ring, name: 'Renamed' }, bests)).toHaveLength(1);
  expect(lapsOn(withPlay(ring, { speedClass: 'Zen' }), bests)).toHaveLength(1);
  expect(lapsOn(ring, bests, 'Zen')).toEqual([]);
  expect(lapsOn(moveNode(ring, 3, [0, 1, 0]), bests)).toEqual([]);
  expect(lapsOn(withPlay(ring, { ship: SHIPS[1] }), bests)).toEqual([]);
  expect(lapsOn(withPlay(ring, { hyperspeed: true }), bests)).toEqual([]);
  expect(lapsOn(ring, lapped(1, { autopilot: true }))).toEqual([]);
  const opened = new BestLaps();
  opened.open(bests.ghosts[0], 'friend.json');
  expect(lapsOn(ring, opened)).toEqual([]);
});

test('a lap is placed among the most skilled of whom it beats any', () => {
  const skills = [
    { skill: 'novice', laps: 4, lapTimes: [50, 52] },
    { skill: 'regular', laps: 4, lapTimes: [45, 46, 47, 48] },
    { skill: 'expert', laps: 4, lapTimes: [42, 43, 44] },
  ];
  expect([41, 43.5, 45.5, 49, 51, 53].map((time) => placing(time, skills))).toEqual([
    'faster than every expert',
    'faster than 50% of experts',
    'faster than 75% of regulars',
    'faster than every novice',
    'faster than 75% of novices',
    'slower than all who finished',
  ]);
});
