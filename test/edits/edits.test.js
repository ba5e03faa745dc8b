import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { insertNode } from '../../src/edits/insert-node.ts';
import { findStart } from '../../src/layout/lookup.ts';
import { floorWidth } from '../../src/layout/shapes.ts';
import { Track } from '../../src/track/track.ts';
import { openEditor, pointerAt, ringsOfRoute } from '../editor/support.js';
import { distanceToPolyline, ringsIn } from '../support/geometry.js';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../support/layouts.js';

const FINE = 0.5;

/** How far any of the named points of one layout's route is from the same line of the other's. */
function stray(before, after, name) {
  const original = ringsOfRoute(before, 0, FINE).map((ring) => ring[name]);
  return Math.max(...ringsOfRoute(after, 0, FINE).map((ring) => distanceToPolyline(ring[name], original)));
}

describe('inserting a node', () => {
  const sBend = () =>
    layoutOf(
      routeThrough([
        [0, 0, 0],
        { position: [0, 0, 30], tilt: -25 },
        { position: [30, 4, 55], tilt: 25, shape: shapeOfWidth(7) },
        [30, 4, 90],
      ]),
    );

  test('midway through a banked S-bend keeps the centre line and both edges', () => {
    const editor = openEditor(sBend());
    const before = editor.session.layout;
    const { length } = editor.session.track.spans()[1];
    editor.pick(0, 1);
    editor.run('node.insert');
    expect(editor.nodes()).toHaveLength(5);
    expect(editor.session.selection.nodes).toEqual([editor.nodes()[2].id]);
    for (const name of ['centre', 'left', 'right']) {
      expect(stray(before, editor.session.layout, name)).toBeLessThan(0.01 * length);
    }
  });

  test('moves the centre line of any span by less than 2% of its length', () => {
    const leg = fc.record({
      turn: fc.integer({ min: -100, max: 100 }),
      length: fc.integer({ min: 10, max: 60 }),
      rise: fc.integer({ min: -8, max: 8 }),
      tilt: fc.integer({ min: -60, max: 60 }),
    });
    fc.assert(
      fc.property(fc.array(leg, { minLength: 4, maxLength: 4 }), fc.nat(2), (legs, index) => {
        let [heading, position] = [0, [0, 0, 0]];
        const nodes = legs.map(({ turn, length, rise, tilt }) => {
          heading += (turn * Math.PI) / 180;
          position = [
            position[0] + length * Math.sin(heading),
            position[1] + rise,
            position[2] + length * Math.cos(heading),
          ];
          return { position, tilt };
        });
        const layout = layoutOf(routeThrough(nodes));
        const span = new Track(layout).spans()[index];
        expect(stray(layout, insertNode(layout, span).layout, 'centre')).toBeLessThan(0.02 * span.length);
      }),
      { numRuns: 60 },
    );
  });

  test('keeps a full roll running one way, and splits the span that closes a circuit', () => {
    const editor = openEditor(layoutOf(routeThrough([[0, 0, 0], { position: [0, 0, 80], tilt: 360 }])));
    editor.pick(0, 0);
    editor.run('node.insert');
    expect(editor.nodes().map(({ tilt }) => tilt)).toEqual([0, 180, 360]);

    const ring = openEditor(layoutOf(routeThrough(circle(30, 6), { closed: true })));
    const before = ring.session.layout;
    ring.run('node.add');
    expect(ring.nodes()).toHaveLength(7);
    expect(stray(before, ring.session.layout, 'centre')).toBeLessThan(0.2);
  });
});

describe('reversing a route', () => {
  const lopsided = {
    leftFloor: [-1, 0.2, 0.1],
    leftWall: [-1, 2, 0],
    rightFloor: [4, 0, 0],
    rightWall: [0.2, 1, 0.3],
  };
  const varied = (settings) =>
    routeThrough(
      [
        { position: [0, 0, 0], leftWall: false, interpolation: 'quadIn' },
        { position: [10, 3, 40], tilt: 30, shape: lopsided, tangentYaw: 12, maglock: true },
        { position: [50, 6, 50], tilt: 390, tangentPitch: -8, jump: true },
        { position: [70, 0, 20], tilt: 360, tangentDistance: 1.3, rightWall: false },
        { position: [40, 0, -30], tilt: 350 },
      ],
      settings,
    );
  const uprightLoop = () =>
    routeThrough([
      [0, 0, -40],
      [0, 0, 0],
      [0, 20, 20],
      { position: [0, 40, 0], tilt: 180 },
      { position: [0, 20, -20], tilt: 180 },
      [0, 0, 0.5],
      [0, 0, 40],
    ]);
  const linked = () => {
    const second = routeThrough([[40, 0, -70], { position: [0, 0, -90], tilt: 10 }]);
    return [varied({ link: second.id }), second];
  };

  test.each([
    ['an open route', () => [varied()]],
    ['a closed route', () => [varied({ closed: true })]],
    ['a loop with vertical nodes', () => [uprightLoop()]],
    ['two linked routes', linked],
  ])('keeps the surface, walls and gaps of %s', (_, routes) => {
    const editor = openEditor(layoutOf(...routes()));
    const before = new Track(editor.session.layout).spans();
    editor.run('route.reverse');
    const after = editor.session.track.spans();
    expect(after).toHaveLength(before.length);
    for (const old of before) {
      const span = after.find(({ from, to }) => from.id === old.to.id && to.id === old.from.id);
      const { leftWall, rightWall, maglock, jump } = old.from;
      expect(span.from).toMatchObject({ leftWall: rightWall, rightWall: leftWall, maglock, jump });
      const rings = ringsIn(span).reverse();
      for (const [index, ring] of ringsIn(old).entries()) {
        expect(vec3d.distance(ring.left, rings[index].right)).toBeLessThan(0.01);
        expect(vec3d.distance(ring.rightTop, rings[index].leftTop)).toBeLessThan(0.01);
      }
    }
  });

  test('leaves a circuit’s start where it was, and moves an open route’s to its new head', () => {
    for (const closed of [true, false]) {
      const editor = openEditor(layoutOf(varied({ closed })));
      const expected = editor.nodes().at(closed ? 0 : -1).id;
      editor.run('route.reverse');
      expect(findStart(editor.session.layout).node.id).toBe(expected);
    }
  });
});

