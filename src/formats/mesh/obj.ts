// Wavefront OBJ: the floor and the walls as two objects of welded quads.
import type { Layout } from '../../layout/layout.ts';
import { droppedBy } from '../dropped.ts';
import type { WriteResult } from '../format.ts';
import { PART_NAMES } from './materials.ts';
import { ObjText } from './obj-text.ts';
import { PARTS, trackToExport } from './tiles.ts';
import { weldedByRoute } from './welded-mesh.ts';

export function writeObj(layout: Layout): WriteResult {
  const track = trackToExport(layout);
  const text = new ObjText(layout, 'Y is up; v is the distance along the route.');
  for (const part of PARTS) {
    const { mesh, shares } = weldedByRoute(track, part);
    if (shares.length === 0) continue;
    const { position, normal, uv } = mesh.vertices;
    text.line(`o ${PART_NAMES[part]}`);
    const [v, vt, vn] = [text.list('v', mesh.positions), text.list('vt', uv), text.list('vn', mesh.normals)];
    text.line('s 1');
    for (const { faces } of shares)
      text.faces(faces, (vertex) => `${v + position[vertex]}/${vt + vertex}/${vn + normal[vertex]}`);
  }
  return { bytes: text.finish(), dropped: droppedBy('obj', layout), notes: [] };
}
