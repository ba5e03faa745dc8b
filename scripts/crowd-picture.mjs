// Remakes the manual's picture of the crowd's windows, after the narrowing of a corner.
import { openExample, snapAtRest, withPage } from './studio.mjs';

const allFlown = ({ features: { crowd, playtest } }) => crowd?.current && !crowd.busy && !playtest.live.busy;

await withPage(async (driver) => {
  await driver.page.setViewport({ width: 1440, height: 900 });
  await openExample(driver, 'Clockwork');
  await driver.press('Shift+C');
  await driver.click('#corner-2 .corner-cells');
  await driver.fill('Floor width', 1.8);
  await driver.press('Backspace', 'F10', 'Home');
  await driver.until(allFlown);
  await driver.page.waitForSelector('.readings [data-class=Zen] .change:not(:empty)');
  await snapAtRest(driver, 'crowd-windows');
});
