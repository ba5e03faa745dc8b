import { afterEach, expect, test } from 'vitest';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { openPage } from '../../support/open-page.js';
import { usePage } from '../../support/page.js';
import {
  autosaved,
  drop,
  edit,
  firstHeight,
  named,
  raiseFirstNode,
  withoutGpu,
} from '../../support/page-files.js';
import { playtestOf } from '../../support/playtest-page.js';
import { terrain } from '../../support/terrain.js';
import { among } from '../../track/blockout/support.js';
import { reload } from './profile.js';

const site = usePage();
const mesh = terrain({ height: () => -1, boxes: [{ min: [90, -1, -9], max: [110, 9, 9] }] });
const layout = among({ ...layoutOf(routeThrough(circle(50), { closed: true })), name: 'Yard' }, mesh, {
  turn: 2,
});
const FILE = { 'yard.json': projectText(layout) };

/** Counts the meshes that are stored, notes the longest text, and refuses meshes while the store is `full`. */
const beforeLoad = withoutGpu(() => {
  localStorage.setItem('hoverline.welcomed', 'true');
  window.store = { meshes: 0, longest: 0, full: false };
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (value?.positions && store.full) throw new DOMException('full', 'QuotaExceededError');
    if (value?.positions) store.meshes++;
    if (typeof value === 'string') store.longest = Math.max(store.longest, value.length);
    return put.call(this, value, key);
  };
});

let profile;
afterEach(() => profile.close());

async function openYard() {
  profile = await site.browser.createBrowserContext();
  const driver = await openPage(profile, site.url, { beforeLoad });
  await drop(driver, FILE);
  await named(driver, 'Yard');
  await autosaved(driver);
  return driver;
}

const meshesIn = (driver, base = 'hoverline', name = 'drafts') =>
  driver.page.evaluate(
    async (...names) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const opened = await done(indexedDB.open(names[0]));
      const keys = await done(opened.transaction(names[1]).objectStore(names[1]).getAllKeys());
      return keys.filter((key) => key.startsWith('mesh/')).length;
    },
    base,
    name,
  );

const blockoutIn = (driver) =>
  driver.read(
    ({
      session: {
        layout: { blockout },
      },
    }) => blockout && [blockout.turn, [...blockout.mesh.positions], [...blockout.mesh.indices]],
  );
const WHOLE = [2, [...mesh.positions], [...mesh.indices]];

async function change(driver, script) {
  await driver.read(`(app) => app.session.edit('Change', ${script})`);
  await autosaved(driver);
}

test('a mesh is stored once through edits, removal, undo and opening again, and goes with its last draft', async () => {
  const first = await openYard();
  await first.read((app) => Object.assign(store, { opened: app.session.layout }) && null);
  await drop(first, FILE);
  await first.until((app) => app.session.layout !== store.opened);
  await autosaved(first);
  await edit(first, 1);
  await change(first, (now) => ({ ...now, blockout: { ...now.blockout, opacity: 0.5 } }));
  await change(first, (now) => ({ ...now, blockout: undefined }));
  await first.press('Ctrl+Z');
  await autosaved(first);
  expect(await first.read(() => [store.meshes, store.longest < 3000])).toEqual([1, true]);
  await reload(first);
  expect(await blockoutIn(first)).toEqual(WHOLE);
  await playtestOf(first).flown();
  expect(
    await first.read((app) => app.features.playtest.live.verdict.problems.map(({ kind }) => kind)),
  ).toContain('through-blockout');

  const second = await openPage(profile, site.url, { beforeLoad });
  await edit(second, 2);
  await edit(first, 3);
  expect(await meshesIn(first)).toBe(2);
  await second.page.close();
  await first.menu('File', 'Recent Layouts…');
  await first.click('.recent-entry .icon-button');
  await first.click('dialog .button', 'Delete');
  await expect.poll(() => meshesIn(first), { timeout: 60_000 }).toBe(1);
  await reload(first);
  expect([await firstHeight(first), await blockoutIn(first), first.errors]).toEqual([3, WHOLE, []]);
});

test('a store with no room for a new mesh keeps the last version whole, and a baseline keeps its own', async () => {
  const driver = await openYard();
  await driver.read(({ features, session }) => features.playtest.baselines.pin(session.layout));
  await driver.read((app) => app.features.playtest.baselines.done);
  await edit(driver, 1);
  await driver.read(({ session }) => {
    store.full = true;
    session.edit('Swap', (now) => {
      const { positions, indices } = now.blockout.mesh;
      return { ...now, blockout: { ...now.blockout, mesh: { positions, indices: indices.slice(3) } } };
    });
  });
  await raiseFirstNode(driver, 2);
  await driver.until(({ features: { files } }) => files.workspace.autosave.failure && files.workspace.atRisk);

  const next = await openPage(profile, site.url, { beforeLoad });
  expect([await firstHeight(next), await blockoutIn(next)]).toEqual([1, WHOLE]);
  await next.until((app) => app.features.playtest.live.baseline);
  expect(await next.read((app) => app.features.playtest.live.baseline.blockout.mesh.indices.length)).toBe(
    mesh.indices.length,
  );
  await next.read(({ features }) => features.playtest.baselines.pin(null));
  await expect.poll(() => meshesIn(next, 'hoverline-baselines', 'baselines'), { timeout: 60_000 }).toBe(0);
});
