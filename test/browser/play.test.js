import { afterEach, expect, test } from 'vitest';
import { createZone } from '../../src/layout/create.ts';
import { flyOn, plugInGamepad, ringNamed, hudSays as says, startPlay } from '../play/page.js';
import { hoverline } from '../support/command-line.js';
import { corpusPath, describeCorpus } from '../support/corpus.js';
import { usePage } from '../support/page.js';
import {
  autosaved,
  drop,
  dropPaths,
  fakePickers,
  named,
  noticeSaying,
  raiseFirstNode,
  readFromDisk,
  started,
  temporaryFiles,
} from '../support/page-files.js';

const site = usePage();
const RING = ringNamed('Ring');
let driver;

async function open(layout) {
  driver = await site.open({ beforeLoad: fakePickers, viewport: { width: 720, height: 480 } });
  await driver.read((app) => Object.assign(app.viewport.renderScale, { fixed: 0.25 }).fixed);
  if (layout) await driver.setLayout(layout);
}

afterEach(async () => {
  expect(driver.errors).toEqual([]);
  await driver.page.close();
});

/** Like `driver.read` and `driver.until`, for functions of the play session. */
const withSession = (reader) => `(app, ...args) => (${reader})(app.features.play.mode.session, ...args)`;
const readRun = (reader, ...args) => driver.read(withSession(reader), ...args);
const untilRun = (condition, ...args) => driver.until(withSession(condition), ...args);
const hudSays = (part, text) => says(driver, part, text);
const play = (chord) => startPlay(driver, chord);

const thrustUntil = (condition, ...args) => driver.hold('W', () => untilRun(condition, ...args));

async function newPicture() {
  const drawn = await driver.read((app) => app.viewport.framesDrawn);
  await driver.until((app, before) => app.viewport.framesDrawn > before + 1, drawn);
}

/** Which of red, green and blue stands out in the picture, at points given as (right, up, ahead) of the craft. */
async function huesNearCraft(...offsets) {
  await newPicture();
  const { position, forward, up } = await readRun(({ stage }) => stage.craft);
  const right = [0, 1, 2].map(
    (i) => up[(i + 1) % 3] * forward[(i + 2) % 3] - up[(i + 2) % 3] * forward[(i + 1) % 3],
  );
  const points = offsets.map(([x, y, z]) =>
    position.map((at, i) => at + x * right[i] + y * up[i] + z * forward[i]),
  );
  const pixels = await Promise.all(points.map((point) => driver.pixelOf(point)));
  return driver.read(
    async (_, png, places) => {
      const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
      context.drawImage(picture, 0, 0);
      return places.map(([x, y]) => {
        const channels = [...context.getImageData(x, y, 1, 1).data.slice(0, 3)];
        const [, second, first] = channels.toSorted((a, b) => a - b);
        return first > 1.3 * second ? ['red', 'green', 'blue'][channels.indexOf(first)] : 'none';
      });
    },
    await driver.page.screenshot({ encoding: 'base64' }),
    pixels,
  );
}

/** Nothing else in the picture is green. */
const paintTrackGreen = () =>
  driver.read((app) => {
    const colours = { floor: '#00a000', walls: '#00a000', supports: '#808080' };
    app.session.edit('Paint', (layout) => ({
      ...layout,
      routes: layout.routes.map((route) => ({ ...route, colours })),
    }));
  });

async function expectFloorUnderCraft() {
  const floor = [-0.6, -0.4, 0.4, 0.6].map((right) => [right, -0.3, 1]);
  const [sky, ...hues] = await huesNearCraft([0, 2.5, 4], ...floor);
  expect(sky).not.toBe('green');
  // A painted marking may lie under some of the points.
  expect(hues.filter((hue) => hue === 'green').length).toBeGreaterThanOrEqual(2);
}

describeCorpus('the game’s own track', () => {
  test('opens from its TRM, and F2 flies a lap on the mesh that the GPU built', async () => {
    await open();
    await dropPaths(driver, [corpusPath('ballisticng/trm/UTExample_TrackSurfaces.trm')]);
    await named(driver, 'UTExample_TrackSurfaces');
    if (await driver.page.$('dialog[open]')) await driver.press('Escape');
    await driver.read((app) =>
      app.session.edit('Zen', (layout) => ({ ...layout, play: { ...layout.play, speedClass: 'Zen' } })),
    );
    await paintTrackGreen();
    await play();
    await thrustUntil(({ sim }) => sim.progress > 8);
    await driver.press('P');
    await expectFloorUnderCraft();
    await driver.press('O', 'R');
    await untilRun(({ sim }) => sim.lapTimes.length > 0);
    expect(await readRun(({ sim }) => sim.tally.respawns)).toBe(0);
    await hudSays('lap', '2');
    await hudSays('frame-rate', '^\\d+ fps$');
    await driver.press('F2');
    expect(await driver.read((app) => [app.commands.mode, app.viewport.scene.crafts])).toEqual([
      'splines',
      [],
    ]);
  });
});

