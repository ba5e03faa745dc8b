import fc from 'fast-check';
import { expect, test } from 'vitest';
import { History } from '../../../src/editor/history.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { createLayout, createZone } from '../../../src/layout/create.ts';
import { Track } from '../../../src/track/track.ts';
import { openEditor } from '../../editor/support.js';
import { describeTrack } from '../../support/geometry.js';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';

const REFERENCE = { path: 'a.png', data: null, position: [0, 0, 0], width: 100, opacity: 0.5, locked: false };

/** A circuit with a branch that has a junction at each end, a route that crosses it, a zone and an image. */
function busyLayout() {
  const circuit = routeThrough(
    [...line([0, 0, 0], [0, 0, 90], 4), [25, 0, 120], [50, 0, 90], [50, 0, 0], [25, 0, -30]],
    { closed: true },
  );
  const pit = routeThrough([
    [-3, 0, 20],
    [-12, 0, 35],
    [-12, 0, 55],
    [-3, 0, 70],
  ]);
  const street = routeThrough(line([30, 0, 40], [80, 0, 45], 3), { network: 'Street' });
  return createLayout({
    routes: [circuit, pit, street],
    zones: [createZone()],
    reference: REFERENCE,
    sectionLength: 5,
  });
}

const ids = openEditor(busyLayout()).commands.all.map(({ id }) => id);
const pixels = fc.integer({ min: -80, max: 80 });
const step = fc.record({
  id: fc.constantFrom(...ids),
  picks: fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
  mouse: fc.tuple(fc.integer({ min: 200, max: 800 }), fc.integer({ min: 150, max: 500 })),
  motion: fc.array(fc.tuple(pixels, pixels), { minLength: 1, maxLength: 2 }),
});

function perform(editor, { id, picks, mouse, motion }) {
  const { routes, zones } = editor.session.layout;
  const all = routes.flatMap(({ nodes }) => nodes.map((node) => node.id));
  const nodes = all.length > 0 ? [...new Set(picks.map((pick) => all[pick % all.length]))] : [];
  editor.session.select({ nodes, zone: zones[picks[0] % zones.length]?.id ?? null });
  editor.mouse = { x: mouse[0], y: mouse[1], view: editor.view };
  editor.run(id, ...motion);
}

const stateOf = ({ layout, track }) => projectText(layout) + JSON.stringify(describeTrack(track));

/** The saved bytes and the track, which must equal one built afresh. */
function checkedState({ session }) {
  const state = stateOf(session);
  const fresh = stateOf({ layout: session.layout, track: new Track(session.layout) });
  expect(state === fresh, 'the track equals a fresh one').toBe(true);
  return state;
}

function expectUndoAndRedo(editor, states) {
  for (const state of states.slice(0, -1).reverse()) {
    editor.session.undo();
    expect(stateOf(editor.session) === state, 'undo restores the bytes and the track').toBe(true);
  }
  expect(editor.session.undoLabel).toBeUndefined();
  for (const state of states.slice(1)) {
    editor.session.redo();
    expect(stateOf(editor.session) === state, 'redo restores the bytes and the track').toBe(true);
  }
  expect(editor.session.redoLabel).toBeUndefined();
}

test('random commands, undone and redone, give the same bytes and the same track at every step', () => {
  const effective = new Set();
  fc.assert(
    fc.property(fc.array(step, { minLength: 16, maxLength: 24 }), (steps) => {
      const editor = openEditor(busyLayout());
      const states = [checkedState(editor)];
      for (const each of steps) {
        const before = editor.session.layout;
        perform(editor, each);
        if (editor.session.layout === before) continue;
        effective.add(each.id);
        states.push(checkedState(editor));
      }
      expectUndoAndRedo(editor, states);
    }),
    { numRuns: 25 },
  );
  expect(effective.size).toBeGreaterThan(ids.length / 2);
});

