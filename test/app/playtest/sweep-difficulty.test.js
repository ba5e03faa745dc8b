import { expect, test } from 'vitest';
import { SweepRun } from '../../../src/app/playtest/sweep-run.ts';
import { changeZone } from '../../../src/edits/changes.ts';
import { createZone } from '../../../src/layout/create.ts';
import { flyReading } from '../../../src/playtest/crowd/crowd.ts';
import { localPool } from '../../playtest/support.js';
import { straight } from '../../sim/courses.js';

const zone = createZone();
const layout = { ...straight(30), zones: [zone] };
const pool = localPool();

async function lapped() {
  const run = new SweepRun({ zone: zone.id, setting: 'grip', from: 1, to: 3, steps: 3 }, layout);
  await run.fly(pool, () => {});
  return run;
}

test("a sweep's difficulty stops without spoiling it, goes on from there, and never mixes classes", async () => {
  const run = await lapped();
  const oneMore = async (speedClass) => {
    await run.flyCrowd(pool, 1, speedClass, () => run.cancel());
    return run.values.map((value) => run.points.get(value).crowd?.speedClass);
  };
  expect(await oneMore('Zen')).toEqual(['Zen', undefined, undefined]);
  expect([run.standingIn(layout), run.offers(2, layout)]).toEqual(['flown', true]);
  expect(await oneMore('Zen')).toEqual(['Zen', undefined, 'Zen']);
  expect(await oneMore('Apex')).toEqual(['Apex', undefined, undefined]);
});

test('it lets another crowd by, flies on when a value is applied, and stops at any other edit', async () => {
  const run = await lapped();
  const flying = run.flyCrowd(pool, 1, 'Zen', () => {});
  await flyReading(pool, layout, { drivers: 1 });
  run.follow(changeZone(layout, zone.id, { grip: 2 }));
  expect([run.readings, run.flying]).toEqual([0, true]);
  run.follow(changeZone(layout, zone.id, { drag: 2 }));
  await flying;
  expect([run.readings, run.standingIn(layout)]).toEqual([0, 'flown']);
});
