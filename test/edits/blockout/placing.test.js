import { expect, test } from 'vitest';
import {
  centreBlockout,
  changeBlockout,
  fitBlockout,
  pivotBlockout,
  pivotOf,
  sizeOf,
  swapUpAxis,
} from '../../../src/edits/blockout/placing.ts';
import { readBlockout } from '../../../src/formats/models/read-blockout.ts';
import { createBlockout, createLayout } from '../../../src/layout/create.ts';
import { cornersOf } from '../../../src/track/blockout/extent.ts';
import { Solid } from '../../../src/track/blockout/solid.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, routeThrough } from '../../support/layouts.js';
import { objOf, terrain } from '../../support/terrain.js';

/** A slab that lies far from its own origin. */
const SLAB = terrain({ triangles: 0, boxes: [{ min: [1000, 50, 2000], max: [1004, 51, 2002] }] });
const near = (values) => values.map((value) => expect.closeTo(value, 3));
const underCircle = (settings) =>
  createLayout({
    blockout: createBlockout(SLAB, settings),
    routes: [routeThrough(circle(100), { closed: true })],
  });

test('it turns and scales about the middle of its base, where lines then meet it', () => {
  const { blockout } = pivotBlockout(underCircle(), { turn: 90, scale: 10 });
  expect(pivotOf(blockout)).toEqual(near([1002, 50, 2001]));
  expect(cornersOf(blockout)[0]).toEqual(near([992, 50, 2021]));
  const solid = new Solid(blockout);
  expect([solid.heightUnder(1002, 2019), solid.heightUnder(1020, 2001)]).toEqual([...near([60]), undefined]);
});

test('an edit that changes nothing gives the same layout, as does one with no blockout', () => {
  const [layout, bare] = [underCircle(), createLayout()];
  expect(pivotBlockout(layout, { turn: 0 })).toBe(layout);
  expect(changeBlockout(layout, { position: [0, 0, 0] })).toBe(layout);
  expect(pivotBlockout(bare, { turn: 5 })).toBe(bare);
  for (const edit of [centreBlockout, fitBlockout, swapUpAxis]) expect(edit(bare, new Track(), 1)).toBe(bare);
});

test.each([0, 35, 90])('fitted at a turn of %i, it is just under every node', (turn) => {
  const layout = underCircle({ turn });
  const { blockout } = fitBlockout(layout, new Track(layout), 5);
  const solid = new Solid(blockout);
  for (const [x, , z] of circle(100)) expect(solid.heightUnder(x, z)).toBeCloseTo(-5, 1);
  expect(sizeOf(blockout)[2]).toBeLessThan(270);
});

test('centring keeps its size, and with no track it stands on the origin', () => {
  const layout = underCircle({ scale: 3 });
  const { blockout } = centreBlockout(layout, new Track(layout), 5);
  expect([pivotOf(blockout), blockout.scale]).toEqual([near([100, -5, 0]), 3]);
  const fitted = fitBlockout({ ...layout, routes: [] }, new Track(), 5).blockout;
  expect([pivotOf(fitted), sizeOf(fitted)]).toEqual([near([0, 0, 0]), [400, 100, 200]]);
});

test('standing it upright gives what the other up axis would have, either way', async () => {
  const bytes = objOf(terrain({ triangles: 50 }), { up: 'z' });
  const [y, z] = await Promise.all(['y', 'z'].map((up) => readBlockout('hills.obj', bytes, { up })));
  expect(swapUpAxis(createLayout({ blockout: y.blockout })).blockout).toEqual(z.blockout);
  expect(swapUpAxis(createLayout({ blockout: z.blockout })).blockout).toEqual(y.blockout);
});
