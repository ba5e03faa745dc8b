import { describe, expect, test } from 'vitest';
import { onOwnThread } from '../../../src/library/own-thread.ts';
import { reasonFor } from '../../../src/playtest/corners/reason.ts';
import { flyCrowd } from '../../../src/playtest/crowd/crowd.ts';
import { circuit } from '../../sim/courses.js';
import { withZones } from '../../sim/fly.js';
import { openCase } from '../../support/compass.js';
import { circle } from '../../support/layouts.js';
import { cornersIn, left, right, road, sprint, straight } from './support.js';

const CAUGHT = {
  wallHits: 1,
  respawns: 0,
  lostAtJumps: 0,
  timeLost: 0.3,
  entrySpeed: 28,
  leastSpeed: 26,
  warningSeconds: 3,
  secondsSinceLanding: null,
};
const plain = sprint(right(120, 15));
const SOUND = { leastGrip: 1, leastDrag: 1, mostDrag: 1, lacksWall: false };
const reasonIn = (layout, facts, ground) =>
  reasonFor(cornersIn(layout).at(-1), { ...CAUGHT, ...facts }, { ...SOUND, ...ground });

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
  [plain, { entrySpeed: null, leastSpeed: null, warningSeconds: null }, [], /^Hard to hold/],
  [plain, { warningSeconds: 0.6 }, ['unseen'], 'Unseen until 0.6 s before it turns'],
  [plain, { warningSeconds: 1.2 }, [], /^Hard to hold/],
  [plain, { warningSeconds: 1.2, leastSpeed: 12 }, ['unseen'], 'Unseen until 1.2 s before it turns'],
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
    { warningSeconds: 0.5, secondsSinceLanding: 0.4 },
    ['unseen', 'after-landing'],
    'Unseen until 0.5 s before it turns; only 0.4 s after a landing',
  ],
])('case %# is worded with its figures', (layout, facts, causes, words) => {
  const reason = reasonIn(layout, facts);
  expect(reason.causes).toEqual(causes);
  expect(reason.words).toMatch(words);
});

test.each([
  [{}, { leastGrip: 0.15, leastDrag: 0.5 }, 'A zone gives 0.15 times the grip and 0.5 times the drag'],
  [{}, { leastGrip: 0.9, leastDrag: 0.9 }, /^Hard to hold/],
  [{ leastSpeed: 1 }, { mostDrag: 40 }, 'A zone gives 40 times the drag'],
  [{ wallHits: 0, timeLost: 2 }, { mostDrag: 40 }, 'A zone gives 40 times the drag'],
  [{}, { mostDrag: 1.5 }, /^Hard to hold/],
  [{}, { lacksWall: true }, /^Hard to hold/],
  [{ respawns: 0.5 }, {}, 'Drivers fall, 0.5 times a lap'],
  [{ respawns: 0.5 }, { lacksWall: true }, 'Drivers fall where a wall is missing, 0.5 times a lap'],
  [{ respawns: 1, lostAtJumps: 0.8 }, { lacksWall: true }, 'Drivers fall at a jump, 1.0 times a lap'],
])('zones and falls, case %#', (facts, ground, words) => {
  expect(reasonIn(plain, facts, ground).words).toMatch(words);
});

describe('a crowd finds the cause', () => {
  async function reasonAt(layout, corner = 0) {
    const { corners } = await onOwnThread(undefined, (pool) => flyCrowd(pool, layout, { drivers: 4 }));
    return corners[corner].reason;
  }
  const causesAt = async (layout, corner) => (await reasonAt(layout, corner))?.causes ?? [];
  const bend = sprint(right(120, 20));
  /** From `z` on for 30 units. The bend starts at 120. */
  const zoned = (z, settings) =>
    withZones(bend, { position: [20, 0, z + 15], scale: [60, 20, 30], ...settings });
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

  test('of no blind corner, where only the inner wall hides the apex', async () => {
    const stadium = road([straight(60), right(180, 14), straight(120), right(180, 14), straight(60)], {
      closed: true,
    });
    expect(await reasonAt(stadium)).toMatchObject({ causes: [] });
    expect(await reasonAt(circuit(circle(8, 8)))).toMatchObject({ causes: [] });
  });

  test.each([
    ['two-jumps', /^Drivers fall at a jump, 1.0 times a lap$/],
    ['no-grip-no-walls', /^Drivers fall where a wall is missing, .* a zone gives 0.* the grip$/],
  ])('of the falls on %s', async (name, words) => {
    expect((await reasonAt(openCase(name))).words).toMatch(words);
  });

  test.each([
    ['zone', zoned(118, { grip: 0.15 }), zoned(30, { grip: 0.15 })],
    ['zone', zoned(126, { drag: 200 }), zoned(126, { drag: 200, muted: true })],
    ['zone', zoned(85, { drag: 0.1 }), zoned(10, { drag: 0.1 })],
    ['tightening', sprint(right(70, 25), right(110, 6)), sprint(right(180, 6))],
    ['narrow', sprint(right(120, 8, { width: 2.5 })), sprint(right(120, 8))],
    ['after-landing', afterJump(24), afterJump(120)],
  ])('%s, and not on the control', async (cause, layout, control) => {
    expect(await causesAt(layout)).toContain(cause);
    expect(await causesAt(control)).not.toContain(cause);
  });
});
