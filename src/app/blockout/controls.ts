import {
  moveBlockoutDrag,
  scaleBlockoutDrag,
  turnBlockoutDrag,
} from '../../editor/blockout/blockout-drags.ts';
import { BlockoutSurface } from '../../editor/blockout/blockout-surface.ts';
import type { Pointer } from '../../editor/drag.ts';
import { axisMotion, levelMotion } from '../../editor/node-drags.ts';
import type { Workbench } from '../../editor/workbench.ts';
import { BlockoutDrawing } from '../../gpu/blockout/blockout-drawing.ts';
import type { Blockout } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { notify } from '../widgets/notices.ts';
import { dropSelection, liftSelection } from './dropping.ts';
import { placingCommands } from './placing-commands.ts';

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
    app.commands.add(...placingCommands(app, bench, () => this.hide(false)));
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
}
