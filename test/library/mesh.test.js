import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { buildMesh, createLayout } from '../../src/index.ts';
import { layoutOf, line, routeThrough } from '../support/layouts.js';

const STRAIGHT = layoutOf(routeThrough(line([10, 1, 0], [10, 1, 20])));

const vectorAt = (values, index) => [...values.subarray(3 * index, 3 * index + 3)];

/** Each triangle's (b − a) × (c − a), which is twice its area long. */
function crossesOf({ positions, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = vectorAt(indices, triangle).map((vertex) => vectorAt(positions, vertex));
    return vec3d.cross(vec3d.sub(b, a), vec3d.sub(c, a));
  });
}

test.each([
  ["the game's space", undefined, [8, 12]],
  ['a right-handed one', { rightHanded: true }, [-12, -8]],
])(
  'in %s, the floor lies where it should, and every face is wound to match its normals',
  (_, options, edges) => {
    const parts = buildMesh(STRAIGHT, options);
    expect(parts.map(({ route, part }) => [route, part])).toEqual(
      ['floor', 'wall'].map((part) => [STRAIGHT.routes[0].id, part]),
    );
    const [floor] = parts;
    const across = floor.positions.filter((_, at) => at % 3 === 0);
    expect([Math.min(...across), Math.max(...across)]).toEqual(edges);
    expect(crossesOf(floor).reduce((area, cross) => area + cross[1] / 2, 0)).toBeCloseTo(4 * 20);
    expect([floor.uvs.length / 2, Math.max(...floor.uvs)]).toEqual([floor.positions.length / 3, 20]);
    for (const part of parts) {
      for (const [triangle, cross] of crossesOf(part).entries()) {
        expect(
          vec3d.dot(vec3d.normalize(cross), vectorAt(part.normals, part.indices[3 * triangle])),
        ).toBeCloseTo(1);
      }
    }
  },
);

test('a layout with no floor, or past a limit, is refused', () => {
  expect(() => buildMesh(createLayout())).toThrow('no floor');
  expect(() => buildMesh({ ...STRAIGHT, sectionLength: 0 })).toThrow('the section length is 0');
});
