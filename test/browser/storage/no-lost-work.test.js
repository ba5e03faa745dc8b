// Seeded sequences of what a designer does, on the real page and its real storage. After each step, no edit and no
// best lap may be missing unless the designer agreed to lose it. HOVERLINE_RUNS asks for more sequences.
import '../../support/seed.js';
import fc from 'fast-check';
import { test } from 'vitest';
import { Designer } from './designer.js';
import { useProfile } from './profile.js';

const profile = useProfile();

/** How often each step comes in a sequence. */
const STEPS = {
  open: 4,
  draw: 1,
  openRecent: 2,
  edit: 8,
  rename: 3,
  undo: 3,
  save: 3,
  lap: 7,
  importGhost: 2,
  delete: 3,
  secondTab: 1,
  switchTab: 4,
  reload: 2,
  restart: 1,
};

const deck = Object.entries(STEPS).flatMap(([step, count]) => Array(count).fill(step));
const whole = { minLength: deck.length, maxLength: deck.length };
/** Steps in order, and for each a number that makes its choices. */
const sequence = fc.tuple(fc.shuffledSubarray(deck, whole), fc.array(fc.nat(999), whole));
const sequences = fc.sample(fc.noBias(sequence), Number(process.env.HOVERLINE_RUNS ?? 3));

test.each(sequences)('sequence %# loses no edit and no best lap', async (steps, picks) => {
  const designer = new Designer(profile);
  const done = [];
  try {
    await designer.begin();
    for (const [index, step] of steps.entries()) {
      done.push(`${step}(${picks[index]})`);
      await designer[step](picks[index]);
      await designer.check();
    }
    await designer.checkAll();
  } catch (error) {
    error.message += `\nafter ${done.join(' ')}`;
    throw error;
  }
});
