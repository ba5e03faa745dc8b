// Follows docs/tuning-a-jump.md, takes its pictures, and prints the figures that the page shows at each step.
import { handsOf } from '../test/support/hands.js';
import { openExample, snapAtRest, withPage } from './studio.mjs';

const [LIP, LANDING] = [22, 23];
const FIGURES = '.laps > *, .failure, .margins > *, .notice-text';

async function report(driver, step) {
  await driver.until(({ features: { playtest } }) => playtest.live.current && !playtest.live.busy);
  await driver.refreshed();
  await driver.idle();
  const rows = await driver.page.$$eval(FIGURES, (all) =>
    all.map((row) => [...row.childNodes].map((cell) => cell.textContent).join(' ')),
  );
  console.log([step, ...rows].join('\n  '));
}

async function widenGap(driver) {
  await handsOf(driver).pick(LANDING);
  await driver.fill('Z', -82);
  await report(driver, 'Widened');
  await driver.click('.jump .link');
  await driver.click('.laps [data-class=Toxic]');
  // Stands back, so that the longest arc is still in view once the gravity is lower.
  await driver.idle();
  await handsOf(driver).point((await handsOf(driver).node(LIP)).position);
  await driver.page.mouse.wheel({ deltaY: 290 });
}

async function tryOut(driver, node, field, value) {
  await handsOf(driver).pick(node);
  await driver.fill(field, value);
  await report(driver, `Node ${node}, ${field} ${value}`);
  await driver.press('Ctrl+Z');
}

async function sweepGravity(driver) {
  const hands = handsOf(driver);
  await driver.press('F9');
  const [x, y] = await driver.centreOf('#dock-bottom .splitter');
  await hands.moveTo([x, y]);
  await hands.withButton('left', () => hands.moveBy(0, -130));
  for (const [label, value] of Object.entries({ From: 0.1, To: 1, Steps: 19 })) {
    await driver.click(`input[aria-label=${label}]`);
    await driver.press('Ctrl+A');
    await driver.page.keyboard.type(`${value}`);
  }
  await driver.click('.chart-bar .button', 'Sweep');
  await driver.page.waitForSelector('.chart-status ::-p-text(Click a value)', { timeout: 120_000 });
  await driver.page.waitForSelector('.notice', { hidden: true });
}

/** Clicks the chart of margins, at that share of the way along the sweep. */
async function applySwept(driver, share) {
  const { x, y, width, height } = await (
    await driver.page.$$('#dock-bottom .chart-pane:not([hidden]) .u-over')
  )
    .at(-1)
    .boundingBox();
  await handsOf(driver).moveTo([x + share * width, y + height / 2], 2);
  await driver.page.mouse.down();
  await driver.page.mouse.up();
  await driver.until((app) => app.session.undoLabel === 'Set gravity');
  await report(driver, `Gravity ${(await driver.layout()).zones.at(-1).gravity}`);
}

await withPage(async (driver) => {
  await openExample(driver, 'Vertigo');
  await driver.press('F6');
  await driver.click('.jump .link');
  await report(driver, 'As it comes');
  await snapAtRest(driver, 'jump-start');

  await widenGap(driver);
  await snapAtRest(driver, 'jump-short');

  await tryOut(driver, LANDING, 'Z', -72);
  await tryOut(driver, LANDING, 'Height', 4);
  await tryOut(driver, LIP, 'Height', 13);
  await tryOut(driver, LIP, 'Pitch', 20);

  await report(driver, 'Undone');
  await driver.click('.jump .button', 'Fit to Jump');
  await driver.until((app) => app.session.layout.zones.length === 2);
  await report(driver, 'Fitted');
  await snapAtRest(driver, 'jump-fitted');

  await sweepGravity(driver);
  await applySwept(driver, 4 / 18);
  await snapAtRest(driver, 'jump-sweep');
});
