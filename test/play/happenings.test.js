import { expect, test } from 'vitest';
import { Happenings } from '../../src/play/sound/happenings.ts';
import { createControls } from '../../src/sim/controls.ts';
import { Race } from '../../src/sim/field/race.ts';
import { Simulation } from '../../src/sim/simulation.ts';
import { Track } from '../../src/track/track.ts';
import { circle, layoutOf, routeThrough } from '../support/layouts.js';

const ring = () => new Track(layoutOf(routeThrough(circle(40), { closed: true })));

/** All that is signalled to a person's craft, at a frame a tick. Without controls, an expert flies it. */
function signalsOf(laps, controls) {
  const track = ring();
  const race = new Race(track, track.layout, { rivals: 1, skill: 'expert', laps, seed: 1, person: true });
  const [lately, signals] = [new Happenings(), []];
  while (!race.done) {
    race.step(controls);
    lately.observe(race.person.sim, race.field);
    signals.push(...lately.signals);
    lately.endFrame();
  }
  return signals;
}

test('a race signals its start, each lap but the last, and its finish, once each', () => {
  expect(signalsOf(3)).toEqual(['go', 'lap', 'lap', 'finish']);
});

test('a craft that runs out of energy is warned first, and hears nothing after', () => {
  const signals = signalsOf(8, { ...createControls(), thrust: 1, steer: -0.2 }).filter(
    (each) => each !== 'lap',
  );
  expect(signals.join(' ')).toMatch(/^go( low)+ out$/);
});

test('a scrape lasts through a frame with no tick, but not through a rewind', () => {
  const [sim, lately] = [new Simulation(ring()), new Happenings()];
  const start = sim.snapshot();
  while (!sim.scraping) sim.step({ ...createControls(), thrust: 1 });
  lately.observe(sim);
  lately.endFrame();
  lately.follow(sim);
  expect(lately.scraping).toBe(true);
  sim.restore(start);
  lately.follow(sim);
  expect(lately.scraping).toBe(false);
});
