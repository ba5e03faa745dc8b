// Takes the pictures of docs/play.md, one with each camera. The autopilot flies, so they come out alike each time.
import { openExample, snap, withPage } from './studio.mjs';

const renderAt = (driver, percent) => driver.menu('View', 'Render Scale', `Render at ${percent}%`);

/** Waits until the craft has come that many units from the line, over all its laps. */
const flownTo = (driver, distance) =>
  driver.until((app, wanted) => app.features.play.mode?.session?.sim.progress >= wanted, distance);

/** A software adapter flies to the place with few pixels, and draws the last stretch with all of them. */
async function snapAt(driver, distance, name) {
  await renderAt(driver, 25);
  await flownTo(driver, distance - 15);
  await driver.press('P');
  await renderAt(driver, 100);
  await driver.page.mouse.move(640, 20);
  await driver.press('P');
  await flownTo(driver, distance);
  await snap(driver, name);
}

await withPage(async (driver) => {
  await driver.idle();
  const lap = await driver.read((app) => app.session.track.lap.length);
  await renderAt(driver, 25);
  await driver.press('Ctrl+F2');
  await flownTo(driver, lap + 1);
  // That lap is now the ghost, which gets ahead while the craft idles on the grid for a few single ticks.
  await driver.press('O', 'R', ...Array(6).fill('Period'), 'O', 'P');
  await snapAt(driver, 402, 'play-ghost');

  await driver.press('F2');
  await openExample(driver, 'Vertigo');
  await driver.press('Ctrl+F2');
  await flownTo(driver, 1);
  await driver.press('C');
  await snapAt(driver, 62, 'play-loop');

  await driver.press('C', 'F4');
  await snapAt(driver, 245, 'play-settings');
});
