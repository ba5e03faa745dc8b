// Remakes the manual's picture of the crowd on the track.
import { resolve } from 'node:path';
import { dropPaths, named } from '../test/support/page-files.js';
import { playtestOf } from '../test/support/playtest-page.js';
import { snapAtRest, withPage } from './studio.mjs';

await withPage(async (driver) => {
  await dropPaths(driver, [resolve('test/fixtures/cases/cinder-thin-shortcut.json')]);
  await named(driver, 'Cinder Pass');
  await driver.press('0', 'Home');
  await driver.menu('View', 'Crowd', 'Keep Crowd on the Track');
  await driver.until(({ features: { crowd } }) => crowd?.current && crowd.report.complete);
  await playtestOf(driver).shown();
  await snapAtRest(driver, 'crowd-track');
});
