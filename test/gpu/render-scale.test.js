import { expect, test } from 'vitest';
import { RenderScale } from '../../src/gpu/render-scale.ts';

/** Runs a GPU that takes `fullFrame` milliseconds at full scale on a 60 Hz display, and lists each change. */
function run(scale, fullFrame, seconds) {
  const changes = [];
  for (let time = 0; time < 1000 * seconds; ) {
    const before = scale.value;
    const interval = Math.ceil((fullFrame * before * before) / 16.7) * 16.7;
    scale.observe(interval);
    time += interval;
    if (scale.value !== before) changes.push(scale.value);
  }
  return changes;
}

test('a steady frame rate with one long stall keeps the full scale', () => {
  const scale = new RenderScale();
  run(scale, 5, 2.5);
  scale.observe(2000);
  expect(run(scale, 5, 5)).toEqual([]);
  expect(scale.value).toBe(1);
});

test('it drops until the frame rate holds, and comes back when the load goes', () => {
  const scale = new RenderScale();
  expect(run(scale, 50, 4)).toEqual([0.7, 0.5]);
  expect(run(scale, 5, 20)).toEqual([0.7, 1]);
});

test('at the margin it tries the higher scale ever more rarely', () => {
  expect(run(new RenderScale(), 25, 300).length).toBeLessThan(16);
});

test("the user's choice stands, and slow frames meanwhile are not held against the automatic scale", () => {
  const scale = Object.assign(new RenderScale(), { fixed: 2 });
  expect(run(scale, 50, 5)).toEqual([]);
  scale.fixed = null;
  expect(scale.value).toBe(1);
});
