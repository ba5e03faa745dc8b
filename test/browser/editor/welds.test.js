import { expect, test } from 'vitest';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { noticeSaying } from '../../support/page-files.js';
import { useEditor } from './support.js';

let d;
let hands;

useEditor((...page) => {
  [d, hands] = page;
});

const withPitLane = () =>
  layoutOf(
    routeThrough([...line([-50, 0, -10], [50, 0, -10], 5), [55, 0, 30], [-55, 0, 30]], { closed: true }),
    routeThrough([
      [-32, 0, -12],
      [-12, 0, -22],
      [12, 0, -22],
      [32, 0, -12],
    ]),
  );
const welded = () => d.read((app) => app.session.track.junctions.map(({ end }) => end));

test('a pit lane goes with its host while that is dragged, and one undo takes both back', async () => {
  await hands.start(withPitLane());
  const before = await d.layout();
  await hands.point([-25, 0, -10]);
  await hands.withButton('left', async () => {
    await hands.moveTo(await d.pixelOf([-25, 0, -2]), 4);
    expect((await hands.node(0, 1)).position[2]).toBeGreaterThan(-7);
    expect(await welded()).toEqual(['entrance', 'exit']);
  });
  expect([await welded(), await d.notices()]).toEqual([['entrance', 'exit'], []]);
  await d.press('Ctrl+Z');
  expect(await d.layout()).toEqual(before);
});

test('a weld that breaks is told once, and undo takes the notice away', async () => {
  await hands.start(withPitLane());
  await hands.dragBetween([32, 0, -12], [32, 0, -25]);
  await noticeSaying(d, 'The exit of route 1');
  expect(await d.notices()).toEqual(['The exit of route 1 is no longer welded to route 0.']);
  await d.press('Ctrl+Z');
  expect([await welded(), await d.notices()]).toEqual([['entrance', 'exit'], []]);
});
