import { describe, expect, test } from 'vitest';
import { onOwnThread } from '../../../src/library/own-thread.ts';
import { reasonFor } from '../../../src/playtest/corners/reason.ts';
import { flyCrowd } from '../../../src/playtest/crowd/crowd.ts';
import { openCase } from '../../support/compass.js';
import { cornersIn, left, right, road, sprint, straight } from './support.js';

const CAUGHT = {
  wallHits: 1,
  respawns: 0,
  timeLost: 0.3,
  entrySpeed: 28,
  leastSpeed: 26,
  sightSeconds: 3,
  secondsSinceLanding: null,
};
const plain = sprint(right(120, 15));
const reasonIn = (layout, facts) => reasonFor(cornersIn(layout).at(-1), { ...CAUGHT, ...facts });

test('a corner that catches hardly anyone has no reason', () => {
  const narrow = sprint(right(120, 15, { width: 2 }));
  expect(reasonIn(narrow, { wallHits: 0.03 })).toBeNull();
  expect(reasonIn(narrow, { wallHits: 0, respawns: 0.2 })).not.toBeNull();
  expect(reasonIn(narrow, { wallHits: 0, timeLost: 1 })).not.toBeNull();
});

test.each([
  [plain, {}, [], 'Hard to hold: 122° at a radius of 14, on floor 5.0 wide'],
  [plain, { leastSpeed: 12 }, [], 'Too fast for a radius of 14: drivers arrive at 28 and drop to 12'],
  [sprint(left(60, 15), right(60, 15)), {}, [], 'Straight out of the last corner, with no time to line up'],
  [plain, { entrySpeed: null, leastSpeed: null, sightSeconds: null }, [], /^Hard to hold/],
  [plain, { sightSeconds: 0.6 }, ['unseen'], 'Unseen until 0.6 s before its apex'],
  [plain, { sightSeconds: 1.2 }, [], /^Hard to hold/],
  [plain, { sightSeconds: 1.2, leastSpeed: 12 }, ['unseen'], 'Unseen until 1.2 s before its apex'],
  [sprint(right(80, 40), right(80, 12)), {}, ['tightening'], 'Tightening from a radius of 41 to 11'],
  [sprint(right(80, 90), right(90, 8)), {}, ['tightening'], /^Tightening from a radius of (8\d|9\d) to 8$/],
  [sprint(right(80, 12), right(80, 40)), {}, [], /^Hard to hold/],
  [sprint(straight(40, { width: 3 }), right(120, 15, { width: 3 })), {}, ['narrow'], 'Narrow, at 3.0 wide'],
  [
    sprint(straight(60, { width: 9 }), right(120, 15)),
    {},
    ['narrow'],
    /^Narrowing from (8\.\d|9\.0) to 5.0 wide$/,
  ],
  [plain, { secondsSinceLanding: 0.4 }, ['after-landing'], 'Only 0.4 s after a landing'],
  [plain, { secondsSinceLanding: -0.2 }, ['after-landing'], 'Already turning at the landing'],
  [plain, { secondsSinceLanding: 3 }, [], /^Hard to hold/],
  [
    plain,
    { sightSeconds: 0.5, secondsSinceLanding: 0.4 },
    ['unseen', 'after-landing'],
    'Unseen until 0.5 s before its apex; only 0.4 s after a landing',
  ],
])('case %# is worded with its figures', (layout, facts, causes, words) => {
  const reason = reasonIn(layout, facts);
  expect(reason.causes).toEqual(causes);
  expect(reason.words).toMatch(words);
});

describe('a crowd finds the cause', () => {
  async function causesAt(layout, corner = 0) {
    const { corners } = await onOwnThread(undefined, (pool) => flyCrowd(pool, layout, { drivers: 4 }));
    return corners[corner].reason?.causes ?? [];
  }
  const afterJump = (runOut) =>
    road([
      straight(120),
      straight(6, { jump: true, rise: -2 }),
      straight(runOut),
      right(120, 8),
      straight(60),
    ]);

  test('of a hairpin behind a crest', async () => {
    expect(await causesAt(openCase('cinder-blind-crest'), 4)).toEqual(['unseen']);
    expect(await causesAt(openCase('cinder-pass'), 4)).toEqual([]);
  });

  test.each([
    ['tightening', sprint(right(70, 25), right(110, 6)), sprint(right(180, 6))],
    ['narrow', sprint(right(120, 8, { width: 2.5 })), sprint(right(120, 8))],
    ['after-landing', afterJump(24), afterJump(120)],
  ])('%s, and not on the control', async (cause, layout, control) => {
    expect(await causesAt(layout)).toContain(cause);
    expect(await causesAt(control)).not.toContain(cause);
  });
});
