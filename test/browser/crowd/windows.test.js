// The crowd's chip and windows, worked with real keys and clicks.
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { circuit } from '../../sim/courses.js';
import { circle, line, shapeOfWidth } from '../../support/layouts.js';
import { usePage } from '../../support/page.js';
import { playtestOf } from '../../support/playtest-page.js';
import { reachOf } from '../reach.js';

const site = usePage();
let driver, playtest;

/** Two straights between hairpins: a short lap, so that a crowd is quick even on a busy machine. */
function stadium() {
  const hairpin = (z, sign) =>
    [0, 1, 2, 3, 4].map((i) => {
      const angle = (i * Math.PI) / 4;
      return [-sign * 16 * Math.cos(angle), 0, z + sign * 16 * Math.sin(angle)];
    });
  const points = [
    ...line([-16, 0, -20], [-16, 0, 28], 5),
    ...hairpin(40, 1),
    ...line([16, 0, 28], [16, 0, -32], 6),
    ...hairpin(-44, -1),
    [-16, 0, -32],
  ];
  return circuit(points, { shape: shapeOfWidth(9) });
}

const FIRST_APEX = [0, 0, 56];

const textOf = async (selector) => (await playtest.texts(selector)).join(' ');
const untilSays = (selector, words) =>
  driver.until((_, at, wanted) => document.querySelector(at)?.textContent.includes(wanted), selector, words);
const hitsAt = (corner) => playtest.numbers(`#corner-${corner} .hits`);
const sum = (values) => values.reduce((total, value) => total + value);

/** Until the table shows the whole crowd on the layout as it is, and nothing more is to come. */
async function flown() {
  await driver.until(
    ({ features: { crowd, playtest } }) =>
      crowd.current && crowd.report.complete && !crowd.busy && !playtest.live.busy,
  );
  await driver.until(() => !document.querySelector('[data-window=corners] .outdated'));
  await untilSays('[data-window=corners] [role=status]', 'a model');
}

async function pixelsRound(point) {
  await driver.refreshed();
  await driver.idle();
  const [x, y] = await driver.pixelOf(point);
  const clip = { x: Math.round(x) - 150, y: Math.round(y) - 60, width: 300, height: 150 };
  const picture = await driver.page.screenshot({ clip, encoding: 'base64', captureBeyondViewport: false });
  return driver.read(async (_, base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return [...context.getImageData(0, 0, image.width, image.height).data];
  }, picture);
}

/** How much the heat map adds to the picture round a point. */
async function heatRound(point) {
  const withHeat = await pixelsRound(point);
  await driver.menu('View', 'Crowd', 'Wall Heat Map');
  const without = await pixelsRound(point);
  await driver.menu('View', 'Crowd', 'Wall Heat Map');
  return sum(withHeat.map((value, i) => Math.abs(value - without[i])));
}

beforeAll(async () => {
  driver = await site.open({ beforeLoad: () => localStorage.setItem('hoverline.welcomed', 'true') });
  playtest = playtestOf(driver);
  await driver.read(({ viewport }) => Object.assign(viewport.renderScale, { fixed: 0.5 }));
  await playtest.open(stadium());
});

afterEach(() => expect(driver.errors).toEqual([]));
afterAll(() => driver.page.close());

test('with every window closed, the status line gives the reading of one class', async () => {
  await driver.page.mouse.move(600, 300);
  await untilSays('#status-crowd', '±');
  await driver.until(({ features: { crowd } }) => !crowd.busy);
  expect(await textOf('#status-crowd')).toMatch(/^Difficulty\d+\.\d ± \d\.\d$/);
  expect(await driver.read(({ features: { crowd } }) => crowd.flightOf('Zen') ?? null)).toBeNull();
});

