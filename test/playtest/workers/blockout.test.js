import { expect, test } from 'vitest';
import { isOutdated, RaceBook } from '../../../src/app/race/pins/race-book.ts';
import { answerer } from '../../../src/playtest/workers/jobs.ts';
import { flyAlike } from '../../../src/playtest/workers/patch.ts';
import { Pool } from '../../../src/playtest/workers/pool.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { among, boxes } from '../../track/blockout/support.js';

const bare = layoutOf(routeThrough(circle(50), { closed: true }));
const built = among(
  bare,
  boxes([
    [90, -1, -9],
    [110, 9, 9],
  ]),
);
const changed = (change) => ({ ...built, blockout: { ...built.blockout, ...change } });
const [faded, moved] = [{ opacity: 0.3, name: 'Other', position: [0, 0, 0] }, { position: [0, 50, 0] }].map(
  changed,
);
const [reopened, replaced] = [
  structuredClone(built.blockout.mesh),
  boxes([
    [90, 9, -9],
    [110, 19, 9],
  ]),
].map((mesh) => changed({ mesh }));

test('a worker gets a mesh once, then only its place, and judges each layout as it stands', async () => {
  const sent = [];
  const pool = new Pool({
    count: 1,
    start(reply) {
      const answer = answerer();
      return {
        send(request) {
          sent.push(...(request.patch ?? []).flatMap(Object.keys));
          queueMicrotask(() => reply(answer(structuredClone(request))));
        },
      };
    },
  });
  await pool.run(bare, { kind: 'survey' });
  for (const [layout, steps, problems] of [
    [built, ['mesh', 'blockout'], 1],
    [faded, [], 1],
    [reopened, [], 1],
    [moved, ['blockout'], 0],
    [bare, ['blockout'], 0],
    [built, ['blockout'], 1],
    [replaced, ['mesh', 'blockout'], 0],
  ]) {
    sent.length = 0;
    const { problemCount } = await pool.run(layout, { kind: 'survey' });
    expect([sent, problemCount]).toEqual([steps, problems]);
  }
});

test('verdicts and crowds outlast a fade, and not a move', () => {
  const others = [faded, reopened, moved, changed({ turn: 1 }), changed({ scale: 2 }), replaced, bare];
  expect(others.map((other) => flyAlike(built, other))).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
    false,
  ]);
});

test('races add up only where the blockout stands alike', () => {
  const book = new RaceBook();
  for (const layout of [built, faded, moved])
    book.add({ laps: 1, over: true, incidents: [], lapLength: 314, craft: 8 }, layout, layout);
  expect([built, moved].map((layout) => book.pageFor(layout).logs.length)).toEqual([2, 1]);
  expect(isOutdated(book.pageFor(replaced), replaced)).toBe(true);
});
