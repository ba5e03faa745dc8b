import { expect, test } from 'vitest';
import { speedRange } from '../../../src/app/playtest/windows/plot-lines.ts';

test("the scale leaves out the autopilot's launch, but none of a player's flight", () => {
  const trace = { channels: { time: Float32Array.of(0, 3, 6, 7), speed: Float32Array.of(0, 12, 20, 21) } };
  expect(speedRange(trace, 0, 21, false)).toEqual([18, 22]);
  expect(speedRange(trace, 0, 21, true)).toEqual([0, 22]);
});