test('thrust that is already held when play begins counts', async () => {
  await open(RING);
  await driver.hold('W', async () => {
    await play();
    expect(await driver.read((app) => app.keyboard.isHeld('play.thrust'))).toBe(true);
    await untilRun(({ sim }) => sim.progress > 1);
  });
});

test('a lap flown from the keys replays to the same hash in Node and in the page, and returns as a ghost', async () => {
  await open(RING);
  await play();
  await hudSays('headline', 'Ready');
  await driver.hold('W', async () => {
    await driver.hold('ArrowRight+D', () => untilRun(({ sim }) => sim.time > 0.4));
    await untilRun(({ sim }) => sim.lapTimes.length > 0);
  });
  await driver.press('P');
  const flown = await readRun(({ sim }) => ({ hash: sim.hash(), lapTimes: sim.lapTimes }));
  await driver.menu('Play', 'Save Replay…');
  await noticeSaying(driver, 'Ring.replay.json');
  await driver.press('Ctrl+S');
  await noticeSaying(driver, 'Ring.json');
  const [layout, replay] = [
    await readFromDisk(driver, 'Ring.json'),
    await readFromDisk(driver, 'Ring.replay.json'),
  ];
  const [layoutPath, replayPath] = temporaryFiles({ 'ring.json': layout, 'ring.replay.json': replay });
  const { json, stderr } = hoverline('simulate', layoutPath, '--replay', replayPath, '--json');
  expect(json).toMatchObject(flown);
  expect(stderr).toBe('');

  await drop(driver, { 'ring.replay.json': replay });
  await hudSays('headline', 'End of replay');
  expect(await readRun(({ sim }) => sim.hash())).toBe(flown.hash);

  await driver.press('F2');
  await raiseFirstNode(driver, 1);
  await autosaved(driver);
  await driver.page.reload();
  await started(driver);
  await play();
  await hudSays('rival', 'earlier layout');
  await newPicture();
  expect(await readRun(({ timer }) => timer.rival.ghost.lapTime)).toBe(flown.lapTimes[0]);
  expect(await driver.read((app) => app.viewport.scene.crafts.map(({ ghost }) => ghost))).toEqual([
    false,
    true,
  ]);
  await drop(driver, { 'ring.replay.json': replay });
  await noticeSaying(driver, 'The layout has changed');
});

test('a replay is drawn on the track that it was flown on, and the next run on the track as it is', async () => {
  await open(RING);
  await paintTrackGreen();
  await play();
  await flyOn(driver, { seconds: 1.5 });
  await driver.press('Escape');
  await raiseFirstNode(driver, -9);
  await driver.menu('Play', 'Watch Replay');
  await hudSays('chips', 'Replay');
  await flyOn(driver);
  await driver.press('H');
  await driver.click('.notice .icon-button');
  await expectFloorUnderCraft();
  await driver.press('Escape');
  await play();
  expect(await readRun(({ sim }) => sim.craft.position.y)).toBeLessThan(-8);
  await flyOn(driver, { seconds: 1.5 });
  await driver.press('P');
  await expectFloorUnderCraft();
});

test('a GPU device that is destroyed mid-lap comes back with the run and the history intact', async () => {
  await open(RING);
  await paintTrackGreen();
  await play('Ctrl+F2');
  await untilRun(({ sim }) => sim.time > 2);
  await driver.read((app) => {
    window.lostDevice = app.viewport.gpu.device;
    lostDevice.destroy();
  });
  await driver.until(({ viewport: { gpu } }) => gpu.state === 'ready' && gpu.device !== lostDevice);
  await untilRun(({ sim }) => sim.lapTimes.length > 0);
  await driver.press('P');
  await expectFloorUnderCraft();
  await driver.press('Ctrl+S');
  await noticeSaying(driver, 'Ring.json');
  const [path] = temporaryFiles({ 'ring.json': await readFromDisk(driver, 'Ring.json') });
  const undisturbed = hoverline('simulate', path, '--json').json;
  expect(await readRun(({ sim }) => sim.lapTimes[0])).toBe(undisturbed.lapTimes[0]);
  expect(await readRun(({ timer }) => timer.rival.ghost.lapTime)).toBe(undisturbed.lapTimes[0]);
  expect(await driver.read((app) => app.session.undoLabel)).toBe('Paint');
});

