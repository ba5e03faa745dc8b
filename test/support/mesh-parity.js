// Reads a mesh back from the GPU and compares it with the CPU's rings. It runs wherever there is a device.

import { vec3d } from 'wgpu-matrix';
import { PAGE_RINGS, PAGE_SECTIONS } from '../../src/gpu/mesh/pages.ts';
import { readBuffer } from '../../src/gpu/mesh/read-back.ts';
import { recordOf } from '../../src/gpu/records.ts';
import { PLAN } from '../../src/track/plan/plan.ts';
import { RING, RING_SIZE } from '../../src/track/rings/ring-layout.ts';
import { floorIsDrawn, ringsOf, standingWall } from '../../src/track/rings/rings.ts';

const MESH_RING = recordOf('Ring', ['points', 'standing']);
const POINT = recordOf('RingPoint', ['position', 'normal']);
const POINTS = [RING.LEFT_TOP, RING.LEFT, RING.CENTRE, RING.RIGHT, RING.RIGHT_TOP];
/** A face narrower than this has no direction to speak of. */
const NARROWEST_FACE = 0.01;

function compareRing(worst, span, ring, data, word) {
  const cpu = (value) => ringsOf(span).subarray(ring * RING_SIZE + value, ring * RING_SIZE + value + 3);
  for (const [index, point] of POINTS.entries()) {
    const at = word + MESH_RING.points + index * POINT.words;
    const position = [0, 1, 2].map(
      (i) => span.plan[span.at + PLAN.START + i] + data.getFloat32(4 * (at + POINT.position + i), true),
    );
    worst.position = Math.max(worst.position, vec3d.distance(position, cpu(point)));
    if (point === RING.RIGHT_TOP) continue;
    const square = vec3d.cross(cpu(RING.FORWARD), vec3d.subtract(cpu(POINTS[index + 1]), cpu(point)));
    if (vec3d.length(square) < NARROWEST_FACE) continue;
    const normal = [0, 1, 2].map((i) => data.getInt8(4 * (at + POINT.normal) + i) / 127);
    worst.normal = Math.max(worst.normal, vec3d.distance(normal, vec3d.normalize(square)));
  }
}

function compareStanding(worst, span, section, data, word) {
  const floor = [0, Number(floorIsDrawn(span, section))];
  const [left, right] = ['left', 'right'].map((side) => standingWall(span, section, side) ?? [0, 0]);
  for (const [i, fraction] of [...left, ...floor, ...floor, ...right].entries()) {
    const drawn = data.getUint16(4 * (word + MESH_RING.standing) + 2 * i, true) / 0xffff;
    worst.standing = Math.max(worst.standing, Math.abs(drawn - fraction));
  }
}

/**
 * The largest differences: of a position in units, of a unit normal, and of the fraction of a face that stands.
 * Any NaN makes its figure NaN.
 */
export async function compareMesh(device, { pages }, track) {
  const pools = await Promise.all(
    pages.pools.map(async (pool) => new DataView(await readBuffer(device, pool))),
  );
  const worst = { position: 0, normal: 0, standing: 0, sections: 0, modified: 0 };
  for (const span of track.spans()) {
    worst.sections += span.sections;
    if (span.modifiers) worst.modified++;
    for (let first = 0, page = span.meshHandle; first < span.sections; first += PAGE_SECTIONS) {
      const data = pools[pages.poolOf(page)];
      for (let i = 0; i < PAGE_RINGS && first + i <= span.sections; i++) {
        const word = ((page % pages.pagesPerPool) * PAGE_RINGS + i) * MESH_RING.words;
        compareRing(worst, span, first + i, data, word);
        if (span.modifiers && first + i < span.sections) compareStanding(worst, span, first + i, data, word);
      }
      page = pages.next[page];
    }
  }
  return worst;
}

/** A normal is stored as three signed bytes. */
export const TOLERANCE = { position: 0.001, normal: 0.01, standing: 0.0001 };
