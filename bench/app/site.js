// The built page, opened at 1080p for the cases that measure it as a user meets it.
import { execFileSync } from 'node:child_process';
import { openPage, servePage } from '../../test/support/open-page.js';

const BUILD = 'bench/node_modules/.cache/dist';
const VIEWPORT = { width: 1920, height: 1080 };

/**
 * Runs before the page's own code. A software adapter takes half a second over a frame, and would do so on the
 * cores being measured: there, frames are encoded and submitted empty, and the view is not composited.
 */
function instrument(software) {
  localStorage.setItem('hoverline.welcomed', 'true');
  const { createBuffer } = GPUDevice.prototype;
  const { destroy } = GPUBuffer.prototype;
  window.gpuBytes = 0;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    window.gpuBytes += descriptor.size;
    return createBuffer.call(this, descriptor);
  };
  GPUBuffer.prototype.destroy = function () {
    window.gpuBytes -= this.size;
    destroy.call(this);
  };
  if (!software) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('#view > canvas { opacity: 0 }');
  document.adoptedStyleSheets = [sheet];
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function () {
    submit.call(this, []);
  };
}

export async function startSite(browser, software) {
  process.env.HOVERLINE_DIST = BUILD;
  execFileSync(process.execPath, ['build.mjs'], { stdio: ['ignore', 2, 2] });
  const server = await servePage();

  /** Gives `work` a PageDriver on a fresh profile with the layout open, and closes it afterwards. */
  async function withPage(layout, work) {
    const context = await browser.createBrowserContext();
    try {
      const beforeLoad = `(${instrument})(${software})`;
      const driver = await openPage(context, server.url, { viewport: VIEWPORT, beforeLoad });
      await driver.read(({ viewport }) => {
        viewport.renderScale.fixed = 1;
      });
      if (layout) await driver.setLayout(layout);
      await driver.idle();
      const result = await work(driver);
      if (driver.errors.length > 0) throw new Error(`The page failed: ${driver.errors[0]}`);
      return result;
    } finally {
      await context.close();
    }
  }

  return { withPage, close: server.close };
}
