// What a reload or a restart opens, and which id it has.
import { expect, test } from 'vitest';
import { ctlBytes } from '../../formats/ctl/ctl-bytes.js';
import { textOf } from '../../formats/support.js';
import {
  autosaved,
  edit,
  firstHeight,
  named,
  noticeSaying,
  openByPicker,
  putOnDisk,
  raiseFirstNode,
  readFromDisk,
} from '../../support/page-files.js';
import { inStore, recentEntries, reload, smallProject, storedDrafts, useProfile } from './profile.js';

const profile = useProfile();

const CTL = ctlBytes({ routes: [{ nodes: [0, 30].map((z) => ({ position: [0, 0, z] })) }] });

const idIn = (driver) => driver.read((app) => app.session.layoutId);
const isUnsaved = (driver) => driver.read((app) => app.features.files.workspace.unsaved);

async function open(driver, file, bytes, name) {
  await openByPicker(driver, { [file]: bytes });
  await named(driver, name);
}

async function save(driver, file) {
  await driver.press('Ctrl+S');
  await noticeSaying(driver, `Saved ${file}`);
  await autosaved(driver);
}

async function startAnew(driver) {
  await driver.press('Alt+N');
  await named(driver, 'Untitled');
}

test('a project and a CTL keep their ids through edits and saves, even once their entries are gone', async () => {
  const driver = await profile.openTab();
  const ids = [];
  for (const [file, bytes, name] of [
    ['mine.json', smallProject('Mine'), 'Mine'],
    ['old.ctl', CTL, 'old'],
  ]) {
    await open(driver, file, bytes, name);
    expect(await isUnsaved(driver)).toBe(false);
    const id = await idIn(driver);
    await edit(driver, 4);
    await save(driver, file);
    await reload(driver);
    expect(await idIn(driver)).toBe(id);
    await startAnew(driver);
    ids.push(id, await idIn(driver));
    await inStore(driver, 'hoverline', 'drafts', (store) => store.clear());
    await open(
      driver,
      `copy of ${file}`,
      await readFromDisk(driver, file),
      name.replace('old', 'copy of old'),
    );
    expect([await idIn(driver), await firstHeight(driver)]).toEqual([id, 4]);
  }
  expect(new Set(ids).size).toBe(4);
  expect(JSON.parse(textOf(await readFromDisk(driver, 'mine.json'))).id).toBe(ids[0]);
});

test('a file that changed outside is opened afresh, or named if edits are in the way or it has gone', async () => {
  const driver = await profile.openTab();
  await open(driver, 'mine.json', smallProject('Mine'), 'Mine');
  const id = await idIn(driver);
  await edit(driver, 1);
  await save(driver, 'mine.json');
  await putOnDisk(driver, 'mine.json', smallProject('Mine', 2));
  await reload(driver);
  await noticeSaying(driver, 'mine.json had changed on disk');
  expect([await firstHeight(driver), await isUnsaved(driver), await idIn(driver)]).toEqual([2, false, id]);
  expect(await recentEntries(driver)).toMatchObject([{ versions: '2 earlier versions' }]);
  await driver.press('Escape');

  await edit(driver, 3);
  await putOnDisk(driver, 'mine.json', smallProject('Mine', 4));
  await reload(driver);
  await noticeSaying(driver, 'mine.json has changed on disk');
  expect(await firstHeight(driver)).toBe(3);
  await putOnDisk(driver, 'mine.json', smallProject('Latest', 5));
  await driver.click('.notice .button', 'Open the File Instead');
  await named(driver, 'Latest');
  await autosaved(driver);

  await driver.read(async () => (await pickers.handleOf('mine.json')).remove());
  await reload(driver);
  await noticeSaying(driver, 'mine.json has been moved or deleted');
  expect([await firstHeight(driver), await isUnsaved(driver)]).toEqual([5, true]);

  await autosaved(driver);
  await reload(driver);
  await noticeSaying(driver, 'mine.json has been moved or deleted');
  expect(await driver.page.$('.notice.sticky')).toBeNull();
  await save(driver, 'mine.json');
  expect(await driver.notices()).toEqual(['Saved mine.json']);
});

test('a CTL counts as saved only while it holds the layout, whether Save or Export wrote it', async () => {
  const driver = await profile.openTab();
  await open(driver, 'old.ctl', CTL, 'old');
  const id = await idIn(driver);
  await edit(driver, 1);
  await driver.read(({ session }) => session.edit('Rename', (layout) => ({ ...layout, name: 'New' })));
  await driver.press('Ctrl+S');
  await driver.click('dialog .button', 'Overwrite');
  await noticeSaying(driver, 'Saved old.ctl, without');
  await driver.press('Ctrl+Z', 'Ctrl+Z');
  expect([await firstHeight(driver), await isUnsaved(driver)]).toEqual([0, true]);

  await edit(driver, 2);
  await driver.menu('File', 'Export', 'Layout Creator (.ctl)…');
  await noticeSaying(driver, 'Exported old.ctl');
  expect(await isUnsaved(driver)).toBe(false);
  await edit(driver, 3);
  await driver.press('Alt+X');
  await driver.until((app) => !app.features.files.workspace.unsaved);
  await autosaved(driver);
  await reload(driver);
  expect(await driver.notices()).toEqual([]);
  await open(driver, 'moved.ctl', await readFromDisk(driver, 'old.ctl'), 'moved');
  expect([await firstHeight(driver), await idIn(driver)]).toEqual([3, id]);
});

