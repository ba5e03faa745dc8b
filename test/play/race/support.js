import { RaceSession } from '../../../src/play/race/race-session.ts';
import { RaceStage } from '../../../src/play/race/race-stage.ts';
import { TICK } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit } from '../../sim/courses.js';
import { circle, shapeOfWidth } from '../../support/layouts.js';
import { IDLE } from '../support.js';

/** About nine seconds a lap. */
export const ring = circuit(circle(36), { shape: shapeOfWidth(8) });

export function race(layout, order = {}, more = {}) {
  const full = { rivals: 2, skill: 'expert', laps: 1, seed: 7, person: true, ...order };
  return new RaceSession(new Track(layout), new RaceStage(), { order: full, ...more });
}

export const watch = (replay) => new RaceSession(new Track(replay.layout), new RaceStage(), { replay });

/** Runs frames of one tick until `done`, or to the end. */
export function raceUntil(session, done = () => false, input = IDLE) {
  for (let frame = 0; session.phase !== 'over' && !done(session); frame++) {
    if (frame > 300 / TICK) throw new Error('the race never got there');
    session.advance(TICK, input);
  }
  return session;
}

export const raceTo = (session, time, input) => raceUntil(session, ({ field }) => field.time >= time, input);
