import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { aimNode, nodeFrame } from '../../../src/track/plan/node-frames.ts';
import { RouteChain } from '../../../src/track/plan/route-chain.ts';
import { Track } from '../../../src/track/track.ts';
import { degreesBetween, neighbours, ringsAlong, ringsIn } from '../../support/geometry.js';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';

const build = (route, settings = {}) => new Track({ ...layoutOf(route), ...settings });
const ringsOfRoute = (route, settings) => ringsAlong(build(route, settings), route);
const tilted = (points, tilts) => points.map((position, i) => ({ position, tilt: tilts[i] }));
const near = (vector) => vector.map((value) => expect.closeTo(value, 9));

/** Degrees of roll from ring to ring, about the direction of travel. */
const rollSteps = (rings) =>
  neighbours(rings).map(
    ([a, b]) => (Math.atan2(vec3d.dot(b.across, a.up), vec3d.dot(b.across, a.across)) * 180) / Math.PI,
  );
const sum = (values) => values.reduce((a, b) => a + b, 0);

describe('the world', () => {
  test('along +Z the right edge is at +X, and the default walls lean out by 0.57', () => {
    const [ring] = ringsOfRoute(routeThrough(line([0, 0, 0], [0, 0, 20])));
    expect([ring.leftTop, ring.left, ring.right, ring.rightTop]).toEqual(
      [
        [-2.57, 0.57, 0],
        [-2, 0, 0],
        [2, 0, 0],
        [2.57, 0.57, 0],
      ].map(near),
    );
  });

  test('positive tilt raises the right edge, yaw turns right and pitch turns up', () => {
    const first = (settings) =>
      ringsOfRoute(routeThrough([{ position: [0, 0, 0], ...settings }, [0, 0, 20]]))[0];
    expect(first({ tilt: 30 }).right).toEqual(near([Math.sqrt(3), 1, 0]));
    expect(first({ tangentYaw: 30 }).forward).toEqual(near([0.5, 0, Math.sqrt(0.75)]));
    expect(first({ tangentPitch: 30 }).forward).toEqual(near([0, 0.5, Math.sqrt(0.75)]));
  });

  test('a node can be aimed along any direction, with any right', () => {
    const route = routeThrough([
      [0, 0, 0],
      [5, 3, 20],
      [30, -4, 25],
    ]);
    for (const direction of [
      [1, 0, 0],
      [0, 1, 0],
      [0, -1, 0],
      [-1, 2, -3],
      [0, 0.1, -1],
    ]) {
      const forward = vec3d.normalize(direction);
      const right = vec3d.normalize(vec3d.cross([0.3, 0.2, 0.9], forward));
      const aim = aimNode(new RouteChain(route), 1, forward, right);
      const frame = nodeFrame(
        new RouteChain({ ...route, nodes: route.nodes.with(1, { ...route.nodes[1], ...aim }) }),
        1,
      );
      expect([frame.forward, frame.right]).toEqual([near([...forward]), near([...right])]);
    }
  });
});

describe('frames', () => {
  const loop = Array.from({ length: 8 }, (_, i) => [
    0,
    40 - 40 * Math.cos((i * Math.PI) / 4),
    40 * Math.sin((i * Math.PI) / 4),
  ]);

  test.each([
    [[0, 0, 0, 180, 180, 180, 180, 0]],
    [[0, 0, 0, 180, 180, 180, 180, 360]],
    [[0, 0, 0, -180, -180, -180, -180, 0]],
  ])('a loop with two vertical tangents and tilts %j never twists', (tilts) => {
    const rings = ringsOfRoute(routeThrough(tilted(loop, tilts), { closed: true }), { sectionLength: 1 });
    for (const ring of rings) expect(ring.across).toEqual(near([1, 0, 0]));
    expect(Math.max(...neighbours(rings).map(([a, b]) => degreesBetween(a.up, b.up)))).toBeLessThan(5);
  });

  test('a straight along +Y takes its right from +X', () => {
    for (const ring of ringsOfRoute(routeThrough(line([0, 0, 0], [0, 60, 0], 3))))
      expect(ring.across).toEqual(near([1, 0, 0]));
  });

  test.each([0.001, 10])(
    'raising one of six level nodes by %d flips nothing and leaves far spans alone',
    (height) => {
      const route = routeThrough(line([0, 0, 0], [0, 0, 100], 6));
      const track = build(route);
      const raised = {
        ...route,
        nodes: route.nodes.with(1, { ...route.nodes[1], position: [0, height, 20] }),
      };
      expect(track.update(layoutOf(raised)).added.map((span) => span.index)).toEqual([0, 1, 2]);
      for (const ring of ringsAlong(track, raised)) expect(ring.across).toEqual(near([1, 0, 0]));
    },
  );

  test('an untilted helix of three turns is level everywhere', () => {
    const helix = Array.from({ length: 13 }, (_, i) => [
      30 * Math.cos((i * Math.PI) / 2),
      -12 * i,
      30 * Math.sin((i * Math.PI) / 2),
    ]);
    for (const ring of ringsOfRoute(routeThrough(helix))) expect(ring.across[1]).toBeCloseTo(0, 9);
  });

  test('a closed trefoil ends on the very ring that it starts with', () => {
    const trefoil = Array.from({ length: 15 }, (_, i) => (2 * Math.PI * i) / 15).map((t) => [
      30 * (Math.sin(t) + 2 * Math.sin(2 * t)),
      -30 * Math.sin(3 * t),
      30 * (Math.cos(t) - 2 * Math.cos(2 * t)),
    ]);
    const rings = ringsOfRoute(routeThrough(trefoil, { closed: true }));
    expect(rings.at(-1)).toEqual(rings[0]);
    expect(Math.max(...neighbours(rings).map(([a, b]) => degreesBetween(a.across, b.across)))).toBeLessThan(
      10,
    );
  });

  test.each([[[0, 170, 190, 360]], [[0, 360]]])('tilts %j roll one way, by a whole turn', (tilts) => {
    const steps = rollSteps(
      ringsOfRoute(routeThrough(tilted(line([0, 0, 0], [0, 0, 120], tilts.length), tilts))),
    );
    expect(Math.min(...steps)).toBeGreaterThanOrEqual(0);
    expect(sum(steps)).toBeCloseTo(360, 6);
  });

  test('the closing span takes the short way, so a corkscrew is not unwound', () => {
    const route = routeThrough(tilted(circle(80, 6), [0, 120, 240, 360, 360, 360]), { closed: true });
    for (const ring of ringsIn(build(route).spansOf(route.id).at(-1)))
      expect(ring.up).toEqual(near([0, 1, 0]));
  });

  test('the roll rate does not jump at a node', () => {
    const route = routeThrough(
      tilted(
        [
          [0, 0, 0],
          [0, 0, 20],
          [0, 0, 70],
          [0, 0, 80],
        ],
        [0, 40, 60, 120],
      ),
    );
    const steps = rollSteps(ringsOfRoute(route, { sectionLength: 0.05 }));
    expect(Math.max(...neighbours(steps).map(([a, b]) => Math.abs(a - b)))).toBeLessThan(
      Math.max(...steps) / 40,
    );
  });
});

