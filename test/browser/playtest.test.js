import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { changeZone } from '../../src/edits/changes.ts';
import { createZone } from '../../src/layout/create.ts';
import { flyReading } from '../../src/playtest/crowd/crowd.ts';
import { readingText } from '../../src/playtest/crowd/reading-words.ts';
import { jumpCircuit, localPool } from '../playtest/support.js';
import { circuit, ovalWithPit } from '../sim/courses.js';
import { circle, layoutOf, line, routeThrough } from '../support/layouts.js';
import { usePage } from '../support/page.js';
import { fakePickers, noticeSaying, readFromDisk } from '../support/page-files.js';
import { playtestOf } from '../support/playtest-page.js';

const site = usePage();
let driver, shown, flown, open, show, texts, numbers, selectNodes, type;

/** Keeps the page's workers, so that a test can make them fail. */
function watchWorkers() {
  localStorage.setItem('hoverline.welcomed', 'true');
  window.workers = [];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      workers.push(this);
    }
  };
}

const margins = () => numbers('.margins .margin');
const changes = () => numbers('.laps button > :nth-child(3)');

async function sweep(range) {
  for (const [label, value] of Object.entries(range)) {
    await driver.click(`input[aria-label=${label}]`);
    await driver.press('Ctrl+A');
    await driver.page.keyboard.type(`${value}`);
  }
  await driver.click('.chart-bar .button', 'Sweep');
  await shown();
  await driver.page.waitForSelector('.chart-status ::-p-text(Click a value)');
  return (await driver.page.$('[data-window=tuning] .u-over')).boundingBox();
}

async function pressAndMove([x, y], by) {
  const { mouse } = driver.page;
  await mouse.move(x, y, { steps: 3 });
  await mouse.down();
  await mouse.move(x + by, y, { steps: 2 });
  await mouse.up();
}

beforeAll(async () => {
  driver = await site.open({ beforeLoad: `(${watchWorkers})(); (${fakePickers})()` });
  ({ shown, flown, open, show, texts, numbers, selectNodes, type } = playtestOf(driver));
  // A software adapter would spend the cores on pixels that these tests do not look at.
  await driver.read(({ viewport }) => Object.assign(viewport.renderScale, { fixed: 0.25 }));
});

afterEach(() => expect(driver.errors).toEqual([]));

describe('a jump', () => {
  test('changes its margins when its landing is moved, and undo brings them back', async () => {
    await open(jumpCircuit({ gap: 12 }));
    await show('playtest', 'F6');
    const before = await margins();
    expect(await texts('[data-window=playtest] h2')).toEqual(['Every class gets round']);
    await selectNodes(0, 5);
    await type('Z', 176);
    const after = await margins();
    expect(after).toHaveLength(5);
    for (const [i, margin] of after.entries()) expect(margin).toBeLessThan(before[i] - 5);
    expect(after[0]).toBeLessThan(0);
    expect((await texts('.failure'))[0]).toMatch(/^Toxic.*fell short of the jump at route 0, node 4$/);
    await driver.press('Ctrl+Z');
    await flown();
    expect(await margins()).toEqual(before);
  });

  test('changes its margins while a node is still being dragged', async () => {
    await open(jumpCircuit());
    await driver.click('.jump .link');
    await driver.idle();
    const before = await margins();
    const [x, y] = await driver.pixelOf([0, -4, 165]);
    await driver.page.mouse.click(x, y);
    await driver.page.mouse.down();
    await driver.page.mouse.move(x + 40, y, { steps: 4 });
    await flown();
    expect(await driver.read(({ session }) => session.layout === session.settledLayout)).toBe(false);
    expect(await margins()).not.toEqual(before);
    await driver.press('Escape');
    await driver.page.mouse.up();
    await flown();
    expect(await margins()).toEqual(before);
  });

  test('is mended by Fit to Jump, and its zone is then tuned by a click on a sweep', async () => {
    await open(jumpCircuit({ gap: 25 }));
    await driver.click('.jump .button', 'Fit to Jump');
    await noticeSaying(driver, 'Every class lands');
    await flown();
    expect(await texts('#status-problems')).toEqual(['No problems']);
    const [fitted] = await margins();

    await show('tuning', 'F9');
    const { x, y, width } = await sweep({ From: 1.2, To: 2, Steps: 3 });
    const { zones } = await driver.layout();
    await pressAndMove([x + width / 3, y + 20], width / 3);
    expect((await driver.layout()).zones).toEqual(zones);
    // The zoom must not outlast its sweep, and a hand that slips by a pixel has still clicked.
    await sweep({ From: 0.2, To: 1.8 });
    await pressAndMove([x + 6, y + 20], 1);
    await driver.until((app) => app.session.undoLabel === 'Set gravity');
    await flown();
    expect((await driver.layout()).zones).toMatchObject([{ gravity: 0.2 }]);
    expect((await margins())[0]).toBeGreaterThan(fitted + 3);
  });

  test('follows the slider of its zone, as one step that Escape cancels', async () => {
    const [before] = await margins();
    const { mouse } = driver.page;
    const slide = async (release) => {
      const [x, y] = await driver.centreOf('.zone-slider input');
      await mouse.move(x - 10, y);
      await mouse.down();
      await mouse.move(x + 10, y, { steps: 2 });
      await flown();
      expect((await margins())[0]).toBeLessThan(before - 3);
      await release();
      expect((await driver.layout()).zones).toMatchObject([{ gravity: 0.2 }]);
    };
    await slide(() => mouse.up().then(() => driver.press('Ctrl+Z')));
    await slide(() => driver.press('Escape').then(() => mouse.up()));
  });

  test('has a long sweep cancelled', async () => {
    await driver.click('input[aria-label=Steps]');
    await driver.press('Ctrl+A');
    await driver.page.keyboard.type('200');
    await driver.click('.chart-bar .button', 'Sweep');
    await driver.click('.chart-bar .button', 'Cancel');
    await driver.page.waitForSelector('.chart-status ::-p-text(Cancelled after)');
    expect(await texts('[data-window=tuning] .primary')).toEqual(['Sweep']);
  });
});

