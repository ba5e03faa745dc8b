import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { appendNode } from '../../../src/edits/add-nodes.ts';
import { changeNodes, changeRoute, removeNodes } from '../../../src/edits/changes.ts';
import { mirrorNodes, moveNodes, rotateNodes, scaleNodes, WIDTH } from '../../../src/edits/group-edits.ts';
import { insertNode } from '../../../src/edits/insert-node.ts';
import { reverseRoute, splitRoute } from '../../../src/edits/route-edits.ts';
import * as hoverline from '../../../src/index.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { fitOf, placesIn, sessionOn } from './support.js';

/** Clockwise, with nodes 0 to 6 on a straight up x = 0. */
const circuit = () =>
  routeThrough(
    [...line([0, 0, 0], [0, 0, 240], 7), [40, 0, 290], [90, 0, 240], [100, 0, 100], [80, 0, 0], [40, 0, -40]],
    { closed: true },
  );
/** On the outer edge, from the span that leaves node 1 to the one that leaves node 4. */
const pitLane = (settings) =>
  routeThrough([[-2, 0, 60], ...line([-12, 0, 90], [-12, 0, 150], 3), [-2, 0, 180]], settings);
const laneOnLane = () =>
  routeThrough([
    [-14.7, 0, 100],
    [-24, 0, 120],
    [-14.7, 0, 140],
  ]);

const withPit = (...more) => sessionOn(layoutOf(circuit(), pitLane(), ...more));
const positionsOf = ({ layout }, route = 1) => layout.routes[route].nodes.map(({ position }) => position);
const near = (points, digits = 2) =>
  points.map((point) => point.map((value) => expect.closeTo(value, digits)));
const edit = (session, change, route, indices, ...values) =>
  session.edit('Edit', (layout) => change(layout, placesIn(layout, route, indices), ...values));
const messagesOf = ({ reports }) =>
  reports.flat().map(({ message, meant }) => (meant ? `(${message})` : message));
const kindsOfProblem = ({ track }) => geometricProblems(track).map(({ kind }) => kind);

function expectWelded(session, count = 2) {
  const { junctions } = new Track(session.layout);
  expect(junctions).toHaveLength(count);
  for (const { gap, heading, floor } of junctions.map(fitOf)) {
    expect(gap).toBeLessThan(0.3);
    expect(heading).toBeGreaterThan(0.85);
    expect(floor).toBeGreaterThan(0.99);
  }
  expect(session.reports).toEqual([]);
}

