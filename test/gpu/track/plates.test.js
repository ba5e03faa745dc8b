import { expect, test } from 'vitest';
import { Rows } from '../../../src/gpu/rows.ts';
import { addPlate, PLATE_CORNER, sunkRoutes } from '../../../src/gpu/track/plates.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';

const track = new Track(
  layoutOf(
    routeThrough(line([0, 0, -20], [0, 0, 20])),
    routeThrough(line([-20, 0, 0], [20, 0, 0]), { network: 'Street' }),
  ),
);

/** Where on the piece the world's point (x, z) is drawn. */
function placeOnPiece([x, z], rotation, flip) {
  const [crossing] = track.crossings;
  const rows = new Rows(PLATE_CORNER);
  const plate = [Array(3).fill([x, 0, z])];
  addPlate(rows, track, { ...crossing, plate, rule: { ...crossing.rule, rotation, flip } });
  return [0, 1].map((i) => Math.round(10 * rows.floats[PLATE_CORNER.tile + i]) / 10 + 0);
}

// The piece's point that lies a little east of north.
test.each([
  [0, 0, [1, 2]],
  [1, 0, [2, -1]],
  [2, 0, [-1, -2]],
  [3, 0, [-2, 1]],
  [0, 1, [-1, 2]],
  [1, 1, [-2, -1]],
])('a piece is turned clockwise %i times and then flipped (%i)', (rotation, flip, world) => {
  expect(placeOnPiece(world, rotation, flip)).toEqual([0.5, 1]);
});

test('each loser in a chain of overrides sinks below its winner', () => {
  const override = (winner, loser) => ({ outcome: 'replaced', routes: [loser, winner], winner });
  const crossings = [override(2, 3), override(1, 2), { ...override(1, 4), outcome: 'solved' }];
  expect(Object.fromEntries(sunkRoutes(crossings))).toEqual({ 2: 1, 3: 2 });
});
