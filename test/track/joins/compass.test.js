import { expect, test } from 'vitest';
import { Track } from '../../../src/track/track.ts';
import { meshGap, mirrored, mirroring, randomFrom, turned, turning } from '../../support/compass.js';
import { describeTrack, wallAlong } from '../../support/geometry.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';

const flagged = (points) => points.map((position) => ({ position, sideConnect: true }));
const STRAIGHT = line([0, 0, 0], [0, 0, 150], 4);

/** Each meets a straight at whole numbers, and so on thresholds and half way between rings. */
const JOINS = {
  'a pit lane': (x, z) => [
    STRAIGHT,
    [
      [x, 0, z],
      [12, 0, z + 15],
      [12, 0, z + 35],
      [x, 0, z + 50],
    ],
  ],
  'a square junction': (x, z) => [STRAIGHT, line([x, 0, z], [x + 40, 0, z], 3)],
  'a lane alongside': (x, z) => [STRAIGHT, flagged(line([x + 2, 0, z], [x + 2, 0, z + 50], 3))],
  'two flagged lanes': (x, z) => [flagged(STRAIGHT), flagged(line([x + 2, 0, z], [x + 2, 0, z + 50], 3))],
  'a crossing': (x, z) => [STRAIGHT, line([-30, (x - 2) / 4, z], [30, (x - 2) / 4, z + 10], 3)],
};

function wallsOf(layout, sides = ['left', 'right']) {
  const track = new Track(layout);
  return layout.routes.flatMap((route) => sides.flatMap((side) => wallAlong(track, route, side)));
}

test.each(Object.keys(JOINS))('%s on a grid is welded alike at any heading, and in a mirror', (kind) => {
  for (let seed = 0; seed < 16; seed++) {
    const random = randomFrom(seed);
    const routes = JOINS[kind](2 + (seed % 4), 20 + Math.floor(random.between(0, 40))).map((points) =>
      routeThrough(points),
    );
    const layout = { ...layoutOf(...routes), sectionLength: random.pick([2, 2, 0.5, 4]) };
    const degrees = random.between(0, 360);
    expect(meshGap(layout, turned(layout, degrees), { move: turning(degrees) })).toBeLessThan(0.001);
    expect(meshGap(layout, mirrored(layout), { move: mirroring, mirror: true })).toBeLessThan(0.001);
    const walls = wallsOf(layout).map((part) => expect.closeTo(part, 3));
    expect(wallsOf(turned(layout, degrees))).toEqual(walls);
    expect(wallsOf(mirrored(layout), ['right', 'left'])).toEqual(walls);
  }
});

test('of two flagged lanes the later moves, also once they change places', () => {
  const layout = layoutOf(...JOINS['two flagged lanes'](4, 20).map((points) => routeThrough(points)));
  const swapped = { ...layout, routes: layout.routes.toReversed() };
  const track = new Track(layout);
  const moves = ({ id }) =>
    track.spansOf(id).some(({ modifiers }) => modifiers?.some((value) => Math.abs(value) > 1.5));
  expect(layout.routes.map(moves)).toEqual([false, true]);
  track.update(swapped);
  expect(layout.routes.map(moves)).toEqual([true, false]);
  expect(describeTrack(track)).toEqual(describeTrack(new Track(swapped)));
});
