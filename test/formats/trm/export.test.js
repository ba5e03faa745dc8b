import { beforeAll, describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { writeLayout } from '../../../src/formats/registry.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import {
  chunked,
  faceNormal,
  firstOf,
  holds,
  isSliver,
  layout,
  near,
  sections,
  track,
  weldPoints,
} from '../set-pieces.js';
import { textOf } from '../support.js';

const WALL_TILES = 2 * sections.length - (firstOf(0, 5) - firstOf(0, 4));

describe('TRM', () => {
  let written;
  const chunks = {};
  beforeAll(async () => {
    written = await writeLayout('a.trm', layout);
    const file = Buffer.from(written.bytes);
    let at = 15;
    for (let chunk = 0; chunk < file.readInt32LE(11); chunk++) {
      const name = file.toString('utf8', at + 1, at + 1 + file[at]);
      const offset = Number(file.readBigInt64LE(at + 1 + file[at]));
      at += 9 + file[at];
      const [size, count] = [file.readInt32LE(offset), file.readInt32LE(offset + 4)];
      const payload = written.bytes.slice(offset + 16, offset + 4 + size).buffer;
      const [positions, normals] = [0, 1].map((list) =>
        chunked(new Float32Array(payload, 12 * count * list, 3 * count), 3),
      );
      chunks[name] = { offset, positions, normals, indices: [...new Int32Array(payload, 24 * count)] };
    }
  });

  test("has the game's signature, chunks and indices", () => {
    expect(textOf(written.bytes.slice(0, 11))).toBe('\nTrack Mesh');
    expect(chunks).toMatchObject({
      floor: { offset: 57 },
      tunnel: { offset: written.bytes.length - 16, positions: [] },
    });
    expect(chunks.floor.indices).toEqual([...Array(12 * sections.length).keys()]);
  });

  test("has the game's vertex order, in route order", () => {
    const pointsOf = ({ span, section }, names) =>
      names.split(' ').map((name) => {
        const point = { L: RING.LEFT, C: RING.CENTRE, R: RING.RIGHT, LT: RING.LEFT_TOP, RT: RING.RIGHT_TOP }[
          name.slice(0, -1)
        ];
        return near(ringValue({ span, section: section + Number(name.at(-1)) }, point));
      });
    expect(chunks.floor.positions).toEqual(
      sections.flatMap((place) => pointsOf(place, 'R0 C0 C1 R0 C1 R1 C0 L0 L1 C0 L1 C1')),
    );
    expect(chunks.wall.positions.slice(0, 12)).toEqual(
      pointsOf(sections[0], 'RT0 R0 R1 RT0 R1 RT1 L0 LT0 LT1 L0 LT1 L1'),
    );
    expect(chunks.floor.positions.slice(0, 3)).toEqual([near([2, 0, 0]), near([0, 0, 0]), near([0, 0, 2])]);
  });

  test('faces the side that is driven', () => {
    for (const { positions, normals } of [chunks.floor, chunks.wall]) {
      for (const [at, triangle] of chunked(positions, 3).entries()) {
        if (isSliver(triangle) && triangle[0][0] === -2) continue;
        expect(vec3d.dot(faceNormal(triangle), normals[3 * at])).toBeGreaterThan(0.8);
      }
    }
    expect(chunks.wall.normals[0]).toEqual(near([-Math.SQRT1_2, Math.SQRT1_2, 0]));
  });

  test('welds the junctions and leaves their walls out', () => {
    const main = chunks.floor.positions.slice(0, 12 * firstOf(1, 0));
    for (const point of weldPoints()) expect(holds(main, point)).toBe(true);
    const mouths = track.junctions.reduce((sum, { mouth }) => sum + mouth, 0);
    expect(chunks.wall.positions.length / 6).toBe(WALL_TILES - 4 - 2 * mouths);
  });

  test('lists the sections to wire', () => {
    const [fork, merge] = track.junctions.map(({ host }) => firstOf(0, 1) + host.section);
    expect(written.notes.slice(1)).toEqual([
      `Junction, fork on the left: section ${fork - 1} to section ${firstOf(1, 0)}`,
      `Jump: section ${firstOf(0, 9) - 1} to section ${firstOf(0, 9)}`,
      `Teleporter: section ${firstOf(0, 11) - 1} to section ${firstOf(0, 11)}`,
      `Closure: section ${firstOf(1, 0) - 1} to section 0`,
      `Junction, merge on the left: section ${sections.length - 1} to section ${merge}`,
    ]);
    expect(written.dropped).toContain('1 zone');
  });

  test('lists a section link', async () => {
    const second = routeThrough([
      [0, 0, 20],
      [0, 0, 30],
    ]);
    const first = routeThrough(
      [
        [0, 0, 0],
        [0, 0, 10],
      ],
      { link: second.id },
    );
    expect((await writeLayout('a.trm', layoutOf(second, first))).notes[1]).toBe(
      'Link: section 14 to section 0',
    );
  });
});
