import { expect, test } from 'vitest';
import {
  circuitOf,
  withBranchesAndExtents,
  withJunctionAndCrossing,
} from '../../src/app/benchmark/circuits.ts';
import { checkLimits } from '../../src/layout/check-limits.ts';
import { geometricProblems } from '../../src/track/checks/geometric-problems.ts';
import { Track } from '../../src/track/track.ts';

test.each([
  [550, 11],
  [16_384, 4],
  [262_144, 16],
])('a circuit of %i sections has exactly %i in every span', (sections, perSpan) => {
  const layout = circuitOf(sections, perSpan);
  checkLimits(layout);
  const spans = new Track(layout).spans();
  expect(new Set(spans.map((span) => span.sections))).toEqual(new Set([perSpan]));
  expect(spans.length * perSpan).toBe(sections);
});

test('the plain circuit is sound, and the others have the junctions and crossing that they promise', () => {
  expect(geometricProblems(new Track(circuitOf(550, 11)))).toEqual([]);
  const busy = new Track(withJunctionAndCrossing(circuitOf(1000)));
  expect([busy.junctions.length, busy.crossings.map(({ outcome }) => outcome)]).toEqual([2, ['solved']]);
  expect(new Track(withBranchesAndExtents(circuitOf(2048))).junctions.length).toBe(16);
});
