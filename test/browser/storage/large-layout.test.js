import { expect, test } from 'vitest';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { openPage } from '../../support/open-page.js';
import { usePage } from '../../support/page.js';
import { drop, edit, firstHeight, named, withoutGpu } from '../../support/page-files.js';
import { inStore, reload, storedDrafts } from './profile.js';

const site = usePage();
const FILE = { 'long.json': projectText({ ...layoutOf(routeThrough(circle(900, 600))), name: 'Long' }) };

const beforeLoad = withoutGpu(() => {
  localStorage.setItem('hoverline.welcomed', 'true');
  localStorage.setItem('hoverline.playtest', '{"automatic":false}');
  window.written = 0;
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (typeof value === 'string') window.written += value.length;
    return put.call(this, value, key);
  };
});

async function raise(driver, height) {
  await driver.read(() => Object.assign(window, { written: 0 }).written);
  await edit(driver, height);
  return driver.read(() => window.written);
}

test('a large layout autosaves only what was edited, in each of two tabs, and opens whole', async () => {
  const profile = await site.browser.createBrowserContext();
  const one = await openPage(profile, site.url, { beforeLoad });
  await drop(one, FILE);
  await named(one, 'Long');
  await raise(one, 1);
  expect(await raise(one, 2)).toBeLessThan(1000);
  const two = await openPage(profile, site.url, { beforeLoad });
  await raise(two, 3);
  // Overtaken, the first tab starts a copy, which must have an original of its own.
  await one.page.bringToFront();
  await raise(one, 4);
  for (const driver of [one, two]) {
    await driver.page.bringToFront();
    const before = projectText(await driver.layout());
    await reload(driver);
    expect([projectText(await driver.layout()), await firstHeight(driver), driver.errors]).toEqual([
      before,
      driver === one ? 4 : 3,
      [],
    ]);
  }
  const drafts = await storedDrafts(two);
  const wanted = drafts.flatMap(({ versions }) => [
    ...new Set(versions.map(({ originalKey }) => originalKey)),
  ]);
  const keys = await inStore(two, 'hoverline', 'drafts', (store) => store.getAllKeys());
  expect([drafts.length, wanted.sort()]).toEqual([2, keys.filter((key) => key.startsWith('original/'))]);
  await profile.close();
});
