// HOVERLINE_SURVEY=full flies every cell of the table.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { SHIPS } from '../../../src/layout/built-in-ships.ts';
import { DEFAULT_PLAY_SETTINGS } from '../../../src/layout/create.ts';
import { EXAMPLES } from '../../../src/layout/examples.ts';
import { SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { exampleScale, fliesLikeExamples } from '../../../src/playtest/crowd/example-scale.ts';
import { hoverline } from '../../support/command-line.js';

const STALE = 'The table is stale: build, and run node scripts/example-scale.mjs';

const cells = EXAMPLES.flatMap((example) => SPEED_CLASSES.map((speedClass) => ({ ...example, speedClass })));
const [few] = fc.sample(fc.subarray(cells, { minLength: 2, maxLength: 2 }), 1);

test.each(SPEED_CLASSES)('every example is on the scale of %s, easiest first', (speedClass) => {
  const scale = exampleScale(speedClass);
  const namesOf = (all) => all.map(({ name }) => name).sort();
  expect(namesOf(scale), STALE).toEqual(namesOf(EXAMPLES));
  for (const [i, { difficulty }] of scale.entries())
    expect(difficulty).toBeGreaterThanOrEqual(scale[i - 1]?.difficulty ?? 0);
});

test.each(process.env.HOVERLINE_SURVEY === 'full' ? cells : few)(
  '$name reads in $speedClass as the table says',
  ({ file, name, speedClass }) => {
    const { json } = hoverline('crowd', `public/examples/${file}`, '--class', speedClass, '--json');
    const listed = exampleScale(speedClass).find((each) => each.name === name);
    expect(listed?.difficulty, STALE).toBe(Number(json.difficulty.toFixed(2)));
  },
);

test('the scale is for the play settings of the examples, in any class', () => {
  const plays = EXAMPLES.map(({ file }) => readProject(readFileSync(`public/examples/${file}`)).layout.play);
  expect(plays.filter((play) => !fliesLikeExamples(play))).toEqual([]);
  const changes = [{ speedClass: 'Zen' }, { physics: '2280' }, { hyperspeed: true }, { ship: SHIPS[1] }];
  expect(changes.map((change) => fliesLikeExamples({ ...DEFAULT_PLAY_SETTINGS, ...change }))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