describe('a welded end', () => {
  test.each([
    ['moved away', moveNodes, [4, 0, 0], [2, 0, 60]],
    ['moved towards it', moveNodes, [-3, 0, 0], [-5, 0, 60]],
    ['raised', moveNodes, [0, 3, 0], [-2, 3, 60]],
    ['widened', changeNodes, (node) => WIDTH.write(node, 12), [-6, 0, 60]],
    ['banked', changeNodes, () => ({ tilt: -30 }), [-Math.sqrt(3), 1, 60]],
  ])(
    'goes with a host that is %s, in one undo step, and the rest of its lane stays',
    (_, change, value, end) => {
      const session = withPit();
      const before = session.layout;
      edit(session, change, 0, [0, 1, 2, 3], value);
      expectWelded(session);
      expect(positionsOf(session)[0]).toEqual(near([end], 0)[0]);
      expect(session.layout.routes[1].nodes.slice(1, 4)).toEqual(before.routes[1].nodes.slice(1, 4));
      session.undo();
      expect([session.layout === before, session.undoLabel]).toEqual([true, undefined]);
    },
  );

  test('follows each step of a drag, and is back when that is cancelled', () => {
    const session = withPit();
    const before = session.layout;
    for (const x of [5, 20, 1]) {
      session.preview('Move', (layout) => moveNodes(layout, placesIn(layout, 0, [1, 2]), [x, 0, 0]));
      expectWelded(session);
    }
    session.cancel();
    expect(session.layout).toBe(before);
  });

  test.each([[[3, 2, 1]], [[25, 6, -10]]])('comes back when its host does, from %j', (by) => {
    const session = withPit();
    const was = positionsOf(session);
    edit(session, moveNodes, 0, [1, 2], by);
    edit(session, moveNodes, 0, [1, 2], vec3d.negate(by));
    expect(positionsOf(session)[0]).toEqual(near(was, 1)[0]);
    expect(session.layout.routes[1].nodes[0].tangentYaw).toBeCloseTo(0, by[0] > 10 ? -1 : 2);
  });

  test.each([
    ['into the lane', [-1, 0, 0]],
    ['away from it', [1, 0, 0]],
    ['up', [0, 1, 0]],
    ['along it', [0, 0, 0.5]],
  ])('takes its lane along when its host goes far %s, at once or by nudges', (_, by) => {
    for (const steps of [1, 15]) {
      const session = withPit();
      for (let step = 0; step < steps; step++)
        edit(session, moveNodes, 0, [0, 1, 2, 3], vec3d.mulScalar(by, 30 / steps));
      expectWelded(session);
      expect(geometricProblems(session.track).filter(({ route }) => route === 1)).toEqual([]);
    }
  });

  test('pushes the middle of its lane too, if its host would run over that', () => {
    const session = withPit();
    for (let step = 0; step < 10; step++) edit(session, moveNodes, 0, [1, 2, 3, 4, 5], [-2, 0, 0]);
    expectWelded(session);
    expect(session.track.crossings.length).toBe(0);
  });

  test('takes no more of a branch with it than it must, if that has no other weld', () => {
    const session = sessionOn(layoutOf(circuit(), routeThrough(line([-2, 0, 60], [-50, 0, 200], 5))));
    const was = positionsOf(session);
    edit(session, moveNodes, 0, [0, 1, 2, 3], [2, 0, 0]);
    expect(positionsOf(session)).toEqual([...near([[0, 0, 60]]), ...was.slice(1)]);
    edit(session, moveNodes, 0, undefined, [0, 0, 5]);
    expect(positionsOf(session).at(-1)).toEqual([-50, 0, 205]);
  });

  test('is not touched by an edit elsewhere, a flag, or a node inserted on the straight', () => {
    const session = withPit();
    const lane = session.layout.routes[1];
    edit(session, moveNodes, 0, [9], [5, 0, 0]);
    edit(session, changeNodes, 0, undefined, () => ({ maglock: true }));
    session.edit('Insert', (layout) => insertNode(layout, session.track.spans()[1], 0.3));
    session.edit('Split', (layout) => splitRoute(layout, placesIn(layout, 0, [3])[0]));
    expect(session.layout.routes.at(-1)).toBe(lane);
    expectWelded(session);
  });

  test('finds the new edge when the nodes of its span are deleted', () => {
    const session = withPit();
    edit(session, moveNodes, 0, [1, 2], [-6, 0, 0]);
    edit(
      session,
      (layout, places) =>
        removeNodes(
          layout,
          places.map(({ node }) => node.id),
        ),
      0,
      [1, 2],
    );
    expectWelded(session);
  });

  test('is moved once if it is selected with its host, and stays on the edge if both are scaled', () => {
    const session = withPit();
    const both = (layout) => [...placesIn(layout, 0), ...placesIn(layout, 1)];
    for (const [change, value] of [
      [moveNodes, [7, 1, 0]],
      [rotateNodes, 40],
      [mirrorNodes, 0],
    ]) {
      const plain = change(session.layout, both(session.layout), value);
      session.edit('Edit', (layout) => change(layout, both(layout), value));
      expect(session.layout).toEqual(plain);
    }
    session.edit('Scale', (layout) => scaleNodes(layout, both(layout), 3));
    expectWelded(session);
  });

  test('is left as it is in a layout that takes the place of this one', () => {
    const session = withPit();
    const torn = moveNodes(session.layout, placesIn(session.layout, 0, [1, 2]), [9, 0, 0]);
    session.substitute('Restore', torn);
    expect([session.layout === torn, session.reports, session.undoLabel]).toEqual([true, [], 'Restore']);
  });

  test('carries the lanes on its lane', () => {
    const session = withPit(laneOnLane());
    edit(session, moveNodes, 0, [1, 2, 3], [-25, 8, 0]);
    expectWelded(session, 4);
  });
});

