import { writeFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { fixture, textOf } from '../formats/support.js';
import { startEditor } from '../support/command-line.js';
import { openPage } from '../support/open-page.js';
import { usePage } from '../support/page.js';
import {
  autosaved,
  drop,
  edit,
  fakePickers,
  firstHeight,
  named,
  noticeSaying,
  openByPicker,
  raiseFirstNode,
  readFromDisk,
  started,
  temporaryFiles,
  withoutGpu,
} from '../support/page-files.js';
import { reload } from './storage/profile.js';

const site = usePage();
const PROJECT = fixture('format-1.json');
const PROJECT_NAME = 'Every feature <&> "1"';

let profile;
afterEach(async () => {
  await profile.close();
  profile = undefined;
});

/** Another tab of the test's one profile. */
async function openTab({ url = site.url, beforeLoad = withoutGpu() } = {}) {
  profile ??= await site.browser.createBrowserContext();
  const driver = await openPage(profile, url, { beforeLoad, viewport: { width: 900, height: 560 } });
  await started(driver);
  return driver;
}

/** Crashes the tab's process, so that no handler gets to run. */
async function kill({ page }) {
  const crashed = new Promise((resolve) => page.once('error', resolve));
  (await page.createCDPSession()).send('Page.crash').catch(() => undefined);
  await crashed;
}

test('a tab that is killed in the middle of a drag loses none of the edits before it', async () => {
  const driver = await openTab({ beforeLoad: null });
  await drop(driver, { 'mine.json': PROJECT });
  await named(driver, PROJECT_NAME);
  await driver.idle();
  await driver.page.mouse.click(...(await driver.pixelOf([0, 0, 60])));
  await driver.press('M');
  await autosaved(driver);
  const before = await driver.layout();
  expect(before.routes[0].nodes[1].maglock).toBe(true);
  await driver.page.keyboard.down('Space');
  await driver.page.mouse.move(500, 300, { steps: 3 });
  await driver.until((app) => app.session.layout !== app.session.settledLayout);
  await kill(driver);

  const next = await openTab();
  expect(projectText(await next.layout())).toBe(projectText(before));
  await noticeSaying(next, 'is back, with its unsaved changes');
});

test('two tabs keep their own work through edits and reloads', async () => {
  const first = await openTab();
  await edit(first, 11);
  const second = await openTab();
  expect(await firstHeight(second)).toBe(11);
  await edit(second, 22);
  await reload(first);
  expect(await firstHeight(first)).toBe(11);
  await edit(first, 33);
  await reload(second);
  expect(await firstHeight(second)).toBe(22);
  await reload(first);
  expect(await firstHeight(first)).toBe(33);
  await first.menu('File', 'Recent Layouts…');
  await first.page.waitForSelector('.recent-entry');
  expect(await first.page.$$('.recent-entry')).toHaveLength(2);
});

test('opening another layout keeps unsaved work, and earlier versions can be restored and undone', async () => {
  const driver = await openTab();
  await drop(driver, { 'mine.json': PROJECT });
  await named(driver, PROJECT_NAME);
  await autosaved(driver);
  await raiseFirstNode(driver, 8);
  await driver.menu('File', 'Examples', 'Vertigo');
  await named(driver, 'Vertigo');
  await driver.click('.notice .button', 'Go Back');
  await named(driver, PROJECT_NAME);
  expect(await firstHeight(driver)).toBe(8);

  await driver.press('Alt+N');
  await named(driver, 'Untitled');
  await driver.menu('File', 'Recent Layouts…');
  await driver.click('.recent-entry summary', '1 earlier version');
  await driver.click('.recent-entry details .list-row');
  await noticeSaying(driver, 'Undo returns to the latest');
  expect(projectText(await driver.layout())).toBe(textOf(PROJECT));
  await driver.press('Ctrl+Z');
  expect(await firstHeight(driver)).toBe(8);
  expect(driver.errors).toEqual([]);
});

test('a file that is opened again carries on with its versions', async () => {
  const driver = await openTab({ beforeLoad: withoutGpu(fakePickers) });
  await openByPicker(driver, { 'mine.json': PROJECT });
  await named(driver, PROJECT_NAME);
  await edit(driver, 2);
  await driver.press('Ctrl+S');
  await noticeSaying(driver, 'Saved mine.json');
  await driver.press('Alt+N');
  await named(driver, 'Untitled');
  await driver.press('Ctrl+O');
  await named(driver, PROJECT_NAME);
  await driver.menu('File', 'Recent Layouts…');
  await driver.page.waitForSelector('.recent-entry');
  const summaries = await driver.page.$$eval('.recent-entry', (all) =>
    all.map((each) => each.querySelector('summary')?.textContent),
  );
  expect(summaries).toEqual(['1 earlier version']);
});

const FORBID = `Object.defineProperty(window, 'indexedDB', { get() { throw new DOMException('Denied', 'SecurityError'); } })`;

test('forbidden storage is a warning: saving works, and unsaved work is not left without asking', async () => {
  const driver = await openTab({ beforeLoad: withoutGpu(fakePickers) + FORBID });
  await noticeSaying(driver, "Autosave is off: this browser's storage cannot be used");
  await raiseFirstNode(driver, 6);
  await driver.press('Alt+N');
  await driver.click('dialog .button', 'Cancel');
  expect(await firstHeight(driver)).toBe(6);
  await driver.press('Alt+N');
  await driver.click('dialog .button', 'Save…');
  await named(driver, 'Untitled');
  expect(
    JSON.parse(textOf(await readFromDisk(driver, 'Aurora Ridge.json'))).routes[0].nodes[0].position[1],
  ).toBe(6);
  expect(driver.errors).toEqual([]);
});

test('full storage is a warning, which goes when there is room again', async () => {
  profile = await site.browser.createBrowserContext();
  const session = await (await profile.newPage()).createCDPSession();
  const { origin } = new URL(site.url);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  const driver = await openTab();
  await raiseFirstNode(driver, 4);
  await noticeSaying(driver, "Autosave is off: this browser's storage is full");
  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await edit(driver, 5);
  expect(await driver.notices()).toEqual([]);
  await reload(driver);
  expect(await firstHeight(driver)).toBe(5);
});

test('the file given on the command line opens, and its unsaved changes survive a killed tab', async () => {
  const [path] = temporaryFiles({ 'my "track" <1>.json': PROJECT });
  const editor = await startEditor(path);
  try {
    const driver = await openTab({ url: editor.url });
    expect(projectText(await driver.layout())).toBe(textOf(PROJECT));
    await edit(driver, 12);
    await kill(driver);
    const next = await openTab({ url: editor.url });
    expect(await firstHeight(next)).toBe(12);
    await next.click('.notice .button', 'Open the File Instead');
    await next.until((app) => app.session.layout.routes[0].nodes[0].position[1] === 0);

    writeFileSync(path, textOf(PROJECT).replace('[0, 0, 0]', '[0, 1, 0]'));
    await reload(next);
    expect(await firstHeight(next)).toBe(1);
    await noticeSaying(next, 'are kept under File › Recent Layouts');
  } finally {
    editor.stop();
  }
});
