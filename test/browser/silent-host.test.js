// The page on a host that stalls, fails or changes its release. Each release marks the files that keep their names.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/launch-browser.js';
import { openPage } from '../support/open-page.js';
import { named, started, withoutGpu } from '../support/page-files.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const MARKS = {
  'index.html': (release) => `<script>window.pageRelease = ${release}</script>`,
  'main.js': (release) => `;window.codeRelease = ${release};`,
  'main.css': (release) => `:root { --release: ${release} }`,
  'playtest.worker.js': (release) => `// release ${release}`,
};

const answer = (response, headers, body) => response.writeHead(200, headers).end(body);
const FAULTS = {
  'accepts and never answers': () => {},
  'sends headers and then stalls': (response, headers, body) =>
    response.writeHead(200, headers).write(body.subarray(0, 10)),
  'answers 503': (response) => response.writeHead(503).end(),
  'gives its page and stalls on the code': (response, headers, body, file) =>
    file !== 'main.js' && answer(response, headers, body),
};

const host = { release: 1, behave: answer, asked: [] };
const server = createServer(async (request, response) => {
  const file = request.url.slice(1) || 'index.html';
  host.asked.push(file);
  const built = await readFile(join(process.env.HOVERLINE_DIST ?? 'dist', 'page', file)).catch(
    () => 'A note',
  );
  const body = Buffer.concat([built, MARKS[file]?.(host.release) ?? ''].map((part) => Buffer.from(part)));
  host.behave(response, { 'content-type': TYPES[extname(file)] ?? 'text/plain' }, body, file);
});

let browser;
let driver;
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  browser = await launchBrowser();
  driver = await openPage(browser, `http://127.0.0.1:${server.address().port}/`, {
    beforeLoad: withoutGpu(),
  });
  await driver.until(() => navigator.serviceWorker.controller);
  // The first visit's playtest workers began without the service worker, and may still be asking the host.
  await loadFrom(1, answer);
});
afterAll(async () => {
  await browser?.close();
  server.close().closeAllConnections();
});

async function loadFrom(release, behave) {
  Object.assign(host, { release, behave, asked: [] });
  server.closeAllConnections();
  await driver.page.reload();
  await started(driver);
  await named(driver, 'Aurora Ridge');
}

/** The release of the page, its code, its styles, and of the worker that it would start now. */
const releases = () =>
  driver.read(async () => [
    window.pageRelease,
    window.codeRelease,
    Number(getComputedStyle(document.documentElement).getPropertyValue('--release')),
    Number(/release (\d+)$/.exec(await (await fetch('playtest.worker.js')).text())[1]),
  ]);

test.each(Object.keys(FAULTS))('the cached release loads whole from a host that %s', async (fault) => {
  await loadFrom(2, FAULTS[fault]);
  expect(await releases()).toEqual([1, 1, 1, 1]);
  // These are asked for together, so the host is waited for once. The browser asks for the last by itself.
  const atOnce = [...Object.keys(MARKS), 'service-worker.js'];
  expect(host.asked.filter((file) => !atOnce.includes(file))).toEqual([]);
  expect(driver.errors).toEqual([]);
});

test('a new release shows, and its visit keeps to it when the host moves on and the worker is stopped', async () => {
  // A busy machine can make a sound host late, and then the cached release is right.
  await expect.poll(() => loadFrom(2, answer).then(releases), { timeout: 120_000 }).toEqual([2, 2, 2, 2]);
  host.release = 3;
  const session = await driver.page.createCDPSession();
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  expect(await releases()).toEqual([2, 2, 2, 2]);
  const visits = await driver.read(async () => (await caches.keys()).filter((name) => /visit/.test(name)));
  expect(visits.length, 'ended visits are forgotten').toBeLessThanOrEqual(4);
});

test('with nothing cached, a host that is slower than the worker is patient still loads the page', async () => {
  await driver.read(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  let givenUp = false;
  await loadFrom(4, (response, headers, body, file) => {
    if (givenUp || file !== 'index.html') return answer(response, headers, body);
    givenUp = true;
  });
  expect(await releases()).toEqual([4, 4, 4, 4]);
});
