import { afterEach, beforeAll, expect, test } from 'vitest';
import { openCase, THREE_PADS, withPads } from '../playtest/jumps/support.js';
import { jumpCircuit } from '../playtest/support.js';
import { usePage } from '../support/page.js';
import { noticeSaying } from '../support/page-files.js';
import { playtestOf } from '../support/playtest-page.js';

const site = usePage();
let driver, flown, open, show, texts;

beforeAll(async () => {
  driver = await site.open();
  ({ flown, open, show, texts } = playtestOf(driver));
  await driver.read(({ viewport }) => Object.assign(viewport.renderScale, { fixed: 0.25 }));
});

afterEach(() => expect(driver.errors).toEqual([]));

test('a landing that needs a pull-up says so and is not green, until a fit gives it room', async () => {
  await open(jumpCircuit({ gap: 19 }));
  await show('playtest', 'F6');
  expect(await texts('.margins [data-class=Toxic] .warning')).toEqual(['pull-up', '+0.8']);
  expect(await texts('.jump-note')).toEqual(['Toxic lands only by pulling up.']);
  await driver.click('.jump .button', 'Fit to Jump');
  await noticeSaying(driver, 'Every class lands');
  await flown();
  expect(await texts('.margins .margin.good')).toHaveLength(5);
  await driver.press('Ctrl+Z');
  await flown();
  expect(await texts('.margins .remark')).toEqual(['pull-up']);
});

test('a bridge in the way is named, with no margin, and a fit says to move it', async () => {
  await open(await openCase('bridge-in-jump.json'));
  await show('playtest', 'F6');
  expect(await texts('.margins .remark.error')).toEqual(Array(5).fill('blocked'));
  expect(await texts('.margins .margin')).toEqual(Array(5).fill(''));
  expect((await texts('.jump-note'))[0]).toMatch(/hit route 1 in the air/);
  await driver.click('.jump .button', 'Fit to Jump');
  await noticeSaying(driver, 'move that track first');
  expect((await driver.layout()).zones).toEqual([]);

  await driver.read(({ session }) => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.painted = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      painted.add(text);
      fillText.call(this, text, ...place);
    };
    session.edit('Name', ({ routes, ...rest }) => ({
      ...rest,
      routes: routes.with(1, { ...routes[1], name: 'Bridge' }),
    }));
  });
  await driver.click('.jump h3 button');
  await driver.idle();
  expect(await driver.read(() => [...painted])).toContain('Toxic hits route 1 (Bridge)');
});

test('a jump that needs its pads says so, until a jump zone is fitted, which is then tuned class by class', async () => {
  await open(withPads(jumpCircuit({ gap: 21 }), 3, THREE_PADS));
  await show('playtest', 'F6');
  expect(await texts('.laps [data-class=Toxic] > :last-child')).toEqual(['3']);
  expect(await texts('.jump-note.warning')).toEqual([
    expect.stringMatching(/^Without the pads after node 3 of route 0, Toxic falls/),
  ]);
  await driver.click('.jump .button', 'Fit Jump Zone');
  await noticeSaying(driver, 'The other classes are left alone');
  await flown();
  expect(await texts('#status-problems')).toEqual(['No problems']);
  const [{ engine }] = (await driver.layout()).jumpZones;

  await driver.click('.laps [data-class=Apex]');
  await show('tuning', 'F9');
  expect(await texts('.tuned-class')).toEqual(['for Apex']);
  await driver.click('input[aria-label=Steps]');
  await driver.press('Ctrl+A', '3');
  await driver.click('[data-window=tuning] .button', 'Sweep');
  await driver.page.waitForFunction(() =>
    document.querySelector('[data-window=tuning] .chart-status').textContent.includes('Apex’s engine'),
  );
  await driver.click('[data-window=tuning] .u-over');
  await driver.until((app) => app.session.undoLabel === 'Set engine');
  expect((await driver.layout()).jumpZones[0].engine).toEqual(engine.with(1, 1.55));
  await driver.press('Ctrl+Z', 'Ctrl+Z');
  await flown();
  expect(await texts('.jump-note.warning')).toHaveLength(1);
});
