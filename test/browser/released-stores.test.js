// A profile as release e295fea left it, opened by the page of today.
import { readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { PageDriver } from '../support/open-page.js';
import { usePage } from '../support/page.js';
import { autosaved, named, noticeSaying, raiseFirstNode, started } from '../support/page-files.js';
import { releasedJson } from '../support/released.js';

const site = usePage();
const STORES = releasedJson('browser-stores.json');
const DRAFTS = STORES.indexedDB.hoverline.stores.drafts;
const [GHOST] = STORES.indexedDB['hoverline-ghosts'].stores['by-layout-name']['First Light'];
const draftNamed = (start) => Object.values(DRAFTS).find(({ name }) => name?.startsWith(start));
let driver;

/** Runs in the page. */
async function fillStores(text) {
  const handle = await (await navigator.storage.getDirectory()).getFileHandle('mine.json', { create: true });
  const stores = JSON.parse(text, (_, value) => {
    if (value?.FileSystemFileHandle) return handle;
    if (!value?.Float32Array) return value;
    return new Float32Array(Uint8Array.from(atob(value.Float32Array), (each) => each.charCodeAt(0)).buffer);
  });
  Object.assign(localStorage, stores.localStorage);
  Object.assign(sessionStorage, stores.sessionStorage);
  for (const [name, database] of Object.entries(stores.indexedDB)) {
    const request = indexedDB.open(name, database.version);
    request.onupgradeneeded = () => {
      for (const [storeName, entries] of Object.entries(database.stores)) {
        const store = request.result.createObjectStore(storeName);
        for (const [key, value] of Object.entries(entries)) store.put(value, key);
      }
    };
    await new Promise((resolve) => request.addEventListener('success', resolve));
    request.result.close();
  }
}

async function openWith(stores) {
  driver = new PageDriver(await (await site.browser.createBrowserContext()).newPage());
  await driver.page.setViewport({ width: 1000, height: 640 });
  await driver.page.goto(`${site.url}icon.svg`);
  await driver.page.evaluate(fillStores, JSON.stringify(stores));
  await driver.page.goto(site.url);
  await started(driver);
}

const storedAt = (database, store, key) =>
  driver.page.evaluate(
    async (...[name, storeName, at]) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      return done((await done(indexedDB.open(name))).transaction(storeName).objectStore(storeName).get(at));
    },
    database,
    store,
    key,
  );

async function watchAutopilot() {
  await driver.press('Ctrl+F2');
  await driver.until((app) => app.commands.mode === 'play');
}

afterEach(async () => {
  // The icon, on whose page the stores are filled, asks for a favicon.
  expect(driver.errors.filter((error) => !error.includes('404'))).toEqual([]);
  await driver.page.browserContext().close();
});

test('the open layout, the other one and its earlier version all come back whole', async () => {
  await openWith(STORES);
  expect(projectText(await driver.layout())).toBe(DRAFTS[draftNamed('First Light').versions[0].key]);

  const project = readFileSync('test/fixtures/format-1.json', 'utf8');
  await driver.menu('File', 'Recent Layouts…');
  await driver.click('.recent-entry summary', '1 earlier version');
  await driver.click('.recent-entry details .list-row');
  await named(driver, draftNamed('Every').name);
  await noticeSaying(driver, 'Undo returns to the latest');
  expect(projectText(await driver.layout())).toBe(project);
  await driver.press('Ctrl+Z');
  expect(projectText(await driver.layout())).toBe(project.replace('[0, 0, 0]', '[0, 8, 0]'));
  expect(await driver.read((app) => app.features.files.workspace.links.file.handle.name)).toBe('mine.json');
});

