import { vec3d } from 'wgpu-matrix';
import { tidyPoint } from '../../edits/add-nodes.ts';
import { changeBlockout, pivotBlockout, pivotOf, tidyScale } from '../../edits/blockout/placing.ts';
import type { Blockout, Layout } from '../../layout/layout.ts';
import type { Drag, Pointer } from '../drag.ts';
import { ANGLE_STEP, describePoint, type Motion, scaleFactor } from '../node-drags.ts';
import { dragAmount } from '../pointer-geometry.ts';
import type { Workbench } from '../workbench.ts';

const DEGREES_A_PIXEL = 0.5;

function blockoutDrag(
  { session }: Workbench,
  title: string,
  edit: (layout: Layout, start: Blockout, now: Pointer) => Layout,
  describe: (blockout: Blockout) => string,
): Drag {
  return {
    title,
    move(now) {
      session.preview(title, (layout) => edit(layout, layout.blockout as Blockout, now));
      return describe(session.layout.blockout as Blockout);
    },
  };
}

/** The point that was under the pointer follows it, or else the blockout's middle. */
export function moveBlockoutDrag(bench: Workbench, start: Pointer, { axes, to }: Motion): Drag {
  const { tools, session } = bench;
  const grip = tools.surface?.pointAt(start) ?? pivotOf(session.layout.blockout as Blockout);
  const edit = (layout: Layout, { position }: Blockout, now: Pointer) => {
    const by = vec3d.subtract(to(grip, now), grip);
    const moved = position.map((value, axis) =>
      axes.includes(axis) ? tools.round(value + by[axis]) : value,
    );
    return changeBlockout(layout, { position: tidyPoint(moved) });
  };
  return blockoutDrag(bench, 'Move blockout', edit, ({ position }) => describePoint(position));
}

export function turnBlockoutDrag(bench: Workbench, start: Pointer): Drag {
  const edit = (layout: Layout, { turn }: Blockout, now: Pointer) =>
    pivotBlockout(layout, {
      turn: bench.tools.round(turn + dragAmount(start, now) * DEGREES_A_PIXEL, ANGLE_STEP),
    });
  return blockoutDrag(bench, 'Turn blockout', edit, ({ turn }) => `${turn.toFixed(1)}°`);
}

export function scaleBlockoutDrag(bench: Workbench, start: Pointer): Drag {
  const edit = (layout: Layout, { scale }: Blockout, now: Pointer) =>
    pivotBlockout(layout, { scale: tidyScale(scale * scaleFactor(dragAmount(start, now))) });
  return blockoutDrag(bench, 'Scale blockout', edit, ({ scale }) => `${scale}×`);
}
