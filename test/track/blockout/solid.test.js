import fc from 'fast-check';
import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { createBlockout } from '../../../src/layout/create.ts';
import { Solid } from '../../../src/track/blockout/solid.ts';
import { terrain } from '../../support/terrain.js';
import { boxes, ground, merged, placed, wound } from './support.js';

const within = (reach) => fc.integer({ min: -1e6, max: 1e6 }).map((share) => (reach * (share + 0.37)) / 1e6);
const point = (reach) => fc.noBias(fc.tuple(within(reach), within(reach), within(reach)));
const xyz = ([x, y, z]) => ({ x, y, z });

/** By each triangle's plane, in the world. */
function firstOfAll(blockout, from, to) {
  const { positions, indices } = blockout.mesh;
  let nearest = 1;
  for (let at = 0; at < indices.length; at += 3) {
    const corners = Array.from(indices.subarray(at, at + 3), (i) =>
      placed(blockout, [...positions.subarray(3 * i, 3 * i + 3)]),
    );
    const normal = vec3d.cross(vec3d.sub(corners[1], corners[0]), vec3d.sub(corners[2], corners[0]));
    const share = vec3d.dot(normal, vec3d.sub(corners[0], from)) / vec3d.dot(normal, vec3d.sub(to, from));
    const hit = vec3d.lerp(from, to, share);
    const isInside = (corner, i) =>
      vec3d.dot(normal, vec3d.cross(vec3d.sub(corners[(i + 1) % 3], corner), vec3d.sub(hit, corner))) >= 0;
    if (share > 0 && share < nearest && corners.every(isInside)) nearest = share;
  }
  return nearest;
}

test('a line meets what trying every triangle finds, however the mesh is turned, scaled and moved', () => {
  const triangle = fc
    .tuple(point(10), point(3), point(3))
    .map(([a, b, c]) => [a, vec3d.add(a, b), vec3d.add(a, c)].flatMap((corner) => [...corner]));
  const soup = fc.array(triangle, { minLength: 1, maxLength: 150, size: 'max' });
  const placing = fc.record({
    position: point(4),
    turn: within(720),
    scale: within(1).map((power) => 2 ** power),
  });
  const lines = fc.array(fc.tuple(point(14), point(14)), { minLength: 12, maxLength: 12 });
  let met = 0;
  fc.assert(
    fc.property(soup, placing, lines, (triangles, settings, ends) => {
      const positions = new Float32Array(triangles.flat());
      const blockout = createBlockout(
        { positions, indices: new Uint32Array(positions.length / 3).map((_, i) => i) },
        settings,
      );
      const solid = new Solid(blockout);
      for (const [from, to] of ends) {
        const share = firstOfAll(blockout, from, to);
        expect(solid.firstMeeting(xyz(from), xyz(to))).toBeCloseTo(share, 7);
        expect(solid.stops(xyz(from), xyz(to))).toBe(share < 1);
        met += Number(share < 1);
      }
    }),
    { numRuns: 60 },
  );
  expect(met).toBeGreaterThan(50);
});

test('no height slips between the triangles of a grid, at a vertex or along an edge', () => {
  const solid = new Solid(
    createBlockout(
      ground((x, z) => x / 4 + z / 8, 800, 40),
      { position: [0, 3, 0], scale: 2 },
    ),
  );
  for (let x = -40; x <= 40; x += 2)
    for (let z = -40; z <= 40; z += 2) expect(solid.heightUnder(x, z)).toBeCloseTo(3 + x / 4 + z / 8, 9);
  expect([solid.heightUnder(41, 0), solid.heightUnder(0, 0, 2)]).toEqual([undefined, undefined]);
});

test('a turn is clockwise from above, and a height is of the first surface down', () => {
  const solid = new Solid(
    createBlockout(
      boxes([
        [-1, 2, 9],
        [1, 5, 11],
      ]),
      { turn: 90 },
    ),
  );
  expect([Infinity, 4, 1].map((y) => solid.heightUnder(10, 0, y))).toEqual([
    expect.closeTo(5),
    expect.closeTo(2),
    undefined,
  ]);
  expect(solid.heightUnder(0, 10)).toBeUndefined();
});

test('ground and buildings cover a place, even where they overlap, and a bridge does not', () => {
  const mesh = merged(
    ground(() => 0),
    boxes(
      [
        [0, -1, 0],
        [8, 9, 8],
      ],
      [
        [2, -1, 2],
        [6, 12, 6],
      ],
      [
        [20, 4, 0],
        [28, 5, 8],
      ],
    ),
  );
  for (const solid of [mesh, wound(mesh)].map((each) => new Solid(createBlockout(each)))) {
    const places = [
      [-40, -1, 0],
      [1, 1, 1],
      [4, 1, 4],
      [24, 1, 4],
      [-9, 1, 0],
    ];
    expect(places.map((place) => solid.covers(xyz(place)))).toEqual([true, true, true, false, false]);
  }
});

test('a line looks at few of 200,000 triangles, even beside a vast plain', () => {
  const solid = new Solid(
    createBlockout(
      merged(
        ground(() => -50, 2, 1e6),
        terrain({ triangles: 200_000 }),
      ),
    ),
  );
  const { index } = solid;
  const search = index.search.bind(index);
  let tried = 0;
  index.search = (test, visit) => search(test, (...triangle) => ++tried && visit(...triangle));
  for (let i = 0; i < 100; i++) solid.firstMeeting({ x: i, y: 9, z: -i }, { x: i - 70, y: -9, z: 70 - i });
  expect(tried / 100).toBeGreaterThan(1);
  expect(tried / 100).toBeLessThan(80);
});
