import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { guessObjUse } from '../../../src/formats/models/obj-use.ts';
import { readLayout } from '../../../src/formats/registry.ts';
import { Track } from '../../../src/track/track.ts';
import { ringsAlong } from '../../support/geometry.js';
import { objOf, terrain } from '../../support/terrain.js';
import { farthestFromCentre, strayOf } from '../curves/measure.js';
import { centresOf, farthest } from '../lines/support.js';
import { bytesOf, fixture, refusal, textOf } from '../support.js';
import { objText, ring, shuffled, straight, stripOf, unwelded } from './files.js';

const read = (text, options) => readLayout('a.obj', bytesOf(text), { scale: 1, ...options });
const ours = ([x, y, z]) => [0 - x, y, z];
const ringsOf = (layout) => ringsAlong(new Track(layout), layout.routes[0]);
const guessesOf = ({ source }) => source.line.guesses.map(({ text }) => text).join('\n');
const RING = ring(40, 48);
const WALLED = [
  [-3.5, 2],
  [-3, 0],
  [0, 0],
  [3, 0],
  [3.5, 2],
];
const SLAB = [
  [-3, 0],
  [3, 0],
  [5, -2],
  [-5, -2],
];

/** It starts where the line does, runs its way, and is level. */
function expectToFollow({ layout }, { points, closed }, width) {
  const rings = ringsOf(layout);
  expect(layout.routes[0].closed).toBe(closed);
  expect(farthestFromCentre(points.map(ours), layout)).toBeLessThan(0.1);
  expect(vec3d.dist(rings[0].centre, ours(points[0]))).toBeLessThan(0.1);
  expect(vec3d.dot(rings[0].forward, vec3d.normalize(ours(vec3d.sub(points[1], points[0]))))).toBeGreaterThan(
    0.9,
  );
  for (const { left, right, up } of rings) {
    expect(up[1]).toBeGreaterThan(0.999);
    if (width) expect(vec3d.dist(left, right)).toBeCloseTo(width, 1);
  }
}

test("Blender's ribbon is the circuit of its curve's points, with the strip's width and bank", async () => {
  const bytes = fixture('cases/blender-ribbon.obj');
  const { layout, source, warnings } = await readLayout('a.obj', bytes);
  const points = await readLayout('a.csv', fixture('cases/points-xyz.csv'));
  expect([layout.routes[0].closed, source.scale, source.line.paths.length, warnings]).toEqual([
    true,
    1,
    1,
    [],
  ]);
  expect(strayOf(layout, points.layout).distance).toBeLessThan(0.1);
  const [first, theirs] = [layout, points.layout].map((it) => ringsOf(it)[0]);
  expect(vec3d.dot(first.forward, theirs.forward)).toBeGreaterThan(0.99);
  // The file's first two vertices.
  expect(
    vec3d.dist(first.right, [0, 4.684, 61.879]) * vec3d.dist(first.left, [0, 4.684, 61.879]),
  ).toBeLessThan(0.2);
  expect(vec3d.dist(first.left, first.right)).toBeCloseTo(4, 2);
  expect(guessObjUse(bytes)).toEqual({ use: 'track', reason: 'it is one strip, 1 quad wide', either: true });
});

