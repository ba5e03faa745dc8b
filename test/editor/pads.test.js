import fc from 'fast-check';
import { expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { splineDoubleClick, splinePress } from '../../src/editor/clicks.ts';
import { pickTile, selectedPad } from '../../src/editor/pads/tile-picking.ts';
import { RING } from '../../src/track/rings/ring-layout.ts';
import { edgeOf, ringValue } from '../../src/track/rings/rings.ts';
import { Track } from '../../src/track/track.ts';
import { pad, padsAlong } from '../edits/pads/support.js';
import { circle, HALF_LOOP, layoutOf, line, routeThrough } from '../support/layouts.js';
import '../support/seed.js';
import { openEditor, pointerAt, viewFrom } from './support.js';

/** Two routes along +Z, at x = 0 and 10, whose sections are 2 long. The first ends with a jump. */
function openStraights(tool = 'pad', pads = []) {
  const main = [{ position: [0, 0, -20], pads }, [0, 0, 0], { position: [0, 0, 20], jump: true }, [0, 0, 30]];
  const layout = layoutOf(routeThrough(main), routeThrough(line([10, 0, -10], [10, 0, 10])));
  const editor = openEditor(layout, viewFrom([0, 45, -25]));
  editor.tools.tool = tool;
  const at = (x, z) => pointerAt(editor.view, [x, 0, z]);
  return Object.assign(editor, {
    at,
    pads: (route) => padsAlong(editor.session.layout, route),
    click: (x, z) => splinePress(editor, at(x, z), 'replace').click(),
    /** Returns the last readout. */
    drag(from, way, mode = 'replace') {
      const drag = splinePress(editor, at(...from), mode).drag();
      const readouts = way.map((point) => drag.move(at(...point)));
      editor.session.commit();
      return readouts.at(-1);
    },
  });
}

test.each([
  ['a banked circle', circle(15).map((position, i) => ({ position, tilt: 5 * i }))],
  ['a loop', HALF_LOOP],
])('on %s, the tile that is picked is the one under the pointer', (_, points) => {
  const track = new Track(layoutOf(routeThrough(points)));
  const share = fc.integer({ min: 8, max: 92 }).map((percent) => percent / 100);
  const side = fc.constantFrom('left', 'right');
  fc.assert(
    fc.property(
      fc.constantFrom(...track.spans()),
      fc.nat(),
      share,
      share,
      side,
      (span, n, along, out, side) => {
        const section = n % span.sections;
        const value = (name) => ringValue({ span, section: section + along }, name);
        const point = vec3d.lerp(value(RING.CENTRE), value(edgeOf(side)), out);
        const eye = vec3d.addScaled(vec3d.addScaled(point, value(RING.UP), 8), value(RING.FORWARD), -1);
        const hit = pickTile(track, pointerAt(viewFrom(eye, point), point));
        expect([hit.span.index, hit.section, hit.side]).toEqual([span.index, section, side]);
      },
    ),
  );
});

test('a click places a pad on the side that it is on, or on both near the centre line', () => {
  const editor = openStraights();
  editor.click(-1, -15);
  editor.click(0.3, -9);
  editor.run('pad.weapons');
  // The other half is taken.
  editor.click(0.3, -15);
  // A node is not in the way.
  editor.click(0, 0.2);
  expect(editor.pads().slice(0, 2)).toEqual([
    [pad(0.25, 'left'), pad(0.55), pad(0.25, 'right', 'weapon')],
    [pad(0.05, 'both', 'weapon')],
  ]);
});

test('a double click places one pad and inserts no node, and a gap takes none', () => {
  const editor = openStraights();
  editor.click(1, -15);
  editor.click(1, -15);
  splineDoubleClick(editor, editor.at(1, -15));
  editor.click(1, 25);
  expect(editor.pads()).toEqual([[pad(0.25, 'right')], [], [], []]);
  expect(selectedPad(editor.session)).toBeUndefined();
});

test.each(['pad', 'move'])('in the %s tool a drag across spans and routes is one step', (tool) => {
  const editor = openStraights(tool, [pad(0.25, 'left', 'weapon')]);
  const before = editor.session.layout;
  const way = [
    [1, -5],
    [1, 7],
    [5, 7],
    [11, 5],
  ];
  expect(editor.drag([-1, -15], way)).toBe('Route 1, node 0, section 7, right');
  expect([editor.pads(0).flat(), editor.pads(1)[0]]).toEqual([[], [pad(0.75, 'right', 'weapon')]]);
  editor.session.undo();
  expect([editor.session.layout === before, editor.session.undoLabel]).toEqual([true, undefined]);
  expect(selectedPad(editor.session)).toMatchObject({ section: 2, side: 'left' });
});

test('a drag stops short of another pad and of the floor’s edge, and one that comes home is no step', () => {
  const editor = openStraights('pad', [pad(0.25), pad(0.75, 'left')]);
  editor.drag(
    [1, -15],
    [
      [1, -11],
      [-1, -15],
    ],
  );
  expect(editor.session.undoLabel).toBeUndefined();
  expect(
    editor.drag(
      [1, -15],
      [
        [1, -7],
        [1, -5],
      ],
    ),
  ).toBe('That tile has a pad');
  expect(editor.pads()[0]).toEqual([pad(0.65), pad(0.75, 'left')]);
  expect(
    editor.drag(
      [1, -7],
      [
        [1, 19],
        [1, 25],
      ],
    ),
  ).toBe('No floor here');
  expect(editor.pads().slice(0, 2)).toEqual([[pad(0.75, 'left')], [pad(0.95)]]);
});

test('Alt+drag, Duplicate and Paste each add a copy on a free tile', () => {
  const editor = openStraights('move', [pad(0.85, 'left', 'weapon')]);
  editor.drag([-1, -3], [[-1, -1]], 'range');
  editor.click(-1, -3);
  editor.run('pad.duplicate');
  editor.run('edit.copy');
  editor.mouse = editor.at(1, 11);
  editor.run('edit.paste');
  // The tile under the mouse is now taken.
  editor.run('edit.paste');
  const weapons = (side, ...places) => places.map((at) => pad(at, side, 'weapon'));
  expect(editor.pads().slice(0, 2)).toEqual([
    weapons('left', 0.85, 0.95),
    [...weapons('left', 0.05), ...weapons('right', 0.55), ...weapons('left', 0.65)],
  ]);
  expect(editor.session.layout.routes).toHaveLength(2);
});

test('a copy with nowhere to go is refused in words', () => {
  const editor = openStraights();
  editor.click(0, 19);
  editor.run('pad.duplicate');
  editor.run('edit.cut');
  editor.mouse = editor.at(5, 0);
  editor.run('edit.paste');
  expect(editor.refusals).toEqual([
    expect.stringMatching(/^there is no free tile/),
    expect.stringMatching(/^point at/),
  ]);
  expect(editor.pads().flat()).toEqual([]);
});

test('what was copied last is pasted', () => {
  const editor = openStraights('move', [pad(0.25)]);
  editor.click(1, -15);
  editor.run('edit.copy');
  editor.pick(1, 0, 1);
  editor.run('edit.copy');
  editor.run('edit.paste');
  expect([editor.session.layout.routes.length, editor.pads().flat().length]).toEqual([3, 1]);
});

test('Delete takes the pad or the node that was picked last, and pressed again takes nothing more', () => {
  const editor = openStraights('move', [pad(0.25), pad(0.55)]);
  editor.pick(1, 0);
  editor.click(1, -15);
  for (const id of ['node.delete', 'node.delete']) editor.run(id);
  expect([editor.pads(), editor.nodes(1).length]).toEqual([[[pad(0.55)], [], [], []], 2]);
  editor.click(1, -9);
  editor.pick(1, 0);
  editor.run('node.delete');
  expect([editor.pads()[0], editor.nodes(1).length]).toEqual([[pad(0.55)], 1]);
});

test('in the Move tool a node comes before the pad that it stands on, and bare floor selects a node', () => {
  const editor = openStraights('move', [pad(0.95)]);
  for (const z of [-0.2, -7]) {
    editor.click(1.5, -1.5);
    expect(selectedPad(editor.session)).toBeDefined();
    editor.click(0, z);
    expect([editor.session.selection.nodes, selectedPad(editor.session)]).toEqual([
      [editor.nodes()[1].id],
      undefined,
    ]);
  }
});

test('a pad that an edit has laid again is no longer selected, so Delete cannot take another', () => {
  const editor = openStraights('move', [pad(0.25, 'left'), pad(0.75, 'left')]);
  editor.click(-1, -15);
  editor.run('route.reverse');
  editor.run('node.delete');
  expect(editor.pads().flat()).toHaveLength(2);
});

test('Clear Pads empties the selected nodes’ spans, and Recharge makes a pit of a selected route', () => {
  const editor = openStraights('move', [pad(0.25), pad(0.75)]);
  editor.pick(0, 0, 1);
  editor.run('pad.clear');
  expect(editor.pads().flat()).toEqual([]);
  editor.pick(1, 0);
  for (const id of ['select.route', 'node.recharge']) editor.run(id);
  expect(editor.session.track.spans().map(({ from }) => from.recharge)).toEqual([false, false, false, true]);
});
