import { expect, test } from 'vitest';
import { inTiles } from '../../src/gpu/blockout/tiles.ts';
import { terrain } from '../support/terrain.js';

const mesh = terrain({ triangles: 125_000 });
const { indices, tiles } = inTiles(mesh);

function trianglesIn(corners) {
  return Array.from({ length: corners.length / 3 }, (_, i) => [...corners.subarray(3 * i, 3 * i + 3)]);
}

const drawn = (pick) =>
  tiles.map(pick).flatMap(({ first, count }) => trianglesIn(indices.subarray(first, first + count)));

test('the tiles hold every triangle once', () => {
  const inOrder = (triangles) => triangles.map(String).sort().join(' ');
  expect(inOrder(drawn(({ fine }) => fine)) === inOrder(trianglesIn(mesh.indices))).toBe(true);
});

test('coarse tiles have far fewer triangles, and leave no crack beside fine ones', () => {
  expect(drawn(({ coarse }) => coarse).length).toBeLessThan(125_000 / 3);
  // Each edge is met as often one way as the other, except at the terrain's rim.
  const edges = new Map();
  for (const corners of drawn(({ fine, coarse }, index) => (index % 3 ? coarse : fine))) {
    for (const [i, from] of corners.entries()) {
      const to = corners[(i + 1) % 3];
      const key = Math.min(from, to) * 1e6 + Math.max(from, to);
      edges.set(key, (edges.get(key) ?? 0) + Math.sign(to - from));
    }
  }
  const open = [...edges].flatMap(([key, sum]) => (sum === 0 ? [] : key % 1e6));
  const outermost = (vertex) =>
    Math.max(...[0, 2].map((axis) => Math.abs(mesh.positions[3 * vertex + axis])));
  expect(Math.min(...open.map(outermost))).toBeGreaterThan(195);
});
