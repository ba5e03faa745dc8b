// What a dialog says may change while the pointer is on its way to a control, which must still be there.
import { afterEach, expect, test } from 'vitest';
import { usePage } from '../../support/page.js';
import { noticeSaying, raiseFirstNode, withoutGpu } from '../../support/page-files.js';
import { playtestOf } from '../../support/playtest-page.js';
import { reachOf } from '../reach.js';

const site = usePage();
let driver;
afterEach(async () => {
  await driver.page.close();
  expect(driver.errors).toEqual([]);
});

async function open() {
  driver = await site.open({ beforeLoad: withoutGpu(), viewport: { width: 1280, height: 800 } });
}

const places = () =>
  driver.page.$$eval('dialog :is(input, button)', (all) =>
    all.map((each) => each.getBoundingClientRect()).map(({ x, y }) => [x, y]),
  );
const says = (text, wanted = true) =>
  driver.until((_, t, w) => document.querySelector('dialog')?.textContent.includes(t) === w, text, wanted);

test('no control of an export moves as its losses follow a split, on or off', async () => {
  await open();
  await driver.read(({ session }) =>
    session.edit('Name', (layout) => ({ ...layout, routes: [{ ...layout.routes[0], name: 'Main' }] })),
  );
  await driver.menu('File', 'Export', 'Wavefront mesh (.obj)…');
  await says('route names');
  const before = await places();
  for (const lost of [false, true]) {
    await driver.click('dialog label', 'Split for an artist');
    await says('route names', lost);
    expect(await places()).toEqual(before);
  }
});

test("no control of a race's card moves as the playtest catches up", async () => {
  await open();
  const playtest = playtestOf(driver);
  const toggle = () => driver.read(({ commands }) => commands.run('playtest.automatic'));
  await playtest.flown();
  await toggle();
  await raiseFirstNode(driver, 3);
  await driver.click('.button', 'Race');
  await says('has not flown');
  const before = await places();
  await toggle();
  await says('has not flown', false);
  expect(await places()).toEqual(before);
});

test('a dialog grows downwards, and moves up only to stay on the page', async () => {
  await open();
  await driver.read(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException('', 'NotAllowedError'));
  });
  await driver.menu('File', 'Copy Link…');
  await says('no server gets it');
  const before = await places();
  await driver.click('dialog .button', 'Copy');
  await noticeSaying(driver, 'keeps the clipboard');
  expect((await places()).slice(0, before.length)).toEqual(before);
  await driver.page.setViewport({ width: 1280, height: 400 });
  expect((await reachOf(driver, 'dialog')).hidden).toEqual([]);
});
