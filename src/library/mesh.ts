import { PARTS, type Part, trackToExport } from '../formats/mesh/tiles.ts';
import { type Triangles, trianglesOf } from '../formats/mesh/triangles.ts';
import { weldedByRoute } from '../formats/mesh/welded-mesh.ts';
import { checkLimits } from '../layout/check-limits.ts';
import type { Layout, RouteId } from '../layout/layout.ts';

/** One route's floor, or its walls. */
export interface MeshPart extends Triangles {
  readonly route: RouteId;
  readonly part: Part;
}

export interface MeshOptions {
  /** Negates X, and winds anticlockwise from the side that is driven, as OBJ, glTF and three.js do. */
  readonly rightHanded?: boolean;
}

function mirrored({ positions, normals, uvs, indices }: Triangles): Triangles {
  const negateX = (value: number, at: number) => (at % 3 === 0 ? 0 - value : value);
  return {
    positions: positions.map(negateX),
    normals: normals.map(negateX),
    uvs,
    indices: indices.toReversed(),
  };
}

/** The mesh that the exports hold. By default it is in the game's space, clockwise from the side that is driven. */
export function buildMesh(layout: Layout, { rightHanded = false }: MeshOptions = {}): MeshPart[] {
  checkLimits(layout);
  const track = trackToExport(layout);
  return PARTS.flatMap((part) => {
    const { mesh, shares } = weldedByRoute(track, part);
    return shares.map((share) => {
      const triangles = trianglesOf(mesh, share);
      return { route: share.route.id, part, ...(rightHanded ? triangles : mirrored(triangles)) };
    });
  });
}
