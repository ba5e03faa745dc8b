import { expect, test } from 'vitest';
import { pad, padsAlong } from '../../edits/pads/support.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { autosaved } from '../../support/page-files.js';
import { useEditor } from './support.js';

let d;
let hands;
useEditor((driver, given) => {
  [d, hands] = [driver, given];
});

const pads = async (route) => padsAlong(await d.layout(), route);
const floor = (x, z) => [x, 0, z];

/** Two routes along +Z, at x = 0 and 10, whose sections are 2 long. */
async function openStraights() {
  const routes = [line([0, 0, -20], [0, 0, 20], 3), line([10, 0, -10], [10, 0, 10])];
  await hands.start(layoutOf(...routes.map((points) => routeThrough(points))));
  await d.read((app) => app.viewport.rig.jumpTo({ distance: 60, pitch: 70 }));
}

test('pads are placed, dragged, copied, deleted and undone, and are there after a reload', async () => {
  await openStraights();
  await d.press('B');
  await hands.point(floor(-1, -9));
  expect(await hands.status()).toContain('Click to place a speed pad on the left');
  await hands.clickAt(floor(-1, -9));
  await d.press('W');
  await hands.clickAt(floor(0.2, -5));
  expect((await pads())[0]).toEqual([pad(0.55, 'left'), pad(0.75, 'both', 'weapon')]);

  await hands.dragBetween(floor(-1, -9), floor(11, 5));
  expect((await pads(1))[0]).toEqual([pad(0.75, 'right')]);
  await d.press('Ctrl+Z');
  expect([(await pads())[0].length, (await pads(1))[0]]).toEqual([2, []]);

  const camera = await hands.camera();
  await d.hold('Alt', () => hands.dragBetween(floor(-1, -9), floor(1, 5)));
  expect(await hands.camera()).toEqual(camera);
  await d.press('Ctrl+D', 'Ctrl+C');
  await hands.point(floor(-1, 13));
  await d.press('Ctrl+V');
  expect((await pads())[1]).toEqual([pad(0.25, 'right'), pad(0.35, 'right'), pad(0.65, 'left')]);

  await hands.point(floor(1, 5));
  await hands.withButton('left', async () => {
    await hands.moveTo(await d.pixelOf(floor(1, 11)), 2);
    await d.press('Escape');
  });
  await hands.clickAt(floor(1, 7));
  await d.press('Delete', 'Escape');
  expect((await hands.tools()).tool).toBe('move');
  const left = await pads();
  expect(left[1]).toEqual([pad(0.25, 'right'), pad(0.65, 'left')]);

  await autosaved(d);
  await d.page.reload();
  await d.until((app) => app.features.files?.started);
  expect(await pads()).toEqual(left);
});

test('the Node window sets a pad’s side, kind and place, and gives way to a node again', async () => {
  await openStraights();
  await hands.button('tool.pad');
  await hands.clickAt(floor(-1, -5));
  await hands.clickAt(floor(1, -9));
  await d.choose('Pad side', 'Both');
  await d.choose('Pad kind', 'Weapon');
  await d.fill('Pad section', 7);
  expect(await d.notices()).toContain('Pad section is unchanged: that tile has a pad already.');
  await d.fill('Pad section', 3);
  expect((await pads())[0]).toEqual([pad(0.75, 'left'), pad(0.35, 'both', 'weapon')]);

  await hands.button('tool.move');
  await hands.pick([1, 0]);
  await d.press('Ctrl+L');
  await d.click('.flag-grid button', 'Recharge');
  expect((await hands.nodes(1)).map(({ recharge }) => recharge)).toEqual([true, true]);
  await d.press('Shift+P');
  expect((await hands.node(0, 1)).recharge).toBe(false);
});
