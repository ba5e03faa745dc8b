// Remakes the manual's picture of the frame that Hoverline and three both draw. It needs the peers that
// `npm run bench` installs.
import { launchBrowser } from '../test/support/launch-browser.js';
import { openModule } from '../test/support/module-page.js';

const browser = await launchBrowser();
try {
  const { page, call } = await openModule(browser, 'bench/peers/side-by-side.js');
  await call('show');
  await (await page.$('canvas')).screenshot({ path: 'docs/images/frame-peer.webp', quality: 90 });
} finally {
  await browser.close();
}
