import { expect, test } from 'vitest';
import { EVENT } from '../../../src/sim/events.ts';
import { straight } from '../courses.js';
import { COAST, fly, held, launch, withEvent } from '../fly.js';

const lostAt = (heading) => {
  const sim = launch(straight(), { distance: 50, speed: 25, heading });
  fly(sim, 0.5, COAST);
  return 100 - sim.tally.energy;
};

test('a hit costs by its hardness, and a clean run costs nothing', () => {
  const [none, glancing, hard, headOn] = [0, 20, 45, 90].map(lostAt);
  expect(none).toBe(0);
  expect(glancing).toBeGreaterThan(0.5);
  expect(hard).toBeGreaterThan(2 * glancing);
  expect(headOn).toBeGreaterThan(hard);
  expect(headOn).toBeLessThan(15);
});

test('a scrape costs by its time, and a time trial goes on with nothing left', () => {
  const sim = launch(straight(2000), { offset: 2 });
  const rubbing = held({ thrust: 1, steer: 0.2 });
  fly(sim, 2, rubbing);
  const before = sim.tally.energy;
  fly(sim, 5, rubbing);
  expect(before - sim.tally.energy).toBeCloseTo(20, 0);
  expect(fly(sim, 25, rubbing).at(-1).speed).toBeGreaterThan(5);
  expect(sim.tally.energy).toBe(0);
});

test('recharging floor restores 20 a second, up to 100, and leaves the flight as it was', () => {
  const [pit, plain] = [{ recharge: true }, {}].map((flags) => launch(straight(400, flags)));
  for (const sim of [pit, plain]) sim.tally.countEnergy(-90);
  expect(withEvent(fly(pit, 2), EVENT.RECHARGE)).toHaveLength(240);
  fly(plain, 2);
  expect(pit.tally.energy).toBeCloseTo(50, 6);
  expect([plain.tally.energy, plain.hash()]).toEqual([10, pit.hash()]);
  fly(pit, 4);
  expect(pit.tally.energy).toBe(100);
});
