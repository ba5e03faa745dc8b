import { afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { ctlBytes } from '../../formats/ctl/ctl-bytes.js';
import { fixture, textOf } from '../../formats/support.js';
import { usePage } from '../../support/page.js';
import { drop, named } from '../../support/page-files.js';

export const PNG = Buffer.from(
  JSON.parse(textOf(fixture('format-1.json'))).reference.data.split(',')[1],
  'base64',
);
export const ZONE = '<Zone Name="Lift"><General GravityMultiplier="0.25" /></Zone>';

const extents = [-2, 0, 0, -2.5, 1, 0, 2, 0, 0, 2.5, 1, 0];
export const CTL = ctlBytes({ routes: [{ nodes: [0, 30].map((z) => ({ position: [0, 0, z], extents })) }] });

export const project = (name, keys = {}) =>
  JSON.stringify({
    format: 'hoverline',
    version: 1,
    name,
    routes: [{ nodes: [0, 70, 140].map((z) => ({ position: [0, 0, z] })) }],
    ...keys,
  });

const dismissAll = ({ page }) =>
  page.$$eval('.notice [aria-label=Dismiss]', (buttons) => {
    for (const button of buttons) button.click();
  });

/** One page for a file's tests. Each starts on a plain layout that is named after it, with no notices. */
export function useSharedPage(options, adopt) {
  const site = usePage();
  let driver;
  beforeAll(async () => {
    driver = await site.open({ viewport: { width: 1024, height: 640 }, ...options });
    // However busy the machine is, no notice runs out of time.
    await driver.read(() => {
      const real = setTimeout;
      window.setTimeout = (run, ms, ...rest) => real(run, ms >= 4000 ? 1e9 : ms, ...rest);
    });
    adopt(driver);
  });
  beforeEach(async ({ task }) => {
    await drop(driver, { 'start.json': project(task.id) });
    await named(driver, task.id);
    await dismissAll(driver);
  });
  afterEach(() => expect(driver.errors.splice(0)).toEqual([]));
}

/** Holds up the next call to a global of the page, which `cause` brings about. Returns the function that lets it go on. */
export async function stall(driver, name, cause) {
  await driver.read((_, wanted) => {
    const real = window[wanted];
    window[wanted] = async (...args) => {
      window[wanted] = real;
      await new Promise((resolve) => Object.assign(window, { [`resume ${wanted}`]: resolve }));
      delete window[`resume ${wanted}`];
      return real(...args);
    };
  }, name);
  await cause();
  await driver.until((_, wanted) => `resume ${wanted}` in window, name);
  return () => driver.read((_, wanted) => window[`resume ${wanted}`](), name);
}

/** Does something that reads the file again, and waits for the new track. */
export async function rereading(driver, action) {
  const before = await driver.read((app) => app.session.layout.routes[0].id);
  await action();
  await driver.until((app, old) => app.session.layout.routes[0].id !== old, before);
}

export const typeInCard = (driver, name, text) =>
  rereading(driver, async () => {
    await driver.click(`.import-options [name=${name}]`);
    await driver.press('Ctrl+A', 'Backspace');
    await driver.page.keyboard.type(`${text}\n`);
  });