test('an autosave takes an id that lasts, and the baseline that hung on its draft goes with the id', async () => {
  const { id, versions } = draftNamed('First Light');
  const baseline = DRAFTS[versions[0].key].replace('First Light', 'Pinned');
  const stores = structuredClone(STORES);
  stores.indexedDB['hoverline-baselines'] = {
    version: 1,
    stores: { baselines: { [`draft/${id}`]: baseline } },
  };
  await openWith(stores);
  await driver.until((app) => app.features.playtest.live.baseline?.name === 'Pinned');
  const layoutId = await driver.read((app) => app.session.layoutId);
  expect(await storedAt('hoverline-baselines', 'baselines', `layout/${layoutId}`)).toBe(baseline);
  await raiseFirstNode(driver, 3);
  await autosaved(driver);
  await driver.page.reload();
  await driver.until((app) => app.features.playtest.live.baseline?.name === 'Pinned');
  expect(await driver.read((app) => app.session.layoutId)).toBe(layoutId);
});

test('key bindings and settings are in force, and the ghost is raced as current', async () => {
  await openWith(STORES);
  const state = await driver.read(({ commands, viewport, features }) => ({
    keys: ['node.jump', 'node.maglock'].map((id) => commands.keysOf(commands.get(id))),
    checked: ['camera.trackpad', 'window.problems'].map((id) => commands.get(id).checked()),
    scale: viewport.renderScale.fixed,
    line: features.playtest.settings.line,
  }));
  expect(state).toEqual({ keys: [['M'], []], checked: [true, true], scale: 0.5, line: true });

  await watchAutopilot();
  const play = await driver.read(({ features }) => {
    const { preferences, session } = features.play.mode;
    const { ghost, outdated } = session.timer.rival;
    return { camera: preferences.camera, outdated, lapTime: ghost.lapTime, bytes: ghost.rows.byteLength };
  });
  const bytes = Buffer.from(GHOST.rows.Float32Array, 'base64').length;
  expect(play).toEqual({ camera: 'Far', outdated: null, lapTime: GHOST.lapTime, bytes });
});

test('the ghost follows a layout that is renamed before play loads, and once forgotten stays so', async () => {
  await openWith(STORES);
  const raced = async () => {
    await autosaved(driver);
    await driver.page.reload();
    await started(driver);
    await watchAutopilot();
    return driver.read(({ features }) => features.play.mode.session.timer.rival?.ghost.lapTime ?? null);
  };
  await driver.read(({ session }) => session.edit('Rename', (layout) => ({ ...layout, name: 'Renamed' })));
  await raiseFirstNode(driver, 0.1);
  expect(await raced()).toBe(GHOST.lapTime);
  await driver.menu('Play', 'Forget Ghost');
  await noticeSaying(driver, 'Forgot');
  await driver.read(({ features }) => features.play.mode.shelf.flush());
  expect(await raced()).toBeNull();
  expect(await storedAt('hoverline-ghosts', 'by-layout-name', 'First Light')).toMatchObject([
    { lapTime: GHOST.lapTime },
  ]);
});

test('what a later release stored is neither used nor overwritten', async () => {
  const later = { storedVersion: 99, data: 'unknown' };
  const stores = structuredClone(STORES);
  stores.localStorage['hoverline.trackpad'] = JSON.stringify(later);
  stores.indexedDB.hoverline.stores.drafts['draft/later'] = later;
  stores.indexedDB['hoverline-ghosts'].stores['by-layout-name']['First Light'] = later;
  await openWith(stores);
  await driver.menu('View', 'Trackpad Navigation');
  await raiseFirstNode(driver, 0.1);
  await autosaved(driver);
  await watchAutopilot();
  expect(await driver.read(({ features }) => features.play.mode.session.timer.rival)).toBeNull();
  await driver.until(({ features: { play } }) => {
    for (let frame = 0; frame < 40; frame++) play.mode.session.advance(0.1, play.mode.input);
    return play.mode.session.timer.rival;
  });
  expect(await storedAt('hoverline-ghosts', 'by-layout-name', 'First Light')).toEqual(later);
  expect(await storedAt('hoverline', 'drafts', 'draft/later')).toEqual(later);
  expect(await driver.page.evaluate(() => JSON.parse(localStorage['hoverline.trackpad']))).toEqual(later);
});
