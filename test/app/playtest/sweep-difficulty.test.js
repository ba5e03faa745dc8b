import { expect, test } from 'vitest';
import { SweepRun } from '../../../src/app/playtest/sweep-run.ts';
import { createZone } from '../../../src/layout/create.ts';
import { localPool } from '../../playtest/support.js';
import { straight } from '../../sim/courses.js';

test("a sweep's difficulty stops without spoiling it, goes on from there, and never mixes classes", async () => {
  const zone = createZone();
  const layout = { ...straight(30), zones: [zone] };
  const run = new SweepRun({ zone: zone.id, setting: 'grip', from: 1, to: 3, steps: 3 }, layout);
  const pool = localPool();
  const oneMore = async (speedClass) => {
    await run.flyCrowd(pool, speedClass, () => run.cancel());
    return run.values.map((value) => run.points.get(value).crowd?.speedClass);
  };
  await run.fly(pool, () => {});
  expect(await oneMore('Zen')).toEqual(['Zen', undefined, undefined]);
  expect([run.standingIn(layout), run.offers(2, layout)]).toEqual(['flown', true]);
  expect(await oneMore('Zen')).toEqual(['Zen', undefined, 'Zen']);
  expect(await oneMore('Apex')).toEqual(['Apex', undefined, undefined]);
});
