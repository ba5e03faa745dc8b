import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

/** Serves the built page on loopback, under a sub-path as a static host might. `requests` logs addresses and headers. */
export async function servePage(base = '/some/path/') {
  const files = sirv(join(process.env.HOVERLINE_DIST ?? 'dist', 'page'), { dev: true });
  const requests = [];
  const server = createServer((request, response) => {
    requests.push([request.url, ...request.rawHeaders].join('\n'));
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    return files(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

const KEY_NAMES = { Ctrl: 'Control', Space: ' ' };

/** 'Ctrl+Shift+Z' as Puppeteer's keys. Letters go by position, so that Shift makes capitals. */
const keysOf = (chord) =>
  chord.split('+').map((key) => KEY_NAMES[key] ?? (/^[A-Z]$/.test(key) ? `Key${key}` : key));

/** Works the page as a user does, with real key and mouse events, and reads its state through `hoverline`. */
export class PageDriver {
  /** Uncaught errors and console errors. */
  errors = [];

  constructor(page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  /** Evaluates `reader(app, ...args)` in the page. */
  async read(reader, ...args) {
    return this.page.evaluate(`(${reader})(window.hoverline, ...${JSON.stringify(args)})`);
  }

  /** Waits until `condition(app, ...args)` holds in the page. */
  async until(condition, ...args) {
    const source = `window.hoverline && (${condition})(window.hoverline, ...${JSON.stringify(args)})`;
    await this.page.waitForFunction(source, { timeout: 120_000, polling: 20 });
  }

  /** Waits until the editor has drawn everything and its camera is at rest. Play mode is never idle. */
  idle() {
    return this.until((app) => app.idle);
  }

  /** Waits until panels and buttons show the latest change. */
  refreshed() {
    return this.page.evaluate(async () => {
      do await new Promise(requestAnimationFrame);
      while (window.hoverline?.refreshRequested);
    });
  }

  layout() {
    return this.read((app) => app.session.layout);
  }

  /** Opens a layout that the test made. Its ids are moved clear of those that the page hands out. */
  async setLayout(layout) {
    const moved = JSON.stringify(layout, (key, value) =>
      /^(id|link|start)$/.test(key) && typeof value === 'number' ? -value : value,
    );
    await this.read((app, text) => app.session.replace(JSON.parse(text)), moved);
  }

  /** Holds a chord such as 'Shift+Space' down while `action` runs. */
  async hold(chord, action) {
    const keys = keysOf(chord);
    for (const key of keys) await this.page.keyboard.down(key);
    await action?.();
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  async press(...chords) {
    for (const chord of chords) await this.hold(chord);
  }

  /** Clicks the visible element that matches, and, if given, says `text`. */
  async click(selector, text) {
    await this.page.mouse.click(...(await this.centreOf(selector, text)));
  }

  async centreOf(selector, text) {
    await this.refreshed();
    const found = await this.page.waitForFunction(
      (wanted, label) => {
        const element = [...document.querySelectorAll(wanted)].find(
          (each) => each.checkVisibility() && !each.disabled && (!label || each.textContent.trim() === label),
        );
        element?.scrollIntoView({ block: 'nearest' });
        const box = element?.getBoundingClientRect();
        return box && [box.x + box.width / 2, box.y + box.height / 2];
      },
      { timeout: 30_000, polling: 20 },
      selector,
      text,
    );
    return found.jsonValue();
  }

  /** Chooses by titles: `menu('File', 'Export', 'OBJ…')`. */
  async menu(name, ...titles) {
    await this.click('.menu-title', name);
    for (const title of titles) await this.click('.menu .menu-label', title);
  }

  /** Types into the form field of that label. */
  async fill(label, value, within = '') {
    await this.click(`${within} [data-field="${label}"] input[type=text]`);
    await this.press('Ctrl+A');
    await this.page.keyboard.type(`${value}\n`);
  }

  /** Picks from the list of that label. Its pop-up is the system's, and takes no events from here. */
  async choose(label, text) {
    const selector = `[data-field="${label}"] select`;
    await this.centreOf(selector);
    const value = await this.page.$$eval(
      `${selector} option`,
      (all, wanted) => all.find((each) => each.text === wanted).value,
      text,
    );
    await this.page.select(selector, value);
  }

  /** Where a point of the world is on the page. */
  pixelOf(point) {
    return this.read((app, at) => {
      const pixel = [0, 0, 0];
      const { x, y } = app.viewport.canvas.getBoundingClientRect();
      return app.viewport.view.project(at, pixel) ? [x + pixel[0], y + pixel[1]] : null;
    }, point);
  }

  notices() {
    return this.page.$$eval('.notice-text', (all) => all.map((each) => each.textContent));
  }
}

/** Runs in the page. Only the example that it starts on is swapped, so the menu's are what they say. */
function startOnPlainCircuit() {
  const { fetch } = window;
  window.fetch = (url, ...rest) => {
    const starting = url === 'examples/halcyon-park.json' && !window.hoverline?.features.files?.started;
    return fetch(starting ? 'examples/aurora-ridge.json' : url, ...rest);
  };
}

/**
 * Opens the page in a browser or one of its contexts, and waits for its first picture. With nothing stored it opens on
 * Aurora Ridge, one route with no pads, whose file never changes. With `firstVisit` it opens as it does for a user.
 */
export async function openPage(browser, url, { beforeLoad, viewport, firstVisit } = {}) {
  const driver = new PageDriver(await browser.newPage());
  if (viewport) await driver.page.setViewport(viewport);
  if (!firstVisit) await driver.page.evaluateOnNewDocument(startOnPlainCircuit);
  if (beforeLoad) await driver.page.evaluateOnNewDocument(beforeLoad);
  await driver.page.goto(url);
  await driver.until((app) => app.features.files.started);
  await driver.until((app) => app.viewport.framesDrawn > 0 || /^no-/.test(app.viewport.gpu.state));
  return driver;
}
