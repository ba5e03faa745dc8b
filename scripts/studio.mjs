// What the scripts that make the manual's pictures share. Run them from the repository's root, after a build.
import { launchBrowser } from '../test/support/launch-browser.js';
import { openPage, servePage } from '../test/support/open-page.js';

/** Runs `work(driver)` on the built page, in a fresh profile. `options` are those of `openPage`. */
export async function withPage(work, options) {
  const server = await servePage();
  const browser = await launchBrowser();
  try {
    const driver = await openPage(browser, server.url, options);
    await work(driver);
    if (driver.errors.length > 0) throw new Error(driver.errors.join('\n'));
  } finally {
    await browser.close();
    server.close();
  }
}

export async function openExample(driver, name) {
  await driver.menu('File', 'Examples', name);
  await driver.until((app, wanted) => app.session.layout.name === wanted, name);
  await driver.idle();
}

/** Takes the page as it is, which in play is in motion. */
export const snap = (driver, name) =>
  driver.page.screenshot({ path: `docs/images/${name}.webp`, quality: 85 });

/** Takes the editor once it has come to rest. */
export async function snapAtRest(driver, name) {
  await driver.refreshed();
  await driver.idle();
  await snap(driver, name);
}
