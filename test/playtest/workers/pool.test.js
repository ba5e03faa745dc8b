import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Pool } from '../../../src/playtest/workers/pool.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';

const layout = layoutOf(routeThrough(circle(50), { closed: true }));

/** Threads that take patches at once, and hold each job until the test answers it. */
function heldThreads(count) {
  const [threads, graces] = [[], []];
  const pool = new Pool({
    count,
    start(reply, crash) {
      const thread = { reply, crash, patches: 0, jobs: [], terminated: false };
      threads.push(thread);
      return {
        send({ job }) {
          if (job) return thread.jobs.push(job.name);
          thread.patches++;
          return queueMicrotask(reply);
        },
        terminate: () => Object.assign(thread, { terminated: true }),
      };
    },
    afterGrace: (callback) => graces.push(callback),
  });
  const run = (name, options) => pool.run(layout, { name }, options).catch((error) => error);
  return { pool, run, threads, graces };
}

test('threads start as they are needed, get the layout once, and take urgent jobs first', async () => {
  const { run, threads } = heldThreads(2);
  const first = run('a');
  await turn();
  expect(threads).toHaveLength(1);
  for (const name of 'bc') run(name);
  run('d', { urgent: true });
  await turn();
  threads[0].reply('done');
  expect(await first).toBe('done');
  await turn();
  expect(threads).toMatchObject([
    { jobs: ['a', 'd'], patches: 1 },
    { jobs: ['b'], patches: 1 },
  ]);
});

test('cancelling rejects at once, drops what waits, and spares a thread that finishes in time', async () => {
  const { run, threads, graces } = heldThreads(1);
  const controller = new AbortController();
  const cancelled = ['a', 'b'].map((name) => run(name, { signal: controller.signal }));
  const next = run('c');
  await turn();
  controller.abort();
  expect(await Promise.all(cancelled)).toMatchObject([{ name: 'AbortError' }, { name: 'AbortError' }]);
  threads[0].reply('late');
  await turn();
  graces[0]();
  threads[0].reply('fresh');
  expect(await next).toBe('fresh');
  expect(threads).toMatchObject([{ jobs: ['a', 'c'], terminated: false }]);
  expect(await run('d', { signal: controller.signal })).toMatchObject({ name: 'AbortError' });
});

test('a thread that is still on a cancelled job after its grace is replaced', async () => {
  const { run, threads, graces } = heldThreads(1);
  const controller = new AbortController();
  run('a', { signal: controller.signal });
  run('b');
  await turn();
  controller.abort();
  graces[0]();
  await turn();
  expect(threads).toMatchObject([
    { jobs: ['a'], terminated: true },
    { jobs: ['b'], patches: 1 },
  ]);
});

test('a job is tried again on a new thread after a crash, but only once', async () => {
  const { run, threads } = heldThreads(1);
  const crash = async () => {
    await turn();
    threads.at(-1).crash(new Error('out of memory'));
    await turn();
  };
  const lucky = run('a');
  await crash();
  threads[1].reply('done');
  expect(await lucky).toBe('done');

  const fatal = run('b');
  await crash();
  await crash();
  expect(await fatal).toMatchObject({ message: 'out of memory' });
  expect(threads.map(({ jobs }) => jobs)).toEqual([['a'], ['a', 'b'], ['b']]);
});

test('threads that die while idle cost the next job nothing', async () => {
  const { run, threads } = heldThreads(2);
  for (const name of 'ab') run(name);
  await turn();
  for (const thread of threads) thread.reply();
  await turn();
  for (const thread of threads) thread.crash(new Error('killed'));
  const next = run('c');
  await turn();
  threads[2].reply('done');
  expect(await next).toBe('done');
});

test('closing stops every thread and starts no more', async () => {
  const { pool, run, threads } = heldThreads(2);
  for (const name of 'abc') run(name);
  await turn();
  pool.close();
  await turn();
  expect(threads.map(({ terminated }) => terminated)).toEqual([true, true]);
});
