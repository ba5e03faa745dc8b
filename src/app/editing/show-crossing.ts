import { crossingAt } from '../../editor/picking.ts';
import type { Selection } from '../../editor/selection.ts';
import type { Vec3 } from '../../math/vector.ts';
import type { App } from '../app.ts';
import type { ToolWindow } from '../widgets/tool-windows.ts';

/**
 * A crossing's details are in Route Tools, which comes to the front for them, and gives Node Tools back when other nodes
 * are picked. Returns what selects the crossing at a point, if there is one, and shows it.
 */
export function installShowCrossing(
  { session, commands }: App,
  route: ToolWindow,
  node: ToolWindow,
): (point: Vec3) => void {
  let coveredFor: Selection['nodes'] | null = null;
  const raise = () => {
    if (node.visible || coveredFor) coveredFor = session.selection.nodes;
    route.open();
  };
  session.selectionChanged.on(() => {
    const { crossing, nodes } = session.selection;
    if (crossing && nodes.length === 0 && !route.visible) raise();
    else if (coveredFor && nodes !== coveredFor && nodes.length > 0) {
      coveredFor = null;
      if (node.isOpen) node.open();
    }
  });
  return (point) => {
    const crossing = crossingAt(session.track, point);
    if (!crossing) return;
    if (commands.mode === 'zones') commands.mode = 'splines';
    session.select({ crossing: crossing.position });
    raise();
  };
}
