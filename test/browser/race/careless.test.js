// Racing in a small window, by someone who has not read the manual.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ring } from '../../play/race/support.js';
import { usePage } from '../../support/page.js';
import { drawCoarsely } from '../editor/support.js';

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
