import fc from 'fast-check';
import { expect, test } from 'vitest';
import { droppedBy } from '../../../src/formats/dropped.ts';
import { meshFrom, storedMesh } from '../../../src/formats/project/stored-mesh.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { checkLimits } from '../../../src/layout/check-limits.ts';
import { DEFAULT_REFERENCE } from '../../../src/layout/create.ts';
import { EXPORTS } from '../../../src/layout/key-kinds.ts';
import { LIMITS } from '../../../src/layout/limits.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { terrain } from '../../support/terrain.js';
import { among, sheets } from '../../track/blockout/support.js';
import { bytesOf } from '../support.js';

const bare = layoutOf(routeThrough(circle(50), { closed: true }));
const square = sheets([
  [0, 0, 0],
  [0, 0, 1],
  [1, 0, 1],
  [1, 0, 0],
]);
/** As docs/formats.md gives it. */
const STORED = {
  positions: 'AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAIA/AACAPwAAAAAAAAAA',
  indices: 'AAIEAAIC',
};

const opened = (blockout) =>
  readLayout('a.json', bytesOf(JSON.stringify({ ...JSON.parse(projectText(bare)), blockout })));
const base64 = (array) => Buffer.from(array.buffer).toString('base64');

test('the stored form stays as it is, and a project keeps all of a blockout', async () => {
  const layout = among(bare, square, {
    name: 'a "b".glb',
    position: [1, -2, 3],
    turn: 45,
    scale: 0.5,
    opacity: 0.25,
  });
  expect(JSON.parse(projectText(layout)).blockout.mesh).toEqual(STORED);
  const { bytes, dropped } = await writeLayout('a.json', layout);
  expect(await readLayout('a.json', bytes)).toMatchObject({
    layout: { blockout: layout.blockout },
    warnings: [],
  });
  expect(dropped).toEqual([]);
  for (const format of EXPORTS) expect(droppedBy(format, layout)).toContain('the blockout');
});

test('any indices come back, and so does a mesh that is part of a larger buffer', () => {
  fc.assert(
    fc.property(
      fc.uint32Array({ max: LIMITS.vertices }),
      fc.float32Array({ noNaN: true, minLength: 1 }),
      (indices, all) => {
        const mesh = { positions: all.subarray(1), indices };
        expect(meshFrom(storedMesh(mesh))).toEqual(mesh);
      },
    ),
  );
});

test.each([
  [{ positions: '#' }, 'blockout.mesh.positions is not valid base64'],
  [{ indices: 'https://example.invalid/a.bin' }, 'blockout.mesh.indices is not valid base64'],
  [{ positions: 'AAAA' }, 'blockout.mesh.positions is cut short'],
  [{ indices: base64(Uint8Array.of(0, 2, 132)) }, 'blockout.mesh.indices is cut short'],
  [{ indices: '/////wA=' }, 'blockout.mesh.indices holds a number that is too long'],
  [{ indices: 'AAIEAA==' }, "the blockout's mesh is cut short"],
  [
    { indices: base64(Uint8Array.of(0, 2, 8)) },
    "a vertex's number in the blockout's mesh is 4; it must be from 0 to 3",
  ],
  [{ indices: base64(Uint8Array.of(0, 2, 1)) }, "a vertex's number in the blockout's mesh is 4294967295"],
  [{ positions: base64(square.positions.with(4, Number.NaN)) }, "a coordinate of the blockout's mesh is NaN"],
  [
    { positions: base64(square.positions.with(4, 2 ** 40)) },
    "a coordinate of the blockout's mesh is 1099511627776",
  ],
  [{ indices: '' }, 'the blockout has no triangles'],
  [{ indices: undefined }, 'blockout.mesh.indices is missing'],
  [
    { indices: 'AAAA'.repeat(LIMITS.triangles + 1) },
    '500,001 triangles in a blockout are too many; the limit is 500,000',
  ],
])('a damaged mesh is refused in a line (%#)', async (damage, complaint) => {
  await expect(opened({ mesh: { ...STORED, ...damage } })).rejects.toThrow(`a.json: ${complaint}`);
});

test.each([
  'hills.glb',
  { url: 'https://example.invalid/a.glb' },
  { mesh: '../a.obj' },
  { mesh: { uri: 'a.bin' } },
])('a blockout that only names a file, as %j, is left out with a warning', async (blockout) => {
  const { layout, warnings } = await opened(blockout);
  expect([layout.blockout, warnings]).toEqual([
    undefined,
    [expect.stringMatching(/left out, .* fetches no file or address/)],
  ]);
});

test('a mesh is checked once and written once, however often it is moved', () => {
  const { positions, indices } = terrain();
  let reads = 0;
  const mesh = { indices, positions: Object.assign(positions, { find: () => void reads++ }) };
  for (const turn of [1, 2, 3]) checkLimits(among(bare, mesh, { turn }));
  expect(reads).toBe(1);
  expect(storedMesh(mesh)).toBe(storedMesh(mesh));
});

test('the largest blockout and the largest picture leave room for the largest track', () => {
  const base64Of = (bytes) => Math.ceil(bytes / 3) * 4;
  const far = (_, at) => (at % 6 < 3 ? 0 : LIMITS.vertices - 1);
  const { indices } = storedMesh({ positions: new Float32Array(), indices: new Uint32Array(600).map(far) });
  const mesh = base64Of(12 * LIMITS.vertices) + (indices.length * LIMITS.triangles) / 200;
  const rest = projectText({
    ...layoutOf(routeThrough(circle(5000, 1000))),
    reference: DEFAULT_REFERENCE,
  }).length;
  expect(mesh + base64Of(16 * 2 ** 20) + (rest * LIMITS.nodes) / 1000).toBeLessThan(LIMITS.fileBytes);
});
