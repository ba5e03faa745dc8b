import { expect, test } from 'vitest';
import { nodesThrough, placesThrough, presentCorner, runUpTo } from '../../../src/app/crowd/corner-places.ts';
import { cornersOf } from '../../../src/playtest/corners/corners.ts';
import { courseOf } from '../../../src/sim/course.ts';
import { Track } from '../../../src/track/track.ts';
import { jumpCircuit } from '../../playtest/support.js';
import { circuit, openLayout, ovalPoints, straight } from '../../sim/courses.js';

const oval = circuit(ovalPoints());
const startingAt = (layout, node) => ({ ...layout, start: layout.routes[0].nodes[node].id });
const distanceOf = (track, place) => courseOf(track).distanceOf(place);

test('a corner is found again after an edit, or is known to have gone', () => {
  const flown = cornersOf(new Track(oval));
  expect(presentCorner(new Track(startingAt(oval, 12)), flown, 0).id).toBe(flown[0].id);
  expect(presentCorner(new Track(straight()), flown, 0)).toBeUndefined();
});

test('its nodes are those of the bend with the apex last, even across the line', () => {
  const ids = oval.routes[0].nodes.map(({ id }) => id);
  for (const start of [0, 6]) {
    const track = new Track(startingAt(oval, start));
    const corner = cornersOf(track).find(({ id }) => id === ids[6]);
    const nodes = nodesThrough(track, corner).map((id) => ids.indexOf(id));
    // The curve begins to turn in the spans on either side.
    expect(nodes.filter((node) => node !== 3 && node !== 9)).toEqual([4, 5, 7, 8, 6]);
    expect(placesThrough(track, corner).length).toBeGreaterThan(10);
  }
});

test('a run begins some seconds before the corner: behind the line if need be, or at a sprint’s start', () => {
  const track = new Track(oval);
  const [first] = cornersOf(track);
  expect(distanceOf(track, runUpTo(track, first, 20))).toBeCloseTo(first.start - 50);
  expect(distanceOf(track, runUpTo(track, first, 60))).toBeCloseTo(track.lap.length + first.start - 150);
  const sprint = new Track(openLayout(ovalPoints()));
  expect(distanceOf(sprint, runUpTo(sprint, cornersOf(sprint)[0], 60))).toBe(0);
});

test('it never begins in a gap, or on the lip of one', () => {
  const track = new Track(jumpCircuit({ runway: 40 }));
  const { distance: lip, length } = track.lap.legs.find(({ span }) => span.isGap);
  const corner = cornersOf(track).find(({ start }) => start > lip);
  const starts = [14, 18, 22, 26, 30].map((speed) => distanceOf(track, runUpTo(track, corner, speed)));
  expect(starts.filter((start) => start > lip - 19 && start < lip + length)).toEqual([]);
  expect(starts.filter((start) => start < lip).length).toBeGreaterThan(2);
});