describe('a lane', () => {
  test.each([
    ['moved', moveNodes, [100, 5, -30]],
    ['rotated', rotateNodes, 135],
    ['mirrored across its straight', mirrorNodes, 0],
    ['mirrored along its straight', mirrorNodes, 2],
  ])('goes whole, with the lane on it, when its host is %s', (_, change, value) => {
    const session = withPit(laneOnLane());
    const distances = () =>
      [1, 2]
        .flatMap((route) => positionsOf(session, route))
        .map((point) => [0, 6, 9].map((index) => vec3d.dist(point, positionsOf(session, 0)[index])));
    const was = distances();
    edit(session, change, 0, undefined, value);
    expect(distances()).toEqual(near(was));
    expectWelded(session, 4);
  });

  test('turns round with its host, with its snaps, smoothing, links and lanes', () => {
    const spur = routeThrough(
      [
        [2, 0, 100],
        [14, 0, 130],
      ],
      { snapExit: false, entranceSmoothing: 7 },
    );
    const session = withPit(laneOnLane(), spur);
    session.edit('Split', (layout) => splitRoute(layout, placesIn(layout, 1, [3])[0]));
    const before = session.layout;
    session.edit('Reverse', (layout) => reverseRoute(layout, layout.routes[0]));
    const { routes } = session.layout;
    for (const route of routes.keys())
      expect(positionsOf(session, route)).toEqual(positionsOf({ layout: before }, route).reverse());
    expect([routes[1].link, routes[2].link]).toEqual([null, routes[1].id]);
    expect(routes[4]).toMatchObject({
      snapEntrance: false,
      snapExit: true,
      entranceSmoothing: 4,
      exitSmoothing: 7,
    });
    expectWelded(session, 5);
    session.undo();
    expect(session.layout).toBe(before);
  });

  test.each([0, 1])(
    'beside its host turns round with it, and not the host with the lane, if route %i has the flag',
    (flagged) => {
      const session = sessionOn(layoutOf(circuit(), routeThrough(line([5, 0, 80], [5, 0, 160], 3))));
      edit(session, changeNodes, flagged, undefined, () => ({ sideConnect: true }));
      expect(session.reports.pop()).toMatchObject([{ meant: true }, { meant: true }]);
      const [host] = session.layout.routes;
      session.edit('Reverse', (layout) => reverseRoute(layout, layout.routes[1]));
      expect(session.layout.routes[0]).toBe(host);
      session.undo();
      session.edit('Reverse', (layout) => reverseRoute(layout, host));
      expect([positionsOf(session)[0], session.reports]).toEqual([[5, 0, 160], []]);
    },
  );

  test('that is reversed leaves its host alone, and is right once that is reversed too', () => {
    const session = withPit(laneOnLane());
    const [host] = session.layout.routes;
    session.edit('Reverse', (layout) => reverseRoute(layout, layout.routes[1]));
    expect(session.layout.routes[0]).toBe(host);
    expect([1, 2].map((route) => positionsOf(session, route)[0][2])).toEqual([180, 140]);
    session.edit('Reverse', (layout) => reverseRoute(layout, host));
    expectWelded(session, 4);
    expect(kindsOfProblem(session)).toEqual([]);
  });
});

