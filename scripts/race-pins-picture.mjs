// Remakes the manual's picture of the races' pins.
import { resolve } from 'node:path';
import { watchRace } from '../test/browser/race/watch-race.js';
import { dropPaths, named } from '../test/support/page-files.js';
import { playtestOf } from '../test/support/playtest-page.js';
import { snapAtRest, withPage } from './studio.mjs';

await withPage(async (driver) => {
  await dropPaths(driver, [resolve('public/examples/clockwork.json')]);
  await named(driver, 'Clockwork');
  for (const seed of [1, 2, 3, 4]) await watchRace(driver, { seed });
  await driver.press('0', 'Home');
  await playtestOf(driver).shown();
  await snapAtRest(driver, 'race-pins');
});
