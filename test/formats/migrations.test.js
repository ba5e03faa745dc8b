import { expect, test } from 'vitest';
import { MigrationChain, PREFERENCE_MIGRATIONS } from '../../src/formats/migrations.ts';
import { releasedJson } from '../support/released.js';

const steps = [(list) => [...list, 2], (list) => [...list, 3]];
const [first, second, third] = [0, 1, 2].map((count) => new MigrationChain(steps.slice(0, count)));

test('data takes every step after its own version, in order', () => {
  expect([1, 2, 3].map((version) => third.upgrade([], version))).toEqual([[2, 3], [3], []]);
  expect([0, 1, 1.5, '2', 3, 4, undefined].filter((version) => third.knows(version))).toEqual([1, 3]);
});

test('a store holds version 1 bare, as it was released, and gives any earlier version back up to date', () => {
  expect(first.pack([1])).toEqual([1]);
  expect([first, second, third].map((chain) => third.unpack(chain.pack([])))).toEqual([[2, 3], [3], []]);
  expect([third.unpack(undefined), third.unpack(null), first.unpack(false)]).toEqual([
    undefined,
    undefined,
    false,
  ]);
});

test('what a later release stored is known as such, and not read', () => {
  expect([first, second, third].map((chain) => second.isFromLater(chain.pack([])))).toEqual([
    false,
    false,
    true,
  ]);
  expect(second.unpack(third.pack([]))).toBeUndefined();
});

test('every preference that was released has its chain', () => {
  const stored = Object.keys(releasedJson('browser-stores.json').localStorage);
  expect(Object.keys(PREFERENCE_MIGRATIONS).map((name) => `hoverline.${name}`)).toEqual(
    expect.arrayContaining(stored),
  );
});
