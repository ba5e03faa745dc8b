import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ringsOf } from '../../src/track/rings/rings.ts';
import { Track } from '../../src/track/track.ts';
import { describeTrack } from '../support/geometry.js';
import { circle, layoutOf, routeThrough } from '../support/layouts.js';
import { busyLayout, EDITS, editsOf } from './random-edits.js';

test('the busy layout has every kind of join', () => {
  const track = new Track(busyLayout());
  expect(track.junctions.map((junction) => junction.end)).toEqual(['entrance', 'exit']);
  expect(track.crossings.map((crossing) => crossing.outcome)).toEqual(['solved']);
  expect(track.spans().some((span) => span.openings.some(({ kind }) => kind === 'side-connection'))).toBe(
    true,
  );
});

test('after any edits, and after undoing them, the track equals one built afresh and reports each change', () => {
  const property = fc.property(editsOf(busyLayout()), (layouts) => {
    const track = new Track();
    const drawn = new Map();
    for (const layout of [...layouts, layouts[0]]) {
      const { removed, added, modified } = track.update(layout);
      for (const span of removed) expect(drawn.delete(span)).toBe(true);
      for (const span of [...added, ...modified]) drawn.set(span, ringsOf(span).join() + span.modifiers);
      expect(drawn.size).toBe(track.spans().length);
      expect(
        track.spans().filter((span) => drawn.get(span) !== ringsOf(span).join() + span.modifiers),
      ).toEqual([]);
      expect([...drawn.values()].join()).not.toMatch(/NaN|Infinity/);
      expect(describeTrack(track)).toEqual(describeTrack(new Track(layout)));
    }
  });
  fc.assert(property, { numRuns: Number(process.env.HOVERLINE_RUNS ?? 40) });
});

test('moving one node of a long route replaces only the four spans that its neighbours’ tangents reach', () => {
  const layout = layoutOf(routeThrough(circle(5000, 2000), { closed: true }));
  const track = new Track(layout);
  const { removed, added, modified } = track.update(EDITS[0](layout, 0, 700, 1, 1));
  expect(added.map((span) => span.index)).toEqual([698, 699, 700, 701]);
  expect([removed.length, modified.length]).toEqual([4, 0]);
});
