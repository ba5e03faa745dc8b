import { expect, onTestFinished, test, vi } from 'vitest';
import { isPolled } from '../../../src/app/benchmark/browser-timing.ts';

test.each([
  ['a queue that is asked just before its poll', [1, 100, 100, 100, 100], true],
  ['one whose answer the page hears late', [60, 195, 5, 100, 100], true],
  ['a prompt one on a device that is slow to start', [900, 0.1, 30, 0.1, 0.1], false],
])('polling is told rightly of %s', async (_, waits, polled) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const onSubmittedWorkDone = async () => {
    now += waits.shift();
  };
  expect(await isPolled({ queue: { onSubmittedWorkDone } })).toBe(polled);
});
