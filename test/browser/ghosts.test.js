import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { formatTime } from '../../src/play/wording.ts';
import { flyOn, hudSays, ringNamed, startPlay } from '../play/page.js';
import { openPage } from '../support/open-page.js';
import { usePage } from '../support/page.js';
import {
  autosaved,
  drop,
  fakePickers,
  named,
  noticeSaying,
  raiseFirstNode,
  readFromDisk,
  started,
  withoutGpu,
} from '../support/page-files.js';

const site = usePage();
const OPTIONS = { beforeLoad: withoutGpu(fakePickers), viewport: { width: 1100, height: 700 } };
let driver;

beforeAll(async () => {
  driver = await site.open(OPTIONS);
});
afterAll(() => expect(driver.errors).toEqual([]));

async function open(layout, tab = driver) {
  const id = await tab.read((app) => app.session.layoutId);
  await drop(tab, { 'ring.json': projectText(layout) });
  await tab.until((app, before) => app.session.layoutId !== before, id);
}

async function lap(thrust = 1, tab = driver) {
  await startPlay(tab);
  const { lapTime } = await flyOn(tab, { thrust });
  await tab.press('Escape');
  return lapTime;
}

async function expectBest(time, tab = driver) {
  await startPlay(tab);
  expect(await tab.page.$eval('.hud-best', (best) => best.textContent)).toBe(formatTime(time));
  await tab.press('Escape');
}

async function restart() {
  await driver.read((app) => app.features.play.mode?.shelf.flush());
  await autosaved(driver);
  await driver.page.reload();
  await started(driver);
}

async function rename(name) {
  await driver.menu('File', 'Rename…');
  await driver.page.waitForSelector('dialog[open] input');
  await driver.press('Ctrl+A');
  await driver.page.keyboard.type(`${name}\n`);
  await named(driver, name);
}

test('a best outlasts a namesake’s, a rename, another ship, and an edit that is undone', async () => {
  const [first, second] = [ringNamed('Untitled'), ringNamed('Untitled', 25)];
  await open(first);
  const best = await lap();
  await open(second);
  await expectBest(null);
  const other = await lap(0.8);
  await restart();
  await rename('Renamed');
  await expectBest(other);
  await driver.press('Ctrl+Z');
  await expectBest(other);

  await open(first);
  await driver.press('F4');
  await driver.choose('Ship', 'Kestrel');
  await expectBest(null);
  await lap(0.6);
  await driver.press('Ctrl+Z', 'F4');
  await raiseFirstNode(driver, 0.5);
  await expectBest(await lap(0.6));
  await driver.press('Ctrl+Z');
  await restart();
  await expectBest(best);
});

test('a double click on a ghost’s bin forgets only that one', async () => {
  await open(ringNamed('Binned', 26));
  for (const height of [0.1, 0.2, 0.3]) {
    await raiseFirstNode(driver, height);
    await lap();
  }
  await driver.menu('Play', 'Choose Ghost…');
  const bin = '.ghost-entry [aria-label^=Forget]';
  await driver.page.mouse.click(...(await driver.centreOf(bin)));
  await noticeSaying(driver, 'Forgot the ghost');
  // The rows have moved up, and the second half of the double click lands on the next one's bin.
  await driver.page.mouse.move(...(await driver.centreOf(bin)));
  for (const half of ['down', 'up']) await driver.page.mouse[half]({ clickCount: 2 });
  expect(await driver.page.$$('.ghost-entry')).toHaveLength(2);
  await driver.press('Escape');
});

test('an opened ghost is raced apart from one’s own, and one of another track is refused by name', async () => {
  await open(ringNamed('Shared'));
  const slow = await lap(0.6);
  await driver.menu('Play', 'Save Ghost…');
  await noticeSaying(driver, 'Saved Shared.ghost.json');
  const file = await readFromDisk(driver, 'Shared.ghost.json');
  const best = await lap();
  await startPlay(driver);
  await drop(driver, { 'a friend.json': file });
  await hudSays(driver, 'rival', '^Ghost: a friend.json$');
  await hudSays(driver, 'best', formatTime(best));
  await driver.press('Escape');

  await restart();
  await driver.menu('Play', 'Choose Ghost…');
  await driver.click('.ghost-entry b', formatTime(slow));
  await driver.page.waitForSelector('dialog', { hidden: true });
  await startPlay(driver);
  await hudSays(driver, 'rival', 'a friend.json');
  await driver.menu('Play', 'Forget Ghost');
  await hudSays(driver, 'rival', '^$');
  await driver.click('.notice button', 'Undo');
  await hudSays(driver, 'rival', 'a friend.json');

  await drop(driver, { 'old.json': readFileSync('test/fixtures/e295fea/first-light.ghost.json') });
  expect(await noticeSaying(driver, 'another track')).toMatch(/old\.json.*First Light.*Shared/);
  await hudSays(driver, 'best', formatTime(best));
  await driver.menu('Play', 'Forget Ghost');
  await noticeSaying(driver, 'Forgot the ghost');
  await open(ringNamed('Elsewhere'));
  expect((await driver.notices()).join()).not.toContain('Forgot');
});

test('a second tab sees each new best, keeps it, and does not bring back one that is forgotten', async () => {
  const layout = ringNamed('Twice');
  const other = await openPage(driver.page.browserContext(), site.url, OPTIONS);
  await driver.page.bringToFront();
  await open(layout);
  await expectBest(null);
  await other.page.bringToFront();
  await open(layout, other);
  const best = await lap(1, other);
  const ghostCount = (tab, count) =>
    tab.until(
      async (app, wanted) => (await app.features.play.mode.shelf.bests()).ghosts.length === wanted,
      count,
    );
  await driver.page.bringToFront();
  await ghostCount(driver, 1);
  await lap(0.6);
  await restart();
  await expectBest(best);
  await driver.menu('Play', 'Forget Ghost');
  await other.page.bringToFront();
  await ghostCount(other, 0);
  const slower = await lap(0.6, other);
  await other.read((app) => app.features.play.mode.shelf.flush());
  await other.page.close();
  await restart();
  await expectBest(slower);
});
