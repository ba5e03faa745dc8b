import { afterEach, expect, test } from 'vitest';
import { circuitOf, withJunctionAndCrossing } from '../../../src/app/benchmark/circuits.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { findingsOf } from '../../../src/playtest/survey.ts';
import { RingWindow } from '../../../src/track/rings/ring-window.ts';
import { ringsOf, watchRings } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';

const SPANS = 14_000;
const layout = circuitOf(SPANS, 1);
const holding = (track) => track.spans().filter(({ baseRings }) => baseRings).length;

afterEach(() => watchRings(undefined));

test('a long lap is flown and checked alike with most of its rings let go', () => {
  const welded = withJunctionAndCrossing(circuitOf(SPANS, 1));
  // From here, the welds come after the spans that keep their rings.
  const start = welded.routes[0].nodes[SPANS / 2].id;
  const outcome = (track) => [flyLap(track, { speedClass: 'Zen' }), findingsOf(track)];
  const kept = new Track({ ...welded, start });
  const expected = outcome(kept);
  expect(expected[0].finished).toBe(true);
  expect(holding(kept)).toBeGreaterThan(SPANS);
  watchRings(new RingWindow().admit);
  const spared = new Track({ ...welded, start });
  expect(outcome(spared)).toEqual(expected);
  expect(holding(spared)).toBeLessThan(SPANS / 4);
});

test('work that goes over the same spans again and again soon has them all, until it moves on', () => {
  const track = new Track(layout);
  const spans = track.spans();
  const { admit } = new RingWindow();
  let evaluated = 0;
  watchRings((span) => {
    evaluated++;
    admit(span);
  });
  for (const span of spans.slice(0, 3000)) ringsOf(span);
  const busy = spans.slice(3000, 4000);
  for (let round = 0; round < 50; round++) for (const span of busy) ringsOf(span);
  expect(evaluated).toBeLessThan(3000 + 4 * busy.length);
  for (const span of spans.slice(4000)) ringsOf(span);
  expect(holding(track)).toBeLessThan(2200);
});