describe('a strip', () => {
  const mixed = (quad) => (quad * 7) % 3 === 0;
  const scrambled = (mesh) => ({
    ...mesh,
    faces: shuffled(mesh.faces).map((face, i) => (i % 3 ? face : face.toReversed())),
  });
  const twoSided = (mesh) => ({
    ...mesh,
    faces: [...mesh.faces, ...mesh.faces.map((face) => face.toReversed())],
  });
  const arc = { closed: false, points: RING.points.slice(0, 30) };

  describe.each([
    ['closed', RING],
    ['open', arc],
  ])('that is %s', (_, line) => {
    test.each([
      ['one quad wide', {}],
      ['five quads wide', { columns: 5 }],
      ['of triangles', { triangles: true }],
      ['of triangles cut both ways, in any order', { columns: 4, triangles: mixed }, scrambled],
      ['of quads in any order', { columns: 2 }, scrambled],
      ['with no vertex shared', { columns: 2, triangles: true }, unwelded],
      ['with two sides', { columns: 2 }, twoSided],
      ['with walls', { profile: WALLED }],
      ['with walls, of triangles', { profile: WALLED, triangles: true }, scrambled],
      ['that is a slab', { profile: SLAB, solid: true }],
      [
        'that is a slab turned inside out, of triangles',
        { profile: SLAB.toReversed(), solid: true, triangles: mixed },
      ],
    ])('%s', async (_, settings, change = (mesh) => mesh) => {
      const text = objText(change(stripOf(line, settings)));
      const result = await read(text);
      expectToFollow(result, line, 6);
      expect(/Took the (top|flat part)/.test(guessesOf(result))).toBe('profile' in settings);
      expect(guessObjUse(bytesOf(text)).use).toBe('track');
    });
  });

  test.each([
    ['fewer quads along than across', straight(30, 3), { width: 10, columns: 8 }],
    ['a single quad', straight(60, 1), { width: 6 }],
    ['more width than length', straight(6, 6), { width: 10 }],
  ])('with %s is read along its length', async (_, line, settings) => {
    expectToFollow(await read(objText(stripOf(line, settings))), line, settings.width);
  });

  test('that is there twice, as quads and as triangles, is one path', async () => {
    const result = await read(objText(stripOf(RING), stripOf(RING, { triangles: mixed })));
    expectToFollow(result, RING, 6);
    expect(result.source.line.paths).toHaveLength(1);
  });

  test.each([1, 2])(
    'that is %i wide goes on through triangles where its inner edge stands still',
    async (columns) => {
      const { vertices, faces } = stripOf(RING, { columns });
      const [pivot, next] = [10, 11].map((row) => row * (columns + 1));
      const { layout, source } = await read(
        objText({ vertices: vertices.with(next, vertices[pivot]), faces }),
      );
      expect([source.line.paths.length, source.summary.points, layout.routes[0].closed]).toEqual([
        1,
        48,
        true,
      ]);
    },
  );

  test.each([
    ['flat', {}],
    ['walled', { profile: WALLED }],
    ['solid', { profile: SLAB, solid: true }],
  ])('that is %s and climbs straight along X is not taken for one with Z up', async (_, settings) => {
    const points = straight(100, 20).points.map(([x]) => [x, x / 5, 0]);
    const { layout, source } = await read(objText(stripOf({ points, closed: false }, settings)));
    expect([source.line.up, source.width]).toEqual(['y', 6]);
    expect(farthestFromCentre(points.map(ours), layout)).toBeLessThan(0.1);
  });

  test('with square corners keeps as near them as its floor allows', async () => {
    const corners = [
      [0, 0, 0],
      [100, 0, 0],
      [100, 0, 100],
      [0, 0, 100],
    ];
    const points = corners.flatMap((from, i) =>
      Array.from({ length: 20 }, (_, step) => [...vec3d.lerp(from, corners[(i + 1) % 4], step / 20)]),
    );
    const { layout, warnings } = await read(objText(stripOf({ points, closed: true }, { width: 4 })));
    expect(warnings).toEqual([]);
    expect(farthest(points.map(ours), centresOf({ layout }))).toBeLessThan(2.6);
  });

  test('with Z up is found to be so', async () => {
    const mesh = stripOf(RING, { profile: SLAB, solid: true });
    const result = await read(objText({ ...mesh, vertices: mesh.vertices.map(([x, y, z]) => [-x, z, y]) }));
    expectToFollow(result, RING, 6);
    expect(guessesOf(result)).toContain('Z is up');
  });

  test('whose vertices are in no order follows its UVs', async () => {
    const { vertices, faces } = stripOf(RING);
    const order = shuffled([...vertices.keys()]);
    const mesh = {
      vertices: order.map((vertex) => vertices[vertex]),
      uvs: order.map((vertex) => [vertex % 2, vertex >> 1]),
      faces: shuffled(faces).map((face) => face.map((vertex) => order.indexOf(vertex))),
    };
    expectToFollow(await read(objText(mesh)), RING, 6);
  });

  test('in several objects is one path, and a gap in one is filled and told of', async () => {
    const { vertices, faces } = stripOf(RING);
    const pieces = [faces.slice(0, 20), faces.slice(20)].map((part, i) => ({
      name: `Piece ${i}`,
      vertices,
      faces: part,
    }));
    const whole = await read(objText(...pieces));
    expectToFollow(whole, RING, 6);
    expect([whole.source.line.paths.length, whole.warnings]).toEqual([1, []]);
    const gapped = await read(objText({ vertices, faces: faces.toSpliced(30, 2).toSpliced(10, 2) }));
    expect(gapped.layout.routes[0].closed).toBe(true);
    expect(farthestFromCentre(RING.points.map(ours), gapped.layout)).toBeLessThan(0.2);
    expect(gapped.warnings).toContainEqual(expect.stringContaining('2 gaps in the strip were filled'));
  });

  test('is taken before a longer fence round it, and before the curve that it follows', async () => {
    const fence = {
      name: 'Fence',
      ...stripOf(ring(50, 48), {
        profile: [
          [0, 0],
          [0, 2],
        ],
      }),
    };
    const curve = { name: 'Curve', vertices: ring(41, 48).points, lines: [[...RING.points.keys(), 0]] };
    const result = await read(objText(fence, curve, { name: 'Main road', ...stripOf(RING) }));
    expectToFollow(result, RING, 6);
    expect(result.source.line.paths.map(({ name }) => name)).toEqual(['Main road', 'Curve']);
  });

  test('that stands on edge is read so, with a warning', async () => {
    const { layout, warnings } = await read(
      objText(
        stripOf(RING, {
          profile: [
            [0, -2],
            [0, 2],
          ],
        }),
      ),
    );
    expect(farthestFromCentre(RING.points.map(ours), layout)).toBeLessThan(0.1);
    expect(warnings).toContainEqual(expect.stringContaining('stands on edge'));
  });

  test('that is a tube gives its axis', async () => {
    const profile = ring(2, 8).points.map(([x, , z]) => [x, z]);
    const result = await read(objText(stripOf(RING, { profile, solid: true })));
    expectToFollow(result, RING);
    expect(guessesOf(result)).toContain('middle of the tube');
  });

  test('with half a twist is left open, and says why', async () => {
    const { faces } = stripOf(RING);
    const vertices = RING.points.flatMap((point, i) => {
      const angle = (Math.PI * i) / RING.points.length;
      return [-2, 2].map((side) =>
        vec3d.mulScalar(point, 1 + (side * Math.cos(angle)) / 40).with(1, side * Math.sin(angle)),
      );
    });
    const { layout, warnings } = await read(
      objText({ vertices: vertices.map((it) => [...it]), faces: faces.with(-1, [94, 95, 0, 1]) }),
    );
    expect(layout.routes[0].closed).toBe(false);
    expect(warnings).toContainEqual(expect.stringContaining('half a twist'));
  });
});

