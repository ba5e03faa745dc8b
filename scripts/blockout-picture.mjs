// Remakes the manual's picture of a blockout, by drawing a lap on one.
import { handsOf } from '../test/support/hands.js';
import { drop, noticeSaying } from '../test/support/page-files.js';
import { playtestOf } from '../test/support/playtest-page.js';
import { glbOf, hills, terrain } from '../test/support/terrain.js';
import { snapAtRest, withPage } from './studio.mjs';

const peak = (x, z, height, radius) => height * Math.exp(-(x * x + z * z) / radius ** 2);
const height = (x, z) => hills(x, z) + peak(x + 35, z - 25, 42, 38) + peak(x - 120, z - 130, 50, 55);
const boxes = [
  [30, -40, 24],
  [52, -28, 36],
  [48, -56, 16],
].map(([x, z, top]) => ({ min: [x, -12, z], max: [x + 14, top, z + 14] }));

await withPage(async (driver) => {
  const hands = handsOf(driver);
  await driver.menu('File', 'New');
  await driver.until((app) => app.session.layout.routes.length === 0);
  await drop(driver, { 'valley.glb': await glbOf(terrain({ triangles: 20_000, size: 340, height, boxes })) });
  await noticeSaying(driver, 'valley.glb');
  await driver.idle();
  for (let node = 0; node <= 14; node++) {
    const angle = (node * Math.PI) / 7;
    const radius = 108 + 14 * Math.sin(3 * angle);
    await hands.clickAt([radius * Math.sin(angle), 0, -radius * Math.cos(angle)]);
  }
  await driver.click('#first-run .icon-button');
  await driver.read(({ session }) => session.edit('Supports', (layout) => ({ ...layout, supports: true })));
  await driver.press('Alt+A', 'Alt+H', 'Backspace', '0', 'Home');
  await playtestOf(driver).flown();
  await driver.until(() => !document.querySelector('.notice'));
  await snapAtRest(driver, 'blockout');
});