test("a sweep's difficulty is plotted when asked, can be stopped, and is clicked like the laps", async () => {
  const layout = { ...circuit(circle(20)), zones: [createZone({ scale: [999, 999, 999] })] };
  const PANE = '.difficulty-pane';
  const status = (text) =>
    driver.page.waitForSelector(`.chart-status ::-p-text(${text})`, { timeout: 120_000 });
  const isShown = () => driver.page.$eval(PANE, (pane) => pane.checkVisibility());
  const toggle = () => driver.click('.chart-foot .button', 'Difficulty').then(shown);
  await open(layout);
  await show('tuning', 'F9');
  await sweep({ From: 1, To: 8, Steps: 80 });
  expect(await isShown()).toBe(false);
  await toggle();
  await status('Difficulty flown at');
  await driver.click('.chart-bar .button', 'Cancel');
  await status('Difficulty stopped at');

  await sweep({ Steps: 2 });
  const { x, y, width } = await (await driver.page.$(`${PANE} .u-over`)).boundingBox();
  await driver.page.mouse.move(x + width - 4, y + 10);
  await status('Click to set gravity');
  const reading = await flyReading(localPool(), changeZone(layout, layout.zones[0].id, { gravity: 8 }));
  expect(await texts(`${PANE} .chart-key > *`)).toEqual(['Difficulty, Halberd', readingText(reading)]);
  await pressAndMove([x + width - 4, y + 10], 1);
  await driver.until((app) => app.session.layout.zones[0].gravity === 8);
  await toggle();
  expect(await isShown()).toBe(false);
});

test('the slider says that it unmutes a zone, and undo mutes it again', async () => {
  await open({ ...ovalWithPit(), zones: [createZone({ name: 'Moon', muted: true })] });
  await show('tuning', 'F9');
  expect(await texts('select[aria-label=Zone] option')).toEqual(['0: Moon (muted)']);
  await pressAndMove(await driver.centreOf('.zone-slider input'), 15);
  await noticeSaying(driver, 'Moon was muted, and is now on');
  await driver.press('Ctrl+Z');
  expect((await driver.layout()).zones).toMatchObject([{ muted: true, gravity: 1 }]);
});

test('wall hits on a detour are counted', async () => {
  const ice = createZone({ position: [-12, 0, 0], scale: [18, 10, 140], grip: 0 });
  await open({ ...ovalWithPit(), zones: [ice] });
  await show('playtest', 'F6');
  expect(await numbers('.laps button > :nth-child(4)')).toEqual([0, 0, 0, 0, 0]);
  expect((await numbers('.detours .grid-row:not(.grid-head) > :last-child'))[0]).toBeGreaterThan(0);
});

