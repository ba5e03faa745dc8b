// One browser profile, its tabs and what it has stored.
import { afterEach, beforeEach, expect } from 'vitest';
import { openPage } from '../../support/open-page.js';
import { usePage } from '../../support/page.js';
import { fakePickers, started, withoutGpu } from '../../support/page-files.js';

class Profile {
  tabs = [];

  async create({ url, browser }) {
    Object.assign(this, { url, context: await browser.createBrowserContext(), tabs: [] });
  }

  /** `script` runs before the page loads. */
  async openTab(script = () => {}) {
    const beforeLoad = `${withoutGpu(fakePickers)} (${script})();`;
    const tab = await openPage(this.context, this.url, { beforeLoad, viewport: { width: 900, height: 560 } });
    this.tabs.push(tab);
    return tab;
  }

  /** Closes every tab, and opens a new one. */
  async restart(script) {
    for (const { page } of this.tabs) if (!page.isClosed()) await page.close();
    return this.openTab(script);
  }

  async close() {
    await this.context.close();
    expect(this.tabs.flatMap(({ errors }) => errors)).toEqual([]);
  }
}

/** A fresh profile for each test of a file. */
export function useProfile() {
  const [site, profile] = [usePage(), new Profile()];
  beforeEach(() => profile.create(site));
  afterEach(() => profile.close());
  return profile;
}

export async function reload(driver) {
  await driver.page.bringToFront();
  await driver.page.reload();
  await started(driver);
}

/** The result of `request(store, ...args)`, which runs in the page, on an IndexedDB store that exists. */
export function inStore(driver, database, store, request, ...args) {
  const run = async (name, storeName, makeRequest, values) => {
    const opening = indexedDB.open(name);
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const transaction = opening.result.transaction(storeName, 'readwrite');
    const made = makeRequest(transaction.objectStore(storeName), ...values);
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    opening.result.close();
    return made.result;
  };
  return driver.page.evaluate(`(${run})('${database}', '${store}', ${request}, ${JSON.stringify(args)})`);
}

export const storedDrafts = (driver) =>
  inStore(driver, 'hoverline', 'drafts', (store) => store.getAll(IDBKeyRange.bound('draft/', 'draft0')));

/** Opens Recent Layouts, and reads its entries. */
export async function recentEntries(driver) {
  await driver.menu('File', 'Recent Layouts…');
  await driver.page.waitForSelector('.recent-list > *');
  return driver.page.$$eval('.recent-entry', (all) =>
    all.map((entry) => ({
      name: entry.querySelector('b').firstChild.textContent,
      tags: [...entry.querySelectorAll('b i')].map((tag) => tag.textContent),
      versions: entry.querySelector('summary')?.textContent,
      bin: entry.querySelector('.icon-button') !== null,
    })),
  );
}

/** A square circuit's file, with no id. `height` is that of its first node. */
export function smallProject(name, height = 0, size = 60) {
  const nodes = [
    [0, height, 0],
    [0, 0, size],
    [size, 0, size],
    [size, 0, 0],
  ].map((position) => ({ position }));
  return JSON.stringify({ format: 'hoverline', version: 1, name, routes: [{ closed: true, nodes }] });
}
