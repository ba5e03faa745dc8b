import { describe, expect, test, vi } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { readBlockout } from '../../../src/formats/models/read-blockout.ts';
import { kindOf, readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { Track } from '../../../src/track/track.ts';
import { ringsAlong } from '../../support/geometry.js';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import { glbOf, objOf, terrain } from '../../support/terrain.js';
import { bytesOf, refusal } from '../support.js';
import { glbWith, SCENE } from './files.js';

const cornersOf = ({ positions, indices }) =>
  [...indices].map((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)].map((value) => value + 0));

const meshOf = async (name, bytes, options) => (await readBlockout(name, bytes, options)).blockout.mesh;

/** Its bounds, and the areas of its triangles that face up and down. */
function shapeOf(mesh) {
  const corners = cornersOf(mesh);
  const bound = (pick) =>
    [0, 1, 2].map((axis) => Math.round(1e4 * pick(...corners.map((it) => it[axis]))) / 1e4 + 0);
  const shape = { low: bound(Math.min), high: bound(Math.max), up: 0, down: 0 };
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = corners.slice(at, at + 3);
    const area = vec3d.cross(vec3d.sub(b, a), vec3d.sub(c, a))[1] / 2;
    shape[area > 0 ? 'up' : 'down'] += Math.round(1e4 * Math.abs(area)) / 1e4;
  }
  return shape;
}

const SQUARE = { low: [-1, 0, 0], high: [0, 0, 1], up: 1, down: 0 };
const town = terrain({ triangles: 200, boxes: [{ min: [10, 0, 20], max: [30, 25, 60] }] });

test.each([
  ['a GLB', () => glbOf(town), undefined],
  ['an OBJ with Y up', () => objOf(town), 'y'],
  ['an OBJ with Z up', () => objOf(town, { up: 'z' }), 'z'],
])('%s is known by its content, and gives its triangles, welded, in our axes', async (_, make, axis) => {
  const { blockout, warnings, up, upGuess } = await readBlockout('scenes/town', await make());
  expect(cornersOf(blockout.mesh)).toEqual(cornersOf(town));
  expect(blockout.mesh.positions).toHaveLength(town.positions.length);
  expect([blockout.name, up, upGuess?.[0].toLowerCase(), warnings]).toEqual(['town', axis, axis, []]);
});

test.each(['a.glb', 'a.obj'])('our own %s lies on its track', async (name) => {
  const layout = layoutOf(routeThrough([[5, 0, 0], { position: [15, 4, 20], tilt: 30 }, [40, 1, 30]]));
  const corners = cornersOf(await meshOf(name, (await writeLayout(name, layout)).bytes));
  for (const { left, centre, rightTop } of ringsAlong(new Track(layout), layout.routes[0])) {
    for (const point of [left, centre, rightTop])
      expect(Math.min(...corners.map((corner) => vec3d.dist(corner, point)))).toBeLessThan(1e-4);
  }
});

test('a model is not read as a layout, and the refusal says how to use it', async () => {
  for (const [name, bytes] of [
    ['a.glb', await glbOf(town)],
    ['a.obj', objOf(town)],
  ]) {
    expect(await kindOf('a', bytes)).toBe(name.slice(1));
    expect(await refusal(() => readLayout(name, bytes))).toMatch(/blockout.*drop it on the page.*--blockout/);
  }
});