test('adding, dragging and deleting the node of a junction are one step each', () => {
  const editor = openEditor(busyLayout());
  const states = [checkedState(editor)];
  const junctions = [editor.session.track.junctions.length];
  editor.pick(1, 3);
  for (const [id, ...motion] of [
    ['node.add'],
    ['node.move-level', [-20, 0], [-60, 0], [-120, 0]],
    ['node.delete'],
  ]) {
    editor.run(id, ...motion);
    states.push(checkedState(editor));
    junctions.push(editor.session.track.junctions.length);
  }
  expect([junctions[0], junctions[2], junctions[3]]).toEqual([2, 1, 2]);
  expectUndoAndRedo(editor, states);
});

test('a drag that comes back to where it began, and a tool that changes nothing, leave no step', () => {
  const editor = openEditor(layoutOf(routeThrough(circle(30))));
  editor.pick(0, 2, 3);
  for (const id of ['tilt.adjust', 'node.move-up', 'nodes.rotate', 'nodes.scale'])
    editor.run(id, [40, -30], [0, 0]);
  for (const id of ['tilt.zero', 'height.zero', 'shape.reset-shape', 'shape.mirror-left']) editor.run(id);
  expect(editor.session.undoLabel).toBeUndefined();
});

test('undo and redo bring back the selection that went with each layout', () => {
  const editor = openEditor(layoutOf(routeThrough(circle(30))));
  const { session } = editor;
  editor.pick(0, 4, 2);
  const picked = session.selection.nodes;
  editor.run('node.delete');
  expect(session.selection.nodes).toEqual([]);
  session.undo();
  expect(session.selection.nodes).toEqual(picked);
});

test('an edit past a limit is refused by name, in a drag too, and changes nothing', () => {
  const editor = openEditor(layoutOf(routeThrough(line([0, 0, 0], [0, 0, 100], 6))));
  const { session } = editor;
  const before = session.layout;
  editor.pick(0, 4);
  editor.tools.storedHeight = 200_000;
  editor.run('height.paste');
  editor.run('node.move-up', [0, 1e7]);
  expect(editor.refusals).toEqual([
    expect.stringMatching(/^route 0, node 4: a coordinate is 200000/),
    expect.stringMatching(/^route 0, node 4: a coordinate is/),
  ]);
  expect(session.layout).toBe(before);
  expect(session.undoLabel).toBeUndefined();
});

test.each([0, 1])('every command copes with an active route of %d nodes', (count) => {
  for (const id of ids) {
    const editor = openEditor(
      layoutOf(
        routeThrough(line([0, 0, 0], [0, 0, 30]).slice(0, count), { closed: true }),
        routeThrough(circle(30)),
      ),
    );
    if (count > 0) editor.pick(0, 0);
    editor.run(id, [30, 10]);
    expect(checkedState(editor), id).not.toContain('NaN');
  }
});

test('the history is capped, and sooner for a huge route', () => {
  const stepsKept = (nodes, steps) => {
    const history = new History();
    for (let step = 0; step < steps; step++) history.record('Edit', step, step + 1, nodes);
    let kept = 0;
    while (history.undo() !== undefined) kept++;
    return kept;
  };
  expect([stepsKept(50, 600), stepsKept(100_000, 600)]).toEqual([500, 80]);
});

test('a drag is settled once, and what is saved meanwhile is the layout before it', () => {
  const { session } = openEditor(layoutOf(routeThrough(circle(30))));
  const before = session.layout;
  const settled = [];
  session.settled.on((layout) => settled.push(layout.junctionThreshold));
  for (const junctionThreshold of [4, 5, 6])
    session.preview('Drag', (layout) => ({ ...layout, junctionThreshold }));
  expect(session.settledLayout).toBe(before);
  session.commit();
  session.preview('Drag', (layout) => ({ ...layout, junctionThreshold: 9 }));
  session.cancel();
  expect(settled).toEqual([6]);
  expect(session.layout.junctionThreshold).toBe(6);
});