describe('sections', () => {
  test('are even within each span and never run backwards, however uneven the nodes', () => {
    const route = routeThrough([0, 1, 500, 501].map((x) => [x, 0, 0]));
    for (const span of build(route).spansOf(route.id)) {
      for (const [a, b] of neighbours(ringsIn(span)))
        expect(b.centre[0] - a.centre[0]).toBeCloseTo(span.length / span.sections, 6);
    }
  });

  test.each([0, 0.3, 1, 2])(
    'are even within 2%% round a bend with tangent distance %d',
    (tangentDistance) => {
      const route = routeThrough(
        [
          [0, 0, 0],
          [0, 0, 60],
          [60, 0, 60],
          [60, 0, 0],
        ].map((position) => ({ position, tangentDistance })),
      );
      const span = build(route).spansOf(route.id)[1];
      for (const [a, b] of neighbours(ringsIn(span))) {
        expect(Math.abs(vec3d.dist(a.centre, b.centre) / (span.length / span.sections) - 1)).toBeLessThan(
          0.02,
        );
      }
    },
  );

  test.each([
    [
      'a repeated node',
      routeThrough([
        [0, 0, 0],
        [0, 0, 0],
        [0, 0, 20],
      ]),
    ],
    [
      'only repeated nodes',
      routeThrough(
        [
          [1, 1, 1],
          [1, 1, 1],
          [1, 1, 1],
        ],
        { closed: true },
      ),
    ],
    [
      'handles of no length',
      routeThrough(circle(20, 4).map((position) => ({ position, tangentDistance: 0 }))),
    ],
    ['two closed nodes', routeThrough(line([0, 0, 0], [0, 0, 40]), { closed: true })],
    [
      'a vertical that doubles back',
      routeThrough([
        [0, 0, 0],
        [0, 30, 0],
        [0, 0, 0],
      ]),
    ],
  ])('have sound frames with %s', (_, route) => {
    for (const ring of ringsOfRoute(route)) {
      expect(Object.values(ring).flat().every(Number.isFinite)).toBe(true);
      expect([vec3d.length(ring.across), vec3d.length(ring.up)]).toEqual(near([1, 1]));
    }
  });

  test('one node makes no track, closed or not', () => {
    expect(build(routeThrough([[0, 0, 0]], { closed: true })).spans()).toEqual([]);
  });

  test('the shape follows the easing of the node that the span leaves', () => {
    const widthAtQuarter = (interpolation) => {
      const route = routeThrough([
        { position: [0, 0, 0], interpolation },
        { position: [0, 0, 8], shape: shapeOfWidth(12) },
      ]);
      return 2 * ringsOfRoute(route)[1].right[0];
    };
    expect(['linear', 'smoothStep', 'quadIn', 'quadOut'].map(widthAtQuarter)).toEqual(
      near([6, 5.25, 4.5, 7.5]),
    );
  });
});

describe('the lap', () => {
  test('counts a jump as its chord and a teleporter as nothing', () => {
    const route = routeThrough(
      [
        [0, 0, 0],
        { position: [0, 0, 20], jump: true },
        [0, 0, 30],
        { position: [0, 0, 50], teleporter: true },
      ],
      { closed: true },
    );
    const track = build(route);
    expect(track.spans().map((span) => span.sections)).toEqual([10, 0, 10, 0]);
    expect([track.lap.closed, track.lap.length]).toEqual([true, expect.closeTo(50, 9)]);
  });

  test('runs through section links, which build the same track as one closed route', () => {
    const points = circle(50);
    const [first, second] = [routeThrough(points.slice(0, 5)), routeThrough(points.slice(5))];
    const track = new Track(layoutOf({ ...first, link: second.id }, { ...second, link: first.id }));
    expect(track.lap.closed).toBe(true);
    expect(track.spans().map(ringsIn)).toEqual(
      build(routeThrough(points, { closed: true }))
        .spans()
        .map(ringsIn),
    );
  });

  test('starts at the chosen node, and ends with an open route', () => {
    const route = routeThrough(line([0, 0, 0], [0, 0, 60], 4));
    const { lap } = build(route, { start: route.nodes[1].id });
    expect([lap.closed, lap.length]).toEqual([false, expect.closeTo(40, 9)]);
  });
});
