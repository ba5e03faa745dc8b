// The track as an artist gets it, in either format: each route's surfaces and guides, named and ready to texture.
import type { Route } from '../../../layout/layout.ts';
import type { Span } from '../../../track/span.ts';
import type { Track } from '../../../track/track.ts';
import { START_LINE } from '../empties.ts';
import { materialOf, materialOfFlags, type TrackMaterial } from '../materials.ts';
import { type Part, type Tile, tilesOf } from '../tiles.ts';
import { type Share, WeldedMesh } from '../welded-mesh.ts';
import { GUIDES, type Guide, guidesOf } from './guides.ts';
import { ObjectNames } from './object-names.ts';
import { type Tiling, tilingOf } from './tiling.ts';

/**
 * `uv` is from the picture's bottom left, given the share of the way across and the repeats along. Seen from the
 * track no picture is mirrored: the floor's has its top ahead, and a wall's stands upright.
 */
const SURFACES = [
  { ending: 'floor', part: 'floor', side: undefined, uv: (across: number, along: number) => [across, along] },
  { ending: 'left wall', part: 'wall', side: 'left', uv: (up: number, along: number) => [along, up] },
  { ending: 'right wall', part: 'wall', side: 'right', uv: (up: number, along: number) => [0 - along, up] },
] as const;

type SurfaceKind = (typeof SURFACES)[number];

const ENDINGS = [...SURFACES.map(({ ending }) => ending), ...GUIDES];

/** One object. It has a share of the mesh for each of its materials. */
export interface Surface {
  readonly name: string;
  readonly mesh: WeldedMesh;
  readonly shares: readonly (Share & { readonly material: TrackMaterial })[];
}

export interface SplitRoute {
  readonly route: Route;
  /** What its objects' names begin with. */
  readonly name: string;
  readonly surfaces: readonly Surface[];
  readonly guides: readonly Guide[];
}

function* texturedTiles(
  spans: readonly Span[],
  kind: SurfaceKind,
  tiling: Map<Span, Tiling>,
): Generator<Tile> {
  for (const span of spans) {
    const { from, rate } = tiling.get(span) as Tiling;
    // The span's end is worked out as the next one's start is, so that the two share their vertices.
    const next = span.next && tiling.get(span.next);
    const end = from + span.length * rate;
    const to = next && Math.abs(next.from - end) < 0.5 ? next.from : end;
    for (const tile of tilesOf([span], kind.part)) {
      if (kind.side && tile.side !== kind.side) continue;
      const corners = tile.corners.map(({ position, u: across, v: distance }) => {
        const [u, v] = kind.uv(across, distance === span.length ? to : from + distance * rate);
        return { position, u, v };
      });
      yield { ...tile, corners };
    }
  }
}

function spansByMaterial(track: Track, route: Route, part: Part): Map<TrackMaterial, Span[]> {
  const { name, colour } = materialOf(route, part);
  // In an OBJ, the # of a colour would begin a comment.
  const plain = { name: name.replace('#', ''), colour };
  const groups = new Map<TrackMaterial, Span[]>();
  for (const span of track.spansOf(route.id)) {
    const material = (part === 'floor' && materialOfFlags(span.from)) || plain;
    if (!groups.get(material)?.push(span)) groups.set(material, [span]);
  }
  return groups;
}

/** `names` is left holding those that were used. */
export function splitTrack(track: Track, tile: number, names = new ObjectNames()): SplitRoute[] {
  const tiling = tilingOf(track, tile);
  // All routes are welded together, so that their shading runs on over links and junctions.
  const meshes = { floor: new WeldedMesh('floor'), wall: new WeldedMesh('wall') };
  names.claim(START_LINE, START_LINE);
  const routes = track.layout.routes.map((route, index) => {
    const name = names.claim(route.name ?? '', `Route ${index}`, ENDINGS);
    const surfaces = SURFACES.map((kind) => {
      const mesh = meshes[kind.part];
      const shares = Array.from(spansByMaterial(track, route, kind.part), ([material, spans]) => ({
        ...mesh.add(texturedTiles(spans, kind, tiling)),
        material,
      }));
      return { name: `${name} ${kind.ending}`, mesh, shares: shares.filter(({ faces }) => faces.length > 0) };
    });
    return {
      route,
      name,
      surfaces: surfaces.filter(({ shares }) => shares.length > 0),
      guides: guidesOf(name, track.spansOf(route.id)),
    };
  });
  for (const mesh of Object.values(meshes)) mesh.finish();
  return routes;
}
