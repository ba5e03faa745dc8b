import type { Layout } from '../../layout/layout.ts';
import type { Track } from '../../track/track.ts';
import { droppedBy } from '../dropped.ts';
import type { WriteResult } from '../format.ts';
import { handOffOf } from '../hand-off/hand-off.ts';
import { normalOf, type Part, tilesOf, trackToExport } from '../mesh/tiles.ts';
import { type TrmMesh, writeTrmMeshes } from './container.ts';
import { wiringOf } from './wiring.ts';

/** A tile is six unshared vertices. The official importers rely on this order. */
const CORNER_ORDER = [0, 1, 2, 0, 2, 3];

/** Every floor tile is kept, even where another route's is drawn instead: the game counts two a section. */
function meshOf(track: Track, part: Part): TrmMesh {
  const positions: number[] = [];
  const normals: number[] = [];
  for (const route of track.layout.routes) {
    for (const tile of tilesOf(track.spansOf(route.id), part)) {
      const normal = normalOf(tile);
      for (const corner of CORNER_ORDER) {
        positions.push(...tile.corners[corner].position);
        normals.push(...normal);
      }
    }
  }
  const indices = new Int32Array(positions.length / 3).map((_, index) => index);
  return { positions: new Float32Array(positions), normals: new Float32Array(normals), indices };
}

export function writeTrm(layout: Layout): WriteResult {
  const track = trackToExport(layout);
  const wiring = wiringOf(track);
  return {
    bytes: writeTrmMeshes({ floor: meshOf(track, 'floor'), wall: meshOf(track, 'wall') }),
    dropped: droppedBy('trm', layout),
    notes: wiring.length > 0 ? ['Wire these sections in Unity, counting from 0:', ...wiring] : [],
    handOff: handOffOf(track, 'trm'),
  };
}
