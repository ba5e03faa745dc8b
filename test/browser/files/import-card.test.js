// The parts that need a view: the import card lies over it, and a replay plays in it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { splineOf, stadium } from '../../formats/curves/stadium.js';
import { drop, firstHeight, named, noticeSaying, raiseFirstNode } from '../../support/page-files.js';
import { CTL, rereading, typeInCard, useSharedPage, ZONE } from './support.js';

let driver;
useSharedPage({}, (shared) => {
  driver = shared;
});

const card = async () => {
  await driver.refreshed();
  return driver.read(() => {
    const element = document.querySelector('.import-options');
    const value = (name) => Number(element.querySelector(`[name=${name}]`)?.value);
    const warnings = element?.querySelector('.import-warnings').textContent;
    return element && { scale: value('scale'), width: value('width'), warnings };
  });
};

test('a change of size shows its warnings, a cleared scale fits, and the card follows undo', async () => {
  const { at, evenly, length } = stadium({ straight: 20, radius: 10 });
  await drop(driver, { 'ride.csv': splineOf(evenly(2, length).map(at)) });
  await named(driver, 'ride');
  const clashing = { scale: 1, width: 24.5, warnings: expect.stringContaining('folds or meets itself') };
  await typeInCard(driver, 'width', '24,5 m');
  expect(await card()).toEqual(clashing);
  await noticeSaying(driver, 'folds or meets itself');

  await typeInCard(driver, 'scale', '');
  expect(await card()).toEqual({ scale: expect.toSatisfy((scale) => scale > 1), width: 24.5, warnings: '' });
  expect(await driver.notices()).toEqual([]);
  await driver.press('Ctrl+Z');
  expect(await card()).toEqual(clashing);
  await driver.press('Ctrl+Z');
  expect(await card()).toEqual({ scale: 1, width: 4, warnings: '' });
  expect(await driver.read((app) => app.features.files.workspace.unsaved)).toBe(false);
});

test("a CTL's other reading keeps its zones, and is not offered while the track is edited", async () => {
  await drop(driver, { 'old.ctl': CTL, 'zone.xml': ZONE });
  await noticeSaying(driver, 'Added 1 zone');
  await rereading(driver, () => driver.click('.import-choice:last-child input'));
  expect(await driver.layout()).toMatchObject({
    zones: [{ name: 'Lift' }],
    ctlSource: { reading: { wallsFromNode: true } },
  });
  expect(await driver.read((app) => app.features.files.workspace.unsaved)).toBe(true);

  await raiseFirstNode(driver, 3);
  expect(await card()).toBe(null);
  await driver.press('Ctrl+Z');
  expect([await card(), await firstHeight(driver)]).toMatchObject([{ warnings: '' }, 0]);
  await driver.click('.import-options .button', 'Done');
  await driver.press('Ctrl+Z');
  expect(await card()).toBe(null);
});

test('a replay under any name plays on the layout that it is dropped with, and an error shows in play', async () => {
  await drop(driver, {
    'my best lap.json': readFileSync('test/fixtures/e295fea/replays/vertigo.2159.json'),
    'track.json.txt': readFileSync('public/examples/vertigo.json'),
  });
  await driver.until((app) => app.features.play.mode?.session?.programme.replay);
  expect((await driver.layout()).name).toBe('Vertigo');
  await drop(driver, { 'model.fbx': 'x' });
  await noticeSaying(driver, 'model.fbx');
  await driver.click('.notice.error [aria-label=Dismiss]');
  expect(await driver.notices()).toEqual([]);
});
