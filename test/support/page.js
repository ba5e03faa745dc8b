import { afterAll, beforeAll } from 'vitest';
import { launchBrowser } from './launch-browser.js';
import { openPage, servePage } from './open-page.js';

/** One browser and one server for a test file. `open()` gives a PageDriver on a fresh profile. */
export function usePage() {
  const site = {
    open: async (options) => openPage(await site.browser.createBrowserContext(), site.url, options),
  };
  let server;
  beforeAll(async () => {
    server = await servePage();
    site.url = server.url;
    site.browser = await launchBrowser();
  });
  afterAll(async () => {
    await site.browser?.close();
    server?.close();
  });
  return site;
}