describe('a broken join is told', () => {
  const ENTRANCE = 'The entrance of route 1 is no longer welded to route 0';
  const deleting = (route) => (layout) =>
    removeNodes(
      layout,
      layout.routes[route].nodes.map(({ id }) => id),
    );

  test('when a jump takes the edge from under it', () => {
    const session = withPit();
    edit(session, changeNodes, 0, [1], () => ({ jump: true }));
    expect(session.reports).toEqual([[{ kind: 'entrance', route: 1, meant: false, message: ENTRANCE }]]);
    session.undo();
    session.redo();
    expect(session.reports).toHaveLength(1);
  });

  test('quietly and once, when a drag of the end itself is over', () => {
    const session = withPit();
    for (const x of [-5, -8])
      session.preview('Move', (layout) => moveNodes(layout, placesIn(layout, 1, [0]), [x, 0, 0]));
    expect(session.reports).toEqual([]);
    session.commit();
    expect(messagesOf(session)).toEqual([`(${ENTRANCE})`]);
  });

  test.each([
    [
      'its snap is off',
      (layout) => changeRoute(layout, layout.routes[1].id, { snapEntrance: false }),
      [`(${ENTRANCE})`],
    ],
    [
      'it is drawn on',
      (layout) => appendNode(layout, layout.routes[1], [-20, 0, 220]),
      ['(The exit of route 1 is no longer welded to route 0)'],
    ],
    [
      'its host is deleted',
      deleting(0),
      ['entrance', 'exit'].map((end) => `The ${end} of route 0 is no longer welded to the deleted route`),
    ],
    ['it is deleted itself: never', deleting(1), []],
  ])('when %s', (_, change, messages) => {
    const session = withPit();
    session.edit('Edit', change);
    expect(messagesOf(session)).toEqual(messages);
  });

  test('for a section link, but not when its routes are split or reversed', () => {
    const session = sessionOn(layoutOf(routeThrough(line([0, 0, 0], [0, 0, 200], 8))));
    for (const index of [6, 4, 2])
      session.edit('Split', (layout) => splitRoute(layout, placesIn(layout, 0, [index])[0]));
    session.edit('Reverse', (layout) => reverseRoute(layout, layout.routes[0]));
    expect(session.reports).toEqual([]);
    session.edit('Unlink', (layout) => changeRoute(layout, layout.routes[3].id, { link: null }));
    session.edit('Delete', deleting(1));
    expect(messagesOf(session)).toEqual([
      '(The section link between route 3 and route 2 is gone)',
      'The section link between route 0 and the deleted route is gone',
      'The section link between route 1 and the deleted route is gone',
    ]);
  });

  test('for a side connection, but not while it holds', () => {
    const beside = line([5, 0, 80], [5, 0, 160], 3).map((position) => ({ position, sideConnect: true }));
    const session = sessionOn(layoutOf(circuit(), routeThrough(beside)));
    edit(session, moveNodes, 0, undefined, [-1, 0, 0]);
    session.edit('Insert', (layout) => insertNode(layout, session.track.spans()[2]));
    session.edit('Reverse', (layout) => reverseRoute(layout, layout.routes[1]));
    expect(session.reports).toEqual([]);
    edit(session, changeNodes, 1, undefined, () => ({ sideConnect: false }));
    session.undo();
    edit(session, moveNodes, 0, undefined, [-4, 0, 0]);
    const message = 'The side of route 1 is no longer connected to route 0';
    expect(messagesOf(session)).toEqual([`(${message})`, message]);
  });
});

describe('in the library', () => {
  const idsOf = (layout, from, to) => layout.routes[0].nodes.slice(from, to).map(({ id }) => id);

  test('an edit leaves the lanes alone, and keepJoins carries them as the editor does', () => {
    const session = withPit();
    const start = session.layout;
    const moved = hoverline.moveNodes(start, idsOf(start, 1, 3), [4, 3, 0]);
    expect(moved.routes[1]).toBe(start.routes[1]);
    edit(session, moveNodes, 0, [1, 2], [4, 3, 0]);
    expect(hoverline.keepJoins(start, moved)).toEqual(session.layout);
    expectWelded(session);
  });

  test('a reversed example has no new problem', async () => {
    const { layout } = await hoverline.readLayout('a.json', readFileSync('public/examples/crossroads.json'));
    const reversed = hoverline.keepJoins(layout, hoverline.reverseRoute(layout, layout.routes[0].id));
    const headings = (each) => new Track(each).junctions.map((junction) => fitOf(junction).heading > 0.5);
    expect(headings(layout).length).toBeGreaterThan(1);
    expect(headings(reversed)).toEqual(headings(layout));
    expect(hoverline.brokenJoins(layout, reversed)).toEqual([]);
  });

  test('a program that reverses or moves each route in turn does so once to each', () => {
    const { layout } = withPit();
    const inTurn = (change) => layout.routes.reduce(change, layout);
    const placesOfLane = ({ routes }) => routes[1].nodes.map(({ position }) => position);
    const reversed = inTurn((now, { id }) => hoverline.reverseRoute(now, id));
    const raised = inTurn((now, { nodes }) =>
      hoverline.moveNodes(
        now,
        nodes.map(({ id }) => id),
        [0, 5, 0],
      ),
    );
    expect(placesOfLane(reversed)).toEqual(placesOfLane(layout).toReversed());
    expect(placesOfLane(raised).map(([, y]) => y)).toEqual(placesOfLane(layout).map(([, y]) => y + 5));
    for (const done of [reversed, raised]) expect(hoverline.keepJoins(layout, done)).toEqual(done);
  });

  test('broken joins can be asked for', () => {
    const { layout } = withPit();
    const jumping = hoverline.changeNodes(layout, idsOf(layout, 4, 5), { jump: true });
    expect(hoverline.brokenJoins(layout, jumping)).toMatchObject([{ kind: 'exit', route: 1 }]);
  });
});
