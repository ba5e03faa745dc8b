// The browser stores a blockout's triangles beside a layout's text, so that no edit has to write them out again.
import type { Triangles } from '../../layout/key-kinds.ts';
import { BLOCKOUT_KEYS } from '../../layout/keys.ts';
import type { Layout } from '../../layout/layout.ts';

/** With no mesh to give it, the blockout goes. */
export const withMesh = (layout: Layout, mesh: Triangles | undefined): Layout =>
  layout.blockout ? { ...layout, blockout: mesh && { ...layout.blockout, mesh } } : layout;

/** The blockout stays where it is placed, with an empty mesh. */
export const withoutMesh = (layout: Layout): Layout => withMesh(layout, BLOCKOUT_KEYS.defaults.mesh);
