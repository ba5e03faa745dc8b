// A run in a class that is not the layout's, as the corners' table starts.
import { expect, test } from 'vitest';
import { BestLaps } from '../../src/play/best-laps.ts';
import { circuit } from '../sim/courses.js';
import { circle } from '../support/layouts.js';
import { edit, flyLaps, flyTo, play, withPlay } from './support.js';

const layout = circuit(circle(40));
const { id: node, position } = layout.routes[0].nodes[2];
const origin = { node, position, along: 0 };
const classOf = (session) => session.sim.conditions.play.speedClass;

test('it is the run of a layout in that class, and its replay and ghost say so', () => {
  const bests = new BestLaps();
  const session = play(layout, { origin, speedClass: 'Zen' }, bests);
  const same = play(withPlay(layout, { speedClass: 'Zen' }), { origin });
  for (const each of [session, same]) flyLaps(each, 1);
  expect(session.sim.lapTimes).toEqual(same.sim.lapTimes);
  expect(session.run.replay().layout.play.speedClass).toBe('Zen');
  expect(bests.ghosts.map(({ contest }) => contest)).toEqual([expect.stringMatching(/^Zen/)]);
});

test('its attempts are raced in that class alone', () => {
  const bests = new BestLaps();
  const session = play(layout, { origin, speedClass: 'Zen' }, bests);
  flyTo(session, 1.5);
  session.retry();
  expect([classOf(session), session.timer.rival?.source]).toEqual(['Zen', 'last attempt']);
  expect(play(layout, { origin }, bests).timer.rival).toBeNull();
});

test('it lasts through edits until the layout’s class is changed', () => {
  const session = play(layout, { speedClass: 'Zen' });
  flyTo(session, 0.5);
  edit(session, (old) => ({ ...old, name: 'Renamed' }));
  expect(session.timer.blemish).toBeNull();
  edit(session, (old) => withPlay(old, { hyperspeed: true }));
  expect(session.sim.conditions.play).toMatchObject({ speedClass: 'Zen', hyperspeed: true });
  edit(session, (old) => withPlay(old, { speedClass: 'Toxic' }));
  expect(classOf(session)).toBe('Toxic');
  session.retry();
  expect(classOf(session)).toBe('Toxic');
});

test('it can take the layout’s class, which spoils only a run that was in another', () => {
  for (const [speedClass, blemish] of [
    ['Zen', 'retuned'],
    ['Halberd', null],
  ]) {
    const session = play(layout, { speedClass });
    flyTo(session, 0.5);
    expect(session.play.speedClass).toBe(speedClass);
    session.takeLayoutsClass();
    expect([classOf(session), session.timer.blemish]).toEqual(['Halberd', blemish]);
  }
});
