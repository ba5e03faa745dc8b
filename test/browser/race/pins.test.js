import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { race, readLayout } from '../../../src/index.ts';
import { usePage } from '../../support/page.js';
import { dropPaths, named, noticeSaying, raiseFirstNode } from '../../support/page-files.js';
import { playtestOf } from '../../support/playtest-page.js';
import { watchRace } from './watch-race.js';

const FILE = resolve('public/examples/clockwork.json');
const ORDER = { skill: 'novice', laps: 1 };

const site = usePage();
let driver;
beforeAll(async () => {
  driver = await site.open();
  await dropPaths(driver, [FILE]);
  await named(driver, 'Clockwork');
});
afterAll(() => expect(driver.errors).toEqual([]));

async function shown() {
  await driver.refreshed();
  await driver.idle();
  return driver.read(({ features: { racePins }, viewport }) => {
    const { dots, labels } = racePins.board;
    const legend = document.getElementById('race-legend');
    return {
      legend: legend.checkVisibility() ? legend.textContent : null,
      dots: dots.markers.count,
      faded: [dots.faded, labels.pins.faded],
      pins: labels.pins.labels,
      marks: viewport.visibleLayers.flatMap((layer) => layer.marks?.(viewport.view) ?? []),
      origin: viewport.box,
    };
  });
}

test('a race leaves the pins that the command line lists, and another adds to them unless it is the same', async () => {
  await watchRace(driver, { ...ORDER, seed: 1 });
  const first = await shown();
  const { hotspots } = race((await readLayout(FILE, readFileSync(FILE))).layout, ORDER);
  expect(first.legend).toContain('1 race, 1 lap, Halberd');
  expect(first.pins.map(({ point }) => point)).toEqual(hotspots.map(({ position }) => position));
  await watchRace(driver, { ...ORDER, seed: 1 });
  expect(await shown()).toMatchObject({ legend: first.legend, dots: first.dots });
  for (const seed of [2, 3]) await watchRace(driver, { ...ORDER, seed });
  const { legend, dots } = await shown();
  expect(legend).toContain('3 races, 3 laps');
  expect(dots).toBeGreaterThan(first.dots);
});

test("they keep off each other, the crowd's labels and the playtest's marks", async () => {
  await driver.press('0', 'Home');
  await driver.menu('View', 'Crowd', 'Keep Crowd on the Track');
  await driver.until(({ features }) => features.crowdLayers?.labels.corners.labels.length > 0);
  await playtestOf(driver).shown();
  const { pins, marks } = await shown();
  const corners = await driver.read(({ features }) => features.crowdLayers.labels.corners.labels);
  const painted = pins.filter((pin) => pin.painted);
  const others = [...painted, ...corners.filter((corner) => corner.painted), ...marks];
  const overlap = (a, b) =>
    a !== b &&
    Math.max(a.left, b.left) < Math.min(a.left + a.width, b.left + b.width) &&
    Math.max(a.top, b.top) < Math.min(a.top + a.height, b.top + b.height);
  expect(painted.length).toBeGreaterThan(1);
  expect(painted.filter((pin) => others.some((other) => overlap(pin, other)))).toEqual([]);
  await driver.menu('View', 'Crowd', 'Keep Crowd on the Track');
});

test('a click frames a pin, and says what it rests on', async () => {
  const { pins, origin } = await shown();
  const { left, top, point, lines } = pins.find(({ painted }) => painted);
  await driver.page.mouse.click(origin.left + left + 10, origin.top + top + 10);
  expect(await noticeSaying(driver, 'in 3 races, 3 laps')).toContain(lines[0].text.split(': ')[1]);
  await driver.idle();
  const [x, y] = await driver.pixelOf(point);
  expect([x - origin.left, y - origin.top]).toEqual(
    [origin.width, origin.height].map((size) => expect.closeTo(size / 2, -1)),
  );
});

test('an edit fades them, undo brings them back, and the View menu hides them', async () => {
  const before = await shown();
  await raiseFirstNode(driver, 1);
  expect(await shown()).toMatchObject({ legend: expect.stringContaining('outdated'), faded: [true, true] });
  await driver.press('Ctrl+Z');
  expect(await shown()).toMatchObject({ legend: before.legend, faded: [false, false] });
  await driver.menu('View', 'Races', 'Pile-ups and Passes');
  expect(await shown()).toMatchObject({ legend: null, dots: 0, pins: [] });
  await driver.menu('View', 'Races', 'Pile-ups and Passes');
  expect(await shown()).toMatchObject({ legend: before.legend, dots: before.dots });
});

test('they go when another layout is opened', async () => {
  await dropPaths(driver, [resolve('public/examples/first-light.json')]);
  await named(driver, 'First Light');
  expect(await shown()).toMatchObject({ legend: null, dots: 0, pins: [] });
});
