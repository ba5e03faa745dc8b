import {
  moveBlockoutDrag,
  scaleBlockoutDrag,
  turnBlockoutDrag,
} from '../../editor/blockout/blockout-drags.ts';
import { BlockoutSurface } from '../../editor/blockout/blockout-surface.ts';
import type { Pointer } from '../../editor/drag.ts';
import { axisMotion, levelMotion } from '../../editor/node-drags.ts';
import type { Edit } from '../../editor/session.ts';
import type { Workbench } from '../../editor/workbench.ts';
import { dropToBlockout, liftOverBlockout } from '../../edits/blockout/drop.ts';
import { centreBlockout, changeBlockout, fitBlockout, swapUpAxis } from '../../edits/blockout/placing.ts';
import { counted } from '../../formats/io/text.ts';
import { BlockoutDrawing } from '../../gpu/blockout/blockout-drawing.ts';
import type { App } from '../app.ts';
import { notify } from '../widgets/notices.ts';
import { frameBlockout, keepInSight } from './framing.ts';

/** What the blockout's commands do. It also keeps the picture and the tools in step with the layout's blockout. */
export class BlockoutControls {
  hidden = false;
  readonly drags = {
    'move-level': (start: Pointer) => moveBlockoutDrag(this.bench, start, levelMotion(start)),
    'move-up': (start: Pointer) => moveBlockoutDrag(this.bench, start, axisMotion(start, 1)),
    turn: (start: Pointer) => turnBlockoutDrag(this.bench, start),
    scale: (start: Pointer) => scaleBlockoutDrag(this.bench, start),
  };

  constructor(
    readonly app: App,
    readonly bench: Workbench,
  ) {
    const { session } = app;
    session.changed.on(({ cause, before }) => {
      const [was, is] = [before.blockout, session.layout.blockout];
      // Nobody should have to wonder where a new one is, or what an edit did.
      if (was !== is || cause === 'replace') this.hide(false);
    });
    this.hide(false);
  }

  hide(hidden: boolean): void {
    const { session, viewport } = this.app;
    const { tools } = this.bench;
    const { blockout } = session.layout;
    this.hidden = hidden;
    tools.surface = blockout && !hidden ? new BlockoutSurface(blockout, tools) : null;
    viewport.scene.blockout = hidden ? undefined : BlockoutDrawing;
    viewport.invalidate();
    this.app.refresh();
  }

  toggleDrawing(): void {
    const { tools } = this.bench;
    tools.onBlockout = !tools.onBlockout;
    notify(tools.onBlockout ? 'New nodes land on the blockout.' : 'New nodes are level with the last.');
  }

  drop(): void {
    const { session, tools } = this.bench;
    const { length } = session.selectedNodes;
    const { layout, missed } = dropToBlockout(session.layout, session.selectedNodes, tools.clearance);
    session.edit('Drop to Blockout', () => layout);
    const dropped = `Put ${counted(length - missed.length, 'node')} ${tools.clearance} above the blockout.`;
    if (missed.length === length) notify('The blockout is not under the selection.', { kind: 'warning' });
    else if (missed.length === 0) notify(dropped);
    else
      notify(`${dropped} Left ${counted(missed.length, 'node')} with nothing underneath.`, {
        kind: 'warning',
      });
  }

  lift(): void {
    const { session, tools } = this.bench;
    const { layout, nodes, buried } = liftOverBlockout(
      session.layout,
      session.selectedNodes,
      tools.clearance,
    );
    session.edit('Lift Over Blockout', () => ({
      layout,
      select: { nodes: [...session.selection.nodes, ...nodes] },
    }));
    const added = `Added ${counted(nodes.length, 'node')}.`;
    if (buried.length > 0) {
      const left = `The blockout still cuts ${counted(buried.length, 'span')}, too steeply or too near a node.`;
      notify(`${added} ${left}`, { kind: 'warning' });
    } else notify(nodes.length > 0 ? added : 'The track between the selected nodes is already clear.');
  }

  fit(): void {
    const { session, tools } = this.bench;
    this.place('Fit blockout to track', (layout) => fitBlockout(layout, session.track, tools.clearance));
  }

  centre(): void {
    const { session, tools } = this.bench;
    this.place('Centre blockout', (layout) => centreBlockout(layout, session.track, tools.clearance));
  }

  reset(): void {
    this.place('Reset blockout', (layout) =>
      changeBlockout(layout, { position: [0, 0, 0], turn: 0, scale: 1 }),
    );
  }

  upright(): void {
    this.place('Stand blockout upright', swapUpAxis);
  }

  frame(): void {
    this.hide(false);
    frameBlockout(this.app);
  }

  remove(): void {
    this.bench.session.edit('Remove blockout', ({ blockout: _gone, ...layout }) => layout);
  }

  private place(label: string, edit: Edit): void {
    this.bench.session.edit(label, edit);
    keepInSight(this.app);
  }
}
