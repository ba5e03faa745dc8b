import { expect, test } from 'vitest';
import { createBlockout, createLayout } from '../../../src/layout/create.ts';
import { line, routeThrough } from '../../support/layouts.js';
import { terrain } from '../../support/terrain.js';
import { changed, coloursIn, fromAbove, grid, range } from './pixels.js';
import { useLab } from './use-lab.js';

const lab = useLab();
const coloursOf = coloursIn(lab);

const colours = { floor: '#00ff00', walls: '#ff0000', supports: '#0000ff' };
const road = routeThrough(line([0, 0, -20], [0, 0, 40], 4), { colours });
const box = (min, max) => terrain({ triangles: 0, boxes: [{ min, max }] });
const sheet = (...heights) =>
  terrain({ triangles: 0, boxes: heights.map((y) => ({ min: [-50, y, -50], max: [50, y, 50] })) });

/** Typed arrays do not cross to the page. */
const layoutWith = ({ positions, indices }, settings, more) =>
  createLayout({
    routes: [road],
    blockout: createBlockout({ positions: [...positions], indices: [...indices] }, settings),
    ...more,
  });
const BARE = createLayout({ routes: [road] });
const TOP = fromAbove([0, 0, 10], 100);
const FLOOR = [[1, 0, 11]];

test('it lies where it is moved, turned and scaled to', async () => {
  const points = [
    [35, 0, 10],
    [20, 0, 25],
    [5, 0, 10],
    [20, 0, -5],
  ];
  const bare = await coloursOf(BARE, TOP, points);
  const layout = layoutWith(box([-1, 0, 5], [1, 1, 10]), { position: [20, 0, 10], turn: 90, scale: 2 });
  const shown = await coloursOf(layout, TOP, points);
  expect(shown.map((colour, i) => changed([colour], [bare[i]]))).toEqual([1, 0, 0, 0]);
});

test('a face looks the same whichever way it is wound, and the grid does not show through', async () => {
  const mesh = terrain({ triangles: 200, size: 100, height: (x) => x / 10 - 30 });
  const [scene, points] = [{ from: [0, 40, -40], at: [0, -30, 0] }, grid(range(-20, -8, 13), [-20, -10])];
  const first = await coloursOf(layoutWith(mesh), scene, points);
  const reversed = layoutWith({ ...mesh, indices: mesh.indices.toReversed() });
  expect(changed(first, await coloursOf(reversed, { ...scene, gridSize: 1 }, points))).toBe(0);
  expect(changed(first, await coloursOf(BARE, scene, points))).toBe(points.length);
});

test('fading shows buried track through one layer, however many there are or coincide', async () => {
  const green = async (mesh, opacity) => (await coloursOf(layoutWith(mesh, { opacity }), TOP, FLOOR))[0][1];
  const [bare] = await coloursOf(BARE, TOP, FLOOR);
  for (const mesh of [sheet(3, 6, 9), sheet(9, 6, 3)]) {
    const [clear, half, solid] = [await green(mesh, 0), await green(mesh, 0.5), await green(mesh, 1)];
    expect(clear).toBe(bare[1]);
    expect(clear - solid).toBeGreaterThan(40);
    expect(Math.abs(half - (clear + solid) / 2)).toBeLessThan(2);
  }
});

test('floor that lies on it shows, from above and aslant', async () => {
  for (const scene of [TOP, { from: [5, 8, -10], at: [0, 0, 10] }])
    expect(await coloursOf(layoutWith(sheet(0)), scene, FLOOR)).toEqual(await coloursOf(BARE, scene, FLOOR));
});

test('supports end on it, and follow it', async () => {
  const posts = async (y) => {
    const layout = layoutWith(sheet(0), { position: [0, y, 0], opacity: 0 }, { supports: true });
    const side = { from: [-60, -6, 0], at: [0, -6, 0], camera: { orthographicHeight: 20 } };
    const seen = await coloursOf(
      layout,
      side,
      range(-14, 14, 280).map((z) => [0, -6, z]),
    );
    return seen.some(([red, , blue]) => blue > 100 && red < 20);
  };
  expect([await posts(-10), await posts(-4)]).toEqual([true, false]);
});

test('it is uploaded once, is not drawn out of sight, is freed when it goes, and outlives its device', async () => {
  const mesh = terrain({ triangles: 5000 });
  const high = { position: [0, 20, 0] };
  await coloursOf(BARE, TOP, FLOOR);
  await lab('edit', BARE);
  const bare = await lab('draw');
  const covered = await coloursOf(layoutWith(mesh, high), TOP, FLOOR);
  await lab('edit', layoutWith(mesh, { position: [3, 20, 0], turn: 10, scale: 1.1 }));
  const moved = await lab('draw');
  expect(Object.keys(moved.calls).sort()).toEqual(['writeBuffer', 'written']);
  expect(moved.calls.written - bare.calls.written).toBe(64);
  await lab('edit', layoutWith(mesh, { position: [5000, 0, 0] }));
  expect((await lab('draw')).drawCalls).toBe(bare.drawCalls);
  expect(moved.drawCalls).toBeGreaterThan(bare.drawCalls);

  await lab('edit', BARE);
  expect((await lab('draw')).calls.destroyBuffer).toBe(3);
  await lab('edit', layoutWith(mesh, high));
  await lab('newDevice');
  expect(await lab('coloursAt', FLOOR)).toEqual(covered);
});
