// What the playtest offers must act on the layout as it is now, or do nothing.
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { createZone } from '../../src/layout/create.ts';
import { jumpCircuit } from '../playtest/support.js';
import { circuit } from '../sim/courses.js';
import { circle } from '../support/layouts.js';
import { usePage } from '../support/page.js';
import { noticeSaying, withoutGpu } from '../support/page-files.js';
import { playtestOf } from '../support/playtest-page.js';

const site = usePage();
let driver, playtest;

beforeAll(async () => {
  driver = await site.open({ beforeLoad: withoutGpu() });
  playtest = playtestOf(driver);
});

afterEach(() => expect(driver.errors).toEqual([]));

describe('a sweep', () => {
  let box;
  const gravities = async () => (await driver.layout()).zones.map(({ gravity }) => gravity);
  const status = async () => (await playtest.shown().then(() => playtest.texts('.chart-status')))[0];
  const charted = () => driver.page.$eval('.chart-pair', (pair) => pair.checkVisibility());
  /** Timers run in order, so a click has had its turn once a longer one has ended. */
  const clickPassed = () => driver.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 600)));
  const clickAt = (share, options) =>
    driver.page.mouse.click(box.x + share * box.width, box.y + 20, options).then(clickPassed);
  const chooseZone = async (index) => {
    const { id } = (await driver.layout()).zones[index];
    await driver.page.select('select[aria-label=Zone]', `${id}`);
    await playtest.shown();
  };

  beforeAll(async () => {
    const zones = ['Moon', 'Mars'].map((name) => createZone({ name }));
    await playtest.open({ ...circuit(circle(40)), zones });
    await playtest.show('tuning', 'F9');
    await driver.click('.chart-bar .button', 'Sweep');
    await driver.page.waitForSelector('.chart-status ::-p-text(Click a value of gravity in Moon)');
    box = await (await driver.page.$('[data-window=tuning] .u-over')).boundingBox();
  });

  test('only zooms out on a double click', async () => {
    const { mouse } = driver.page;
    const leftmost = () => mouse.move(box.x + 2, box.y + 20, { steps: 2 }).then(status);
    await mouse.move(box.x + box.width / 2, box.y + 20);
    await mouse.down();
    await mouse.move(box.x + box.width - 5, box.y + 20, { steps: 3 });
    await mouse.up();
    expect(await leftmost()).toMatch(/gravity in Moon to 1/);
    for (const _ of ['zoomed', 'whole']) await clickAt(0.9, { count: 2 });
    expect(await leftmost()).toMatch(/gravity in Moon to 0\.1$/);
    expect(await gravities()).toEqual([1, 1]);
  });

  test('is put away while another zone or setting is chosen', async () => {
    await chooseZone(1);
    expect(await charted()).toBe(false);
    await clickAt(0.99);
    expect(await gravities()).toEqual([1, 1]);
    await chooseZone(0);
    await driver.page.select('select[aria-label=Setting]', 'drag').then(playtest.shown);
    expect(await charted()).toBe(false);
    await driver.page.select('select[aria-label=Setting]', 'gravity').then(playtest.shown);
    await clickAt(0.99);
    expect(await gravities()).toEqual([2, 1]);
  });

  test('is inert after an edit, until that is undone', async () => {
    await playtest.selectNodes(0, 2);
    await driver.press('Delete');
    await playtest.shown();
    await clickAt(0.01);
    expect([await gravities(), await status()]).toEqual([[2, 1], expect.stringContaining('has changed')]);
    expect(await driver.page.$('.chart-pair.outdated')).not.toBeNull();
    await driver.press('Ctrl+Z');
    await playtest.shown();
    await clickAt(0.01);
    expect(await gravities()).toEqual([0.1, 1]);
  });

  test('has a click undone at once, and not the edit before it', async () => {
    await driver.page.mouse.click(box.x + box.width - 2, box.y + 20);
    await driver.press('Ctrl+Z');
    await clickPassed();
    expect(await gravities()).toEqual([0.1, 1]);
  });

  test('still holds for a value that is typed, with a decimal comma', async () => {
    await driver.click('.zone-slider .number-field');
    await driver.press('Ctrl+A');
    await driver.page.keyboard.type('0,75\n');
    await playtest.shown();
    expect([await gravities(), await driver.page.$('.chart-pair.outdated')]).toEqual([[0.75, 1], null]);
  });
});

describe('while the workers are slow', () => {
  const holdWorkers = () =>
    driver.read(
      ({
        features: {
          playtest: { pool },
        },
      }) => {
        const { promise, resolve } = Promise.withResolvers();
        pool.run = (...job) => promise.then(() => pool.run(...job));
        window.releaseWorkers = () => resolve(delete pool.run);
      },
    );
  const releaseWorkers = () => driver.page.evaluate('releaseWorkers()');
  const selected = () => driver.read(({ session }) => session.selection.nodes);
  const deleteNode = (index) => playtest.selectNodes(0, index).then(() => driver.press('Delete'));

  test('a problem leads to its own node, whatever its number has become', async () => {
    await playtest.open(jumpCircuit({ gap: 40 }));
    await playtest.show('problems', 'F7');
    const { nodes } = (await driver.layout()).routes[0];
    const lip = nodes.findIndex(({ jump }) => jump);
    await holdWorkers();
    await deleteNode(0);
    await driver.click('.problem[data-kind=jump-short] .problem-text');
    expect((await selected()).at(-1)).toBe(nodes[lip].id);
    await deleteNode(lip - 1);
    await driver.click('.problem[data-kind=jump-short] .problem-text');
    await noticeSaying(driver, 'has been deleted since');
    await releaseWorkers();
  });

  test('Bank for Class banks the nodes that were selected when it was asked', async () => {
    await playtest.open(circuit(circle(40)));
    await holdWorkers();
    await deleteNode(7);
    await playtest.selectNodes(0, 2);
    await driver.menu('Node', 'Bank for Class');
    await driver.until((app) => app.features.playtest.live.asked);
    await playtest.selectNodes(0, 4);
    await releaseWorkers();
    await noticeSaying(driver, 'Banked 1 node');
    const { nodes } = (await driver.layout()).routes[0];
    expect(nodes.flatMap(({ tilt }, index) => (tilt === 0 ? [] : index))).toEqual([2]);
  });
});
