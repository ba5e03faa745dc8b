import { afterEach, beforeEach, expect, test } from 'vitest';
import { splineOf, stadium } from '../formats/curves/stadium.js';
import { fixture } from '../formats/support.js';
import { usePage } from '../support/page.js';
import {
  autosaved,
  drop,
  firstHeight,
  named,
  noticeSaying,
  raiseFirstNode,
  withoutGpu,
} from '../support/page-files.js';

const site = usePage();
const { at, evenly, length } = stadium();
const OFFER = 'ride.csv nearly makes a circuit, but its end is not joined to its start.';

let driver;
const isCircuit = () => driver.read((app) => app.session.track.lap.closed);
const accept = () => driver.click('.notice .button', 'Close the Circuit');

beforeEach(async () => {
  driver = await site.open({ beforeLoad: withoutGpu(), viewport: { width: 1100, height: 700 } });
  await drop(driver, { 'ride.csv': splineOf(evenly(2, length + 6).map(at)) });
  await noticeSaying(driver, OFFER);
});

afterEach(async () => {
  await driver.page.browserContext().close();
  expect(driver.errors).toEqual([]);
});

test('the offer closes the layout as it is now, in one step, and comes back with undo', async () => {
  await raiseFirstNode(driver, 0.5);
  const before = await driver.layout();
  await accept();
  expect([await isCircuit(), await firstHeight(driver), await driver.notices()]).toEqual([true, 0.5, []]);
  await driver.press('Ctrl+Z');
  expect([await driver.layout(), await driver.notices()]).toEqual([before, [OFFER]]);
  await driver.press('Ctrl+Shift+Z');
  expect([await isCircuit(), await driver.notices()]).toEqual([true, []]);
});

test('it changes nothing once the ends have been moved apart', async () => {
  await raiseFirstNode(driver, 30);
  const before = await driver.layout();
  await accept();
  await noticeSaying(driver, 'nothing was changed');
  expect(await driver.layout()).toEqual(before);
});

test('after a reload, the problem still offers it', async () => {
  await autosaved(driver);
  await driver.page.reload();
  await named(driver, 'ride');
  await driver.press('F7');
  await driver.click('.problem .button', 'Close the Circuit');
  expect(await isCircuit()).toBe(true);
});

test('it goes when another layout is opened', async () => {
  await drop(driver, { 'other.nlelem': fixture('cases/outward-bank.nlelem') });
  await named(driver, 'other');
  expect(await driver.notices()).not.toContain(OFFER);
});
