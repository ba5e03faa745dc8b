// One layout with every set piece goes out in each format, and is read back without the product's readers.
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { beforeAll, describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { readLayout, writeLayout } from '../../../src/formats/registry.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import {
  chunked,
  faceNormal,
  firstOf,
  holds,
  isSliver,
  layout,
  mirrored,
  near,
  sections,
  track,
  weldPoints,
} from '../set-pieces.js';
import { fixture, refusal, textOf } from '../support.js';

test('the layout has its two junctions', () => {
  expect(weldPoints().map(([x]) => x)).toEqual(near(Array(6).fill(-2)));
});

/** What OBJ and GLB share. A face is a list of corners with a position, a normal and a uv. */
function checkRightHandedMesh(faces) {
  test('every face is anticlockwise round its unit normals, and the first straight faces up', () => {
    for (const face of [...faces().floor, ...faces().walls]) {
      const corners = face.map(({ position }) => position);
      if (isSliver(corners) && corners[0][0] === 2) continue;
      const normal = faceNormal(corners);
      for (const corner of face) {
        expect(vec3d.length(corner.normal)).toBeCloseTo(1, 3);
        expect(vec3d.dot(corner.normal, normal)).toBeGreaterThan(0.3);
      }
    }
    expect(faces().floor[0][0].normal).toEqual(near([0, 1, 0]));
  });

  test('is not mirrored: the pit lane is on the left and the missing wall on the right', () => {
    const left = vec3d.cross([0, 1, 0], [0, 0, 1]);
    const floor = faces()
      .floor.flat()
      .map(({ position }) => position);
    expect(holds(floor, vec3d.addScaled([0, 0, 45], left, 12))).toBe(true);
    const walls = faces()
      .walls.flat()
      .map(({ position }) => position);
    const bare = sections[firstOf(0, 4) + 3];
    expect(holds(walls, mirrored(ringValue(bare, RING.LEFT_TOP)))).toBe(true);
    expect(holds(walls, mirrored(ringValue(bare, RING.RIGHT_TOP)))).toBe(false);
  });

  test('has every ring of the floor, and nothing over the jump', () => {
    const floor = faces()
      .floor.flat()
      .map(({ position }) => position);
    for (const place of sections) expect(holds(floor, mirrored(ringValue(place, RING.RIGHT)))).toBe(true);
    expect(floor.filter(([x, , z]) => x < -50 && z > 10.01 && z < 19.99)).toEqual([]);
  });

  test('v is the distance along the route, and u runs from left to right', () => {
    const straight = faces().floor.slice(0, 20).flat();
    for (const { position, uv } of straight) expect(uv).toEqual(near([0.5 - position[0] / 4, position[2]]));
    const length = track.spansOf(layout.routes[0].id).reduce((sum, span) => sum + span.length, 0);
    expect(
      Math.max(
        ...faces()
          .floor.flat()
          .map(({ uv }) => uv[1]),
      ),
    ).toBeCloseTo(length, 3);
  });
}

describe('OBJ', () => {
  const lists = { v: [], vt: [], vn: [] };
  const objects = {};
  let written;
  beforeAll(async () => {
    written = await writeLayout('a.obj', { ...layout, name: 'Mine\nv 1 2 3' });
    let faces;
    for (const [key, ...values] of textOf(written.bytes)
      .split('\n')
      .map((line) => line.split(' '))) {
      if (key === 'o') faces = objects[values[0].toLowerCase()] = [];
      lists[key]?.push(values.map(Number));
      if (key !== 'f') continue;
      const corners = values.map((corner) => corner.split('/').map((index) => index - 1));
      faces.push(
        corners.map(([v, vt, vn]) => ({
          index: v,
          position: lists.v[v],
          uv: lists.vt[vt],
          normal: lists.vn[vn],
        })),
      );
    }
  });

  checkRightHandedMesh(() => objects);

  test('is two objects of quads, and a name cannot add to them', () => {
    expect(Object.keys(objects)).toEqual(['floor', 'walls']);
    expect(objects.floor.map((face) => face.length)).toEqual(Array(2 * sections.length).fill(4));
    expect(lists.v).not.toContainEqual([1, 2, 3]);
  });

  test('is welded: no floor position twice, and both routes use the vertices of the junctions', () => {
    const corners = objects.floor.flat();
    expect(
      new Set(corners.map(({ position }) => position.map((value) => value.toFixed(3)).join())).size,
    ).toBe(new Set(corners.map(({ index }) => index)).size);
    const [main, pit] = [objects.floor.slice(0, 2 * firstOf(1, 0)), objects.floor.slice(2 * firstOf(1, 0))];
    const mainIndices = new Set(main.flat().map(({ index }) => index));
    const shared = pit
      .flat()
      .filter(({ index }) => mainIndices.has(index))
      .map(({ position }) => position);
    for (const point of weldPoints()) expect(holds(shared, mirrored(point))).toBe(true);
  });

  test('names what it drops', () => {
    expect(written.dropped).toEqual([
      'the editable nodes',
      '1 zone',
      'maglock on 1 node',
      'the jump flag on 1 node',
      'the teleporter flag on 1 node',
      'route colours',
    ]);
  });
});

