// The split exports, read back without the product's readers. blender/ has what needs Blender.
import { gzipSync, inflateSync } from 'node:zlib';
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import { splitRoute } from '../../../src/edits/route-edits.ts';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { findNode } from '../../../src/layout/lookup.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';
import { near } from '../set-pieces.js';
import { fixture, refusal, textOf } from '../support.js';
import { artistsLayout, SURFACES } from './artists-layout.js';

/** A gzip file ends with the checksum of its content, and then the length. */
const crc32 = (bytes) => gzipSync(bytes).subarray(-8).readUInt32LE();
const SPLIT = { split: true };
const wordsOf = (bytes) =>
  textOf(bytes)
    .split('\n')
    .map((each) => each.split(' '));
const valuesOf = (bytes, wanted) =>
  wordsOf(bytes).flatMap(([key, ...rest]) => (key === wanted ? rest.join(' ') : []));
const readGlb = async (bytes) => (await new NodeIO().readBinary(bytes)).getRoot();
const cutAt = (layout, index) =>
  splitRoute(layout, findNode(layout, layout.routes[0].nodes[index].id)).layout;

/** The corners of every face of the objects whose names end so. */
async function cornersOf(layout, tile, ending) {
  const lists = { v: [], vt: [] };
  const corners = [];
  let object;
  for (const [key, ...values] of wordsOf((await writeLayout('a.obj', layout, { tile })).bytes)) {
    if (key === 'o') [object] = values;
    lists[key]?.push(values.map(Number));
    if (key !== 'f' || !object.endsWith(ending)) continue;
    for (const [v, vt] of values.map((corner) => corner.split('/')))
      corners.push({ position: lists.v[v - 1], uv: lists.vt[vt - 1] });
  }
  return corners;
}

/** By how many repeats the texture jumps, at each point where it does. */
function jumpsIn(corners) {
  const first = new Map(corners.toReversed().map(({ position, uv }) => [`${position}`, uv]));
  const jumps = corners.flatMap(({ position, uv }) =>
    uv.map((value, axis) => Math.abs(value - first.get(`${position}`)[axis])),
  );
  return [...new Set(jumps.map((jump) => Number(jump.toFixed(4))))].filter(Boolean);
}

describe('tiling', () => {
  const ring = layoutOf(routeThrough(circle(30), { closed: true }));
  const { length } = new Track(ring).lap;

  test.each(['floor', 'left_wall', 'right_wall'])(
    'a closed %s has the nearest whole number of repeats',
    async (ending) => {
      for (const layout of [ring, cutAt(ring, 5), { ...cutAt(ring, 5), start: ring.routes[0].nodes[7].id }])
        expect(jumpsIn(await cornersOf(layout, 7, ending))).toEqual([Math.round(length / 7)]);
      expect(jumpsIn(await cornersOf(ring, 5000, ending))).toEqual([1]);
    },
  );

  test('an open route has the exact length, over a jump too, and its walls stand upright', async () => {
    const points = line([0, 0, 0], [0, 0, 90], 4).map((position, at) => ({ position, jump: at === 1 }));
    const wanted = {
      floor: ([x, , z]) => [0.5 - x / 4, z / 8],
      left_wall: ([, y, z]) => [z / 8, y / 0.57],
      right_wall: ([, y, z]) => [-z / 8, y / 0.57],
    };
    for (const [ending, uvAt] of Object.entries(wanted)) {
      const corners = await cornersOf(layoutOf(routeThrough(points)), 8, ending);
      expect(corners.length).toBeGreaterThan(100);
      for (const { position, uv } of corners) expect(uv).toEqual(near(uvAt(position)));
    }
  });

  test('a route that is linked on to an earlier one meets its texture', async () => {
    const { routes } = cutAt(layoutOf(routeThrough(line([0, 0, 0], [0, 0, 90], 4))), 2);
    expect(jumpsIn(await cornersOf(layoutOf(...routes.toReversed()), 7, 'floor'))).toEqual([
      Math.ceil(60 / 7),
    ]);
  });

  test("a closed route's guides close", async () => {
    const { bytes } = await writeLayout('a.obj', ring, SPLIT);
    const edges = valuesOf(bytes, 'l').map((edge) => edge.split(' '));
    expect(edges.length).toBe(4 * new Track(ring).spans().reduce((sum, span) => sum + span.sections, 0));
    expect(new Set(edges.map(([, to]) => to))).toEqual(new Set(edges.map(([from]) => from)));
  });
});

