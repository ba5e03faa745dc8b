import type { App } from '../app.ts';
import { writePreference } from '../storage/preferences.ts';
import { showDialog } from '../widgets/dialog.ts';
import { el } from '../widgets/dom.ts';
import { chordLabel, isModifierKey, isReserved, keyName, modifiersOf } from './chords.ts';
import type { Command, Commands } from './commands.ts';
import { searchCommands } from './palette.ts';

const HELP = 'Click a key to change it.';

/** What the mouse does, which no command can say. */
const MOUSE_REFERENCE: readonly (readonly [string, string])[] = [
  ['Click', 'Select a node, a stretch of track, a crossing or a zone’s edge'],
  ['Drag', 'Select inside a marquee; on a node or a handle, move it'],
  ['Shift+click or drag', 'Add to the selection'],
  ['Ctrl+click or drag', 'Remove from the selection'],
  ['Alt+click', 'Select every node from the last one picked to this one'],
  ['Double-click', 'On track, insert a node there; on a node, select its route'],
  ['Right button', 'Look round, and fly with the camera keys; the wheel sets the speed'],
  ['Middle button, or Alt+drag', 'Orbit the selection; W and S dolly. With Shift, pan'],
  ['Wheel, or pinch', 'Zoom towards the pointer'],
  ['Two fingers', 'Orbit; with Shift, or in a top or side view, pan'],
];

function describeKeys(commands: Commands, command: Command): string[] {
  return commands.keysOf(command).map((chord) => chordLabel(chord) + ('drag' in command ? ' + mouse' : ''));
}

function chordOf(event: KeyboardEvent, command: Command): string | null {
  if ('held' in command) return event.code;
  return isModifierKey(event.key) ? null : modifiersOf(event) + keyName(event);
}

/** Takes the next chord for a command, and says what came of it. Null while only modifiers are down. */
function rebind(commands: Commands, command: Command, event: KeyboardEvent): string | null {
  if (event.key === 'Escape') return HELP;
  const chord = event.key === 'Delete' ? '' : chordOf(event, command);
  if (chord === null) return null;
  if (isReserved(chord)) return `${chordLabel(chord)} belongs to the browser. Choose another.`;
  const rivals = commands.rebind(command, chord || null).map(({ title }) => title);
  writePreference('keys', commands.bindings);
  return rivals.length > 0 ? `${chordLabel(chord)} was taken from ${rivals.join(' and ')}.` : HELP;
}

const section = (heading: string, rows: HTMLElement[]) => el('section', {}, el('h3', {}, heading), ...rows);
const row = (name: string, about: string | undefined, keys: HTMLElement) =>
  el('div', 'key-row', el('span', {}, name, about && el('small', {}, about)), keys);

export async function showKeyReference({ commands }: App): Promise<void> {
  const search = el('input', { type: 'search', placeholder: 'Search', spellcheck: false });
  const message = el('p', { className: 'quiet', role: 'status' }, HELP);
  const table = el('div', 'key-table');

  const keyButton = (command: Command) => {
    const keys = describeKeys(commands, command).map((text) => el('kbd', {}, text));
    const button = el('button', 'key-binding', ...(keys.length > 0 ? keys : ['Set key']));
    button.dataset.rebind = command.id;
    button.onclick = () => {
      button.replaceChildren(el('kbd', 'listening', 'Press a key…'));
      message.textContent = 'Press the new key. Delete leaves it with none, and Esc as it was.';
      button.focus();
      button.onblur = () => button.replaceWith(keyButton(command));
      button.onkeydown = (event) => {
        event.preventDefault();
        const outcome = rebind(commands, command, event);
        if (outcome === null) return;
        message.textContent = outcome;
        button.onblur = null;
        fill();
      };
    };
    return button;
  };
  const fill = () => {
    const found = new Set(searchCommands(commands.all, search.value));
    const listed = commands.all.filter((command) => found.has(command));
    const groups = [...new Set(listed.map(({ group }) => group))].map((group) => {
      const members = listed.filter((command) => command.group === group);
      return section(
        group,
        members.map((command) => row(command.title, command.description, keyButton(command))),
      );
    });
    const mouse = MOUSE_REFERENCE.map(([input, action]) => row(action, undefined, el('kbd', {}, input)));
    table.replaceChildren(...(search.value ? [] : [section('Mouse and trackpad', mouse)]), ...groups);
  };
  const reset = () => {
    commands.resetBindings();
    writePreference('keys', commands.bindings);
    message.textContent = HELP;
    fill();
  };

  search.oninput = fill;
  fill();
  const bar = el(
    'div',
    'key-bar',
    search,
    message,
    el('button', { className: 'button', onclick: reset }, 'Reset keys'),
  );
  await showDialog({ title: 'Hotkey Reference', body: [bar, table], className: 'key-reference' });
}
