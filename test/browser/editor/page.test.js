import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { runRace } from '../../../src/sim/race/race.ts';
import { Track } from '../../../src/track/track.ts';
import { keyTable } from '../../support/key-table.js';
import { usePage } from '../../support/page.js';
import { noticeSaying, readFromDisk } from '../../support/page-files.js';
import { followTutorial } from '../../support/tutorial.js';
import { drawCoarsely, handsOn, WITH_PICKERS } from './support.js';

const site = usePage();
let d;
const open = async (options = { beforeLoad: drawCoarsely }) => {
  d = await site.open(options);
  return handsOn(d);
};
afterEach(async () => {
  const { errors } = d;
  await d.page.close();
  expect(errors).toEqual([]);
});

const framesDrawn = () => d.read((app) => app.viewport.framesDrawn);
const picture = async () => {
  await d.idle();
  return d.page.screenshot({ clip: { x: 300, y: 150, width: 500, height: 400 }, encoding: 'base64' });
};

test('a circuit with a bank, a loop, a jump, a pit lane and a zone is built from nothing, saved and lapped', async () => {
  await open({ beforeLoad: WITH_PICKERS });
  await followTutorial(d);
  await d.menu('File', 'Save');
  await noticeSaying(d, 'Saved');
  const { layout } = readProject(await readFromDisk(d, await d.read(() => pickers.asked[0])));
  const track = new Track(layout);
  const { nodes, closed } = layout.routes[0];
  expect(closed).toBe(true);
  expect(nodes[4].tilt).toBeGreaterThan(5);
  expect(nodes.some(({ tilt, maglock }) => maglock && Math.abs(tilt - 180) < 1)).toBe(true);
  expect(nodes.filter(({ jump }) => jump)).toHaveLength(1);
  expect(track.junctions.map(({ end }) => end)).toEqual(['entrance', 'exit']);
  expect(layout.zones).toMatchObject([{ gravity: 0.5 }]);
  const race = runRace(track, layout, { laps: 2 });
  expect(race).toMatchObject({ finished: true, respawns: 0 });
  expect(race.airTime).toBeGreaterThan(0.3);
});

test('the welcome leaves when another layout is opened, and an empty one brings the drawing steps', async () => {
  const hands = await open();
  const hint = async () => {
    await d.refreshed();
    return d.page.$eval('#first-run', (card) => !card.hidden && card.querySelector('h2').textContent);
  };
  expect(await hint()).toBe('Welcome to Hoverline');
  await hands.start();
  expect(await hint()).toBe(false);
  await d.menu('File', 'New');
  await d.until((app) => app.session.layout.routes.length === 0);
  expect(await hint()).toBe('1. Draw');
});

test('the editor draws when something changes, and not for time or for the mouse passing', async () => {
  const hands = await open();
  await hands.start();
  await d.menu('View', 'Frame Everything');
  await d.until((app) => app.idle && app.features.playtest.live.current && !app.features.playtest.live.busy);
  const before = await framesDrawn();
  for (const { position } of await hands.nodes()) await hands.point(position);
  for (let frame = 0; frame < 20; frame++) await d.refreshed();
  expect(await framesDrawn()).toBe(before);
  await d.press('A');
  await d.until((app, count) => app.viewport.framesDrawn > count, before);
});

test('a lost device comes back with the same picture, the history and the run', async () => {
  const hands = await open();
  const loseDevice = async () => {
    await d.read(({ viewport }) => {
      window.lostDevice = viewport.gpu.device;
      window.lostDevice.destroy();
    });
    await d.until(({ viewport: { gpu } }) => gpu.state === 'ready' && gpu.device !== window.lostDevice);
  };
  await hands.pick(2);
  await hands.keyDrag('Shift+Space', 0, -30);
  await d.until((app) => app.features.playtest.live.current && !app.features.playtest.live.busy);
  const before = await picture();
  await loseDevice();
  expect((await picture()) === before).toBe(true);

  await d.press('Ctrl+F2');
  await d.until((app) => app.features.play.mode?.session?.sim.time > 1);
  const time = await d.read((app) => app.features.play.mode.session.sim.time);
  await loseDevice();
  const frames = await framesDrawn();
  await d.until((app, count) => app.viewport.framesDrawn > count + 2, frames);
  expect(await d.read((app) => app.features.play.mode.session.sim.time)).toBeGreaterThan(time);
  await d.press('F2');
  expect(await d.read((app) => app.session.undoLabel)).toBe('Move');
});

