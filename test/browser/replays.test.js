import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { flyOn, hudSays, ringNamed, startPlay } from '../play/page.js';
import { hoverline } from '../support/command-line.js';
import { usePage } from '../support/page.js';
import {
  autosaved,
  drop,
  fakePickers,
  firstHeight,
  named,
  noticeSaying,
  raiseFirstNode,
  readFromDisk,
  started,
  temporaryFiles,
  withoutGpu,
} from '../support/page-files.js';
import { released } from '../support/released.js';

const site = usePage();
let driver;

beforeAll(async () => {
  driver = await site.open({ beforeLoad: withoutGpu(fakePickers), viewport: { width: 1100, height: 700 } });
});
afterAll(() => expect(driver.errors).toEqual([]));

const watching = () => driver.until((app) => app.features.play.mode.session?.watching);
const startHash = () => driver.read((app) => app.features.play.mode.session.sim.hash());
const select = (index) =>
  driver.read(({ session }, at) => session.select({ nodes: [session.layout.routes[0].nodes[at].id] }), index);

test('keys that are pressed while play loads go to play, and not to the editor', async () => {
  await driver.setLayout(ringNamed('Ring'));
  await select(3);
  await driver.read(({ features: { play } }) => {
    const load = play.load.bind(play);
    const slow = new Promise((resolve) => Object.assign(window, { arrive: resolve }));
    play.load = () => slow.then(load);
  });
  await driver.press('Ctrl+F2', 'P', 'Delete');
  await driver.hold('W', async () => {
    await driver.read(() => arrive());
    await hudSays(driver, 'headline', 'Paused');
    expect(
      await driver.read((app) => [app.keyboard.isHeld('play.thrust'), app.session.undoLabel ?? null]),
    ).toEqual([true, null]);
  });
  await driver.press('Escape');
});

test('Ctrl+Enter repeats the last run that was flown, and says so if its node has gone', async () => {
  await driver.setLayout(ringNamed('Ring'));
  await select(2);
  await startPlay(driver, 'Shift+F2');
  await driver.press('Escape');
  await select(6);
  await startPlay(driver, 'Shift+F2');
  const start = await startHash();
  await flyOn(driver, { seconds: 1 });
  await driver.menu('Play', 'Watch Replay');
  await watching();
  await driver.press('Escape');
  await startPlay(driver, 'Ctrl+Enter');
  expect(await startHash()).toBe(start);
  await driver.press('Escape', 'Delete');
  await startPlay(driver, 'Ctrl+Enter');
  await noticeSaying(driver, 'is gone, so it starts from the nearest');
  expect(await driver.read((app) => app.features.play.mode.session.sim.craft.position.x)).toBeGreaterThan(40);
});

test('a replay keeps its layout through Undo, in the page, on the command line and for someone else', async () => {
  await driver.setLayout(ringNamed('"hoverline-ghost"'));
  await raiseFirstNode(driver, 1);
  await startPlay(driver);
  const { hash } = await flyOn(driver);
  await driver.press('Ctrl+Z');
  await driver.read(() => {
    window.showSaveFilePicker = () => pickers.handleOf('saved.json');
  });
  await driver.menu('Play', 'Save Replay…');
  await noticeSaying(driver, 'Saved saved.json');
  const file = await readFromDisk(driver, 'saved.json');
  const [path] = temporaryFiles({ 'lap.json': file });
  expect(hoverline('simulate', '--replay', path, '--json')).toMatchObject({
    stderr: '',
    json: { hash, sameHash: true },
  });

  await driver.menu('Play', 'Watch Replay');
  await noticeSaying(driver, 'The layout has changed');
  expect([(await flyOn(driver)).hash, await firstHeight(driver)]).toEqual([hash, 0]);
  expect(await driver.read((app) => app.session.redoLabel)).toBe('Raise');

  await driver.setLayout(ringNamed('Mine', 40));
  await raiseFirstNode(driver, 3);
  await drop(driver, { 'my best lap.json': file });
  await watching();
  expect([(await flyOn(driver)).hash, await firstHeight(driver)]).toEqual([hash, 1]);
  await driver.click('.notice button', 'Go Back');
  await named(driver, 'Mine');
  expect(await firstHeight(driver)).toBe(3);
});

test('an old replay opens its example, with its own settings, locked, and sets no best', async () => {
  const file = released('replays/vertigo.2280.json');
  await driver.press('F4');
  await drop(driver, { 'lap.json': file });
  await named(driver, 'Vertigo');
  await watching();
  const physics = async () => {
    await driver.refreshed();
    return driver.page.$eval('[data-field=Physics] select', ({ value, disabled }) => [value, disabled]);
  };
  await driver.page.waitForSelector('.play-watching', { visible: true });
  expect(await physics()).toEqual(['2280', true]);
  await flyOn(driver);
  expect((await flyOn(driver)).hash).toBe(JSON.parse(file).hash);
  await driver.press('Escape');
  expect(await physics()).toEqual(['2159', false]);
  expect(await driver.read(async (app) => (await app.features.play.mode.shelf.bests()).ghosts)).toEqual([]);
});

test('the layout that a replay opened is the one that a reload opens', async () => {
  await autosaved(driver);
  await driver.page.reload();
  await started(driver);
  expect((await driver.layout()).name).toBe('Vertigo');
});

test('an old replay of a layout that is not here is refused, and not shown', async () => {
  await drop(driver, { 'stranger.json': readFileSync('test/fixtures/replay-1.json') });
  await noticeSaying(driver, 'stranger.json: this replay was flown on another layout');
  expect(await driver.read((app) => [app.commands.mode, app.session.layout.name])).toEqual([
    'splines',
    'Vertigo',
  ]);
});
