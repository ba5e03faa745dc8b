import { expect, test } from 'vitest';
import { LiveSight } from '../../../src/app/playtest/live-sight.ts';

const resultOf = (layout) => ({ layout, detours: [{ id: 7 }] });

/** With a pool whose jobs end when `finish` is called, each with its own description. */
function setUp() {
  const waiting = [];
  let arrive;
  const run = (layout, { speedClass, via }) =>
    new Promise((resolve) => waiting.push(() => resolve(`${layout} ${speedClass} ${via ?? 'lap'}`)));
  const sight = new LiveSight({ run }, () => arrive());
  const finish = () =>
    new Promise((resolve) => {
      arrive = resolve;
      for (const end of waiting.splice(0)) end();
    });
  return { sight, waiting, finish };
}

test('sight is found only when asked for, by each way round, and a drag skips what it has outrun', async () => {
  const { sight, waiting, finish } = setUp();
  sight.follow(resultOf('first'));
  expect(waiting).toHaveLength(0);
  for (const next of ['second', 'third']) {
    expect(sight.of('Zen')).toBeNull();
    sight.follow(resultOf(next));
  }
  await finish();
  expect([3, 7].map(sight.of('Zen').traceBy)).toEqual(['first Zen lap', 'first Zen 7']);
  await finish();
  expect(sight.of('Zen').traceBy()).toBe('third Zen lap');
  expect(waiting).toHaveLength(0);
});

test.each([
  ['another layout is opened', null],
  ['edits pass with nothing showing it', resultOf('unseen')],
])('old sight is not shown again once %s', async (_, between) => {
  const { sight, finish } = setUp();
  sight.follow(resultOf('old'));
  sight.of('Zen');
  await finish();
  sight.follow(between);
  sight.follow(resultOf('new'));
  expect(sight.of('Zen')).toBeNull();
});
