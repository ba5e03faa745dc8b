import type { Workbench } from '../../../editor/workbench.ts';
import type { Layout, NodeId } from '../../../layout/layout.ts';
import type { Entry } from './command-kit.ts';

const nodes = (count: number) => (count === 1 ? '1 node' : `${count.toLocaleString('en-US')} nodes`);

function describe(before: Layout, after: Layout, selected: ReadonlySet<NodeId>): string {
  const changed = after.routes.flatMap((route, r) =>
    route.nodes.filter(({ tilt }, index) => tilt !== before.routes[r].nodes[index].tilt),
  );
  if (changed.length === 0) return 'The selection already twists as little as its ends allow.';
  const others = changed.filter(({ id }) => !selected.has(id)).length;
  const tilted = `Least Twist set the tilt of ${nodes(changed.length - others)}.`;
  return others > 0
    ? `${tilted} Whole turns were added to ${nodes(others)} after them, where the floor stays as it was.`
    : tilted;
}

export function leastTwistCommand({ session, say }: Workbench): Entry {
  const title = 'Least Twist';
  return {
    id: 'tilt.least-twist',
    title,
    description: 'Tilts the selected nodes so that the floor twists least, as round a loop.',
    async run() {
      const { leastTwist } = await import('../../../edits/least-twist.ts');
      const before = session.layout;
      session.edit(title, (layout) => leastTwist(layout, session.selectedNodes));
      say?.(describe(before, session.layout, new Set(session.selection.nodes)));
    },
  };
}
