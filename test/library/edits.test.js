import { describe, expect, test } from 'vitest';
import * as hoverline from '../../src/index.ts';
import { circle, layoutOf, line, routeThrough } from '../support/layouts.js';

const { InputError, Track, createRoute, createZone } = hoverline;
const ZONE = createZone({ name: 'Mine' });
const STRAIGHT = { ...layoutOf(routeThrough(line([0, 0, 0], [0, 0, 90], 4))), zones: [ZONE] };
const ROUTE = STRAIGHT.routes[0].id;
const IDS = STRAIGHT.routes[0].nodes.map(({ id }) => id);

const each = (layout, key, route = 0) => layout.routes[route].nodes.map((node) => node[key]);
const along = (layout, axis, route) => each(layout, 'position', route).map((position) => position[axis]);
const lapLength = (layout) => new Track(layout).lap.length;

describe('nodes', () => {
  test('take any keys, and keep their ids; the others are shared', () => {
    const changed = hoverline.changeNodes(STRAIGHT, IDS.slice(1, 3), ({ position }) => ({
      tilt: position[2],
      id: 0,
    }));
    expect([each(changed, 'tilt'), each(changed, 'id')]).toEqual([[0, 30, 60, 0], IDS]);
    expect(changed.routes[0].nodes[0]).toBe(STRAIGHT.routes[0].nodes[0]);
    expect(hoverline.changeNodes(STRAIGHT, IDS, { maglock: false })).toBe(STRAIGHT);
  });

  test('move, turn, spread and mirror as a group; an id that is given twice counts once', () => {
    expect(along(hoverline.moveNodes(STRAIGHT, [IDS[1], IDS[1]], [0, 2, 0]), 1)).toEqual([0, 2, 0, 0]);
    expect(along(hoverline.rotateNodes(STRAIGHT, IDS, 90), 0)).toEqual([-45, -15, 15, 45]);
    expect(along(hoverline.scaleNodes(STRAIGHT, IDS, 2), 2)).toEqual([-45, 15, 75, 135]);
    expect(['x', 'z'].map((axis) => along(hoverline.mirrorNodes(STRAIGHT, IDS, axis), 2)[0])).toEqual([
      0, 90,
    ]);
  });

  test('tilt, and ramp between two ends', () => {
    const tilted = hoverline.tiltNodes(STRAIGHT, [IDS[3]], 30);
    expect(each(hoverline.rampNodes(tilted, [IDS[0], IDS[3]], 'tilt'), 'tilt')).toEqual([0, 10, 20, 30]);
  });

  test('are added with their ids given back, and removed', () => {
    const { layout, nodes } = hoverline.appendNode(STRAIGHT, ROUTE, [0, 0, 120]);
    expect([lapLength(layout), each(layout, 'id')]).toEqual([expect.closeTo(120), [...IDS, ...nodes]]);
    expect(each(hoverline.removeNodes(layout, nodes), 'id')).toEqual(IDS);
    const copy = hoverline.duplicateNodes(STRAIGHT, IDS.slice(2), [20, 0, 0]);
    expect([along(copy.layout, 0, 1), each(copy.layout, 'id', 1)]).toEqual([[20, 20], copy.nodes]);
    expect(
      hoverline.addRoute(STRAIGHT, [
        [50, 0, 0],
        [50, 0, 9],
      ]).nodes,
    ).toHaveLength(2);
  });

  test('one that is inserted, in a closure too, leaves the track as it was', () => {
    const ring = layoutOf(routeThrough(circle(40), { closed: true }));
    const { layout, nodes } = hoverline.insertNode(ring, each(ring, 'id').at(-1), 0.25);
    expect(each(layout, 'id')).toEqual([...each(ring, 'id'), ...nodes]);
    expect(lapLength(layout)).toBeCloseTo(lapLength(ring), 0);
  });

  test('a set piece has the defaults for what is left out', () => {
    const { layout, nodes } = hoverline.insertPiece(STRAIGHT, IDS[3], {
      kind: 'arc',
      side: 'left',
      radius: 30,
    });
    expect(each(layout, 'position').at(-1)).toEqual([-30, 0, 120]);
    expect([nodes.length, each(layout, 'tilt').at(-2)]).toEqual([3, 15]);
  });
});

