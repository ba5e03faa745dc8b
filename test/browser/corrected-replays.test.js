import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { layoutFileOf, recorded } from '../sim/replay/corrected.js';
import { usePage } from '../support/page.js';
import { dropPaths, noticeSaying, started } from '../support/page-files.js';

const site = usePage();

test('a replay that a correction changes plays, and names the corrections before it is over', async () => {
  const driver = await site.open({ viewport: { width: 720, height: 480 } });
  await driver.read((app) => Object.assign(app.viewport.renderScale, { fixed: 0.25 }).fixed);
  const drop = (path) => dropPaths(driver, [resolve(path)]);
  await started(driver);
  await drop(layoutFileOf('wrong-way-pit'));
  await driver.until((app) => app.session.layout.routes[1]?.nodes[0].position[2] === 64);
  await drop(recorded('wrong-way-pit.ghost.json'));
  await noticeSaying(driver, 'The ghost for');
  await drop(recorded('wrong-way-pit.replay.json'));
  await driver.until((app) => app.features.play.mode?.session?.watching);
  await driver.press('P');
  const notice = await noticeSaying(driver, 'does not end as it was recorded');
  expect(notice).toMatch(/corrections.*lap counting/s);
  expect(notice).not.toMatch(/open track/);
  await driver.until(() => document.querySelector('.hud-rival').textContent.includes('no longer a lap'));
  expect(driver.errors).toEqual([]);
});
