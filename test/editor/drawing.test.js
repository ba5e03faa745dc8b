import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { splinePress } from '../../src/editor/clicks.ts';
import { beginNewRoute, chooseTool, followClosure } from '../../src/editor/drawing/drawn-route.ts';
import { describeStroke, labelOf } from '../../src/editor/drawing/stroke-words.ts';
import { strokeAt } from '../../src/editor/drawing/strokes.ts';
import { EMPTY_LAYOUT } from '../../src/layout/create.ts';
import { baseRingValue, edgeOf } from '../../src/track/rings/rings.ts';
import { circle, layoutOf, line, routeThrough } from '../support/layouts.js';
import { openEditor, pointerAt, viewFrom } from './support.js';

/** The editor with the Draw tool in hand, seen from above. */
function openToDraw(layout = EMPTY_LAYOUT, height = 200) {
  const editor = openEditor(layout, viewFrom([0, height, -height / 100]));
  const { session, view } = editor;
  const press = (point) => splinePress(editor, pointerAt(view, point), 'replace');
  session.changed.on((change) => followClosure(editor, change));
  chooseTool(editor, 'draw');
  return Object.assign(editor, {
    click: (...points) => {
      for (const point of points) press(point).click();
    },
    drag(from, to) {
      const drag = press(from).drag();
      drag.move(pointerAt(view, to));
      drag.finish?.();
      session.commit();
    },
    label: (point) => labelOf(strokeAt(editor, pointerAt(view, point))),
    status: (point) => describeStroke(session, strokeAt(editor, pointerAt(view, point))),
    shapes: () =>
      session.layout.routes.map(({ nodes, closed }) => `${nodes.length}${closed ? ' closed' : ''}`),
    ends: () => session.track.junctions.map(({ end }) => end),
  });
}

const RING = circle(60, 6);
const nudge = (editor, point) => editor.drag(point, vec3d.add(point, [5, 0, 5]));

/** A circuit whose west side runs north along x = 0, with a node at the origin. The infield is to the east. */
const stadium = (change = (position) => position) =>
  layoutOf(
    routeThrough([...line([0, 0, -120], [0, 0, 120], 7), [80, 0, 80], [80, 0, -80]].map(change), {
      closed: true,
    }),
  );
const INFIELD = [
  [14, 0, -35],
  [14, 0, 30],
];

describe('drawing goes on to one closed circuit', () => {
  test.each([
    ['an earlier node is nudged', (editor) => nudge(editor, RING[1])],
    ['an earlier node is clicked', (editor) => editor.click(RING[1])],
    ['the selection is cleared', (editor) => editor.run('select.none')],
    [
      'another tool nudges a node',
      (editor) => {
        chooseTool(editor, 'move');
        nudge(editor, RING[1]);
        chooseTool(editor, 'draw');
      },
    ],
    ['the layout is opened again', ({ session }) => session.replace(session.layout)],
    [
      'a close is undone',
      (editor) => {
        editor.click(RING[0]);
        expect(editor.tools.tool).toBe('move');
        editor.session.undo();
      },
    ],
    [
      'a new route is begun and undone, with the node before it',
      (editor) => {
        editor.click([0, 0, 0]);
        beginNewRoute(editor);
        editor.click([20, 0, 0]);
        editor.session.undo();
        expect(editor.status([20, 0, 0])).toBe('Click to begin a new route');
        editor.session.undo();
      },
    ],
    [
      'New route is pressed by mistake, and the end is clicked',
      (editor) => {
        beginNewRoute(editor);
        expect(editor.label(RING[3])).toBe('Go on from here');
        editor.click(RING[3]);
      },
    ],
  ])('after %s', (_, interrupt) => {
    const editor = openToDraw();
    editor.click(...RING.slice(0, 4));
    interrupt(editor);
    expect(editor.status(RING[4])).toBe('Click to go on with route 0');
    editor.click(RING[4], RING[5]);
    expect(editor.status(RING[0])).toBe('Click to close the circuit');
    editor.click(RING[0]);
    expect(editor.shapes()).toEqual(['6 closed']);
  });
});

test('a route that is split while it is drawn goes on from its end, and closes by a link', () => {
  const editor = openToDraw();
  editor.click(...RING.slice(0, 4), RING[2]);
  editor.run('route.split');
  editor.click(RING[1], RING[4], RING[5], RING[0]);
  const state = () => [editor.shapes(), editor.session.track.lap.closed, editor.tools.tool];
  expect(state()).toEqual([['2', '4'], true, 'move']);
  editor.session.undo();
  expect(state()).toEqual([['2', '4'], false, 'draw']);
  for (const first of [RING[0], RING[2]]) expect(editor.status(first)).toBe('Click to close the circuit');
});

test.each([
  ['route.snapExit', 'has its auto-snap off'],
  ['node.jump', 'is a gap'],
])('a lane that cannot end in a junction after %s names that cause alone', (id, cause) => {
  const editor = openToDraw(stadium());
  editor.click([2, 0, -60], ...INFIELD);
  editor.run(id);
  expect(editor.label([2, 0, 60])).toBe(`No junction: the lane's exit ${cause}`);
});

