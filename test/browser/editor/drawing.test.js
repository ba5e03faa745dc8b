// Drawing and editing as a careless newcomer does it.
import { expect, test } from 'vitest';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import { autosaved } from '../../support/page-files.js';
import { useEditor, workpiece } from './support.js';

let d;
let hands;
useEditor((...given) => {
  [d, hands] = given;
});

const shapes = async () => (await d.layout()).routes.map(({ nodes, closed }) => [nodes.length, closed]);
const tool = async () => (await hands.tools()).tool;
const doubleClick = async (selector) => d.page.mouse.click(...(await d.centreOf(selector)), { count: 2 });

test('a circuit is drawn through a nudge, a reload and an undone close, and a lane from its outer edge', async () => {
  const ring = circle(42, 8).map(([x, y, z]) => [x - 42, y, z]);
  await d.menu('File', 'New');
  await d.until((app) => app.session.layout.routes.length === 0);
  await d.idle();
  for (const point of ring.slice(0, 3)) await hands.clickAt(point);
  await hands.dragBetween(ring[1], ring[1].with(0, ring[1][0] + 4));
  await hands.clickAt(ring[3]);
  await autosaved(d);
  await d.page.reload();
  await d.until((app) => app.session.layout.routes[0]?.nodes.length === 4);
  await d.idle();
  await hands.point(ring[4]);
  expect(await hands.status()).toContain('Click to go on with route 0');
  for (const point of [...ring.slice(4, 6), ring[0]]) await hands.clickAt(point);
  expect([await shapes(), await tool()]).toEqual([[[6, true]], 'move']);
  await d.press('Ctrl+Z');
  for (const point of [...ring.slice(6), ring[0]]) await hands.clickAt(point);
  expect(await shapes()).toEqual([[8, true]]);

  await d.press('N');
  const [from, to] = [ring[4].map((value) => 1.06 * value), ring[7]];
  await hands.point(from);
  expect(await hands.status()).toContain('Click to begin a new route at a junction');
  const infield = [ring[5], ring[6]].map((point) => point.map((value) => 0.68 * value));
  for (const point of [from, ...infield, to]) await hands.clickAt(point);
  expect(await d.read((app) => app.session.track.junctions.map(({ end }) => end))).toEqual([
    'entrance',
    'exit',
  ]);
  expect(await hands.status()).toContain('route 1 ends in a junction');
});

test('a button that is held over an undo lays its node on the route as it is then', async () => {
  await d.press('N');
  for (const x of [-30, -20]) await hands.clickAt([x, 0, -30]);
  await hands.point([-20, 0, -10]);
  await hands.withButton('left', () => d.press('Ctrl+Z'));
  expect((await hands.nodes(2)).map(({ position }) => Math.round(position[2]))).toEqual([-30, -10]);
});

test('a double click on a route’s bin deletes one route, and one on a menu draws no node', async () => {
  await d.click('.tab', 'Route');
  await doubleClick('[data-window=route] .list-row:first-child [aria-label="Delete Route"]');
  expect(await shapes()).toEqual([[3, false]]);
  await d.click('.menu-title', 'Route');
  await d.page.mouse.click(...(await d.centreOf('.menu .menu-label', 'Draw a New Route')), { count: 2 });
  expect([await shapes(), await tool()]).toEqual([[[3, false]], 'draw']);
  await d.click('.tab', 'Node');
});

test('tilt 15 after a corkscrew is a 15° bank', async () => {
  await hands.start(layoutOf(routeThrough(line([-90, 0, 0], [90, 0, 0], 7))));
  await hands.pick(1);
  await d.menu('Route', 'Insert Set Piece', 'Insert Corkscrew');
  await d.press('ArrowRight');
  await d.fill('Tilt', 15);
  await d.refreshed();
  expect((await hands.nodes()).slice(-3).map(({ tilt }) => tilt)).toEqual([-345, -360, -360]);
  expect(await d.page.$eval('[data-field=Tilt] input', ({ value }) => value)).toBe('15');
});

test('the two-point prompt ends with its image, and its dialog stays open on 0', async () => {
  const begin = () => d.menu('Edit', 'Reference Image', 'Scale Image From Two Points…');
  const prompt = () => d.read((app) => app.features.editing.mouse.prompt?.hint ?? null);
  await begin();
  await hands.clickAt([-20, -1, -20]);
  await d.menu('Edit', 'Clear Reference Image');
  expect(await prompt()).toBeNull();
  await d.press('Ctrl+Z');
  await begin();
  await hands.start(workpiece());
  expect(await prompt()).toBeNull();

  await begin();
  for (const x of [-20, -10]) await hands.clickAt([x, -1, -20]);
  await d.centreOf('dialog input');
  await d.page.keyboard.type('0\n');
  await d.until(() => document.querySelector('dialog[open] .field-reason')?.textContent);
  await d.until(() => document.activeElement.matches('dialog input'));
  await d.page.keyboard.type('20\n');
  await d.until((app) => app.session.undoLabel === 'Scale reference image');
  expect((await d.layout()).reference.width).toBeCloseTo(100, -1);
});

test('a click on an impossible T in Problems shows its details, and picking a node shows that again', async () => {
  const rail = routeThrough(line([-40, 0, 0], [0, 0, 0]), { network: 'Rail', snapExit: false });
  await hands.start(layoutOf(routeThrough(line([0, 0, -45], [0, 0, 45])), rail));
  await d.click('#status-problems');
  await d.click('[data-kind=impossible-crossing] .problem-text');
  await d.centreOf('#crossing-details .impossible');
  await d.press('Shift+Z');
  await d.idle();
  await hands.pick([1, 0]);
  await d.centreOf('[data-field=Height]');
  expect(await hands.selected()).toEqual([[1, 0]]);
});
