// What tabs do to each other's autosaves and settings.
import { expect, test } from 'vitest';
import {
  edit,
  firstHeight,
  named,
  noticeSaying,
  openByPicker,
  raiseFirstNode,
  readFromDisk,
} from '../../support/page-files.js';
import { inStore, recentEntries, reload, smallProject, storedDrafts, useProfile } from './profile.js';

const profile = useProfile();

async function front(driver) {
  await driver.page.bringToFront();
  return driver;
}

test('an entry that another tab has open is marked and cannot be deleted, even from a list made earlier', async () => {
  const a = await profile.openTab();
  await edit(a, 11);
  const b = await profile.openTab();
  await edit(b, 22);
  await edit(await front(a), 33);
  expect(await recentEntries(await front(b))).toMatchObject([
    { name: 'Aurora Ridge', tags: ['open in another tab', 'copy', 'unsaved'], bin: false },
    { name: 'Aurora Ridge', tags: ['open', 'unsaved'], bin: false },
  ]);
  await b.press('Escape');

  await (await front(a)).press('Alt+N');
  await named(a, 'Untitled');
  expect((await recentEntries(await front(b)))[0]).toMatchObject({ tags: ['copy', 'unsaved'], bin: true });
  await b.click('.recent-entry .icon-button');
  await recentEntries(await front(a));
  await a.click('.recent-entry .list-row');
  await named(a, 'Aurora Ridge');
  await (await front(b)).click('dialog .button', 'Delete');
  await noticeSaying(b, 'was not deleted: another tab has opened');
  await reload(a);
  expect(await firstHeight(a)).toBe(33);
});

test('a tab whose draft has gone stores it again, and the limit of 20 spares an open one', async () => {
  const a = await profile.openTab();
  await edit(a, 11);
  await inStore(a, 'hoverline', 'drafts', (store) => store.clear());
  await expect.poll(async () => (await storedDrafts(a)).length, { timeout: 60_000 }).toBe(1);
  await reload(a);
  expect(await firstHeight(a)).toBe(11);

  await openByPicker(a, { 'kept.json': smallProject('Kept') });
  await named(a, 'Kept');
  await edit(a, 5);
  await a.press('Ctrl+S');
  await noticeSaying(a, 'Saved kept.json');
  const b = await profile.openTab();
  for (let count = 0; count < 21; count++) {
    await openByPicker(b, { 'other.json': smallProject(`Other ${count}`) });
    await named(b, `Other ${count}`);
  }
  await edit(b, 1);
  const drafts = await storedDrafts(b);
  expect(drafts.map(({ name }) => name)).not.toContain('Other 0');
  expect(drafts.find(({ name }) => name === 'Kept').versions).toHaveLength(2);
});

test("a tab that is reloaded after another's save neither passes for the file nor overwrites it unasked", async () => {
  const a = await profile.openTab();
  await openByPicker(a, { 'mine.json': smallProject('Mine') });
  await named(a, 'Mine');
  await edit(a, 1);
  const b = await profile.openTab();
  await edit(b, 2);
  await b.press('Ctrl+S');
  await noticeSaying(b, 'Saved mine.json');
  const saved = await readFromDisk(b, 'mine.json');

  await reload(a);
  expect(await firstHeight(a)).toBe(1);
  await noticeSaying(a, 'mine.json has changed on disk');
  await a.press('Ctrl+S');
  await a.click('dialog .button', 'Cancel');
  expect(await readFromDisk(a, 'mine.json')).toEqual(saved);
});

test("Go Back returns to this tab's own changes, though another tab has carried on from them", async () => {
  const a = await profile.openTab();
  await edit(a, 1);
  await edit(await profile.openTab(), 2);
  await (await front(a)).press('Alt+N');
  await a.click('.notice .button', 'Go Back');
  await named(a, 'Aurora Ridge');
  expect(await firstHeight(a)).toBe(1);
});

test('settings that two tabs change are merged, and key bindings follow at once', async () => {
  const [a, b] = [await profile.openTab(), await profile.openTab()];
  const toggle = (driver, setting) =>
    driver.read(
      ({ features: { playtest } }, key) => playtest.set({ [key]: !playtest.settings[key] }),
      setting,
    );
  const settings = (driver) => driver.read((app) => app.features.playtest.settings);
  const before = await settings(a);
  await toggle(a, 'arcs');
  await a.read(() => localStorage.setItem('hoverline.keys', '{"node.jump":["Y"]}'));
  await b.until(({ commands }) => commands.keysOf(commands.get('node.jump')).join() === 'Y');
  await toggle(b, 'pins');
  await reload(b);
  expect(await settings(b)).toEqual({ ...before, arcs: !before.arcs, pins: !before.pins });
});

test('an edit that storage keeps waiting is not called autosaved', async () => {
  const driver = await profile.openTab();
  const saying = (text) => driver.page.waitForSelector(`.layout-state::-p-text(${text} in this browser)`);
  await edit(driver, 11);
  await saying('autosaved');
  await driver.page.evaluate(async () => {
    const opening = indexedDB.open('hoverline');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('drafts', 'readwrite').objectStore('drafts');
    const hold = () => window.released || store.get('').addEventListener('success', hold);
    hold();
  });
  await raiseFirstNode(driver, 12);
  await saying('autosaving');
  await driver.page.evaluate('window.released = true');
  await saying('autosaved');
  await reload(driver);
  expect(await firstHeight(driver)).toBe(12);
});
