// Remakes docs/keys.md from the built page's command table, and the tutorial's screenshots by following it.
// `--keys` makes only the first.
import { writeFileSync } from 'node:fs';
import { keyTable } from '../test/support/key-table.js';
import { launchBrowser } from '../test/support/launch-browser.js';
import { openPage, servePage } from '../test/support/open-page.js';
import { followTutorial } from '../test/support/tutorial.js';

const INTRODUCTION = `# Keys

The default keys, as F1 lists them in the editor. On a Mac, Cmd counts as Ctrl. "+ mouse" means hold the key and
move the mouse. [The editor](editor.md#keys) explains rebinding and other keyboard layouts.
\`node scripts/editor-docs.mjs --keys\` makes this page from the command table.
`;

const server = await servePage();
const browser = await launchBrowser();
try {
  const driver = await openPage(browser, server.url);
  const screenshot = async (name) => {
    await driver.refreshed();
    await driver.idle();
    await driver.page.screenshot({ path: `docs/images/editor-${name}.webp`, quality: 85 });
  };
  writeFileSync('docs/keys.md', `${INTRODUCTION}\n${await keyTable(driver)}`);
  if (!process.argv.includes('--keys')) {
    await screenshot('opening');
    await followTutorial(driver, screenshot);
  }
} finally {
  await browser.close();
  server.close();
}
