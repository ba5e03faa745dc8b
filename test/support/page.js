import { afterAll, beforeAll } from 'vitest';
import { launchBrowserUnderTest } from './browsers/under-test.js';
import { openPage, servePage } from './open-page.js';

/** One browser and one server for a test file. `open()` gives a PageDriver on a fresh profile. */
export function usePage(launching) {
  const site = {
    open: async (options) => openPage(await site.browser.createBrowserContext(), site.url, options),
  };
  let server;
  beforeAll(async () => {
    server = await servePage();
    site.url = server.url;
    site.browser = await launchBrowserUnderTest(launching);
  });
  afterAll(async () => {
    await site.browser?.close();
    server?.close();
  });
  return site;
}
