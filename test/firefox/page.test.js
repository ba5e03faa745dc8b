// A designer's day in Firefox, on one page and in this order.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { drawCoarsely } from '../browser/editor/support.js';
import { ringNamed, startPlay } from '../play/page.js';
import { hoverline } from '../support/command-line.js';
import { handsOf } from '../support/hands.js';
import { usePage } from '../support/page.js';
import { autosaved, started } from '../support/page-files.js';
import { playtestOf } from '../support/playtest-page.js';

const downloads = mkdtempSync(join(tmpdir(), 'hoverline-downloads-'));
const site = usePage({
  preferences: {
    'browser.download.folderList': 2,
    'browser.download.dir': downloads,
    'browser.download.alwaysOpenPanel': false,
  },
});
let driver;
let hands;

beforeAll(async () => {
  driver = await site.open({ firstVisit: true, beforeLoad: drawCoarsely });
  hands = handsOf(driver);
});
/** What Firefox logs if a reload cuts off a request of the page before. A file that is missing has a name. */
const CUT_OFF = /^Failed to load ‘’/;
afterEach(() => expect(driver.errors.splice(0).filter((error) => !CUT_OFF.test(error))).toEqual([]));
afterAll(() => rmSync(downloads, { recursive: true }));

/** Firefox has no file handles, so what is saved is a download. */
function downloaded(pattern) {
  const whole = () => {
    const name = readdirSync(downloads).find((each) => pattern.test(each));
    JSON.parse(readFileSync(join(downloads, name), 'utf8'));
    return join(downloads, name);
  };
  return vi.waitFor(whole, { timeout: 120_000 });
}

/** How bright the screen is at each of some points of the world. */
async function brightnessAt(points) {
  await driver.idle();
  const pixels = await Promise.all(points.map((point) => driver.pixelOf(point)));
  const read = async (_, png, places) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    context.drawImage(picture, 0, 0);
    return places.map(([x, y]) =>
      context
        .getImageData(x, y, 1, 1)
        .data.slice(0, 3)
        .reduce((a, b) => a + b),
    );
  };
  return driver.read(read, await driver.page.screenshot({ encoding: 'base64' }), pixels);
}

/** The shared libraries of a process and of all that it has started. */
function librariesUnder(pid) {
  const read = (path) => {
    try {
      return readFileSync(`/proc/${path}`, 'utf8');
    } catch {
      // It has ended.
      return '';
    }
  };
  const children = readdirSync('/proc').filter((id) => read(`${id}/status`).includes(`\nPPid:\t${pid}\n`));
  return [...(read(`${pid}/maps`).match(/lib[\w-]+(?=\.so)/g) ?? []), ...children.flatMap(librariesUnder)];
}

test('the adapter is Mesa’s lavapipe', async () => {
  // Firefox does not tell a page the adapter's name.
  const drivers = librariesUnder(site.browser.process().pid).filter((name) => /^lib(vulkan|vk)_/.test(name));
  expect([...new Set(drivers)]).toEqual(['libvulkan_lvp']);
  expect(await driver.read((app) => app.viewport.gpu.device.adapterInfo.isFallbackAdapter)).toBe(true);
});

test('the playtest’s workers lap the first example as the command line does', async () => {
  const playtest = playtestOf(driver);
  await playtest.flown();
  await playtest.show('playtest');
  const { json } = hoverline('playtest', 'public/examples/halcyon-park.json', '--json');
  const shown = (await playtest.texts('[data-window=playtest]')).join();
  expect(json.classes).toHaveLength(5);
  for (const { lapTime } of json.classes) expect(shown).toContain(lapTime.toFixed(2));
});

test('the mouse and the keys edit, and the picture follows', async () => {
  await hands.start(ringNamed('Ring'));
  const [before, next] = await hands.nodes();
  await hands.dragBetween(before.position, [-8, 0, 0]);
  expect((await hands.node(0)).position[0]).toBeCloseTo(-8, 0);
  await driver.press('Ctrl+Z');
  expect(await hands.node(0)).toEqual(before);

  await hands.pick(1);
  await driver.fill('Tilt', 5);
  expect(await hands.node(1)).toEqual({ ...next, tilt: 5 });

  const { nodes } = (await driver.layout()).routes[0];
  const between = (i) => nodes[i].position.map((at, axis) => (at + nodes[i + 1].position[axis]) / 2);
  const points = [3, 4, 5].map(between);
  const withTrack = await brightnessAt(points);
  await driver.press('Alt+A', 'Delete');
  const without = await brightnessAt(points);
  for (const [i, brightness] of withTrack.entries()) expect(brightness).toBeGreaterThan(without[i] + 60);
  await driver.press('Ctrl+Z');
});

test('the wheel zooms, and the right button flies', async () => {
  const start = await driver.read((app) => app.viewport.rig.camera.position[1]);
  await hands.moveTo([500, 300]);
  await driver.page.mouse.wheel({ deltaY: -200 });
  await driver.until((app, from) => app.viewport.rig.camera.position[1] < 0.9 * from, start);
  await hands.withButton('right', () =>
    driver.hold('Space+E', () =>
      driver.until((app, from) => app.viewport.rig.camera.position[1] > from, start),
    ),
  );
});

test('the work outlives a reload, and is playtested again', async () => {
  await autosaved(driver);
  const shape = async () => (await hands.nodes()).map(({ position, tilt }) => [position, tilt]);
  const before = await shape();
  await driver.page.reload();
  await started(driver);
  expect(await shape()).toEqual(before);
  expect(before[1][1]).toBe(5);
  await playtestOf(driver).flown();
});

test('a lap that is flown here replays to the same hash, here and in Node', async () => {
  const lapped = () => driver.until((app) => app.features.play.mode.session.sim.lapTimes.length > 0);
  await startPlay(driver);
  await driver.hold('W', lapped);
  await driver.press('P');
  await driver.until((app) => app.features.play.mode.session.paused);
  const hash = await driver.read((app) => app.features.play.mode.session.sim.hash());
  await driver.menu('Play', 'Save Replay…');
  const { json } = hoverline('simulate', '--replay', await downloaded(/replay.*\.json$/), '--json');
  expect(json).toMatchObject({ hash, sameHash: true });

  await driver.menu('Play', 'Watch Replay');
  await driver.until(
    ({ features: { play } }) => play.mode.session?.watching && play.mode.session.phase === 'over',
  );
  expect(await driver.read((app) => app.features.play.mode.session.sim.hash())).toBe(hash);
});