test('splitting a circuit keeps every ring and the lap', () => {
  const editor = openEditor(
    layoutOf(
      routeThrough(
        circle(30).map((position, i) => ({ position, tilt: 5 * i })),
        { closed: true },
      ),
    ),
  );
  const { track } = editor.session;
  const [rings, length] = [track.spans().map(ringsIn), track.lap.length];
  editor.pick(0, 5);
  editor.run('route.split');
  expect(editor.session.layout.routes.map(({ nodes }) => nodes.length)).toEqual([5, 7]);
  expect(track.spans().map(ringsIn)).toEqual(rings);
  expect(track.lap).toMatchObject({ closed: true, length });
  editor.pick(0, 0);
  editor.run('route.split');
  expect(editor.refusals).toEqual([expect.stringContaining('already begins its route')]);
});

test('reordering routes leaves the start alone, and deleting a route clears the links to it', () => {
  const second = routeThrough(line([0, 0, 60], [0, 0, 90]));
  const editor = openEditor(layoutOf(routeThrough(line([0, 0, 0], [0, 0, 30]), { link: second.id }), second));
  const start = editor.nodes()[0];
  editor.run('route.move-down');
  expect(editor.session.layout.routes[0]).toBe(second);
  expect(findStart(editor.session.layout).node).toBe(start);
  editor.pick(0, 0);
  editor.run('route.delete');
  expect(editor.session.layout.routes.map(({ link }) => link)).toEqual([null]);
});

describe('a selection as one thing', () => {
  const banked = () =>
    layoutOf(
      routeThrough([
        [0, 0, 0],
        { position: [5, 2, 30], tilt: 20, tangentYaw: 10, leftWall: false },
        [40, 0, 50],
      ]),
    );

  test('mirrors into the mirror image of its surface', () => {
    const editor = openEditor(banked());
    const before = ringsOfRoute(editor.session.layout);
    editor.run('select.all');
    editor.run('nodes.mirror-x');
    for (const [index, { right }] of ringsOfRoute(editor.session.layout).entries()) {
      const [x, y, z] = before[index].left;
      expect(vec3d.distance(right, [40 - x, y, z])).toBeLessThan(1e-6);
    }
    expect(editor.nodes()[1]).toMatchObject({ leftWall: true, rightWall: false });
  });

  test('rotates rigidly, and scales about its centre', () => {
    const editor = openEditor(banked());
    const { length } = editor.session.track.lap;
    editor.run('select.all');
    editor.run('nodes.rotate', [180, 0]);
    expect(editor.nodes()[0].position).toEqual([-5, 0, 45]);
    expect(editor.session.track.lap.length).toBeCloseTo(length, 4);
    editor.run('nodes.scale', [200, 0]);
    expect(editor.session.track.lap.length).toBeCloseTo(2 * length, 4);
  });

  test('is pasted at the mouse with the same curve, even from across a closure', () => {
    const editor = openEditor(
      layoutOf(
        routeThrough(
          circle(30).map((position, i) => ({ position, tilt: 30 * i })),
          { closed: true },
        ),
      ),
    );
    const originals = editor.session.track.spans();
    editor.pick(0, 10, 1);
    editor.run('select.range');
    editor.run('edit.copy');
    editor.mouse = pointerAt(editor.view, [-60, 0, 0]);
    editor.run('edit.paste');
    const copies = editor.session.track.spansOf(editor.session.selection.route);
    expect(editor.nodes(1).map(({ tilt }) => tilt)).toEqual([300, 330, 360, 390]);
    expect(copies.map(({ length }) => length.toFixed(4))).toEqual(
      [10, 11, 0].map((i) => originals[i].length.toFixed(4)),
    );
    expect(editor.nodes(1)[2].position[0]).toBeCloseTo(-67.5, 1);
  });

  test('ramps height, tilt and width by distance', () => {
    const end = { position: [0, 8, 80], tilt: 40, shape: shapeOfWidth(12) };
    const editor = openEditor(layoutOf(routeThrough([[0, 0, 0], [0, 9, 20], [0, -5, 60], end])));
    editor.pick(0, 0, 3);
    for (const what of ['height', 'tilt', 'width']) editor.run(`nodes.ramp-${what}`);
    expect(editor.nodes().map((node) => [node.position[1], node.tilt, floorWidth(node.shape)])).toEqual([
      [0, 0, 4],
      [2, 10, 6],
      [6, 30, 10],
      [8, 40, 12],
    ]);
  });
});