describe('GLB', () => {
  let written;
  let nodes;
  const trianglesOf = (name) =>
    nodes[name]
      .getMesh()
      .listPrimitives()
      .flatMap((primitive) => {
        const at = (semantic, index) => primitive.getAttribute(semantic).getElement(index, []);
        const corner = (index) => ({
          position: at('POSITION', index),
          normal: at('NORMAL', index),
          uv: at('TEXCOORD_0', index),
        });
        return chunked(primitive.getIndices().getArray(), 3).map((triangle) => triangle.map(corner));
      });
  beforeAll(async () => {
    written = await writeLayout('a.GLB', layout);
    const root = (await new NodeIO().readBinary(written.bytes)).getRoot();
    nodes = Object.fromEntries(root.listNodes().map((node) => [node.getName(), node]));
  });

  checkRightHandedMesh(() => ({ floor: trianglesOf('Floor'), walls: trianglesOf('Walls') }));

  test("passes Khronos's validator, as do a folded track, a bare floor and the project fixture", async () => {
    const folded = layoutOf(
      routeThrough([
        [0, 0, 0],
        [0, 0, 0],
        [0, 0, 9],
        [0.1, 0, 0],
      ]),
      routeThrough([[5, 5, 5]]),
    );
    const bare = layoutOf(
      routeThrough([{ position: [0, 0, 0], leftWall: false, rightWall: false }, [0, 0, 9]]),
    );
    for (const each of [
      layout,
      folded,
      bare,
      (await readLayout('a.json', fixture('format-1.json'))).layout,
    ]) {
      const { issues } = await validateBytes((await writeLayout('a.glb', each)).bytes);
      expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    }
  });

  test('keeps colours, centre lines, flags and zones, and names what it drops', () => {
    expect(nodes.Floor.getMesh().listPrimitives()[0].getMaterial().getBaseColorFactor()).toEqual([
      1, 0, 0, 1,
    ]);
    expect(nodes.Walls.getMesh().listPrimitives()[0].getMaterial().getBaseColorFactor()[0]).toBeCloseTo(
      0.216,
      3,
    );
    const stretches = nodes['Route 0 centre line'].getMesh().listPrimitives();
    expect(stretches.map((line) => line.getAttribute('POSITION').getElement(0, []))).toEqual([
      near([0, 0, 0]),
      near([-60, 0, 10]),
      near([0, 0, -20]),
    ]);
    expect(nodes['Route 0'].getExtras().nodes[8]).toMatchObject({
      jump: true,
      maglock: false,
      position: [-60, 0, 20],
    });
    expect(nodes.Lift.getExtras().zone.gravity).toBe(0.5);
    const forward = vec3d.transformMat4([0, 0, 0.5], nodes.Lift.getMatrix());
    expect([...forward]).toEqual(near(mirrored([65, 2, 15 + 10 * Math.cos(Math.PI / 6)])));
    expect(written.dropped).toEqual(['the editable nodes']);
  });
});

test('CTL keeps the shape, the junctions and the corkscrew, and names the rest', async () => {
  const { bytes, dropped, notes } = await writeLayout('a.ctl', layout);
  const back = (await readLayout('a.ctl', bytes)).layout;
  expect(dropped).toEqual(['1 zone', 'the teleporter flag on 1 node', 'route colours']);
  expect(notes).toEqual([
    expect.stringContaining('written as jumps'),
    expect.stringContaining('3 extra nodes'),
  ]);
  const { nodes } = back.routes[0];
  expect(nodes.toSpliced(7, 3).map(({ position }) => position)).toEqual(
    layout.routes[0].nodes.map(({ position }) => position),
  );
  expect(nodes.slice(6, 11).map(({ tilt }) => Math.round(tilt))).toEqual([0, 56, 180, 304, 360]);
  expect(nodes.filter(({ jump }) => jump)).toHaveLength(2);
  expect(nodes[4]).toMatchObject({ leftWall: true, rightWall: false });
  expect(new Track(back).junctions).toHaveLength(2);
});

test.each(['obj', 'glb', 'trm'])(
  '%s refuses a layout with no floor, and one too large for a mesh',
  async (extension) => {
    expect(await refusal(() => writeLayout(`a.${extension}`, layoutOf()))).toContain('no floor');
    const huge = {
      ...layoutOf(
        routeThrough([
          [0, 0, 0],
          [0, 0, 90_000],
        ]),
      ),
      sectionLength: 0.1,
    };
    expect(await refusal(() => writeLayout(`a.${extension}`, huge))).toContain('up to 250,000 sections');
  },
);
