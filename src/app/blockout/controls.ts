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
import type { App } from '../app.ts';
import { notify } from '../widgets/notices.ts';
import { dropSelection, liftSelection } from './dropping.ts';
import { installHiddenChip } from './hidden-chip.ts';
import { placingCommands } from './placing-commands.ts';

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
    // Its styles came with this module.
    app.viewport.gpu.renderer?.compileAhead();
    const show = () => this.hide(false);
    // Any change shows it again: nobody should have to wonder where a new one is, or what an edit did.
    session.changed.on(({ before }) => before.blockout !== session.layout.blockout && show());
    show();
    app.commands.add(...placingCommands(app, bench, show));
    installHiddenChip(app, show);
  }

  hide(hidden: boolean): void {
    const { session, viewport } = this.app;
    const { tools } = this.bench;
    const { blockout } = session.layout;
    this.hidden = hidden;
    tools.surface = blockout && !hidden ? new BlockoutSurface(blockout, session.track, tools) : null;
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