test('a route splits, unlinks, links, reverses, closes and changes its place', () => {
  const split = hoverline.splitRoute(STRAIGHT, IDS[2]);
  const tail = split.routes[1].id;
  const parted = hoverline.setLink(split, ROUTE, null);
  const linked = [split, parted].map((layout) => hoverline.setLink(layout, ROUTE, tail));
  expect([split, parted, ...linked].map((layout) => Math.round(lapLength(layout)))).toEqual([90, 30, 90, 90]);
  expect(hoverline.moveRoute(split, tail, -1).routes.map(({ id }) => id)).toEqual([tail, ROUTE]);
  expect(each(hoverline.reverseRoute(STRAIGHT, ROUTE), 'id')).toEqual(IDS.toReversed());
  expect(new Track(hoverline.setClosed(STRAIGHT, ROUTE, true)).lap.closed).toBe(true);
  expect(hoverline.changeRoute(STRAIGHT, ROUTE, { exitSmoothing: 9 }).routes[0].exitSmoothing).toBe(9);
});

test('a zone is added, changed, fitted to nodes and removed', () => {
  const { layout, zone: other } = hoverline.addZone(STRAIGHT, { drag: 2 });
  const two = hoverline.changeZone(layout, other.id, { grip: 0.5, drag: undefined });
  const fitted = hoverline.fitZoneToNodes(two, other.id, IDS.slice(1, 3));
  expect(hoverline.removeZone(fitted, ZONE.id).zones).toMatchObject([
    { grip: 0.5, drag: 2, position: [0, 0, 45], scale: [8, 8, 38] },
  ]);
});

test.each([
  ['insertNode', (layout) => hoverline.insertNode(layout, layout.routes[0].nodes[0].id).layout],
  ['splitRoute', (layout) => hoverline.splitRoute(layout, layout.routes[0].nodes[2].id)],
  ['addZone', (layout) => hoverline.addZone(layout).layout],
])('%s gives new ids to a layout that another thread numbered', (_, edit) => {
  let next = createZone().id;
  const foreign = JSON.parse(JSON.stringify(STRAIGHT), (key, value) => (key === 'id' ? ++next : value));
  const ids = JSON.stringify(edit(foreign)).match(/"id":\d+/g);
  expect([ids.length, new Set(ids).size]).toEqual([7, 7]);
});

const EDITS = { ...hoverline };
const EMPTY = createRoute([]);

test.each([
  ['moveNodes', [[-7], [0, 0, 0]], 'the layout has no node with the id -7'],
  ['moveNodes', [[], [0, 0, 0]], 'no nodes were given'],
  ['moveNodes', [IDS, [Number.NaN, 0, 0]], 'route 0, node 0: a coordinate is NaN'],
  ['scaleNodes', [IDS, 1e6], 'a coordinate is'],
  ['removeNodes', [[ROUTE]], 'no node with the id'],
  ['mirrorNodes', [IDS, 'y'], 'the axis is y; it must be one of x, z'],
  ['rampNodes', [IDS, 'grip'], 'one of height, tilt, width'],
  ['addRoute', [[]], 'a route needs a node'],
  ['appendNode', [EMPTY.id, [0, 0, 0]], 'has no nodes'],
  ['insertNode', [IDS[3]], 'no span leaves the last node'],
  ['insertNode', [IDS[0], 2], 'the fraction is 2'],
  ['insertPiece', [IDS[3], { kind: 'helix', turns: 1e9 }], "the helix's turns is 1000000000"],
  ['insertPiece', [IDS[3], { kind: 'chicane' }], 'one of straight, arc'],
  ['splitRoute', [IDS[0]], 'already begins its route'],
  ['setLink', [ROUTE, -7], 'no route with the id -7'],
  ['moveRoute', [ROUTE, 2], 'the step is 2'],
  ['changeRoute', [ROUTE, { exitSmoothing: -1 }], 'route 0: the exit smoothing is -1'],
  ['changeZone', [ZONE.id, { gravity: Infinity }], 'zone 0: gravity is Infinity'],
  ['changeNodes', [IDS, { tilt: '5' }], 'tilt must be a number'],
  ['changeNodes', [IDS, { maglock: 1 }], 'maglock must be true or false'],
  ['changeNodes', [IDS, { shape: { leftFloor: [-1, 0, 0] } }], 'leftWall must be a list of three numbers'],
  ['changeNodes', [IDS, { maglok: true }], 'there is no key maglok'],
  ['changeRoute', [ROUTE, { exitSmoothing: 2.5 }], 'exitSmoothing must be a whole number'],
  ['changeRoute', [ROUTE, { network: 'Lane' }], 'network must be one of'],
  ['changeRoute', [ROUTE, { colours: { floor: 'red' } }], 'floor must be a colour'],
  ['addZone', [{ name: null }], 'name must be text'],
  ['removeZone', [-7], 'no zone with the id -7'],
])('%s refuses %j', (edit, args, message) => {
  const attempt = () => EDITS[edit]({ ...STRAIGHT, routes: [...STRAIGHT.routes, EMPTY] }, ...args);
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(message);
});
