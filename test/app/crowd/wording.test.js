import { expect, test } from 'vitest';
import { fallsElsewhere, flownBy, lapSeconds } from '../../../src/app/crowd/wording.ts';

test('a long lap is given in whole seconds', () => {
  expect([47.64, 99.96, 260.6].map(lapSeconds)).toEqual(['47.6', '100', '261']);
});

test('a lap that nobody finishes is said to be so', () => {
  const of = (...shares) => flownBy({ drivers: 96, skills: shares.map((finished) => ({ finished })) });
  expect([of(0, 0, 0.1), of(0, 0, 0)]).toEqual([
    'Flown by 96 modelled players',
    'None of 96 players finished a lap',
  ]);
});

test('falls on a straight are told of, though no corner has them', () => {
  const of = (...falls) => fallsElsewhere({ elsewhere: falls.map((respawns) => ({ respawns })) });
  expect([of(0.03, 0, 0), of(1, 1, 0.4)]).toEqual(['', 'Drivers fall away from any corner, 0.8 times a lap']);
});