describe('a GLB', () => {
  const primitive = (settings) => ({
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, ...settings }] }],
  });
  const instanced = (accessor) => ({
    mesh: 0,
    extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: accessor } } },
  });
  const accessor = (index, changes) => ({
    accessors: SCENE.accessors.with(index, { ...SCENE.accessors[index], ...changes }),
  });
  const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

  test.each([
    ['an unindexed strip', primitive({ mode: 5 }), {}],
    ['a fan', primitive({ mode: 6, indices: 3 }), {}],
    [
      'quantised positions',
      {
        ...primitive({ attributes: { POSITION: 1 }, indices: 2 }),
        extensionsRequired: ['KHR_mesh_quantization'],
      },
      {},
    ],
    ['no scene', { scenes: undefined }, {}],
    [
      'a default scene that is not the first',
      {
        scene: 1,
        scenes: [{ nodes: [2] }, { nodes: [0] }],
        nodes: [...SCENE.nodes, { mesh: 0, scale: [9, 9, 9] }],
      },
      {},
    ],
    ['a mirrored node', { nodes: [{ mesh: 0, scale: [-1, 1, 1] }] }, { low: [0, 0, 0], high: [1, 0, 1] }],
    [
      'a matrix',
      { nodes: [{ mesh: 0, matrix: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1] }] },
      { low: [-3, 2, 3], high: [-1, 2, 4], up: 2 },
    ],
    [
      'a child of a turned node',
      {
        nodes: [
          { children: [1], translation: [0, 5, 0], rotation: QUARTER_TURN },
          { mesh: 0, translation: [10, 0, 0], scale: [2, 1, 1] },
        ],
      },
      { low: [-1, 5, -12], high: [0, 5, -10], up: 2 },
    ],
    [
      'a mesh in two nodes',
      {
        nodes: [
          { mesh: 0, children: [1] },
          { mesh: 0, translation: [0, 3, 0] },
        ],
      },
      { high: [0, 3, 1], up: 2 },
    ],
    ['instances', { nodes: [instanced(4)] }, { low: [-21, 0, 0], high: [-10, 0, 1], up: 2 }],
    [
      'a sparse accessor',
      accessor(0, {
        sparse: {
          count: 1,
          indices: { bufferView: 2, byteOffset: 4, componentType: 5123 },
          values: { bufferView: 3 },
        },
      }),
      { low: [-10, 0, 0], up: 5.5 },
    ],
  ])('with %s', async (_, changes, shape) => {
    expect(shapeOf(await meshOf('a.glb', glbWith(changes)))).toEqual({ ...SQUARE, ...shape });
  });

  test('is read without its textures, and fetches nothing', async () => {
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('fetched'));
    const bytes = glbWith({ images: [{ uri: 'grass.png' }], extensionsRequired: ['KHR_texture_basisu'] });
    expect(shapeOf(await meshOf('a.glb', bytes))).toEqual(SQUARE);
    expect(fetch).not.toHaveBeenCalled();
    fetch.mockRestore();
  });

  const doubling = Array.from({ length: 60 }, (_, i) => ({
    mesh: 0,
    children: i < 59 ? [i + 1, i + 1] : [],
  }));
  test.each([
    [/Draco compression; export it again/, { extensionsRequired: ['KHR_draco_mesh_compression'] }],
    [/meshopt compression; export it again/, { extensionsRequired: ['EXT_meshopt_compression'] }],
    [/outside it, in "a.bin"; export it again/, { buffers: [{ uri: 'a.bin', byteLength: 124 }] }],
    [/node 0 is in its scene twice/, { nodes: [{ children: [1] }, { children: [0] }] }],
    [/node 1 is in its scene twice/, { nodes: doubling }],
    [/1,000,000,000 triangles are too many.*Decimate/, accessor(2, { count: 3e9 })],
    [/2,000,000,000 triangles are too many/, { ...accessor(4, { count: 1e9 }), nodes: [instanced(4)] }],
    [/vertices and indices are too many/, accessor(0, { count: 2e9, bufferView: undefined })],
    [/buffer view 0 is too short/, accessor(0, { count: 5 })],
    [/a triangle names vertex 3 of 3/, accessor(0, { count: 3 })],
    [/a coordinate of 1e\+60/, { nodes: [{ mesh: 0, scale: [1e60, 1, 1] }] }],
    [/no faces/, primitive({ mode: 1 })],
  ])('is refused with %s', async (cause, changes) => {
    const message = await refusal(() => readBlockout('a.glb', glbWith(changes)));
    expect(message).toMatch(/^a\.glb: /);
    expect(message).toMatch(cause);
  });

  test.each([
    ['a.glb', glbWith({}).slice(0, -9), 'the file is cut short'],
    ['a.gltf', bytesOf(JSON.stringify(SCENE)), 'export it again as glTF Binary'],
    ['a.glb', bytesOf(JSON.stringify(SCENE)), 'this is not a GLB'],
    ['a.fbx', bytesOf('Kaydara FBX Binary'), 'read from a .glb or an .obj'],
  ])('%s is refused: %#', async (name, bytes, cause) => {
    expect(await refusal(() => readBlockout(name, bytes))).toContain(cause);
  });
});

