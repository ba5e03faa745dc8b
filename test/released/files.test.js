import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RELEASED_REPLAYS } from '../support/released.js';
import * as product from './product.js';
import { playOut, testReleasedFiles } from './promises.js';

testReleasedFiles(() => product);

test('the replays cover every physics mode, a retune, a wall hit, a jump and a teleporter', () => {
  const runs = RELEASED_REPLAYS.map(([file, layoutFile]) => {
    const replay = product.readReplay(readFileSync(file));
    return {
      replay,
      ...playOut(product, product.readProject(readFileSync(layoutFile)).layout, replay).tally,
    };
  });
  const modes = runs.map(({ replay }) => replay.conditions[0].play.physics);
  expect(new Set(modes)).toEqual(new Set(product.PHYSICS_MODES));
  expect(runs.some(({ replay }) => replay.conditions.length > 1)).toBe(true);
  for (const count of ['wallHits', 'airTime', 'teleports'])
    expect(
      runs.some((run) => run[count] > 0),
      count,
    ).toBe(true);
});