test('changes are measured from the last edit, or from a pinned baseline', async () => {
  await open(ovalWithPit());
  await selectNodes(0, 6);
  await type('Z', 150);
  const first = await changes();
  await driver.click('.compare .button');
  await type('Z', 160);
  const second = await changes();
  await type('Z', 170);
  const sinceBaseline = await changes();
  await driver.click('.compare .button');
  await shown();
  const third = await changes();
  for (const [i, change] of sinceBaseline.entries()) {
    expect(first[i]).toBeGreaterThan(0);
    expect(change).toBeCloseTo(second[i] + third[i], 1);
  }
  expect(await texts('.detours button > :first-child')).toEqual(['Route 1']);
});

test('a selected stretch is timed, and banked for the chosen class', async () => {
  await open(ovalWithPit());
  await selectNodes(0, 5, 6, 7);
  await driver.click('.laps [data-class=Toxic]');
  await shown();
  const [toxic, , , , zen] = await numbers('.stretch b');
  expect(toxic).toBeGreaterThan(zen);
  await driver.click('h3 .button', 'Bank for Toxic');
  await noticeSaying(driver, 'Banked 3 nodes for Toxic, by ');
  const tilts = (await driver.layout()).routes[0].nodes.map(({ tilt }) => tilt);
  expect(tilts[6]).toBeLessThan(-45);
  expect(tilts.filter(Boolean)).toHaveLength(3);
});

describe('while new laps come in', () => {
  const focus = () => driver.read((app) => app.features.playtest.focus);

  /** Clicks so slowly that the laps of an undone edit arrive between press and release. */
  async function clickAcrossUndo(selector) {
    const { mouse } = driver.page;
    await mouse.move(...(await driver.centreOf(selector)));
    await mouse.down();
    await driver.press('Ctrl+Z');
    await flown();
    await mouse.up();
    await shown();
  }

  async function openEdited() {
    await open(jumpCircuit({ gap: 25 }));
    await selectNodes(0, 5);
    // The same classes fail, so the headline keeps its length and the rows their place.
    await type('Height', -3.5);
  }

  test('a click on a class is not lost', async () => {
    await openEdited();
    await show('playtest', 'F6');
    await clickAcrossUndo('.laps [data-class=Spectre]');
    expect(await focus()).toBe('Spectre');
  });

  test('a click on a problem is not lost', async () => {
    await openEdited();
    await show('problems', 'F7');
    await clickAcrossUndo('[data-kind=jump-short] .problem-text');
    expect(await driver.read(({ session }) => session.selectedNodes[0].nodeIndex)).toBe(4);
  });

  test('the keyboard keeps its place among the classes', async () => {
    await show('playtest', 'F6');
    await driver.page.focus('.laps [data-class=Apex]');
    await driver.press('Enter');
    await shown();
    expect(await focus()).toBe('Apex');
    expect(await driver.page.evaluate(() => document.activeElement.dataset.class)).toBe('Apex');
    await driver.press('Shift+Tab', 'Enter');
    expect(await focus()).toBe('Toxic');
    await driver.page.evaluate(() => document.activeElement.blur());
  });
});

test('a plot marks its cursor in the view, and exports the lap', async () => {
  await open(layoutOf(routeThrough(line([0, 0, 0], [0, 0, 400], 5))));
  await show('plots', 'F8');
  await driver.page.mouse.move(...(await driver.centreOf('[data-window=plots] .u-over')), { steps: 3 });
  await driver.until((app) => Math.abs(app.features.playtest.cursor?.[2] - 200) < 2);
  await driver.click('.chart-bar .button', 'Export CSV');
  expect(await driver.read((app) => app.features.playtest.cursor)).toBeNull();
  await driver.until(async () => (await (await pickers.handleOf('Untitled Toxic.csv')).getFile()).size > 0);
  const rows = new TextDecoder()
    .decode(await readFromDisk(driver, 'Untitled Toxic.csv'))
    .trimEnd()
    .split('\n');
  expect(rows[0]).toMatch(/^distance,time,/);
  expect(rows.at(-1)).toMatch(/^400,/);
});

test("the player's own flight is plotted against the autopilot's", async () => {
  await driver.page.select('[data-window=plots] select', 'player');
  await driver.press('F2');
  await driver.until((app) => app.commands.mode === 'play');
  await driver.hold('W', () => driver.until((app) => app.viewport.scene.crafts[0]?.position[2] > 20));
  await driver.press('F2');
  await driver.page.waitForSelector('.chart-key ::-p-text(You)');
  expect((await texts('[data-window=plots] .chart-key'))[0]).toMatch(/You.*Autopilot.*Time gained/);
});

