import { expect, test } from 'vitest';
import { fixture } from '../../formats/support.js';
import { SKETCH } from '../../formats/svg/sketch.js';
import { drop, fakePickers, named, noticeSaying, putOnDisk, readFromDisk } from '../../support/page-files.js';
import { objOf, terrain } from '../../support/terrain.js';
import { project, rereading, typeInCard, useSharedPage } from './support.js';

let driver;
useSharedPage({ beforeLoad: fakePickers }, (shared) => {
  driver = shared;
});

const card = async () => {
  await driver.refreshed();
  return driver.read((app) => {
    const element = document.querySelector('.import-options');
    const fields = [...element.querySelectorAll('[name]')];
    return {
      ...Object.fromEntries(
        fields.map((each) => [each.name, each.type === 'checkbox' ? each.checked : +each.value]),
      ),
      facts: element.querySelector('dl').textContent,
      guesses: [...element.querySelectorAll('.import-guesses li')].map((line) => line.textContent),
      lap: Math.round(app.session.track.lap.length),
    };
  });
};

/** With the keyboard, as the list itself is the system's. */
const pickNext = (name) =>
  rereading(driver, async () => {
    await driver.page.focus(`.import-options [name=${name}]`);
    await driver.press('ArrowDown');
  });

test('the card says what it guessed, settles each guess, and follows undo', async () => {
  await drop(driver, { 'sketch.svg': SKETCH });
  await named(driver, 'sketch');
  const first = await card();
  expect(first).toMatchObject({ path: 0, length: first.lap, reverse: false });
  expect(first.guesses).toEqual(
    ['Lap <b>', 'Scaled by', 'Floor'].map((words) => expect.stringContaining(words)),
  );

  await typeInCard(driver, 'length', '500');
  await pickNext('path');
  await typeInCard(driver, 'width', '7');
  expect(await card()).toMatchObject({ path: 1, lap: 500, width: 7, guesses: [] });
  await typeInCard(driver, 'scale', '4');
  await rereading(driver, () => driver.click('.import-options [name=reverse]'));
  expect(await card()).toMatchObject({
    scale: 4,
    length: 828,
    facts: expect.stringContaining('anticlockwise'),
  });

  await driver.click('.import-options h2');
  for (let step = 0; step < 5; step++) await driver.press('Ctrl+Z');
  expect(await card()).toEqual(first);
  expect(await driver.read((app) => app.features.files.workspace.unsaved)).toBe(false);
});

test('a long track is framed between the card and the edge of the view', async () => {
  await drop(driver, {
    'long.svg': '<svg><rect width="300" height="40" rx="20" transform="rotate(35)"/></svg>',
  });
  await named(driver, 'long');
  await driver.centreOf('.import-options');
  const card = await driver.page.$eval('.import-options', (element) => element.getBoundingClientRect().right);
  const view = await driver.page.$eval('#overlay', (element) => element.getBoundingClientRect().right);
  const nodes = await driver.read((app) => app.session.layout.routes[0].nodes);
  const across = await Promise.all(nodes.map(async ({ position }) => (await driver.pixelOf(position))[0]));
  expect(Math.min(...across)).toBeGreaterThan(card);
  expect(Math.max(...across)).toBeLessThan(view);
  expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(0.6 * (view - card));
});

test('points can be stood on another axis', async () => {
  await drop(driver, { 'points.csv': fixture('cases/points-xyz.csv') });
  await named(driver, 'points');
  const height = (app) => Math.max(...app.session.layout.routes[0].nodes.map(({ position }) => position[1]));
  expect(await driver.read(height)).toBeLessThan(10);
  await pickNext('up');
  expect(await driver.read(height)).toBeGreaterThan(50);
});

const RIBBON = { 'ribbon.obj': fixture('cases/blender-ribbon.obj') };
const LAND = { 'land.obj': objOf(terrain()) };
const question = async () => {
  await driver.centreOf('.obj-question');
  return driver.read(() => document.querySelector('.obj-question p').textContent);
};
const state = (app) => [app.session.layout.name, app.session.layout.blockout?.name ?? null];

test('an OBJ is offered as a track or a blockout, and nothing happens until the answer', async ({ task }) => {
  await drop(driver, { ...LAND, 'land.mtl': 'newmtl Grass' });
  expect(await question()).toContain('It looks like a blockout');
  await driver.press('Escape');
  await drop(driver, RIBBON);
  expect(await question()).toContain('It looks like a track');
  expect([await driver.read(state), await driver.notices()]).toEqual([[task.id, null], []]);
  await driver.press('ArrowDown', 'Enter');
  await driver.until((app) => app.session.layout.blockout);
  expect(await driver.read(state)).toEqual([task.id, 'ribbon.obj']);

  await drop(driver, RIBBON);
  await question();
  await driver.press('Enter');
  await named(driver, 'ribbon');
  expect(await card()).toMatchObject({ scale: 1, width: expect.closeTo(4, 1) });
});

test('terrain that comes with a layout is its blockout, and a damaged OBJ is refused unasked', async () => {
  await drop(driver, { ...LAND, 'ring.json': project('Ring') });
  await driver.until((app) => app.session.layout.blockout);
  expect(await driver.read(state)).toEqual(['Ring', 'land.obj']);
  await drop(driver, { 'bad.obj': 'v 0 0 0\nf 1 2 3\n' });
  await noticeSaying(driver, 'bad.obj: ');
  expect(await driver.page.$('.obj-question')).toBe(null);
});

test('a large file is told of while it is read, and neither saving nor exporting offers its name', async () => {
  const rows = Array.from({ length: 9000 }, (_, i) => [90 * Math.cos(i / 1433), 60 * Math.sin(i / 1433)]);
  const text = rows.join('\n');
  await putOnDisk(driver, 'survey.csv', text);
  await driver.read(() => Object.assign(pickers, { toOpen: ['survey.csv'], asked: [] }).asked);
  const told = driver.page.waitForSelector('::-p-text(Reading survey.csv)');
  await driver.press('Ctrl+O');
  await told;
  await named(driver, 'survey');
  expect(await driver.notices()).toEqual([]);
  await driver.menu('File', 'Export', 'NoLimits 2 track spline (.csv)…');
  await driver.click('dialog .button', 'Export…');
  await noticeSaying(driver, 'Exported');
  await driver.press('Ctrl+S');
  await noticeSaying(driver, 'Saved');
  expect(await driver.read(() => pickers.asked)).toEqual(['survey export.csv', 'survey.json']);
  expect(Buffer.from(await readFromDisk(driver, 'survey.csv')).toString()).toBe(text);
});
