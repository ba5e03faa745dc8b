import { once } from 'node:events';
import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { expect, onTestFinished, test } from 'vitest';
import { ctlBytes } from '../formats/ctl/ctl-bytes.js';
import { launchBrowser } from '../support/launch-browser.js';
import { openPage } from '../support/open-page.js';
import { drop, named, started, withoutGpu } from '../support/page-files.js';

test('under a sub-path the page can be installed, takes a new release at once, and works offline', async () => {
  const host = mkdtempSync(join(tmpdir(), 'hoverline-host-'));
  const folder = join(host, 'tools', 'hoverline');
  cpSync(join(process.env.HOVERLINE_DIST ?? 'dist', 'page'), folder, { recursive: true });
  const server = createServer(sirv(host, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await launchBrowser();
  onTestFinished(async () => {
    await browser.close();
    server.close();
    rmSync(host, { recursive: true });
  });
  const url = `http://127.0.0.1:${server.address().port}/tools/hoverline/`;
  const driver = await openPage(browser, url, { beforeLoad: withoutGpu() });
  const reload = () => driver.page.reload().then(() => started(driver));
  await driver.until(() => navigator.serviceWorker.controller);
  const session = await driver.page.createCDPSession();
  expect(await session.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });

  appendFileSync(join(folder, 'main.js'), ';window.release = 2;');
  await reload();
  await driver.until(() => window.release === 2);

  // The build gives each release a worker of different bytes.
  await driver.read(() =>
    navigator.serviceWorker.addEventListener('controllerchange', () =>
      Object.assign(window, { renewed: true }),
    ),
  );
  appendFileSync(join(folder, 'service-worker.js'), '// Release 2');
  await driver.read(async () => void (await (await navigator.serviceWorker.ready).update()));
  await driver.until(() => window.renewed);
  server.close().closeAllConnections();
  await reload();
  await driver.until(() => window.release === 2);
  await named(driver, 'Aurora Ridge');
  await drop(driver, { 'offline.ctl': ctlBytes({}) });
  await named(driver, 'offline');
  expect(driver.errors).toEqual([]);
});
