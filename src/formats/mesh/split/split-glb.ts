// A GLB for an artist: a node for each route, which holds its surfaces and guides.
import type { Node } from '@gltf-transform/core';
import type { Layout } from '../../../layout/layout.ts';
import type { SplitOrder, WriteResult } from '../../format.ts';
import { emptiesOfFittings } from '../empties.ts';
import { GlbBuilder } from '../glb-builder.ts';
import { trackToExport } from '../tiles.ts';
import { trianglesOf } from '../triangles.ts';
import { GUIDE_TEXTURE, guideTexture } from './guide-texture.ts';
import { ObjectNames } from './object-names.ts';
import { type Surface, splitTrack } from './split-track.ts';

/** glTF counts v from the picture's top. */
const fromTop = (value: number, at: number) => (at % 2 === 1 ? 1 - value : value);

export async function writeSplitGlb(layout: Layout, { tile }: SplitOrder): Promise<WriteResult> {
  const track = trackToExport(layout);
  const builder = new GlbBuilder(track);
  const texture = builder.gltf
    .createTexture(GUIDE_TEXTURE)
    .setMimeType('image/png')
    .setImage(await guideTexture());
  const surfaceNode = ({ name, mesh, shares }: Surface): Node =>
    builder.meshNode(
      name,
      shares.map((share) => {
        const triangles = trianglesOf(mesh, share);
        const material = builder.material(share.material).setBaseColorTexture(texture);
        return builder.triangles({ ...triangles, uvs: triangles.uvs.map(fromTop) }).setMaterial(material);
      }),
    );
  const names = new ObjectNames();
  const routes = splitTrack(track, tile, names).map(({ route, name, surfaces, guides }) => {
    const node = builder.route(name, route);
    for (const surface of surfaces) node.addChild(surfaceNode(surface));
    for (const guide of guides)
      node.addChild(builder.meshNode(guide.name, [builder.edges(guide.positions, guide.edges)]));
    return node;
  });
  // The start line's name is kept for it.
  const empties = [...emptiesOfFittings(track), ...builder.zones()].map((empty) =>
    builder.empty(empty.extras.startLine ? empty : { ...empty, name: names.claim(empty.name, 'Zone') }),
  );
  return builder.finish([...routes, ...empties], { tile });
}
