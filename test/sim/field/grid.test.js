import { expect, test } from 'vitest';
import { Field } from '../../../src/sim/field/field.ts';
import { gridOf } from '../../../src/track/fittings/grid.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, line, shapeOfWidth } from '../../support/layouts.js';
import { circuit, openLayout, ovalPoints, straight } from '../courses.js';

const fieldOn = (layout, count = 8) => new Field(new Track(layout), layout, Array(count).fill('regular'), 1);
const startsOn = (layout) => fieldOn(layout).racers.map(({ sim }) => sim.craft.position);

test("a circuit's grid is the game's: every second section on alternate sides, from the sixth before the line", () => {
  const points = ovalPoints().toSpliced(-3, 3, ...line([0, 0, -72], [0, 0, -24], 3));
  for (const [i, { x, z }] of startsOn(circuit(points)).entries()) {
    expect(x).toBeCloseTo(i % 2 === 0 ? -1 : 1, 3);
    expect(z).toBeCloseTo(-11 - 4 * i, 3);
  }
});

test("an open layout's lies after its start, with the front slot furthest on", () => {
  const starts = startsOn(straight(400, { shape: shapeOfWidth(8) }));
  expect(starts.map(({ x, z }) => [Math.round(x), Math.round(z)])).toEqual(
    [31, 27, 23, 19, 15, 11, 7, 3].map((z, i) => [i % 2 === 0 ? -2 : 2, z]),
  );
});

test('every slot has a tile of its own, at any section length', () => {
  for (const sectionLength of [0.1, 1, 3, 10, 25]) {
    const starts = startsOn({ ...circuit(circle(60)), sectionLength });
    for (let i = 1; i < 8; i++) expect(starts[i].distanceTo(starts[i - 1])).toBeGreaterThan(3);
  }
});

test('a gap in the grid is noted, and no slot is in it', () => {
  const points = [[0, 0, 0], { position: [0, 0, 12], jump: true }, [0, 0, 20], [0, 0, 100]];
  const { slots, broken } = gridOf(new Track(openLayout(points)));
  expect([broken, slots.length, slots.some(({ place }) => place.span.isGap)]).toEqual([true, 8, false]);
  expect(gridOf(new Track(straight())).broken).toBe(false);
});

test('a lap that is too short for the field says how many it has room for', () => {
  const stub = openLayout(line([0, 0, 0], [0, 0, 14]));
  expect(() => fieldOn(stub)).toThrow('too short for a race of 8: its grid has room for 3');
  expect(fieldOn(stub, 3).racers).toHaveLength(3);
});
