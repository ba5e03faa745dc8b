// A project's text without the nodes that an earlier one holds, so that autosaving an edit does not write them all.
import type { Layout, TrackNode } from '../../layout/layout.ts';
import { Line, projectText } from './write-project.ts';

/** Past so many lines for nodes, it is time for a new original. */
const MOST_LINES = 256;

/** A layout with its whole text, and a name to store that by. */
export class Original {
  private readonly nodes: readonly TrackNode[];
  private readonly numbers: ReadonlyMap<TrackNode, number>;

  constructor(
    layout: Layout,
    readonly text: string,
    readonly name: string,
  ) {
    this.nodes = ([] as TrackNode[]).concat(...layout.routes.map(({ nodes }) => nodes));
    this.numbers = new Map(this.nodes.map((node, number) => [node, number]));
  }

  /** With a line such as `@7-90` for each run of the original's nodes. Undefined if that spares too little. */
  abridge(layout: Layout): string | undefined {
    let spare = MOST_LINES + layout.routes.length;
    const routes = layout.routes.map((route) => {
      const { nodes } = route;
      const lines: (TrackNode | Line)[] = [];
      for (let at = 0; at < nodes.length && spare-- >= 0; ) {
        const first = this.numbers.get(nodes[at++]);
        if (first === undefined) lines.push(nodes[at - 1]);
        else {
          let end = first + 1;
          for (; at < nodes.length && nodes[at] === this.nodes[end]; at++) end++;
          lines.push(new Line(`@${first}-${end}`));
        }
      }
      return { ...route, nodes: lines };
    });
    return spare < 0 ? undefined : projectText(layout, { ...layout, routes });
  }
}
