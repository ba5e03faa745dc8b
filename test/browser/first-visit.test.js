import { expect, test } from 'vitest';
import { FIRST_EXAMPLE } from '../../src/layout/examples.ts';
import { usePage } from '../support/page.js';
import { racing } from './race/support.js';

const site = usePage();

test('a first visit opens on the gentle circuit, and its card starts a race of eight', async () => {
  const driver = await site.open({ firstVisit: true });
  expect((await driver.layout()).name).toBe(FIRST_EXAMPLE.name);
  await driver.click('#first-run button.primary', 'Start a race');
  await driver.page.waitForSelector('.race-card');
  await driver.press('Enter');
  await racing(driver);
  expect(await driver.read(({ features }) => features.race.session.field.racers.length)).toBe(8);
  expect(await driver.page.$eval('#first-run', (card) => card.checkVisibility())).toBe(false);
  expect(driver.errors).toEqual([]);
});
