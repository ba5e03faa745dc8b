import { expect, test } from 'vitest';
import { ovalWithPit } from '../sim/courses.js';
import { openPage } from '../support/open-page.js';
import { usePage } from '../support/page.js';
import { autosaved, started, withoutGpu } from '../support/page-files.js';
import { playtestOf } from '../support/playtest-page.js';

const site = usePage();
const beforeLoad = withoutGpu(() => localStorage.setItem('hoverline.welcomed', 'true'));

/** The lap table's changes, then those of the selected stretch, then the plot's time gained. */
async function changesIn(driver) {
  const { flown, show, selectNodes, texts } = playtestOf(driver);
  await driver.until((app) => app.features.playtest.live.baseline);
  await selectNodes(0, 3, 9);
  await flown();
  await show('playtest', 'F6');
  await show('plots', 'F8');
  return [
    ...(await texts(':is(.laps, .stretch) > :not(.grid-head) > :nth-child(3)')),
    (await texts('[data-window=plots] output')).at(-2),
  ];
}

const storedBaselines = (driver) =>
  driver.page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', resolve)).then(() => request.result);
    const base = await done(indexedDB.open('hoverline-baselines'));
    return done(base.transaction('baselines').objectStore('baselines').count());
  });

test('a baseline lines up by place, outlasts a reload and a restart, and goes with its layout', async () => {
  const first = await site.open({ beforeLoad });
  const { open, show, selectNodes, type } = playtestOf(first);
  await open(ovalWithPit());
  await show('playtest', 'F6');
  await first.click('.compare .button');
  const level = [...Array(10).fill('0.00'), '0.00 s'];
  await selectNodes(0, 12);
  await first.press('Shift+S');
  expect(await changesIn(first)).toEqual(level);
  await first.press('Shift+V');
  expect(await changesIn(first)).toEqual(level);

  await selectNodes(0, 7);
  await type('X', 120);
  const changes = await changesIn(first);
  expect(changes.at(-1)).toMatch(/^−\d/);
  expect(await first.page.$('.chart-key .lost')).not.toBeNull();
  await autosaved(first);
  await first.read((app) => app.features.playtest.baselines.done);
  await first.page.reload();
  await started(first);
  expect((await changesIn(first)).slice(0, 5)).toEqual(changes.slice(0, 5));

  const context = first.page.browserContext();
  const second = await openPage(context, site.url, { beforeLoad });
  await first.page.close();
  expect((await changesIn(second)).slice(0, 5)).toEqual(changes.slice(0, 5));

  await second.press('Alt+N');
  await second.until((app) => app.session.layout.routes.length === 0);
  expect(await second.read((app) => app.features.playtest.live.baseline)).toBeNull();
  expect(await storedBaselines(second)).toBe(1);
  await second.menu('File', 'Recent Layouts…');
  await second.click('.recent-entry .icon-button');
  await second.click('dialog .button', 'Delete');
  await expect.poll(() => storedBaselines(second), { timeout: 60_000 }).toBe(0);
  expect([...first.errors, ...second.errors]).toEqual([]);
});
