import { expect, test } from 'vitest';
import { programmeOf, USUAL_ENTRY, validEntry } from '../../../src/play/race/entry.ts';
import { hindrancesOf } from '../../../src/play/race/hindrances.ts';
import { Track } from '../../../src/track/track.ts';
import { straight } from '../../sim/courses.js';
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

test.each([
  ['a circuit with a pit', example('halcyon-park.json'), []],
  ['a circuit with none', ring, [/no pit/]],
  ['a sprint', { ...straight(200), sprint: true }, []],
  ['an open lap that is no sprint', straight(200), [/does not close/]],
  ['a short sprint', { ...straight(16), sprint: true }, [/room for only 4, so there will be 3 rivals/]],
])('what would spoil a race on %s', (_, layout, patterns) => {
  expect(hindrancesOf(new Track(layout), 7)).toEqual(
    patterns.map((pattern) => expect.stringMatching(pattern)),
  );
});
