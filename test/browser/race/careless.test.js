// Racing in a small window, by someone who has not read the manual.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ring } from '../../play/race/support.js';
import { usePage } from '../../support/page.js';
import { drawCoarsely } from '../editor/support.js';
import { chooseOnCard, raceOn, racing } from './support.js';

const site = usePage();
let driver;

beforeAll(async () => {
  const viewport = { width: 760, height: 640 };
  driver = await site.open({ beforeLoad: drawCoarsely, viewport, firstVisit: true });
});
afterAll(() => expect(driver.errors).toEqual([]));

const boxOf = (selector) => driver.page.$eval(selector, (each) => each.getBoundingClientRect().toJSON());
const card = () => driver.page.waitForSelector('.race-card[open]');
const noCard = () => driver.until(() => !document.querySelector('.race-card'));

test('the Race button leaves room for the layout’s name', async () => {
  await driver.refreshed();
  expect(await driver.page.$eval('.layout-name', (name) => name.scrollWidth - name.clientWidth)).toBe(0);
});

test('the status line shows each of the Pad tool’s hints whole, or not at all', async () => {
  await driver.press('B');
  await driver.refreshed();
  const line = await boxOf('#status-hint');
  const hints = await driver.page.$$eval('#status-hint .key-hint', (all) =>
    all.map((each) => each.getBoundingClientRect().toJSON()),
  );
  expect(hints).toHaveLength(2);
  expect(hints.filter(({ top, right }) => top < line.bottom && right > line.right)).toEqual([]);
  await driver.press('Escape');
});

test('a double click on Race leaves the card up, and a click outside it does not', async () => {
  const { mouse } = driver.page;
  const at = await driver.centreOf('.race-button');
  await mouse.click(...at);
  await card();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
  expect(await driver.page.$('.race-card[open]')).not.toBeNull();
  await mouse.click(...at);
  await noCard();
});

test('a long name stays on the card', async () => {
  await driver.setLayout({ ...ring, name: `<b>${'Long'.repeat(24)}` });
  await driver.press('Alt+R');
  await card();
  expect((await boxOf('.race-card h2')).left).toBeGreaterThan((await boxOf('.race-card')).left);
  await driver.press('Escape');
  await noCard();
});

test('the countdown and its keys leave the start line in sight', async () => {
  await driver.setLayout(ring);
  await driver.press('Alt+R');
  await chooseOnCard(driver, { Class: 'Zen', Laps: 1 });
  await driver.read(({ features: { race } }) => {
    const open = race.mode.open.bind(race.mode);
    race.mode.open = (...order) => {
      race.mode.open = open;
      const board = open(...order);
      board.session.setsOff = () => false;
      return board;
    };
  });
  await driver.press('Enter');
  await driver.page.waitForSelector('.hud-headline[data-tone="3"]');
  const [legend, count, clock, view] = await Promise.all(
    ['.hud-legend', '.hud-headline', '.hud-clock', '#view'].map(boxOf),
  );
  expect(legend.left).toBeGreaterThan(clock.right);
  expect(Math.max(legend.bottom, count.bottom)).toBeLessThan(view.top + view.height / 4);
  await driver.press('Escape');
});

test('Play Settings has the class that is raced, and can give it the layout’s', async () => {
  await driver.press('Alt+R');
  await chooseOnCard(driver, { You: 'Watch', Class: 'Zen', Laps: 1 });
  await driver.press('Enter');
  await racing(driver);
  await driver.press('F4');
  await driver.until(() => document.querySelector('[data-field=Class] select')?.value === 'Zen');
  await driver.choose('Class', 'Halberd');
  await driver.until(({ features }) => features.race.session.field.conditions.play.speedClass === 'Halberd');
});

test('a click selects the results’ command, to be copied', async () => {
  await driver.press('R');
  await raceOn(driver);
  await driver.click('#race-results.final code');
  expect(await driver.read(() => `${getSelection()}`.trim())).toMatch(
    /^hoverline race FILE --rivals 7 --skill mixed --laps 1 --class Halberd --seed \d+$/,
  );
});

test('the HUD says whether there are rivals, and has the seed of the race that is on', async () => {
  const caption = (text) =>
    driver.until(({ features }, rivals) => {
      const seed = features.race.session?.programme.order.seed;
      return document.querySelector('.race-seed')?.textContent === `${rivals} · seed ${seed}`;
    }, text);
  await caption('Modelled rivals');
  await driver.press('Shift+R');
  await driver.until(() => document.querySelector('#race-results').hidden);
  await caption('Modelled rivals');
  await driver.press('Alt+R');
  await card();
  await chooseOnCard(driver, { You: 'Race', Rivals: '0' });
  await driver.press('Enter');
  await caption('No rivals');
});