describe('a polyline', () => {
  const numbers = [...RING.points.keys()];
  const edges = numbers.map((i) => [i, (i + 1) % numbers.length]);

  test.each([
    ['one statement', [[...numbers, 0]]],
    [
      'edges in any order and direction, some twice',
      shuffled([...edges, ...edges.slice(9, 12)]).map((edge, i) => (i % 2 ? edge : edge.toReversed())),
    ],
    ['two statements that meet', [numbers.slice(0, 21), [0, ...numbers.slice(20).reverse()]]],
    ['edges with a spur', [[5, 48], ...edges]],
  ])('of %s', async (_, lines) => {
    const text = objText({ vertices: [...RING.points, [60, 0, -50]], lines });
    expectToFollow(await read(text), RING);
    expect(guessObjUse(bytesOf(text))).toMatchObject({ use: 'track', either: false });
  });

  test('runs as its statement does, whatever the order of its vertices', async () => {
    const backwards = [7, ...numbers.map((i) => (48 + 6 - i) % 48)];
    const line = { closed: true, points: backwards.map((i) => RING.points[i]) };
    expectToFollow(await read(objText({ vertices: RING.points, lines: [backwards] })), line);
  });

  test('in each object is a path of its own', async () => {
    const pit = straight(120, 4);
    const text = objText(
      { name: 'Pit lane', vertices: pit.points, lines: [[0, 1, 2, 3, 4]] },
      { vertices: RING.points, lines: edges },
    );
    const result = await read(text);
    expectToFollow(result, RING);
    expect(result.source.line.paths.map(({ name }) => name)).toEqual(['Pit lane', 'Road']);
    expectToFollow(await read(text, { path: 0 }), pit);
  });

  test.each([
    ['v 0 0 0\nv 1 0 0', 'no lines or faces to join them'],
    ['v 0 0 0\nv 1 0 0\ncstype bspline\ncurv 0 1 1 2', 'NURBS'],
  ])('is missed in %j', async (text, cause) => {
    expect(await refusal(() => read(text))).toContain(cause);
    expect(await refusal(() => guessObjUse(bytesOf(text)))).toContain(cause);
  });
});

describe('a blockout is guessed for', () => {
  const boxes = [0, 1, 2].map((i) => ({ min: [30 * i, 0, 0], max: [30 * i + 10, 10 + 40 * i, 90 - 40 * i] }));
  const ground = stripOf(straight(300, 30), { width: 300, columns: 30 });
  const drum = stripOf(ring(10, 32), {
    profile: [
      [0, 0],
      [0, 30],
    ],
  });

  test.each([
    ['a grid of quads', () => objText(ground), false],
    ['a large terrain', () => textOf(objOf(terrain({ triangles: 24_000 }))), false],
    ['a plane', () => objText(stripOf(straight(100, 1), { width: 100 })), false],
    ['buildings', () => textOf(objOf(terrain({ triangles: 0, boxes }))), false],
    ['a round tower', () => objText(drum), false],
    ['a long valley', () => objText(stripOf(straight(400, 80), { width: 100, columns: 20 })), true],
    ['ground with a road on it', () => objText({ ...ground, name: 'Ground' }, stripOf(RING)), true],
  ])('%s', (_, make, either) => {
    expect(guessObjUse(bytesOf(make()))).toMatchObject({ use: 'blockout', either });
  });
});