test.each([
  ['WebGPU', () => delete Navigator.prototype.gpu, 'Hoverline needs WebGPU'],
  [
    'an adapter',
    () => Object.assign(navigator.gpu, { requestAdapter: async () => null }),
    'graphics acceleration',
  ],
])('without %s the page says what to do', async (_, beforeLoad, advice) => {
  await open({ beforeLoad });
  const card = await d.page.waitForSelector('#gpu-trouble');
  expect(await card.evaluate(({ textContent }) => textContent)).toContain(advice);
});

test('at 1280 × 720 every window leaves the whole layout in view, and the bars fit', async () => {
  await open();
  await d.read(({ commands }) => {
    for (const { id, checked } of commands.all)
      if (id.startsWith('window.') && !checked?.()) commands.run(id);
  });
  await d.refreshed();
  const boxes = await d.page.$$eval('#view, .dock, #toolbar', (all) =>
    Object.fromEntries(all.map((each) => [each.id, each.getBoundingClientRect().toJSON()])),
  );
  const { view, toolbar } = boxes;
  await d.idle();
  for (const { position } of (await d.layout()).routes[0].nodes) {
    const [x, y] = await d.pixelOf(position);
    expect([x > view.left, x < view.right, y > view.top, y < view.bottom]).not.toContain(false);
  }
  expect([boxes['dock-left'].right, boxes['dock-right'].left, boxes['dock-bottom'].top]).toEqual([
    view.left,
    view.right,
    view.bottom,
  ]);
  expect([view.width >= 700, view.height >= 400, toolbar.height < 45]).toEqual([true, true, true]);
});

test('errors of the device are heard as Safari gives them, and its CSS has Safari’s prefixes', async () => {
  await open({ beforeLoad: () => delete GPUDevice.prototype.onuncapturederror });
  await d.read(({ viewport }) => {
    viewport.gpu.device.createBuffer({ size: 4, usage: 0 });
    // Chrome keeps the call until the next submit, and a page at rest makes none.
    viewport.invalidate();
  });
  await noticeSaying(d, 'usage');
  d.errors.length = 0;
  const css = await (await fetch(`${site.url}main.css`)).text();
  const count = (pattern) => css.match(pattern).length;
  expect(count(/-webkit-user-select:/g)).toBe(count(/[;{]user-select:/g));
});

test('the first load is under 300 kB gzipped', async () => {
  await open();
  await d.centreOf('[data-field="Tilt"]');
  const urls = await d.read(() => [
    location.href,
    ...performance.getEntriesByType('resource').map(({ name }) => name),
  ]);
  const sizes = await Promise.all(
    [...new Set(urls)].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
  );
  const total = sizes.reduce((sum, size) => sum + size);
  console.info(`First load: ${Math.round(total / 1000)} kB gzipped in ${sizes.length} files`);
  expect(total).toBeLessThan(300_000);
});

test('Help shows the licences of what the page bundles, from the top', async () => {
  await open();
  await d.menu('Help', 'Third-Party Notices');
  const body = await d.page.waitForSelector('.licences .dialog-body');
  const [text, scrolled] = await body.evaluate(({ textContent, scrollTop }) => [textContent, scrollTop]);
  expect([/^cannon-es .*\(MIT\)$/m.test(text), scrolled]).toEqual([true, 0]);
  await d.press('Escape');
  await d.page.waitForSelector('.licences', { hidden: true });
});

test('docs/keys.md is the command table of today (node scripts/editor-docs.mjs --keys remakes it)', async () => {
  await open();
  const page = readFileSync('docs/keys.md', 'utf8');
  expect(page.slice(page.indexOf('###'))).toBe(await keyTable(d));
});
