import { expect, test } from 'vitest';
import { drawFan, drawLandings } from '../../../src/app/crowd/layers/fan.ts';
import { GhostsLayer } from '../../../src/app/crowd/layers/ghosts-layer.ts';
import { cameraLookingAt, View } from '../../../src/gpu/camera.ts';
import { DrawList, MARKER_SHAPES } from '../../../src/gpu/draw-list.ts';
import { ROW, ROW_SIZE } from '../../../src/sim/replay/ghost.ts';
import { distanceToPolyline } from '../../support/geometry.js';
import { circle, line } from '../../support/layouts.js';

/** A pose a second. */
function flightThrough(points, { cuts = [], skill = 'regular', number = 0 } = {}) {
  const rows = new Float32Array(points.length * ROW_SIZE);
  for (const [i, point] of points.entries()) {
    rows[i * ROW_SIZE + ROW.TIME] = i;
    rows.set(point, i * ROW_SIZE + ROW.POSITION);
    rows[i * ROW_SIZE + ROW.CUT] = Number(cuts.includes(i));
  }
  return { skill, number, via: null, lap: { rows } };
}

const rowsOf = ({ count, size, floats }, at) =>
  Array.from({ length: count }, (_, row) => [...floats.subarray(row * size + at, row * size + at + 3)]);

function piecesOf(...flights) {
  const list = new DrawList();
  drawFan(list, flights);
  const ends = rowsOf(list.lines, 4);
  return rowsOf(list.lines, 0).map((start, i) => [start, ends[i]]);
}

test('a line keeps to the flight with a fraction of its poses', () => {
  const points = [...line([0, 0, -200], [0, 0, -1], 300), ...circle(60, 600).slice(0, 400)];
  const pieces = piecesOf(flightThrough(points));
  const drawn = [pieces[0][0], ...pieces.map(([, end]) => end)];
  expect(pieces.length).toBeLessThan(points.length / 5);
  expect(Math.max(...points.map((point) => distanceToPolyline(point, drawn)))).toBeLessThan(0.1);
});

test('it is broken at a teleporter or a respawn', () => {
  const points = [...line([0, 0, 0], [0, 0, 9], 10), ...line([0, 0, 100], [0, 0, 109], 10)];
  const ends = piecesOf(flightThrough(points, { cuts: [10] })).map((piece) => piece.map(([, , z]) => z));
  expect(ends).toEqual([
    [0, 9],
    [100, 109],
  ]);
});

test('it follows a craft that is thrown straight back', () => {
  const points = [...line([0, 0, 0], [0, 0, 10], 11), ...line([0, 0, 9], [0, 0, 5], 5)];
  expect(piecesOf(flightThrough(points)).map(([, end]) => end[2])).toEqual([10, 5]);
});

test('on a very long lap every skill keeps a line, and the rest are counted', () => {
  const { lap } = flightThrough(line([0, 0, 0], [0, 0, 1000], 50_000));
  const flights = ['novice', 'regular', 'expert'].flatMap((skill) =>
    [0, 1].map((number) => ({ skill, number, lap })),
  );
  const list = new DrawList();
  expect(drawFan(list, flights)).toBe(3);
  expect(new Set([0, 1, 2].map((row) => list.lines.words[row * list.lines.size + 3])).size).toBe(3);
});

test('lost landings are crosses, and a detour adds only its own jumps', () => {
  const landing = (jump, lost = false) => ({ jump, lost, position: [jump, 0, 0] });
  const list = new DrawList();
  const lost = drawLandings(list, [
    { skill: 'novice', via: null, landings: [landing(1, true)] },
    { skill: 'expert', via: null, landings: [landing(1)] },
    { skill: 'expert', via: 7, landings: [landing(1), landing(2)] },
  ]);
  const { words, size } = list.markers;
  const marks = rowsOf(list.markers, 0).map(
    ([jump], row) => `${jump} ${MARKER_SHAPES[words[row * size + 5]]}`,
  );
  expect([lost, ...marks]).toEqual([1, '1 disc', '2 disc', '1 cross']);
});

test('ghosts are dots from afar and craft from near by, and ask for frames only while they are current', () => {
  const ghosts = new GhostsLayer();
  const seenFrom = (height) => {
    ghosts.prepare(new View(cameraLookingAt([0, height, 0], [0, 0, 1]), 1000, 600));
    return {
      dots: rowsOf(ghosts.lists[0].markers, 0),
      crafts: ghosts.crafts.map(({ position }) => position),
    };
  };
  expect(ghosts.advance(1)).toBe(false);
  ghosts.load([flightThrough(line([0, 0, 0], [0, 0, 10], 11)), { skill: 'novice', lap: null }]);
  expect(ghosts.advance(12.5)).toBe(true);
  expect(seenFrom(500)).toEqual({ dots: [[0, 0, 2.5]], crafts: [] });
  expect(seenFrom(5)).toEqual({ dots: [], crafts: [[0, 0, 2.5]] });
  ghosts.faded = true;
  expect(ghosts.advance(1)).toBe(false);
  expect(seenFrom(5)).toEqual({ dots: [], crafts: [] });
});
