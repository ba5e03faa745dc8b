import { describe, expect, test } from 'vitest';
import { moveBlockoutDrag } from '../../src/editor/blockout/blockout-drags.ts';
import { BlockoutSurface } from '../../src/editor/blockout/blockout-surface.ts';
import { splinePress } from '../../src/editor/clicks.ts';
import { chooseTool } from '../../src/editor/drawing/drawn-route.ts';
import { levelMotion } from '../../src/editor/node-drags.ts';
import { createBlockout, createLayout } from '../../src/layout/create.ts';
import { line, routeThrough } from '../support/layouts.js';
import { hills, terrain } from '../support/terrain.js';
import { openEditor, pointerAt, viewFrom } from './support.js';

const blockout = createBlockout(terrain({ triangles: 20_000 }), { position: [0, 60, 0] });
const above = (x, z, clearance = 5) => [x, 60 + hills(x, z) + clearance, z];
const near = (point) => point.map((value) => expect.closeTo(value, 0.5));

const VIEWS = {
  // The hills are behind this camera, as they may be in the top view.
  top: viewFrom([0, 20, 0], [0, 0, 0], { orthographicHeight: 600 }),
  perspective: viewFrom([30, 300, -350]),
};

function openToDraw(view, routes = []) {
  const editor = openEditor(createLayout({ blockout, routes }), view);
  editor.tools.surface = new BlockoutSurface(blockout, editor.session.track, editor.tools);
  chooseTool(editor, 'draw');
  const click = (point) => {
    splinePress(editor, pointerAt(view, point), 'replace').click();
    return editor.session.selectedNodes[0].node.position;
  };
  return { ...editor, click };
}

describe.each(Object.entries(VIEWS))('in the %s view', (_, view) => {
  test('a node lands under the pointer, at the clearance, and a second click there adds none', () => {
    const { click, tools, nodes } = openToDraw(view);
    expect(click(above(-80, 20))).toEqual(near(above(-80, 20)));
    tools.clearance = 12;
    expect(click(above(70, -40, 12))).toEqual(near(above(70, -40, 12)));
    click(above(70, -40, 12));
    expect(nodes()).toHaveLength(2);
  });

  test('off the blockout, or free of it, it is level with the last', () => {
    const { click, tools } = openToDraw(view);
    const [, y] = click(above(150, 0));
    expect(click([240, y, 0])).toEqual(near([240, y, 0]));
    tools.onBlockout = false;
    expect(click([-80, y, 20])).toEqual(near([-80, y, 20]));
  });

  test('with grid snap it has the height of the place that it snaps to', () => {
    const { click, tools } = openToDraw(view);
    Object.assign(tools, { snap: true, gridSize: 32 });
    for (const [x, z] of line([-96, -64], [96, 128], 4))
      expect(click(above(x - 13, z + 12))).toEqual(near(above(x, z)));
  });

  test('other track comes first, so that a lane still joins it', () => {
    const host = routeThrough(line([0, 90, -100], [0, 90, 100], 3));
    const { click, session } = openToDraw(view, [host]);
    session.select({ drawing: 'new' });
    expect(click([2.5, 90, -50])[1]).toBeCloseTo(90);
  });

  test('a dragged blockout keeps the same spot under the pointer, and is one step', () => {
    const editor = openToDraw(view);
    const [spot, { session }] = [above(-80, 20, 0), editor];
    const start = pointerAt(view, spot);
    const drag = moveBlockoutDrag(editor, start, levelMotion(start));
    for (const x of [-60, -50]) drag.move(pointerAt(view, [x, spot[1], 60]));
    session.commit();
    expect(session.layout.blockout.position).toEqual(near([30, 60, 40]));
    session.undo();
    expect(session.layout.blockout).toBe(blockout);
  });
});
