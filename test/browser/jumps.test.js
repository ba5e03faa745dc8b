import { afterEach, beforeAll, expect, test } from 'vitest';
import { openCase } from '../playtest/jumps/support.js';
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
});