test('a lane goes on after its host is nudged, and after a reload, but a finished one does not', () => {
  const editor = openToDraw(stadium());
  editor.click([2, 0, -60], INFIELD[0]);
  nudge(editor, [80, 0, 80]);
  editor.click([16, 0, 0]);
  editor.session.replace(editor.session.layout);
  editor.click(INFIELD[1], [2, 0, 60]);
  expect([editor.shapes(), editor.ends()]).toEqual([
    ['9 closed', '5'],
    ['entrance', 'exit'],
  ]);
  chooseTool(editor, 'move');
  chooseTool(editor, 'draw');
  expect(editor.status([40, 0, 0])).toBe('Click to begin a new route');
});

test('a sprint and a cross street are not taken for unfinished, until their end is picked', () => {
  const street = routeThrough(line([-30, 0, 20], [30, 0, 20]));
  const crossed = stadium();
  for (const layout of [{ ...layoutOf(street), sprint: true }, layoutOf(...crossed.routes, street)]) {
    const editor = openToDraw(layout);
    expect(editor.label([50, 0, 0])).toBe('New route');
    editor.click([30, 0, 20], [50, 0, 0]);
    expect(editor.shapes().at(-1)).toBe('3');
  }
});

describe('a lane welds at both ends, which lie on the edge,', () => {
  const hilly = ([x, , z]) => ({ position: [x, 12 + z / 10, z], tilt: 20 });
  const onHill = ([x, , z]) => [x, 12 + z / 10, z];

  test.each([
    ['clicked beside the floor', [4.5, 0, -60], [4, 0, 60]],
    ['clicked on the floor', [0.5, 0, -60], [-0.5, 0, 60]],
    ['begun and ended on the outer edge', [-2.5, 0, -60], [-3, 0, 60]],
    ['begun and ended on the host’s nodes', [0, 0, -80], [0, 0, 80]],
    ['on a banked hill', [3, 0, -60], [3, 0, 60], hilly, onHill],
    ['on a coarse grid', [3, 0, -60], [3, 0, 60], undefined, undefined, { snap: true, gridSize: 16 }],
  ])('%s', (_, from, to, change, seen = (point) => point, settings = {}) => {
    const editor = openToDraw(stadium(change));
    Object.assign(editor.tools, settings);
    expect(editor.label(seen(from))).toBe('Begin here for a junction');
    editor.click(seen(from), ...INFIELD);
    expect(editor.label(seen(to))).toBe('End here for a junction');
    editor.click(seen(to));
    expect([editor.ends(), editor.said]).toEqual([['entrance', 'exit'], []]);
    for (const [order, { host, side }] of editor.session.track.junctions.entries()) {
      const { position } = editor.nodes(1).at(-order);
      const edge = baseRingValue(host, edgeOf(side));
      expect(side).toBe('right');
      // The junction is at the nearest ring, up to half a section along the edge.
      expect(vec3d.distance(position, edge)).toBeLessThan(1.1);
      expect(Math.abs(position[1] - edge[1])).toBeLessThan(0.11);
    }
  });

  test('from so far off that a node’s marker is wider than the floor', () => {
    const editor = openToDraw(stadium(), 600);
    editor.click([7, 0, -80], [30, 0, -30], [30, 0, 10], [7, 0, 40]);
    expect(editor.ends()).toEqual(['entrance', 'exit']);
  });

  test('when the mouse slips as it clicks, and when it clicks twice', () => {
    const editor = openToDraw(stadium());
    editor.drag([4, 0, -62], [4, 0, -60]);
    editor.click(...INFIELD, [-4.5, 0, 60], [-4.5, 0, 60]);
    expect([editor.shapes()[1], editor.ends()]).toEqual(['4', ['entrance', 'exit']]);
    expect(editor.nodes(1)[0].position[0]).toBeCloseTo(2, 1);
  });
});

test('a node that was drawn to the edge goes back to where it was clicked, if the route goes on', () => {
  const editor = openToDraw(stadium());
  editor.click([30, 0, -60], [4.5, 0, -20]);
  expect(editor.nodes(1)[1].position[0]).toBeCloseTo(2);
  editor.click([30, 0, 20]);
  expect(editor.nodes(1)[1].position).toEqual([4.5, 0, -20]);
});

test('where no junction can form, the pointer and then a notice say why', () => {
  const editor = openToDraw(stadium((position) => ({ position, sideConnect: true })));
  const reason = 'No junction: a side connection joins the routes here';
  expect(editor.label([3, 0, -60])).toBe(reason);
  editor.click([3, 0, -60]);
  expect(editor.said).toEqual([`${reason}.`]);
});

test('a junction forms wherever one is promised, and a beginning that fails is reported', () => {
  const beside = fc.tuple(fc.integer({ min: -6, max: 6 }), fc.constant(0), fc.integer({ min: -75, max: 75 }));
  const anywhere = fc.tuple(
    fc.integer({ min: -30, max: 30 }),
    fc.constant(0),
    fc.integer({ min: -75, max: 75 }),
  );
  let promised = 0;
  fc.assert(
    fc.property(beside, anywhere, anywhere, beside, (...points) => {
      const editor = openToDraw(stadium());
      const begins = editor.label(points[0]) === 'Begin here for a junction';
      for (const [order, point] of points.entries()) {
        const ends = editor.label(point) === 'End here for a junction';
        editor.click(point);
        if (ends) expect(editor.ends()).toContain('exit');
        if (begins && order === 1 && editor.nodes(1).length === 2 && editor.said.length === 0)
          expect(editor.ends()).toContain('entrance');
        promised += Number(ends);
      }
    }),
    { numRuns: 40 },
  );
  expect(promised).toBeGreaterThan(5);
});
