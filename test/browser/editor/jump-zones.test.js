import { expect, test } from 'vitest';
import { createJumpZone } from '../../../src/layout/create.ts';
import { ringNamed, startPlay } from '../../play/page.js';
import { useEditor } from './support.js';

const WINDOW = '[data-window=jump-zones]';
let d;
let hands;

useEditor((...page) => {
  [d, hands] = page;
});

const jumpZones = async () => (await d.layout()).jumpZones;
const shows = (selector) =>
  d.until((_, wanted) => document.querySelector(wanted)?.checkVisibility(), selector);

test('a jump zone is fitted by its key, tuned in its table, aimed, and undone step by step', async () => {
  await d.press('Shift+2');
  await hands.pick([1, 0], [1, 1]);
  await d.press('Shift+J');
  await shows(`${WINDOW} .class-table`);
  await d.fill('Name', '<b>Lift</b>', WINDOW);
  await d.fill('All engine', 1.5, WINDOW);
  await d.fill('Zen engine', 0.8, WINDOW);
  await d.fill('Halberd push', 30, WINDOW);
  await hands.dragHandle('Move the +Z face', 0, -20);
  await d.fill('Rotation X', -20, WINDOW);
  expect(await jumpZones()).toMatchObject([
    { engine: [1.5, 1.5, 1.5, 1.5, 0.8], push: [0, 0, 30, 0, 0], rotation: [-20, 0, 0] },
  ]);
  expect((await jumpZones())[0].scale[2]).toBeGreaterThan(38);
  await shows(`${WINDOW} .mixed[data-field="All engine"]`);
  expect(await d.page.$eval(`${WINDOW} .item-name`, (row) => row.textContent)).toMatch(
    /^<b>Lift<\/b>\d+ units: route 1/,
  );
  await d.press('Ctrl+Z', 'Ctrl+Z', 'Ctrl+Z', 'Ctrl+Z');
  expect(await jumpZones()).toMatchObject([{ engine: Array(5).fill(1.5), push: Array(5).fill(0) }]);
});

test('picking a zone of either kind brings up its window, and the keys act on it', async () => {
  await d.press('Shift+2');
  await hands.point([40, 0, 15]);
  await d.press('J');
  await shows(WINDOW);
  await hands.clickAt([-45, 10, 0]);
  await shows('[data-window=zones]');
  await hands.clickAt([50, 10, 15]);
  await shows(WINDOW);
  await d.press('Ctrl+D', 'M');
  expect(await jumpZones()).toMatchObject([{ muted: false }, { muted: true, name: 'Jump zone 1 copy' }]);
  await d.press('Delete');
  const { zones, jumpZones: left } = await d.layout();
  expect([zones.length, left.length]).toEqual([1, 1]);
});

test('the one that was last flown through is tuned in flight', async () => {
  const far = createJumpZone({ name: 'Far', position: [0, 500, 0] });
  const everywhere = createJumpZone({ name: 'Everywhere', scale: [400, 50, 400] });
  await hands.start({ ...ringNamed('Ring'), jumpZones: [far, everywhere] });
  await startPlay(d, 'Ctrl+F2');
  await d.press('F4');
  await d.until(() =>
    [...document.querySelectorAll('.play-caption')].some((each) => each.textContent === 'Everywhere'),
  );
  await d.fill('Halberd engine', 0.5, '[data-window=play]');
  await d.until((app) => app.features.play.mode.session.sim.flight.jumpZones.engine === 0.5);
  await d.press('Escape');
});