test('a file that is opened again offers the changes to it that were never saved', async () => {
  const driver = await profile.openTab();
  await open(driver, 'mine.json', smallProject('Mine'), 'Mine');
  await edit(driver, 1);
  await open(driver, 'other.json', smallProject('Other'), 'Other');
  await open(driver, 'mine.json', smallProject('Mine'), 'Mine');
  await driver.click('.notice .button', 'Go Back');
  await expect.poll(() => firstHeight(driver), { timeout: 60_000 }).toBe(1);
});

/** As Chrome treats a stored handle after a restart. The private file system's never ask. */
function askAgainAfterReload() {
  let allowed = performance.getEntriesByType('navigation')[0]?.type !== 'reload';
  const { prototype } = FileSystemFileHandle;
  const { getFile } = prototype;
  prototype.getFile = function () {
    return allowed ? getFile.call(this) : Promise.reject(new DOMException('Not allowed', 'NotAllowedError'));
  };
  prototype.requestPermission = async () => {
    allowed = true;
    return 'granted';
  };
}

test('a file that may not be read without asking is offered to be checked', async () => {
  const driver = await profile.openTab(askAgainAfterReload);
  await open(driver, 'mine.json', smallProject('Mine'), 'Mine');
  await autosaved(driver);
  await putOnDisk(driver, 'mine.json', smallProject('Changed'));
  await reload(driver);
  await noticeSaying(driver, "the browser's copy of mine.json");
  await driver.click('.notice .button', 'Check the File');
  await named(driver, 'Changed');
});

function countRequestsToPersist() {
  window.requestsToPersist = 0;
  navigator.storage.persist = async () => ++window.requestsToPersist < 0;
}

test('an example has itself as its oldest version, storage is asked to last, and a restart opens what was open', async () => {
  let driver = await profile.openTab(countRequestsToPersist);
  const requests = () => driver.read(() => window.requestsToPersist);
  const [id, height] = [await idIn(driver), await firstHeight(driver)];
  expect(await requests()).toBe(0);
  await edit(driver, 77);
  await edit(driver, 78);
  expect(await requests()).toBe(1);
  await recentEntries(driver);
  await driver.click('.recent-entry details .list-row:last-child');
  await noticeSaying(driver, 'Undo returns to the latest');
  expect([await idIn(driver), await firstHeight(driver)]).toEqual([id, height]);

  const example = async (name) => {
    await driver.menu('File', 'Examples', name);
    await named(driver, name);
  };
  const restartOpens = async () => {
    await autosaved(driver);
    driver = await profile.restart();
    return (await driver.layout()).name;
  };
  await example('First Light');
  await example('Vertigo');
  await edit(driver, 1);
  await example('First Light');
  expect(await restartOpens()).toBe('First Light');
  await recentEntries(driver);
  await driver.click('.recent-entry:last-child > .list-row');
  await named(driver, 'Aurora Ridge');
  expect(await restartOpens()).toBe('Aurora Ridge');
});

function holdExamplesBack() {
  const { fetch } = window;
  window.held = {};
  window.fetch = async (url) => {
    const [, name] = /(vertigo|first-light)/.exec(url) ?? [];
    if (name) await new Promise((resolve) => Object.assign(held, { [name]: resolve }));
    return fetch(url);
  };
}

test('of two slow examples, the one that was asked for last opens', async () => {
  const driver = await profile.openTab(holdExamplesBack);
  await driver.read(async ({ commands }) => {
    const opening = ['vertigo', 'first-light'].map((name) => [
      name,
      commands.get(`file.example.${name}`).run(),
    ]);
    for (const [name, opened] of opening) {
      held[name]();
      await opened;
    }
  });
  expect((await driver.layout()).name).toBe('First Light');
});

test('an autosave with keys from a later release says so, and stays whole when it is edited', async () => {
  const driver = await profile.openTab();
  await edit(driver, 1);
  const [{ id, versions }] = await storedDrafts(driver);
  const { key } = versions.at(-1);
  const text = smallProject('Later').replace('{', '{"weather":"rain",');
  await inStore(driver, 'hoverline', 'drafts', (store, ...entry) => store.put(...entry), text, key);
  await reload(driver);
  expect(await noticeSaying(driver, 'more than this release reads')).toContain('weather');
  await edit(driver, 2);
  const drafts = await storedDrafts(driver);
  expect(drafts).toHaveLength(2);
  expect(drafts.find((draft) => draft.id === id).versions).toEqual(versions);
  expect(await inStore(driver, 'hoverline', 'drafts', (store, at) => store.get(at), key)).toBe(text);
});

test('a save writes the layout that it asked about, whatever is opened meanwhile, and saves take turns', async () => {
  const driver = await profile.openTab();
  await open(driver, 'mine.json', smallProject('Mine'), 'Mine');
  const mine = await driver.layout();
  await raiseFirstNode(driver, 1);
  await driver.read(({ commands }) => [1, 2].forEach(() => void commands.run('file.save')));
  await noticeSaying(driver, 'Saved mine.json');
  await startAnew(driver);

  await open(driver, 'mine.json', smallProject('Mine'), 'Mine');
  await raiseFirstNode(driver, 2);
  await putOnDisk(driver, 'mine.json', 'by another program');
  await driver.press('Ctrl+S');
  await driver.centreOf('dialog .button', 'Overwrite');
  await driver.setLayout({ ...mine, name: 'Other' });
  await driver.click('dialog .button', 'Overwrite');
  await startAnew(driver);
  const { name, routes } = JSON.parse(textOf(await readFromDisk(driver, 'mine.json')));
  expect([name, routes[0].nodes[0].position[1]]).toEqual(['Mine', 2]);
});
