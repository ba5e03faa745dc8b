// An OBJ for an artist, with its materials and their texture in files beside it.
import { vec3d } from 'wgpu-matrix';
import type { Layout } from '../../../layout/layout.ts';
import { droppedBy } from '../../dropped.ts';
import type { SplitOrder, WriteResult } from '../../format.ts';
import { START_LINE } from '../empties.ts';
import { type Pose, poseAt, startLineOf } from '../fittings.ts';
import { ObjText, quoted } from '../obj-text.ts';
import { trackToExport } from '../tiles.ts';
import { toRightHanded } from '../welded-mesh.ts';
import { mtlFile, textureFile } from './companions.ts';
import type { Guide } from './guides.ts';
import { unspaced } from './object-names.ts';
import { type Surface, splitTrack } from './split-track.ts';

/** An OBJ has no empties, so the start is a wedge that points ahead. Its corners are right, up and forward. */
const WEDGE = {
  corners: [
    [-0.5, 0, 0],
    [0.5, 0, 0],
    [0, 0.5, 0],
    [0, 0, 1.5],
  ],
  faces: [
    [0, 1, 2],
    [0, 2, 3],
    [1, 3, 2],
    [0, 3, 1],
  ],
  material: { name: 'Start marker', colour: '#ff7a1a' },
};

/** Blender parts a file at `o`, and other programs at `g`. */
function begin(text: ObjText, name: string): void {
  for (const key of ['o', 'g']) text.line(`${key} ${unspaced(name)}`);
}

/** Lists the triples of `values` that are `used`, once each, and gives each one's number in the file. */
function listUsed(text: ObjText, key: 'v' | 'vn', values: readonly number[], used: readonly number[]) {
  const distinct = [...new Set(used)];
  const first = text.list(
    key,
    distinct.flatMap((index) => values.slice(3 * index, 3 * index + 3)),
  );
  return new Map(distinct.map((index, order) => [index, first + order]));
}

function addSurface(text: ObjText, { name, mesh, shares }: Surface): void {
  const { position, normal, uv } = mesh.vertices;
  const from = shares[0].firstVertex;
  const to = shares.reduce((sum, { vertexCount }) => sum + vertexCount, from);
  begin(text, name);
  const v = listUsed(text, 'v', mesh.positions, position.slice(from, to));
  const vt = text.list('vt', uv.slice(2 * from, 2 * to)) - from;
  const vn = listUsed(text, 'vn', mesh.normals, normal.slice(from, to));
  text.line('s 1');
  for (const { material, faces } of shares) {
    text.line(`usemtl ${unspaced(material.name)}`);
    text.faces(faces, (vertex) => `${v.get(position[vertex])}/${vt + vertex}/${vn.get(normal[vertex])}`);
  }
}

/** An edge a line, since Blender 3.4 reads only the first of a longer `l`. */
function addGuide(text: ObjText, { name, positions, edges }: Guide): void {
  begin(text, name);
  const first = text.list('v', positions);
  for (let at = 0; at < edges.length; at += 2) text.line(`l ${first + edges[at]} ${first + edges[at + 1]}`);
}

function addWedge(text: ObjText, { position, axes }: Pose): void {
  const placed = (offsets: readonly number[]) =>
    [axes.right, axes.up, axes.forward].reduce(
      (point, axis, at) => vec3d.addScaled(point, axis, offsets[at], point),
      [...position] as typeof position,
    );
  begin(text, START_LINE);
  const first = text.list('v', WEDGE.corners.map(placed).flatMap(toRightHanded));
  text.line('s off');
  text.line(`usemtl ${unspaced(WEDGE.material.name)}`);
  for (const face of WEDGE.faces) text.line(`f ${face.map((corner) => first + corner).join(' ')}`);
}

export async function writeSplitObj(layout: Layout, { tile, stem }: SplitOrder): Promise<WriteResult> {
  const track = trackToExport(layout);
  const routes = splitTrack(track, tile);
  const start = startLineOf(track);
  const shares = routes.flatMap(({ surfaces }) => surfaces.flatMap((surface) => surface.shares));
  const mtl = mtlFile(
    stem,
    shares.map(({ material }) => material),
    WEDGE.material,
  );
  const text = new ObjText(layout, `Y is up; a texture repeats about every ${tile} units.`);
  text.line(`mtllib ${mtl.name}`);
  for (const [index, { route, surfaces, guides }] of routes.entries()) {
    if (route.name) text.line(`# Route ${index}: ${quoted(route.name)}`);
    for (const surface of surfaces) addSurface(text, surface);
    for (const guide of guides) addGuide(text, guide);
  }
  if (start) addWedge(text, poseAt(start));
  return {
    bytes: text.finish(),
    dropped: droppedBy('splitObj', layout),
    notes: [],
    companions: [mtl, await textureFile()],
  };
}
