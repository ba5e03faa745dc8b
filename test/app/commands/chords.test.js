import { expect, test } from 'vitest';
import {
  bindingOf,
  chordHas,
  chordLabel,
  chordsOf,
  isReserved,
  keyName,
  normalChord,
} from '../../../src/app/commands/chords.ts';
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

function playKeys() {
  const commands = new Commands({}, () => {});
  const inPlay = (id, keys, more) => ({ id, title: id, group: '', keys, contexts: ['play'], ...more });
  commands.add(
    inPlay('thrust', ['KeyW', 'Space'], { held: true }),
    inPlay('brake', ['KeyD'], { held: true }),
    inPlay('rewind', ['E', 'Backspace'], { run() {} }),
    inPlay('tick', ['.'], { run() {} }),
  );
  return commands;
}

test.each([
  ['US', 'brake', 'e', 'KeyE', { brake: ['KeyE'], rewind: ['Backspace'] }],
  ['US', 'brake', '.', 'Period', { brake: ['Period'], tick: [] }],
  ['US', 'rewind', 'd', 'KeyD', { rewind: ['D'], brake: [] }],
  ['US', 'rewind', ' ', 'Space', { rewind: ['Space'], thrust: ['KeyW'] }],
  ['AZERTY', 'rewind', 'z', 'KeyW', { rewind: ['Z'], thrust: ['Space'] }],
  ['AZERTY', 'rewind', 'w', 'KeyZ', { rewind: ['W'] }],
  ['AZERTY', 'rewind', ';', 'Comma', { rewind: [';'] }],
  ['Dvorak', 'brake', '.', 'KeyE', { brake: ['KeyE'], tick: [] }],
  ['Colemak', 'brake', 'e', 'KeyK', { brake: ['KeyK'], rewind: ['Backspace'] }],
  ['Russian', 'brake', 'у', 'KeyE', { brake: ['KeyE'], rewind: ['Backspace'] }],
])(
  'on a %s keyboard, binding %s to %s at %s takes it from what that key ran',
  (_, id, key, code, bindings) => {
    const commands = playKeys();
    const command = commands.get(id);
    const { chord, rivals } = bindingOf(press(key, code), command.held ? 'held' : 'run');
    commands.rebind(command, chord, rivals);
    expect(commands.bindings).toEqual(bindings);
  },
);

test('with no press to go by, a position is the letter that it has on a US keyboard', () => {
  const commands = playKeys();
  const taken = (id, chord) => commands.rebind(commands.get(id), chord).map(({ title }) => title);
  expect([taken('brake', 'KeyE'), taken('tick', 'W')]).toEqual([['rewind'], ['thrust']]);
});

test.each([
  ['z', ['Ctrl+Z', 'Ctrl+Shift+Z']],
  ['shift + Cmd z', ['Ctrl+Shift+Z']],
  ['w', ['KeyW']],
  ['del', ['Delete']],
  ['Escape', ['Escape']],
  ['left arrow', ['ArrowLeft']],
  ['f1', ['F1']],
  [' ', []],
])('a search for “%s” finds the chords %j', (search, found) => {
  const chords = ['Ctrl+Z', 'Ctrl+Shift+Z', 'KeyW', 'Delete', 'Escape', 'ArrowLeft', 'F1', 'F12'];
  expect(chords.filter((chord) => chordHas(chord, search))).toEqual(found);
});
