// Binary glTF: the floor and walls, each route's lines and flags, and empties for zones and a race's fittings.
import type { Node } from '@gltf-transform/core';
import type { Layout } from '../../layout/layout.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import type { WriteResult } from '../format.ts';
import { emptiesOfFittings } from './empties.ts';
import { hasFittings } from './fittings.ts';
import { GlbBuilder } from './glb-builder.ts';
import { materialOf, PART_NAMES } from './materials.ts';
import { PARTS, trackToExport } from './tiles.ts';
import { trianglesOf } from './triangles.ts';
import { toRightHanded, weldedByRoute } from './welded-mesh.ts';

const LINES = { 'centre line': RING.CENTRE, 'left edge': RING.LEFT, 'right edge': RING.RIGHT };

/** A line along a ring point for each stretch between gaps. */
function stretchesOf(spans: readonly Span[], point: number): number[][] {
  const stretches: number[][] = [[]];
  for (const span of spans) {
    const line = stretches[stretches.length - 1];
    if (span.isGap) stretches.push([]);
    for (let section = line.length > 0 ? 1 : 0; !span.isGap && section <= span.sections; section++) {
      line.push(...toRightHanded(ringValue({ span, section }, point)));
    }
  }
  return stretches.filter((line) => line.length > 0);
}

export function writeGlb(layout: Layout): Promise<WriteResult> {
  const track = trackToExport(layout);
  const builder = new GlbBuilder(track);
  const surfaces = PARTS.flatMap((part): Node | [] => {
    const { mesh, shares } = weldedByRoute(track, part);
    const primitives = shares.map((share) =>
      builder
        .triangles(trianglesOf(mesh, share))
        .setMaterial(builder.material(materialOf(share.route, part))),
    );
    return primitives.length > 0 ? builder.meshNode(PART_NAMES[part], primitives) : [];
  });
  const routes = layout.routes.map((route, index) => {
    const node = builder.route(`Route ${index}`, route);
    for (const [line, point] of Object.entries(LINES)) {
      const stretches = stretchesOf(track.spansOf(route.id), point).map((stretch) => builder.line(stretch));
      if (stretches.length > 0) node.addChild(builder.meshNode(`Route ${index} ${line}`, stretches));
    }
    return node;
  });
  // A layout with no pad, recharge or jump zone has no fittings, not even its grid, so that its file stays as it was.
  const empties = [...builder.zones(), ...(hasFittings(layout) ? emptiesOfFittings(track) : [])];
  return builder.finish([...surfaces, ...routes, ...empties.map((empty) => builder.empty(empty))]);
}