describe('names', () => {
  const names = [
    '',
    'Route 0',
    'a b',
    'a_b',
    'A B',
    'a b floor',
    'Start line',
    '#\\',
    'x\nv 1 2 3\\',
    '環'.repeat(90),
    '環'.repeat(91),
    '\ud83c',
  ];
  const routes = names.map((name, at) => routeThrough(line([20 * at, 0, 0], [20 * at, 0, 9]), { name }));
  const layout = { ...layoutOf(...routes), author: 'me\nv 1 2 3', notes: 'one\\\r\no two' };
  const expectSound = (found) => {
    expect(new Set(found.map((name) => name.toLowerCase())).size).toBe(found.length);
    expect(
      found.filter((name) => Buffer.byteLength(`${name}.001`) > 63 || /[#\\\n\ufffd]/.test(name)),
    ).toEqual([]);
  };

  test('are unique and safe in an OBJ, and add nothing to it', async () => {
    const [{ bytes }, plain] = await Promise.all(
      [layout, layoutOf(...routes.map((route) => ({ ...route, name: '' })))].map((each) =>
        writeLayout('a.obj', each, SPLIT),
      ),
    );
    const objects = valuesOf(bytes, 'o');
    expectSound(objects);
    expect(objects).toHaveLength(7 * names.length + 1);
    expect(objects).toEqual(
      expect.arrayContaining(['Route_0_floor', 'Route_0_2_floor', 'Route_7_floor', 'Start_line']),
    );
    expect(valuesOf(bytes, 'v')).toEqual(valuesOf(plain.bytes, 'v'));
    expect(textOf(bytes)).not.toMatch(/\\$|\r/m);
  });

  test('are unique and safe in a GLB, which also keeps them as they were typed', async () => {
    const nodes = (await readGlb((await writeLayout('a.glb', layout, SPLIT)).bytes)).listNodes();
    expectSound(nodes.map((node) => node.getName()));
    expect(nodes.flatMap((node) => (node.getExtras().nodes ? (node.getExtras().name ?? '') : []))).toEqual(
      names,
    );
  });
});

describe('what is written', () => {
  const layout = artistsLayout();

  test('a GLB passes the validator, and has the surfaces, the grid and the zones', async () => {
    const project = (await readLayout('a.json', fixture('format-1.json'))).layout;
    for (const each of [layout, project]) {
      const { issues } = await validateBytes((await writeLayout('a.glb', each, SPLIT)).bytes);
      expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    }
    const root = await readGlb((await writeLayout('a.glb', layout, SPLIT)).bytes);
    expect(root.listNodes().map((node) => node.getName())).toEqual(
      expect.arrayContaining([...Object.keys(SURFACES), 'Start line', 'Grid slot 1', 'Recharge 1', 'Lift']),
    );
  });

  test("an OBJ's materials and texture are in the files that it names", async () => {
    const { bytes, companions } = await writeLayout('out/my track #2.OBJ', layout, SPLIT);
    const [mtl, png] = companions;
    expect([mtl.name, ...valuesOf(bytes, 'mtllib')]).toEqual(['my_track__2.mtl', 'my_track__2.mtl']);
    expect(valuesOf(mtl.bytes, 'newmtl')).toEqual([...new Set(valuesOf(bytes, 'usemtl'))]);
    expect(new Set(valuesOf(mtl.bytes, 'map_Kd'))).toEqual(new Set([png.name]));
    const file = Buffer.from(png.bytes);
    const end = 41 + file.readUInt32BE(33);
    expect([inflateSync(file.subarray(41, end)).length, file.readUInt32BE(end)]).toEqual([
      256 * 257,
      crc32(file.subarray(37, end)),
    ]);
  });

  test.each([
    ['a.glb', {}, []],
    ['a.glb', SPLIT, []],
    ['a.obj', {}, ['route names']],
    ['a.obj', SPLIT, []],
    ['a.ctl', {}, ['the author', 'the notes', 'route names']],
    ['a.nl2elem', {}, ['the author', 'the notes', 'route names']],
  ])('%s with %o names just the texts that it lacks', async (name, options, lost) => {
    const { bytes, dropped } = await writeLayout(name, layout, options);
    const texts = {
      'the author': 'A. Designer',
      'the notes': 'Keep the jump clear',
      'route names': 'Main straight',
    };
    expect(dropped.filter((loss) => loss in texts)).toEqual(lost);
    expect(Object.keys(texts).filter((loss) => !textOf(bytes).includes(texts[loss]))).toEqual(lost);
  });

  test('a split that is turned off changes nothing, and a wrong one is refused', async () => {
    expect(await writeLayout('a.obj', layout, { split: false, tile: 3 })).toEqual(
      await writeLayout('a.obj', layout),
    );
    expect(await refusal(() => writeLayout('a.trm', layout, SPLIT))).toMatch(/^a.trm: only .obj and .glb/);
    for (const tile of [0, -1, Number.NaN, Infinity])
      expect(await refusal(() => writeLayout('a.glb', layout, { tile }))).toContain('the tile length');
  });
});
