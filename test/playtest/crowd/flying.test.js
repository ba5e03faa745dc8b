// How a crowd is shared among threads, and reported as it fills in.
import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/layout/input-error.ts';
import { flyCrowd, flyReading } from '../../../src/playtest/crowd/crowd.ts';
import { MOST_DRAWN } from '../../../src/playtest/crowd/order.ts';
import { answerer } from '../../../src/playtest/workers/jobs.ts';
import { Pool } from '../../../src/playtest/workers/pool.ts';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { openCase } from '../jumps/support.js';
import { localPool } from '../support.js';
import { oval, watchCrowd } from './crowds.js';

const withPitLane = await openCase('reversed-with-pit-lane.trm');

/** Threads of which each is slower than the next, so that results come out of order. */
function unevenThreads(count, answerFor = answerer) {
  const log = { jobs: [], busy: 0, busiest: 0, stopped: 0 };
  let started = 0;
  const pool = new Pool({
    count,
    start(onReply, onCrash) {
      const [answer, turns] = [answerFor(), 1 + 7 * (count - ++started)];
      const reply = async (request) => {
        if (request.job) log.jobs.push(request.job);
        log.busiest = Math.max(log.busiest, ++log.busy);
        for (let i = 0; i < turns; i++) await turn();
        log.busy--;
        return structuredClone(answer(structuredClone(request)));
      };
      return { send: (request) => reply(request).then(onReply, onCrash), terminate: () => log.stopped++ };
    },
    afterGrace() {},
  });
  return { pool, log };
}

test('every report and footprint is the same on any number of threads, and differs by seed', async () => {
  const order = { drivers: 2, seed: 7 };
  const alone = await watchCrowd(withPitLane, order);
  expect(await watchCrowd(withPitLane, order, unevenThreads(4).pool)).toEqual(alone);
  const other = await flyCrowd(localPool(), withPitLane, { ...order, seed: 8 });
  expect(other.skills[0].lapTimes).not.toEqual(alone.report.skills[0].lapTimes);
});

test('a report on the way is that of a smaller crowd, and the detours come after the laps', async () => {
  const { pool, log } = unevenThreads(3);
  const { reports, report } = await watchCrowd(withPitLane, { drivers: 9 }, pool);
  expect(reports.map((each) => [each.drivers, each.detours.length, each.detoursLeft, each.complete])).toEqual(
    [
      [12, 0, 1, false],
      [24, 0, 1, false],
      [27, 0, 1, false],
      [27, 1, 0, true],
    ],
  );
  expect(reports.at(-1)).toBe(report);
  const { skills, corners, difficulty, uncertainty } = await flyCrowd(localPool(), withPitLane, {
    drivers: 4,
  });
  expect(reports[0]).toMatchObject({ driversOrdered: 27, skills, corners, difficulty, uncertainty });
  const kinds = log.jobs.map(({ kind }) => kind);
  expect(kinds.indexOf('driver-detour')).toBeGreaterThan(kinds.lastIndexOf('driver-flight'));
});

test('the reading alone is that of the whole crowd, and a skill flies alike with or without the others', async () => {
  // A corner on the line makes the whole crowd run on past it.
  const layout = oval({ first: 5 });
  const order = { drivers: 3, laps: 2, speedClass: 'Zen' };
  const reading = await flyReading(localPool(), layout, order);
  expect(await flyCrowd(localPool(), layout, order)).toMatchObject(reading);
  const some = await flyReading(localPool(), layout, { ...order, skills: ['expert', 'novice', 'expert'] });
  expect(some.skills).toEqual([reading.skills[0], reading.skills[2]]);
});

test('a crowd keeps to the threads that it is given, and lets an urgent job by', async () => {
  const few = unevenThreads(4);
  await flyCrowd(few.pool, oval(), { drivers: 2 }, { atOnce: 2 });
  expect(few.log.busiest).toBe(2);

  const { pool, log } = unevenThreads(1);
  const crowd = flyCrowd(pool, withPitLane, { drivers: 2 });
  await pool.run(withPitLane, { kind: 'survey' }, { urgent: true });
  expect(log.jobs[1].kind).toBe('survey');
  await crowd;
});

test('a cancelled crowd says no more, starts no more and keeps its threads', async () => {
  const { pool, log } = unevenThreads(2);
  const controller = new AbortController();
  let [reports, started] = [0, 0];
  const onProgress = () => {
    [reports, started] = [reports + 1, log.jobs.length];
    controller.abort(new Error('edited'));
  };
  await expect(flyCrowd(pool, oval(), {}, { signal: controller.signal, onProgress })).rejects.toThrow(
    'edited',
  );
  while (log.busy > 0) await turn();
  expect([reports, log.stopped]).toEqual([1, 0]);
  expect(log.jobs.length - started).toBeLessThanOrEqual(2);
});

test('a job that fails fails the crowd, and the rest is not flown', async () => {
  const { pool, log } = unevenThreads(1, () => {
    const answer = answerer();
    return (request) => {
      if (request.job) throw new Error('out of memory');
      return answer(request);
    };
  });
  await expect(flyCrowd(pool, oval(), {}, { atOnce: 1 })).rejects.toThrow('out of memory');
  for (let i = 0; i < 20; i++) await turn();
  expect(log.jobs.length).toBeLessThanOrEqual(3);
});

test('a large crowd is reported seldom, and only its first drivers leave footprints', async () => {
  const dash = layoutOf(routeThrough(line([0, 0, 0], [0, 0, 10])));
  const { reports, footprints } = await watchCrowd(dash, { skills: ['novice'], drivers: 300 });
  expect(reports.length).toBeLessThan(20);
  expect(reports.at(-1).skills[0].laps).toBe(300);
  expect(footprints.map(({ number }) => number)).toEqual([...Array(MOST_DRAWN).keys()]);
});

test.each([
  [{ drivers: 0 }, 'drivers is 0; it must be from 1 to 1,000'],
  [{ drivers: 2.5 }, 'drivers is 2.5; it must be a whole number'],
  [{ laps: Number.NaN }, 'laps is NaN; it must be from 1 to 100'],
  [{ seed: -1 }, 'seed is -1; it must be from 0 to 4,294,967,295'],
  [{ skills: [] }, 'a crowd needs at least one skill'],
  [{ skills: ['ace'] }, 'a skill is ace; it must be one of novice, regular, expert'],
])('the order %j is refused', async (order, message) => {
  await expect(flyCrowd(localPool(), oval(), order)).rejects.toEqual(new InputError(message));
});

test.each([flyCrowd, flyReading])(
  'a layout with no floor is refused, and no thread dies of it',
  async (fly) => {
    const { pool, log } = unevenThreads(2);
    for (const layout of [layoutOf(), layoutOf(routeThrough([[0, 0, 0]]))]) {
      const error = await fly(pool, layout).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^there is no track to fly/);
    }
    expect(log.stopped).toBe(0);
  },
);