test('narrowing a corner changes its row and the heat map, and undo brings both back unflown', async () => {
  await driver.press('Shift+C');
  await flown();
  expect(await playtest.texts('.corner-badge')).toEqual(['1', '2']);
  await driver.click('#corner-1 .corner-cells');
  await driver.until(({ session }) => session.selectedNodes.at(-1)?.nodeIndex === 7);
  const before = { row: await textOf('#corner-1'), hits: await hitsAt(1), heat: await heatRound(FIRST_APEX) };
  await driver.read(({ features: { crowd } }) => Object.assign(window, { first: crowd.report }) && null);

  await driver.fill('Floor width', 2);
  await untilSays('#corner-1 [data-figure=width]', '2.0');
  await flown();
  await untilSays('[data-window=corners] [role=status]', 'since the last edit');
  expect(sum(await hitsAt(1))).toBeGreaterThan(sum(before.hits) + 1);
  expect(await textOf('#corner-1 .edited')).toContain('2.0');
  expect(await textOf('#corner-1 .why')).toMatch(/narrow/i);
  expect(await textOf('#corner-1 [data-skill=novice] .harder')).toMatch(/^\+\d/);
  expect(await playtest.texts('[data-severity=worst] .corner-badge')).toEqual(['1']);
  expect(await playtest.texts('#corner-2 .edited')).toEqual([]);
  expect(await textOf('#status-crowd .harder')).toMatch(/^\+\d/);
  expect(await heatRound(FIRST_APEX)).toBeGreaterThan(2 * before.heat + 10_000);

  await driver.press('Ctrl+Z');
  await untilSays('#corner-1 [data-figure=width]', '9.0');
  expect(await driver.read(({ features: { crowd } }) => crowd.report === window.first)).toBe(true);
  expect(await hitsAt(1)).toEqual(before.hits);
  await untilSays('#corner-1 [data-skill=novice] .easier', '−');
  expect(await heatRound(FIRST_APEX)).toBeLessThan(1.2 * before.heat + 1000);
});

test('the keyboard steps through the rows, and ▷ starts a run before the corner, at speed', async () => {
  await driver.page.focus('#corner-1 .corner-cells');
  await driver.press('Tab', 'ArrowDown');
  expect(await driver.read(() => document.activeElement.ariaLabel)).toBe('Fly corner 2 in Halberd');
  await driver.press('Enter');
  await driver.until(({ features: { play, crowd } }) => play.mode?.session && crowd.excuse === 'held');
  const { runUp, speed } = await driver.read(({ features: { play, crowd } }) => {
    const { distance, speed } = play.mode.session.sim;
    return { runUp: crowd.report.corners[1].start - distance, speed };
  });
  expect(runUp).toBeGreaterThan(30);
  expect(runUp).toBeLessThan(90);
  expect(speed).toBeGreaterThan(15);
  await driver.press('Escape');
});

test('the chip opens the Crowd window, where a class is chosen and one’s own lap is placed', async () => {
  await driver.click('#status-crowd');
  await driver.click('.readings [data-class=Zen]');
  await untilSays('[data-window=crowd] h2', 'in Zen');
  await untilSays('[data-window=corners] .chart-bar', 'Zen');
  await driver.click('[aria-label="Fly corner 1 in Zen"]');
  await untilSays('.hud-settings', 'Zen');
  await driver.press('Escape');
  expect((await driver.layout()).play.speedClass).toBe('Halberd');
  expect(await textOf('[data-window=crowd]')).toContain('The players are a model');
  await driver.click('.readings [data-class=Halberd]');
  await untilSays('#crowd-laps', 'Fly a whole lap of this layout in Halberd');

  await driver.press('F2');
  await driver.until(({ features: { play } }) => play.mode?.session);
  // The autopilot's controls, given as the player's, and faster than a software GPU shows them.
  await driver.read(({ features: { play } }) => {
    const { session } = play.mode;
    while (session.sim.lapTimes.length === 0) session.singleTick(session.run.askPilot());
  });
  await driver.press('Escape');
  await untilSays('.own-lap', 'Your best lap');
  expect(await textOf('.own-lap')).toMatch(/^Your best lap, 0:\d\d\.\d\d: faster than .*experts?\.$/);
  await driver.press('Ctrl+Y');
  await untilSays('#crowd-laps', 'Fly a whole lap');
});

test('on half a laptop’s screen, every control of both windows is in reach once they are full', async () => {
  await driver.until(({ features: { crowd } }) => crowd.current);
  const usual = driver.page.viewport();
  await driver.page.setViewport({ width: 760, height: 640 });
  await driver.page.waitForSelector('#dock-right [data-window=crowd]');
  await playtest.show('crowd');
  const { count, hidden } = await reachOf(driver, '[data-window=crowd], [data-window=corners], #status-line');
  expect([count > 20, hidden]).toEqual([true, []]);
  await driver.page.setViewport(usual);
  await driver.page.waitForSelector('#dock-left [data-window=crowd]');
});

