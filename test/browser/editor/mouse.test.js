import { expect, test } from 'vitest';
import { useEditor } from './support.js';

let d;
let hands;

useEditor((...page) => {
  [d, hands] = page;
});

const pose = () => d.read((app) => app.viewport.rig.goal);

test('a node is dragged, the track follows, and undo takes both back', async () => {
  const length = () => d.read((app) => app.session.track.lap.length);
  const before = await length();
  await hands.dragBetween([0, 0, 45], [-10, 0, 60]);
  expect((await hands.node(3)).position.map(Math.round)).toEqual([-10, 0, 60]);
  expect(await length()).toBeGreaterThan(before + 15);
  await hands.button('edit.undo');
  expect(await length()).toBe(before);
});

test('a click on track selects its nearer node, and Alt+click the range from there', async () => {
  await hands.clickAt([0, 0, -38]);
  await d.hold('Alt', () => hands.pick(2));
  expect(await hands.selected()).toEqual([
    [0, 0],
    [0, 1],
    [0, 2],
  ]);
});

test('a double click inserts a node on track, and selects the route of a node', async () => {
  await hands.clickAt([40, 0, 22], { count: 2 });
  expect((await hands.nodes(1)).map(({ position }) => Math.round(position[2]) + 0)).toEqual([-30, 0, 22, 30]);
  await hands.clickAt([0, 0, -45], { count: 2 });
  expect(await hands.selected()).toHaveLength(4);
});

test('the start is set from the toolbar, and the lap is measured from there', async () => {
  await hands.pick([1, 1]);
  await hands.button('node.start');
  expect(await hands.status()).toContain('Open track 30.0 units');
});

test('the wheel zooms about the pointer; two fingers then orbit, and pan in the top view', async () => {
  const { mouse } = d.page;
  const pixel = await d.pixelOf([40, 0, 20]);
  await hands.moveTo(pixel);
  await mouse.wheel({ deltaY: -500 });
  await d.until((app) => app.viewport.rig.goal.distance === 65);
  expect(await d.pixelOf([40, 0, 20])).toEqual(pixel.map((value) => expect.closeTo(value, 0)));
  await mouse.wheel({ deltaX: -40, deltaY: 10 });
  await d.until((app) => app.viewport.rig.goal.yaw === 12);
  await hands.button('view.top');
  await d.idle();
  const before = await pose();
  await hands.moveTo(pixel);
  await mouse.wheel({ deltaX: 60, deltaY: 0 });
  await d.until((app, x) => app.viewport.rig.goal.target[0] > x, before.target[0]);
  expect(await pose()).toMatchObject({ orthographic: true, pitch: 90, distance: 65 });
});

test('the wireframe view counts the triangles: eight a section', async () => {
  await d.menu('View', 'Wireframe');
  const sections = await d.read((app) =>
    app.session.track.spans().reduce((sum, span) => sum + span.sections, 0),
  );
  expect(await hands.status()).toContain(`${8 * sections} triangles`);
  await d.menu('View', 'Wireframe');
});

test('every menu and submenu fits on the page', async () => {
  const overhanging = () =>
    d.page.$$eval(
      '.menu',
      (all) => all.filter((menu) => menu.getBoundingClientRect().bottom > innerHeight).length,
    );
  for (const name of await d.page.$$eval('.menu-title:not([hidden])', (all) =>
    all.map((title) => title.textContent),
  )) {
    await d.menu(name);
    expect(await overhanging(), name).toBe(0);
    for (const opener of await d.page.$$('.submenu > button')) {
      await opener.hover();
      expect(await overhanging(), name).toBe(0);
    }
    await d.press('Escape');
  }
});
