// What routes do to each other reaches every mesh that is exported.
import { NodeIO } from '@gltf-transform/core';
import { describe, expect, test } from 'vitest';
import { writeLayout } from '../../../src/formats/registry.ts';
import { readTrmMeshes } from '../../../src/formats/trm/container.ts';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { chunked } from '../set-pieces.js';
import { textOf } from '../support.js';

const facesOf = (positions, indices) =>
  chunked([...indices], 3).map((face) => face.map((index) => [...positions.slice(3 * index, 3 * index + 3)]));

/** Each gives the floor's and the walls' faces, as lists of positions. */
const READERS = {
  obj(bytes) {
    const [positions, parts] = [[], []];
    for (const [key, ...values] of textOf(bytes)
      .split('\n')
      .map((row) => row.split(' '))) {
      if (key === 'o') parts.push([]);
      if (key === 'v') positions.push(values.map(Number));
      if (key === 'f') parts.at(-1).push(values.map((corner) => positions[Number.parseInt(corner, 10) - 1]));
    }
    return parts;
  },
  async glb(bytes) {
    const meshes = (await new NodeIO().readBinary(bytes)).getRoot().listMeshes();
    return [/floor/i, /wall/i].map((name) =>
      meshes
        .filter((mesh) => name.test(mesh.getName()))
        .flatMap((mesh) => mesh.listPrimitives())
        .flatMap((part) => facesOf(part.getAttribute('POSITION').getArray(), part.getIndices().getArray())),
    );
  },
  trm(bytes) {
    const { floor, wall } = readTrmMeshes(bytes);
    return [floor, wall].map(({ positions, indices }) => facesOf(positions, indices));
  },
};

/** Twice the area of a face, seen from above. */
const doubleArea = (face) =>
  Math.abs(face.reduce((sum, [x, , z], i) => sum + x * face.at(i - 1)[2] - z * face.at(i - 1)[0], 0));

describe.each(Object.keys(READERS))('in %s', (format) => {
  const road = () => routeThrough(line([0, 0, 0], [0, 0, 200], 6));
  const exported = async (...routes) => {
    const parts = await READERS[format]((await writeLayout(`a.${format}`, layoutOf(...routes))).bytes);
    // Right-handed formats mirror x.
    const sign = format === 'trm' ? 1 : -1;
    return parts.map((faces) => faces.map((face) => face.map(([x, y, z]) => [sign * x, y, z])));
  };
  const wallsWithin = (walls, inside) => walls.flat().filter(([x, , z]) => inside(x, z));

  test('side-connected routes of different width and spacing are one floor with no wall between', async () => {
    const lane = (sideConnect) =>
      routeThrough(
        line([6, 0, 40], [6, 0, 140], 8).map((position) => ({
          position,
          sideConnect,
          shape: shapeOfWidth(6),
        })),
      );
    const between = (x, z) => x > 1 && x < 4 && z > 40.5 && z < 139.5;
    const [floor, walls] = await exported(road(), lane(true));
    expect(floor.reduce((sum, face) => sum + doubleArea(face) / 2, 0)).toBeCloseTo(4 * 200 + 7 * 100, 1);
    expect(new Set(floor.flat().flatMap(([x, , z]) => (between(x, z) ? x : [])))).toEqual(new Set([2]));
    expect(wallsWithin(walls, between)).toEqual([]);
    expect(wallsWithin((await exported(road(), lane(false)))[1], between)).not.toEqual([]);
  });

  test('a solved crossing has no wall across either floor, and an impossible one has', async () => {
    const onFloor = (x, z) => Math.abs(x) < 2.6 && Math.abs(z - 100) < 1.9;
    const across = (network) => routeThrough(line([-30, 0, 100], [30, 0, 100]), { network });
    expect(wallsWithin((await exported(road(), across('Street')))[1], onFloor)).toEqual([]);
    expect(wallsWithin((await exported(road(), across('Avenue')))[1], onFloor)).not.toEqual([]);
  });
});
