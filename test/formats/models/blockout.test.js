import { expect, test } from 'vitest';
import { readBlockout } from '../../../src/formats/models/read-blockout.ts';
import { glbOf, objOf, terrain } from '../../support/terrain.js';

const cornersOf = ({ positions, indices }) =>
  [...indices].map((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)].map((value) => value + 0));

const town = terrain({ triangles: 200, boxes: [{ min: [10, 0, 20], max: [30, 25, 60] }] });

test.each([
  ['a GLB', () => glbOf(town), undefined],
  ['an OBJ with Y up', () => objOf(town), 'y'],
  ['an OBJ with Z up', () => objOf(town, { up: 'z' }), 'z'],
])('%s is known by its content, and gives its triangles, welded, in our axes', async (_, make, axis) => {
  const { blockout, warnings, up } = await readBlockout('scenes/town', await make());
  expect(cornersOf(blockout.mesh)).toEqual(cornersOf(town));
  expect(blockout.mesh.positions).toHaveLength(town.positions.length);
  expect([blockout.name, up, warnings]).toEqual(['town', axis, []]);
});