describe('an OBJ', () => {
  const VERTICES = 'v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\n';
  const PLAIN = `${VERTICES}f 1 2 3 4\n`;

  test.each([
    ['negative indices in a second object', `o A\nv 9 9 9\no B\n${VERTICES}f -4 -3 -2 -1`],
    ['groups with two names and with none', `g a b\n${VERTICES}g\ns\nf 1 2 3 4`],
    ['continued lines', `${VERTICES}f 1 2 \\\r\n3 4`],
    ['a comment that ends in a backslash', `# C:\\models\\\n${PLAIN}`],
    ['vertex colours', PLAIN.replace(/^v.*/gm, '$& 0.5 0.5 0.5')],
    ['CR endings, tabs and a BOM', `\uFEFF${PLAIN.replaceAll('\n', '\r').replaceAll(' ', '\t')}`],
    ['decimal commas', PLAIN.replaceAll('v 1 ', 'v 0,1e1 ')],
    [
      'materials, normals and UVs',
      `mtllib gone.mtl\nusemtl a b\nvn 0 1 0\nvt 0\n${VERTICES}f 1/1/1 2//1 3/1 4`,
    ],
    ['faces before their vertices', `f 1 2 3 4\n${VERTICES}`],
    [
      'repeated vertices and faces of no area',
      `${VERTICES}v 1 0 1\nv 2 0 0\nf 1 2 3\nf 1 5 4\nf 1 4 6\nf 1 1 2`,
    ],
  ])('with %s', async (_, text) => {
    const mesh = await meshOf('a.obj', bytesOf(text));
    expect(shapeOf(mesh)).toEqual(SQUARE);
    expect([mesh.positions.length, mesh.indices.length]).toEqual([12, 6]);
  });

  test('a concave face is covered exactly, whichever corner it starts from', async () => {
    const outline = [
      [0, 0],
      [0, 3],
      [1, 3],
      [1, 1],
      [2, 1],
      [2, 3],
      [3, 3],
      [3, 0],
    ];
    const vertices = outline.map(([x, z]) => `v ${x} 0 ${z}\n`).join('');
    for (const start of outline.keys()) {
      const face = outline.map((_, at) => ((start + at) % outline.length) + 1).join(' ');
      expect(shapeOf(await meshOf('a.obj', bytesOf(`${vertices}f ${face}`)))).toMatchObject({
        up: 7,
        down: 0,
      });
    }
  });

  test('a wall keeps Y up, and a given axis is obeyed', async () => {
    const wall = terrain({ triangles: 0, boxes: [{ min: [0, 0, 0], max: [60, 30, 1] }] });
    expect(cornersOf(await meshOf('a.obj', objOf(wall)))).toEqual(cornersOf(wall));
    const result = await readBlockout('a.obj', objOf(wall, { up: 'z' }), { up: 'z' });
    expect([cornersOf(result.blockout.mesh), result.upGuess]).toEqual([cornersOf(wall), undefined]);
  });

  test('on a map grid is brought to the origin, with its detail', async () => {
    const text = 'v 500000 0 5000000\nv 500000 0 5000000.125\nv 500000.25 0 5000000\nf 1 2 3';
    const { blockout, warnings } = await readBlockout('a.obj', bytesOf(text));
    expect(shapeOf(blockout.mesh)).toMatchObject({ low: [-0.25, 0, 0], high: [0, 0, 0.125] });
    expect(warnings).toEqual([expect.stringContaining('500,000 / 0 / 5,000,000')]);
  });

  test('is read again if its bytes have been written over', async () => {
    const bytes = bytesOf(PLAIN);
    await meshOf('a.obj', bytes);
    bytes.set(bytesOf(PLAIN.replaceAll('v 1', 'v 2')));
    expect(shapeOf(await meshOf('a.obj', bytes)).up).toBe(2);
  });

  test.each([
    ['line 2, "v 1 nan 0": a vertex needs three numbers', 'v 0 0 0\r\nv 1 nan 0'],
    ['line 5, "v 1 2": a vertex needs three numbers', `${VERTICES}v 1 2`],
    ['line 1, "v 1e99 0 0": a coordinate is too large', 'v 1e99 0 0'],
    ['line 7, "f 0 1 2": a face needs', `${VERTICES}f 1 2 \\\n3\nf 0 1 2`],
    ['line 5, "f -5 1 2": it names a vertex that is not there', `${VERTICES}f -5 1 2`],
    ['line 5 names vertex 9, and the file has 4', `${VERTICES}f 1 2 9`],
    ['500,002 triangles are too many', VERTICES + 'f 1 2 3 4\n'.repeat(250_001)],
    ['line 2, "v 1"', 'v 0 0 0\rv 1\r'],
    ['line 1, "l 1 1 1', `l${' 1'.repeat(2_100_000)}`],
    ['line 1, "l 1', `l 1${' \\\n'.repeat(100_001)}2`],
    ['its concave faces have too many', `${VERTICES}f${' 1 2 3 4 1 3 2'.repeat(2_100)}`],
    ['it has no faces', `${VERTICES}l 1 2`],
    ['this is not an OBJ model', 'A shopping list'],
  ])('is refused with %s', async (cause, text) => {
    expect(await refusal(() => readBlockout('a.obj', bytesOf(text)))).toContain(`a.obj: ${cause}`);
  });
});