test('the class, a ship’s stat and the governing zone change in mid-flight, and are undone', async () => {
  const zones = [
    createZone({ name: 'Far', position: [900, 0, 0] }),
    createZone({ name: 'Thin air', scale: [200, 50, 200] }),
  ];
  await open({ ...RING, zones });
  await play('Ctrl+F2');
  await hudSays('zone', 'Thin air');
  await driver.press('F4');
  const settings = '[data-window=play]';
  await driver.page.waitForSelector(`${settings} [data-field=Class] select`);
  await driver.page.select(`${settings} [data-field=Class] select`, 'Toxic');
  await hudSays('settings', '^Toxic');
  for (const folder of ['Ship stats', 'Steering']) {
    await driver.click(`${settings} .tp-fldv_t`, folder);
    await driver.until(() => !document.getAnimations().length);
  }
  await driver.fill('Grip', 9, settings);
  await hudSays('ship', 'tuned');
  await driver.fill('Drag', 0.5, `${settings} .zone-settings`);
  await hudSays('zone', 'drag ×0.5');
  const tuning = ({ sim }) => [
    sim.conditions.play.speedClass,
    sim.conditions.play.ship.stats.Grip,
    sim.zone.drag,
  ];
  expect(await readRun(tuning)).toEqual(['Toxic', 9, 0.5]);
  await driver.press('Ctrl+Z', 'Ctrl+Z', 'Ctrl+Z');
  expect(await readRun(tuning)).toEqual(['Halberd', 5.75, 1]);
  expect(await readRun(({ run }) => run.replay().conditions.length)).toBeGreaterThan(3);

  await driver.click(`${settings} [data-stat=Grip] .tp-sldv_t`);
  const afterSlider = await readRun(tuning);
  await driver.press('ArrowLeft');
  expect(afterSlider[1]).not.toBe(5.75);
  expect(await readRun(tuning)).toEqual(afterSlider);
});

test('a run starts at the selected node, is ticked, rewound and retried by keys, and is left at the craft', async () => {
  await open(RING);
  await driver.read(({ session }) => session.select({ nodes: [session.layout.routes[0].nodes[6].id] }));
  await play('Shift+F2');
  const start = await readRun(({ sim }) => ({ x: sim.craft.position.x, speed: sim.speed, hash: sim.hash() }));
  expect(start.x).toBeCloseTo(48, 1);
  expect(start.speed).toBeGreaterThan(20);
  await driver.press('.', '.', '.');
  expect(await readRun(({ sim, phase }) => [sim.tally.ticks, phase])).toEqual([3, 'paused']);
  await driver.press('E');
  expect(await readRun(({ sim }) => sim.hash())).toBe(start.hash);
  await driver.press('R');
  await thrustUntil(({ sim }) => sim.time > 1);
  await driver.press('P', 'T', 'C');
  await hudSays('chips', 'Slow motion');
  const position = await readRun(({ stage }) => stage.craft.position);
  await driver.press('F');
  await driver.idle();
  const [x, y] = await driver.pixelOf(position);
  const [middleX, middleY] = await driver.centreOf('#canvas');
  expect(Math.hypot(x - middleX, y - middleY)).toBeLessThan(1);
  await driver.read(({ session }) => session.select({ nodes: [] }));
  await play('Ctrl+Enter');
  expect(await readRun(({ sim }) => sim.hash())).toBe(start.hash);
});

test('a rebound key and a gamepad fly the craft', async () => {
  await open(RING);
  await play();
  await driver.press('F1');
  await driver.click('[data-rebind="play.thrust"]');
  await driver.press('X', 'Escape');
  await hudSays('legend', '^XThrust');
  await driver.hold('W', newPicture);
  expect(await readRun(({ phase }) => phase)).toBe('ready');
  await driver.hold('X', () => untilRun(({ sim }) => sim.speed > 1));

  await plugInGamepad(driver);
  await driver.read(() => {
    pad.axes[0] = -0.6;
    pad.buttons[7].value = 0.52;
  });
  await untilRun(({ sim }) => Math.abs(sim.craft.rightBrake - 0.5) < 0.01 && sim.craft.steer < -0.3);
  expect(await readRun(({ sim }) => sim.craft.steer)).toBeGreaterThan(-0.6);
  await driver.read(() => Object.assign(pad.buttons[9], { value: 1 }));
  await hudSays('headline', 'Paused');
  await driver.page.waitForSelector('.hud-pad', { visible: true });
});

test('F2 with no track says so, and opening a layout ends the run', async () => {
  await open({ ...RING, routes: [] });
  await driver.press('F2');
  await noticeSaying(driver, 'no track to fly');
  await driver.setLayout(RING);
  await play();
  await driver.setLayout(RING);
  expect(await driver.read((app) => app.commands.mode)).toBe('splines');
});