test('a few seconds from the ▷ of a problem fill the plot', async () => {
  const points = line([0, 0, 0], [0, 0, 2000], 21).with(10, { position: [0, 0, 1000], jump: true });
  await open({ ...layoutOf(routeThrough(points)), sprint: true });
  await show('problems', 'F7');
  await driver.click('.problem .icon-button');
  await driver.until((app) => app.commands.mode === 'play');
  await driver.hold('W', () => driver.until((app) => app.viewport.scene.crafts[0]?.position[2] > 925));
  await driver.press('F2');
  await driver.page.waitForSelector('[data-window=plots] .u-over', { visible: true });
  await shown();
  const { x, y, width } = await (await driver.page.$('[data-window=plots] .u-over')).boundingBox();
  for (const share of [0.05, 0.95]) {
    await driver.page.mouse.move(x + share * width, y + 20, { steps: 2 });
    const [you, autopilot] = await numbers('[data-window=plots] output');
    expect(Math.min(you, autopilot)).toBeGreaterThan(0);
  }
  await show('playtest', 'F6');
});

test('the floor is coloured with a legend, and a craft circulates while one edits', async () => {
  await open(layoutOf(routeThrough(circle(60), { closed: true })));
  await driver.page.select('[data-window=playtest] select', 'Curvature');
  await driver.page.waitForSelector('#legend ::-p-text(Curvature)');
  const valueAt = () =>
    driver.read(({ viewport, session }) => viewport.scene.colouring.valueAt(session.track.spans()[6], 4));
  expect(await valueAt()).toBeCloseTo(180 / Math.PI / 60, 1);
  await driver.page.select('[data-window=playtest] select', 'Speed');
  await driver.page.waitForSelector('#legend ::-p-text(Toxic speed)');
  expect(await valueAt()).toBeCloseTo(21.5, 0);

  await driver.click('footer .button', 'Craft');
  await driver.until((app) => app.viewport.scene.crafts[0]?.position[2] > 10);
  await driver.click('footer .button', 'Craft');
  await driver.until((app) => app.viewport.scene.crafts.length === 0);
});

test('the circulating craft and the watched autopilot go by the selected node’s detour', async () => {
  await open(ovalWithPit());
  await show('playtest', 'F6');
  await driver.click('footer .button', 'Craft');
  await driver.until((app) => app.viewport.scene.crafts.length > 0);
  await selectNodes(1, 2);
  // The pit lane crosses the line 10 units to the left of the lap.
  await driver.until((app) => app.viewport.scene.crafts[0].position[0] < -8);
  await driver.click('footer .button', 'Craft');
  await driver.press('Ctrl+F2');
  await driver.until((app) => {
    const via = app.features.play.mode?.session?.programme.via;
    return via === app.session.layout.routes[1].id;
  });
  await driver.press('Escape');
});

test('lifting one route clears a red crossing', async () => {
  const rail = routeThrough(line([-20, 0, -20], [20, 0, 20]), { network: 'Rail' });
  await open(layoutOf(routeThrough(circle(60), { closed: true }), rail));
  await driver.click('#status-problems');
  await driver.click('[data-kind=impossible-crossing] .problem-text');
  await driver.idle();
  const target = await driver.read((app) => app.viewport.rig.goal.target);
  expect(Math.hypot(...target)).toBeLessThan(3);
  const outcomes = () => driver.read((app) => app.session.track.crossings.map(({ outcome }) => outcome));
  expect(await outcomes()).toEqual(['impossible']);

  await selectNodes(1, 0, 1);
  await type('Height', 4);
  expect(await outcomes()).toEqual([]);
  expect(await driver.page.$$eval('.problem', (all) => all.map(({ dataset }) => dataset.kind))).toEqual([
    'unreachable-route',
  ]);
  expect(await texts('#status-problems')).toEqual(['1 warning']);
});

test('workers that crash are replaced, and the playtest carries on', async () => {
  const crashed = await driver.read(() => {
    for (const worker of workers) worker.dispatchEvent(new ErrorEvent('error', { message: 'Out of memory' }));
    return workers.length;
  });
  await open(jumpCircuit());
  expect(await driver.read(() => workers.length)).toBeGreaterThan(crashed);
  expect(await driver.read((app) => app.features.playtest.live.trouble)).toBeNull();
});
