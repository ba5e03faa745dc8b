import { expect, test } from 'vitest';
import { describeStanding } from '../../../src/play/race/race-wording.ts';
import { energyStateOf } from '../../../src/play/wording.ts';
import { TICK } from '../../../src/sim/tick.ts';
import { circuit } from '../../sim/courses.js';
import { circle } from '../../support/layouts.js';
import { race, raceTo, raceUntil, ring } from './support.js';

test('a gap is the time since the leader was at that place, also after a rewind', () => {
  const session = race(ring, { rivals: 1 });
  const { field, gaps } = session;
  const [rival, own] = field.racers;
  expect(gaps.secondsBehind(own)).toBeNull();
  // The person sits still at first, so the two are at quite different speeds: distance over speed would be wrong.
  raceTo(session, 5).rewind();
  const reached = new Map();
  raceUntil(session, () => {
    reached.set(field.tick, rival.card.distance);
    return field.time >= 4;
  });
  session.autopilot = true;
  raceUntil(session, () => own.card.distance >= reached.get(360));
  expect(Math.abs(gaps.secondsBehind(own) - (field.time - 3))).toBeLessThan(3 * TICK);
  expect([describeStanding(rival, session), describeStanding(own, session)]).toEqual([
    'Leader',
    expect.stringMatching(/^\+\d\.\d\d$/),
  ]);
});

test('a craft that has been lapped is laps down', () => {
  const session = race(ring, { rivals: 1, laps: 4 });
  const [leader, person] = session.field.racers;
  const standingAt = (laps) => {
    raceUntil(
      session,
      () => leader.card.distance > person.card.distance + laps * session.sim.track.lap.length,
    );
    return describeStanding(person, session);
  };
  expect([0.9, 1, 2].map(standingAt)).toEqual(['', '+1 lap', '+2 laps']);
});

test('a craft on recharging floor is in the pit, and its energy says so', () => {
  const session = raceTo(race(circuit(circle(36), { recharge: true })), 0.5);
  expect([describeStanding(session.person, session), energyStateOf(session.sim, 10)]).toEqual([
    'PIT',
    'Recharging',
  ]);
  const { sim } = raceTo(race(ring), 0.5);
  expect([26, 25, 0].map((energy) => energyStateOf(sim, energy))).toEqual([
    'Energy',
    'Energy low',
    'No energy',
  ]);
});
