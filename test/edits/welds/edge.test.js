import { expect, test } from 'vitest';
import { edgeNear, weldEnd } from '../../../src/edits/welds/edge.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';

const hostOf = (settings = {}) =>
  routeThrough(line([0, 0, 0], [0, 0, 200], 6).map((position) => ({ position, ...settings })));

function welded(host, points, end = 'entrance') {
  const lane = routeThrough(points);
  const welding = weldEnd(new Track(layoutOf(host)), layoutOf(host, lane), lane.id, end);
  const node = welding?.layout.routes[1].nodes.at(end === 'entrance' ? 0 : -1);
  return { ...welding, node, junctions: welding && new Track(welding.layout).junctions };
}

test('an edge is near anywhere over the floor and within the threshold of it', () => {
  const track = new Track(layoutOf(hostOf({ shape: shapeOfWidth(20) })));
  expect(edgeNear(track, [1, 0, 50])).toMatchObject({ side: 'right', distance: 9 });
  expect(edgeNear(track, [-12.9, 0, 50]).side).toBe('left');
  expect(edgeNear(track, [-13.1, 0, 50])).toBeUndefined();
  expect(edgeNear(track, [1, 4, 50])).toBeUndefined();
  expect(edgeNear(track, [1, 0, 50], track.layout.routes[0].id)).toBeUndefined();
});

test('an end goes on to the edge, flush with a banked floor', () => {
  const { node, refusal, junctions } = welded(
    hostOf({ tilt: 30 }),
    [
      [15, 4, 20],
      [4, 0, 50],
    ],
    'exit',
  );
  expect(refusal).toBeNull();
  expect(junctions).toMatchObject([{ end: 'exit', side: 'right' }]);
  expect(node.position).toEqual([expect.closeTo(Math.sqrt(3)), expect.closeTo(1), expect.closeTo(50)]);
  expect(node.tilt).toBeGreaterThan(25);
});

test('a lane that leads across the floor starts from the edge opposite', () => {
  const { node, refusal, junctions } = welded(hostOf(), [
    [3, 0, 50],
    [-20, 0, 70],
  ]);
  expect([refusal, junctions[0].side]).toEqual([null, 'left']);
  expect(node.position).toEqual([-2, 0, expect.closeTo(50)]);
});

test.each([
  [
    'the track ends or jumps here',
    hostOf(),
    [
      [3, 0, 0],
      [20, 0, 20],
    ],
  ],
  [
    'a side connection joins the routes here',
    hostOf({ sideConnect: true }),
    [
      [3, 0, 50],
      [20, 0, 70],
    ],
  ],
])('no junction forms where %s', (reason, host, points) => {
  expect(welded(host, points)).toMatchObject({ refusal: reason, junctions: [] });
});

test('far from other track there is nothing to weld to', () => {
  expect(
    welded(hostOf(), [
      [9, 0, 50],
      [20, 0, 70],
    ]).layout,
  ).toBeUndefined();
});
