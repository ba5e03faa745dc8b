import { expect, test } from 'vitest';
import { programmeOf, USUAL_ENTRY, validEntry } from '../../../src/play/race/entry.ts';
import { hindrancesOf } from '../../../src/play/race/hindrances.ts';
import { Track } from '../../../src/track/track.ts';
import { ovalWithLane, straight } from '../../sim/courses.js';
import { example } from '../support.js';
import { ring } from './support.js';

test('a stored entry keeps what a race can take, and loses the rest', () => {
  const entry = { watch: true, rivals: 0, skill: 'novice', laps: 5, speedClass: 'Zen' };
  expect(validEntry(entry)).toEqual(entry);
  expect(validEntry({ watch: 'yes', rivals: 8, skill: 'ace', laps: 1.5, speedClass: 'Warp' })).toEqual(
    USUAL_ENTRY,
  );
  expect(programmeOf(entry, 9)).toEqual({
    order: { rivals: 0, skill: 'novice', laps: 5, seed: 9, person: false },
    speedClass: 'Zen',
  });
});

const oval = ovalWithLane();
const [lap, lane] = oval.routes;
const widened = {
  ...oval,
  routes: [lap, { ...lane, nodes: lane.nodes.map((node) => ({ ...node, recharge: true })) }],
};

test.each([
  ['a circuit with a pit', example('halcyon-park.json'), []],
  ['a circuit with none', ring, [/no pit/]],
  ['a circuit whose only recharge is a wider floor', widened, [/Route 1 .* no rival will pit/]],
  ['a sprint', { ...straight(200), sprint: true }, []],
  ['an open lap that is no sprint', straight(200), [/does not close/]],
  ['a short sprint', { ...straight(16), sprint: true }, [/room for only 4, so there will be 3 rivals/]],
])('what would spoil a race on %s', (_, layout, patterns) => {
  expect(hindrancesOf(new Track(layout), 7)).toEqual(
    patterns.map((pattern) => expect.stringMatching(pattern)),
  );
});
