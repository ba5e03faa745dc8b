import { expect, test } from 'vitest';
import { hudSays } from '../../play/page.js';
import { ring } from '../../play/race/support.js';
import { circle } from '../../support/layouts.js';
import { useEditor } from '../editor/support.js';
import { chooseOnCard, racing, readResults } from './support.js';

let d;
let hands;
useEditor((driver, given) => {
  [d, hands] = [driver, given];
});

test('a pad is placed, and a race is started, flown over it with real keys, and its results are read', async () => {
  await hands.start(ring);
  // Half way from node 2 to node 3.
  const onFloor = circle(36, 24)[5];
  await d.read(({ viewport }, target) => viewport.rig.jumpTo({ target, distance: 30, pitch: 70 }), onFloor);
  await d.press('B');
  await hands.clickAt(onFloor);
  expect((await hands.node(2)).pads).toMatchObject([{ side: 'both', kind: 'speed' }]);

  await d.press('Escape', 'Alt+R');
  await d.page.waitForSelector('.race-card');
  expect(await d.page.$eval('.race-card', ({ textContent }) => textContent)).toMatch(/no pit.*modelled/s);
  await chooseOnCard(d, { Rivals: '2', Laps: 1 });
  await d.press('Enter');
  await racing(d);
  await d.hold('W', async () => {
    await d.until(() => document.querySelector('#race-results')?.checkVisibility());
  });
  await d.press('Enter');
  await d.page.waitForSelector('#race-results.final');

  const { title, rows } = await readResults(d);
  const placings = await d.read(({ features }) => features.race.session.field.placings());
  const own = placings.find(({ skill }) => skill === 'person');
  expect(own).toMatchObject({ finished: true, pads: 1 });
  expect(own.energy).toBeLessThan(90);
  expect(title).toMatch(new RegExp(`^Finished ${own.place}.. of 3$`));
  expect(rows.map(({ Place }) => Place)).toEqual(['1', '2', '3']);
  expect(rows[0].Time).toMatch(/^0:\d\d\.\d\d$/);
  expect(rows[own.place - 1]).toMatchObject({
    Ship: 'Orange',
    Skill: 'you',
    Energy: `${Math.ceil(own.energy)}`,
    'Wall hits': `${own.wallHits}`,
  });
  expect(await d.read(async ({ features }) => (await features.play.mode.shelf.bests()).ghosts)).toEqual([]);

  await d.click('#race-results button span', 'Edit');
  await d.press('F2');
  await hudSays(d, 'energy-left', '^100$');
  expect(await d.page.$$eval('#race-results, .race-position, .hud-marker.rival', (all) => all.length)).toBe(
    0,
  );
});
