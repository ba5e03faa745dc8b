// Commands act on what the designer picked, as it is now.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { governedStretches } from '../../../src/editor/zone-stretches.ts';
import { changeNodes } from '../../../src/edits/changes.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { createZone } from '../../../src/layout/create.ts';
import { floorWidth } from '../../../src/layout/shapes.ts';
import { openEditor } from '../../editor/support.js';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';

const straight = (x = 0) => routeThrough(line([x, 0, 0], [x, 0, 100], 6));
const firstLight = () => readProject(readFileSync('public/examples/first-light.json')).layout;

test.each([
  [3, [0, 20, 80, 100]],
  [0, [40, 60, 80, 100]],
])('Delete twice at node %i takes it and a neighbour', (index, left) => {
  const editor = openEditor(layoutOf(straight()));
  editor.pick(0, index);
  editor.run('node.delete');
  editor.run('node.delete');
  expect(editor.nodes().map(({ position }) => position[2])).toEqual(left);
});

test.each(['route.delete', 'node.delete', 'edit.cut'])(
  'after %s takes a route, no other is acted on',
  (id) => {
    const editor = openEditor(layoutOf(straight(), straight(30), straight(60)));
    editor.run('select.route');
    editor.run(id);
    const { layout } = editor.session;
    for (const next of [id, 'select.none', 'route.delete', 'route.reverse', 'route.closed', 'piece.arc'])
      editor.run(next);
    expect(editor.session.layout).toBe(layout);
    expect(layout.routes).toHaveLength(2);
  },
);

test.each([
  [
    [3, 5],
    [3, 4],
  ],
  [
    [5, 3],
    [3, 4],
  ],
  [
    [13, 1],
    [13, 14, 0],
  ],
  [
    [2, 4, 6],
    [2, 3, 4, 5],
  ],
])('a zone fitted round nodes %j of First Light holds all the track between them', (picked, spans) => {
  const editor = openEditor(firstLight());
  editor.pick(0, ...picked);
  editor.run('zone.fit');
  const { track, layout, selection } = editor.session;
  const own = governedStretches(track)
    .get(selection.zone)
    .filter(({ first }) => first.route === layout.routes[0].id);
  const governed = own.reduce((sum, { length }) => sum + length, 0);
  const wanted = spans.reduce((sum, index) => sum + track.spans()[index].length, 0);
  expect(governed).toBeGreaterThan(wanted);
  expect(governed).toBeLessThan(wanted + 20);
});

test('a zone is as wide as a wide floor', () => {
  const nodes = line([0, 0, 0], [0, 0, 50]).map((position) => ({ position, shape: shapeOfWidth(20) }));
  const editor = openEditor(layoutOf(routeThrough(nodes)));
  editor.pick(0, 0, 1);
  editor.run('zone.fit');
  expect(editor.session.selectedZone.scale[0]).toBe(24);
});

test('Fit adds one zone and moves none; Refit moves the chosen one', () => {
  const jump = createZone({ name: 'Jump', gravity: 0.4 });
  const editor = openEditor({ ...layoutOf(straight()), zones: [jump] });
  const { session } = editor;
  session.select({ zone: jump.id });
  editor.pick(0, 3, 4);
  editor.run('zone.fit');
  editor.run('zone.fit');
  expect(session.layout.zones).toMatchObject([jump, { position: [0, 0, 70] }]);
  session.select({ zone: jump.id });
  editor.pick(0, 1, 2);
  editor.run('zone.refit');
  expect(session.layout.zones).toMatchObject([
    { gravity: 0.4, position: [0, 0, 30] },
    { position: [0, 0, 70] },
  ]);
});

test('a zone that is dragged smaller stops at its least size', () => {
  const editor = openEditor({ ...layoutOf(straight()), zones: [createZone()] });
  editor.session.select({ zone: editor.session.layout.zones[0].id });
  editor.run('zone.scale-012', [-5000, 0]);
  expect(editor.session.selectedZone.scale).toEqual([0.1, 0.1, 0.1]);
});

test('mirroring a side that has no floor is refused', () => {
  const shape = { ...shapeOfWidth(4), leftFloor: [0, 0, 0] };
  const editor = openEditor(layoutOf(routeThrough([{ position: [0, 0, 0], shape }, [0, 0, 50]])));
  editor.pick(0, 0);
  editor.run('shape.mirror-left');
  expect([floorWidth(editor.nodes()[0].shape), editor.refusals]).toEqual([
    2,
    [expect.stringContaining('0.1')],
  ]);
});

test('the straight lock follows its node off the line and back, and ends with it', () => {
  const editor = openEditor(layoutOf(straight()));
  const { session, tools } = editor;
  editor.pick(0, 2);
  editor.run('grid.lock');
  session.edit('Change x', (layout) =>
    changeNodes(layout, session.selectedNodes, () => ({ position: [9, 0, 40] })),
  );
  expect(tools.lock.origin).toEqual([9, 0, 40]);
  session.undo();
  expect(tools.lock.origin).toEqual([0, 0, 40]);
  editor.run('node.delete');
  expect(tools.lock).toBeNull();
});

test('each copy of a zone has a name of its own', () => {
  const moon = createZone({ name: 'Moon' });
  const editor = openEditor({ ...layoutOf(straight()), zones: [moon] });
  for (let copy = 0; copy < 3; copy++) {
    editor.session.select({ zone: moon.id });
    editor.run('zone.duplicate');
  }
  const names = editor.session.layout.zones.map(({ name }) => name);
  expect(names).toEqual(['Moon', 'Moon copy', 'Moon copy 2', 'Moon copy 3']);
});
