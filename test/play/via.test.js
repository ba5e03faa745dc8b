import { expect, test } from 'vitest';
import { TICK } from '../../src/sim/tick.ts';
import { ovalWithPit } from '../sim/courses.js';
import { edit, IDLE, play } from './support.js';

const layout = ovalWithPit();
const [main, pit] = layout.routes.map(({ id }) => id);

function routesOfLap(session) {
  const routes = new Set();
  while (session.sim.lapTimes.length === 0 && session.sim.time < 60) {
    session.advance(TICK, IDLE);
    routes.add(session.sim.place.span.route);
  }
  expect(session.sim.lapTimes).toHaveLength(1);
  return [...routes];
}

test('the watched autopilot takes the detour that it is sent by, and again after a retry', () => {
  const session = play(layout, { autopilot: true, via: pit });
  expect(routesOfLap(session)).toEqual([main, pit]);
  session.retry();
  expect(routesOfLap(session)).toEqual([main, pit]);
});

test('it keeps to the lap when sent by the lap itself, or once the detour is deleted', () => {
  expect(routesOfLap(play(layout, { autopilot: true, via: main }))).toEqual([main]);
  const session = play(layout, { autopilot: true, via: pit });
  edit(session, () => ({ ...layout, routes: layout.routes.slice(0, 1) }));
  expect(routesOfLap(session)).toEqual([main]);
});
