import { expect, test } from 'vitest';
import { chordLabel, chordsOf, isReserved, keyName, normalChord } from '../../../src/app/commands/chords.ts';
import { Commands } from '../../../src/app/commands/commands.ts';

const press = (key, code, held = '') => ({
  key,
  code,
  ctrlKey: /Ctrl|AltGr/.test(held),
  altKey: held.includes('Alt'),
  metaKey: held.includes('Cmd'),
  shiftKey: held.includes('Shift'),
  getModifierState: () => held.includes('AltGr'),
});

const BOUND = [
  '[',
  ']',
  'Shift+[',
  'Shift+]',
  ';',
  '/',
  ',',
  '.',
  'M',
  'A',
  'Ctrl+Z',
  'Alt+T',
  '1',
  'Shift+2',
];

test.each([
  ['US', '{', 'BracketLeft', 'Shift', 'Shift+['],
  ['US', '@', 'Digit2', 'Shift', 'Shift+2'],
  ['US', '?', 'Slash', 'Shift', undefined],
  ['Mac', 'z', 'KeyZ', 'Cmd', 'Ctrl+Z'],
  ['Mac', '†', 'KeyT', 'Alt', 'Alt+T'],
  ['German', '[', 'Digit8', 'AltGr', '['],
  ['German', 'ü', 'BracketLeft', '', '['],
  ['German', 'Ü', 'BracketLeft', 'Shift', 'Shift+['],
  ['German', '*', 'BracketRight', 'Shift', 'Shift+]'],
  ['German', ';', 'Comma', 'Shift', ';'],
  ['German', '/', 'Digit7', 'Shift', '/'],
  ['German', 'z', 'KeyY', 'Ctrl', 'Ctrl+Z'],
  ['German Mac', ']', 'Digit6', 'Alt', ']'],
  ['AZERTY', 'z', 'KeyW', 'Ctrl', 'Ctrl+Z'],
  ['AZERTY', 'a', 'KeyQ', '', 'A'],
  ['AZERTY', 'm', 'Semicolon', '', 'M'],
  ['AZERTY', ',', 'KeyM', '', ','],
  ['AZERTY', ';', 'Comma', '', ';'],
  ['AZERTY', '.', 'Comma', 'Shift', '.'],
  ['AZERTY', '/', 'Period', 'Shift', '/'],
  ['AZERTY', 'Dead', 'BracketLeft', 'Shift', 'Shift+['],
  ['AZERTY', '&', 'Digit1', '', '1'],
  ['Russian', 'ф', 'KeyA', '', 'A'],
])('on a %s keyboard, %s at %s with [%s] means %s', (_, key, code, held, meaning) => {
  expect(chordsOf(press(key, code, held)).find((chord) => BOUND.includes(chord))).toBe(meaning);
});

test('a key keeps its name whatever is held with it', () => {
  expect(
    [press('Q', 'KeyA', 'Shift'), press('œ', 'KeyQ', 'Alt'), press('\u00a0', 'Space', 'Alt')].map(keyName),
  ).toEqual(['Q', 'Q', 'Space']);
});

test('chords are compared in one spelling, and shown in a readable one', () => {
  expect(normalChord('Shift+Ctrl+E')).toBe('Ctrl+Shift+E');
  expect(['KeyW', 'R R', 'Shift+ArrowLeft'].map(chordLabel)).toEqual(['W', 'R twice', 'Shift+←']);
  expect(['Ctrl+T', 'Ctrl+Shift+Q', 'Ctrl+W', 'Ctrl+N', 'Alt+T'].map(isReserved)).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
});

test('a rebound key is taken only from commands that work in the same mode', () => {
  const commands = new Commands({}, () => {});
  const command = (id, key, context) => ({
    id,
    title: id,
    group: '',
    keys: [key],
    contexts: [context],
    run() {},
  });
  commands.add(
    command('jump', 'J', 'splines'),
    command('add', 'A', 'splines'),
    command('zone', 'A', 'zones'),
  );
  expect(commands.rebind(commands.get('jump'), 'A').map(({ id }) => id)).toEqual(['add']);
  expect(commands.all.map((each) => commands.keysOf(each))).toEqual([['A'], [], ['A']]);
});