test('however narrow the table, a reason is given whole', async () => {
  await flown();
  const { lines, isWhole } = await driver.read(() => {
    const why = document.querySelector('#corner-1 .why');
    const { body } = document;
    body.style.width = '900px';
    const [text, row] = [why, why.closest('.corner-row')].map((each) => each.getBoundingClientRect());
    const isWhole = why.scrollWidth <= why.clientWidth && text.bottom <= row.bottom;
    body.style.width = '';
    return { lines: Math.round(text.height / 15), isWhole };
  });
  expect([lines > 1, isWhole]).toEqual([true, true]);
});

test('with Playtest Every Edit off, the table fades, keeps its rows, and flies when it is asked', async () => {
  await driver.press('F10');
  await driver.menu('Play', 'Playtest Every Edit');
  await driver.fill('Floor width', 4);
  await untilSays('[data-window=corners] [role=status]', 'Playtest Every Edit is off');
  const row = await driver.page.$('.outdated > #corner-1');
  expect(await driver.page.$('#status-crowd.outdated')).not.toBeNull();
  await driver.click('[data-window=corners] [data-command="crowd.now"]');
  await untilSays('#corner-1 [data-figure=width]', '4.0');
  expect(await row.evaluate((element) => element.isConnected)).toBe(true);
  await driver.menu('Play', 'Playtest Every Edit');
});

test('a flight that was asked for can be stopped, and asked for again', async () => {
  await driver.menu('Play', 'Playtest Every Edit');
  await driver.fill('Floor width', 4.5);
  // No flight begins while it is held, so the test cannot lose a race with a quick one.
  await driver.read(({ features: { crowd } }) => {
    crowd.hold(true);
    crowd.hold = () => {};
  });
  await driver.click('[data-window=corners] [data-command="crowd.now"]');
  await driver.click('[data-window=corners] [data-command="crowd.stop"]');
  await driver.read(({ features: { crowd } }) => delete crowd.hold);
  await untilSays('[data-window=corners] [role=status]', 'Stopped');
  await driver.menu('Play', 'Playtest Every Edit');
  await driver.click('[data-window=corners] [data-command="crowd.now"]');
  await flown();
});

test('it waits while its tab is hidden', async () => {
  const other = await driver.page.browserContext().newPage();
  await other.bringToFront();
  await driver.until(({ features: { crowd } }) => document.hidden && crowd.excuse === 'held');
  await driver.read(({ session }) => {
    session.edit('Class', (layout) => ({ ...layout, play: { ...layout.play, speedClass: 'Apex' } }));
    session.edit('Mode', (layout) => ({ ...layout, play: { ...layout.play, hyperspeed: true } }));
  });
  await driver.until(({ features: { playtest } }) => playtest.live.current && !playtest.live.busy);
  expect(await driver.read(({ features: { crowd } }) => [crowd.current, crowd.busy])).toEqual([false, false]);
  await other.close();
  await driver.page.bringToFront();
  await flown();
  await driver.press('Ctrl+Z', 'Ctrl+Z');
});

test('it leaves the cores to the benchmark', async () => {
  await flown();
  await driver.menu('Window', 'Benchmark');
  await driver.until(({ features: { crowd } }) => crowd.excuse === 'held' && !crowd.busy);
  await driver.press('Shift+C');
  await driver.until(({ features: { crowd } }) => crowd.excuse === null);
});

test('a layout that is opened in mid-flight shows nothing of the last one', async () => {
  await driver.read(
    ({ features: { crowd }, session }, other) => {
      const stop = crowd.changed.on(() => {
        if (!crowd.current || crowd.report.complete) return;
        stop();
        queueMicrotask(() => {
          session.replace(other);
          window.left = { report: crowd.report, footprints: crowd.footprints };
        });
      });
    },
    circuit(circle(25)),
  );
  await driver.fill('Floor width', 3);
  await driver.until(() => window.left);
  expect(await driver.read(() => window.left)).toEqual({ report: null, footprints: [] });
  await flown();
  expect(await playtest.texts('.corner-badge')).toEqual(['1']);
  expect(await textOf('[data-window=corners] :is(.change, .edited)')).toMatch(/^\s*$/);
});
