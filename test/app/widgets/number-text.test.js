import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readNumber, stopAtLimits } from '../../../src/app/widgets/number-text.ts';
import { InputError } from '../../../src/layout/input-error.ts';

test.each([
  ['2,5', undefined, 2.5],
  [' 2.5 ', undefined, 2.5],
  [',5', undefined, 0.5],
  ['5.', undefined, 5],
  ['007', undefined, 7],
  ['−4', undefined, -4],
  ['- 4', undefined, -4],
  ['+4', undefined, 4],
  ['-0', undefined, 0],
  ['0,125', undefined, 0.125],
  ['1.250', undefined, 1.25],
  ['1234,567', undefined, 1234.567],
  ['1 000', undefined, 1000],
  ['1\u202f000,5', undefined, 1000.5],
  ['1,000.5', undefined, 1000.5],
  ['1.000,5', undefined, 1000.5],
  ['1,000,000', undefined, 1e6],
  ['1E3', undefined, 1000],
  ['2,5e-2', undefined, 0.025],
  ['１２．５', undefined, 12.5],
  ['90 / 4', undefined, 22.5],
  ['(1,5 + 2) * -2', undefined, -7],
  ['5m', 'length', 5],
  ['5 m', 'length', 5],
  ['2,5 Metres', 'length', 2.5],
  ['12 units', 'length', 12],
  ['30°', 'angle', 30],
  ['−30 º', 'angle', -30],
  ['30 deg', 'angle', 30],
  ['50%', 'factor', 0.5],
  ['0,7 %', 'factor', 0.007],
  ['2x', 'factor', 2],
])('“%s” as a %s is %d', (text, unit, value) => {
  expect(readNumber(text, { unit })).toBe(value);
});

test.each([
  [' ', {}, 'no number was typed'],
  ['1,250', {}, '“1,250” could be 1.25 or 1250'],
  ['30°', { unit: 'length' }, '“30°” is not a length in units'],
  ['5 cm', { unit: 'length' }, '“5 cm” is not a length in units'],
  ['50%', { unit: 'length' }, '“50%” is not a length in units'],
  ['5 m', { unit: 'angle' }, '“5 m” is not an angle in degrees'],
  ['5 m', {}, '“5 m” is not a plain number'],
  ['2,5', { whole: true }, '“2,5” is not a whole number'],
  ...[
    'abc',
    '-',
    '.',
    '1 2',
    '1,2,3',
    '1..2',
    '--3',
    '+−3',
    '2, 5',
    '5²',
    '2½',
    '0x10',
    '1/0',
    '1e999',
    'NaN',
    'Infinity',
    '5m5',
  ].map((text) => [text, { unit: 'length' }, `“${text}” is not a number`]),
])('“%s” is refused with its reason', (text, quantity, reason) => {
  expect(() => readNumber(text, quantity)).toThrow(new InputError(reason));
});

test('every number reads back as it prints, and any other text is a finite number or is refused', () => {
  const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(fc.property(finite, (value) => readNumber(`${value}`) === value));
  const keys = fc.string({ unit: fc.constantFrom(...'0123456789.,-+*/() em°%') });
  const isSound = (text) => {
    try {
      return Number.isFinite(readNumber(text, { unit: 'length' }));
    } catch (error) {
      return error instanceof InputError;
    }
  };
  fc.assert(fc.property(keys, isSound), { numRuns: 2000 });
});

test('a number stops at the nearer limit, and says which', () => {
  expect([-4, 0.1, 3000].map((value) => stopAtLimits(value, { limits: [0.1, 2000] }))).toEqual([
    { value: 0.1, stop: 'stops at 0.1, its least' },
    { value: 0.1 },
    { value: 2000, stop: 'stops at 2,000, its greatest' },
  ]);
});
