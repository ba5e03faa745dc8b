import { expect, test } from 'vitest';
import { writeLayout } from '../../../src/formats/registry.ts';
import { createJumpZone } from '../../../src/layout/create.ts';
import { circuit, ovalPoints } from '../../sim/courses.js';
import {
  fakePickers,
  named,
  noticeSaying,
  openByPicker,
  readFromDisk,
  withoutGpu,
} from '../../support/page-files.js';
import { useSharedPage } from './support.js';

const PLAIN = { ...circuit(ovalPoints()), name: 'oval' };
const FITTED = {
  ...circuit(
    ovalPoints().with(1, {
      position: [0, 0, 25],
      recharge: true,
      pads: [{ at: 0.5, side: 'left', kind: 'speed' }],
    }),
  ),
  name: 'oval',
  jumpZones: [createJumpZone({ name: '<b>Lift</b>' })],
};
let driver;

useSharedPage({ beforeLoad: withoutGpu(fakePickers), viewport: { width: 760, height: 640 } }, (page) => {
  driver = page;
});

const listOf = async (name, layout) => (await writeLayout(name, layout)).handOff.lines.join('\n');
const shownList = async () =>
  (await driver.page.waitForSelector('dialog[open] .hand-off pre', { visible: true })).evaluate(
    (list) => list.textContent,
  );
const choose = (label) => driver.click('dialog[open] button', label);

test("a TRM's list is shown before the export, saved as text, and offered again after it", async () => {
  const list = await listOf('oval.trm', FITTED);
  await driver.setLayout(FITTED);
  await driver.menu('File', 'Export', 'BallisticNG track mesh (.trm)…');
  expect(await shownList()).toBe(list);
  await choose('Save as Text…');
  await driver.centreOf('dialog[open] button', 'Saved');
  expect(new TextDecoder().decode(await readFromDisk(driver, 'oval for Unity.txt'))).toBe(`${list}\n`);
  await choose('Export…');
  await driver.click('.notice .button', 'List for Unity…');
  expect(await shownList()).toBe(list);
  await choose('Close');
});

test('one that holds only the grid is folded away, and the menu shows it', async () => {
  await driver.setLayout(PLAIN);
  await driver.menu('File', 'Export', 'BallisticNG track mesh (.trm)…');
  await driver.page.waitForSelector('dialog[open] details.hand-off-fold:not([open])');
  await choose('Cancel');
  await driver.menu('File', 'Export', 'List for Unity…');
  expect(await shownList()).toBe(await listOf('oval.trm', PLAIN));
  await choose('Close');
});

test('saving over a CTL shows the list for what it cannot hold', async () => {
  await openByPicker(driver, { 'own.ctl': (await writeLayout('own.ctl', PLAIN)).bytes });
  await named(driver, 'own');
  await driver.press('Shift+2', 'J', 'Ctrl+S');
  expect(await shownList()).toMatch(/Layout Creator cuts its own sections.*Jump zone "Jump zone 1"/s);
  await choose('Overwrite');
  await noticeSaying(driver, 'without 1 jump zone');
  await driver.centreOf('.notice .button', 'List for Unity…');
});
