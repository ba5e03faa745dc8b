import { expect, test } from 'vitest';
import { FIRST_EXAMPLE } from '../../src/layout/examples.ts';
import { usePage } from '../support/page.js';
import { playtestOf } from '../support/playtest-page.js';

const site = usePage();

test('a first visit opens on the gentle circuit', async () => {
  const driver = await site.open({ firstVisit: true });
  await playtestOf(driver).flown();
  expect((await driver.layout()).name).toBe(FIRST_EXAMPLE.name);
  expect(driver.errors).toEqual([]);
});
