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
import { centreBlockout, changeBlockout, fitBlockout, swapUpAxis } from '../../edits/blockout/placing.ts';
import { BlockoutDrawing } from '../../gpu/blockout/blockout-drawing.ts';
import type { Blockout } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { notify } from '../widgets/notices.ts';
import { dropSelection, liftSelection } from './dropping.ts';
import { frameBlockout, keepInSight } from './framing.ts';

/** What the blockout's commands do. It also keeps the picture and the tools in step with the layout's blockout. */
export class BlockoutControls {
  private hiddenOne: Blockout | undefined;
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
    // Any change shows it again: nobody should have to wonder where a new one is, or what an edit did.
    session.changed.on(({ before }) => before.blockout !== session.layout.blockout && this.hide(false));
    this.hide(false);
  }

  get hidden(): boolean {
    return this.hiddenOne !== undefined && this.hiddenOne === this.app.session.layout.blockout;
  }

  hide(hidden: boolean): void {
    const { session, viewport } = this.app;
    const { tools } = this.bench;
    const { blockout } = session.layout;
    this.hiddenOne = hidden ? blockout : undefined;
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
    dropSelection(this.app, this.bench.tools.clearance);
  }

  lift(): void {
    liftSelection(this.app, this.bench.tools.clearance);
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
