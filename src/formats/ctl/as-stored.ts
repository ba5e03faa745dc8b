import { aimNodes, aimsOf, astrayOf } from '../../edits/aim.ts';
import { changeNodes } from '../../edits/changes.ts';
import type { Layout } from '../../layout/layout.ts';
import { placesOf } from '../../layout/lookup.ts';
import { triple } from '../../math/vector.ts';
import { asDecimal } from './ctl-file.ts';

/**
 * The layout as CTL can hold it, with every node facing as it did. A teleporter becomes a jump, whose chord turns
 * the tangents at its ends. Positions are rounded, which near the vertical swings the heading that pitch counts along.
 */
export function asStored(layout: Layout): Layout {
  const ids = layout.routes.flatMap(({ nodes }) => nodes.map(({ id }) => id));
  const places = placesOf(layout, ids);
  const teleports = places.some(({ node }) => node.teleporter);
  if (!teleports && places.every(({ node }) => node.tangentPitch === 0)) return layout;
  const stored = changeNodes(layout, places, ({ position, jump, teleporter }) => ({
    position: triple(position.map(asDecimal)),
    jump: jump || teleporter,
    teleporter: false,
  }));
  const astray = astrayOf(stored, aimsOf(layout, places));
  return teleports || astray.size > 0 ? aimNodes(stored, astray) : layout;
}
