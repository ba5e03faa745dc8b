import type { Layout, NodeId } from '../layout/layout.ts';

/** The result of an edit that adds nodes or routes, with the nodes that the designer would work on next. */
export interface Edited {
  readonly layout: Layout;
  readonly select: { readonly nodes?: readonly NodeId[] };
}
