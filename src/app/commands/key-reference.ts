import type { App } from '../app.ts';
import { writePreference } from '../storage/preferences.ts';
import { showDialog } from '../widgets/dialog.ts';
import { type Child, el } from '../widgets/dom.ts';
import { iconButton } from '../widgets/icons.ts';
import { bindingOf, chordHas, chordLabel, isModifierKey, isReserved, keyName } from './chords.ts';
import type { Command, Commands } from './commands.ts';
import { searchCommands } from './palette.ts';

const HELP = 'Click a key to change it.';

/** What the mouse does, which no command can say. */
const MOUSE_REFERENCE: readonly (readonly [string, string])[] = [
  ['Click', 'Select a node, a stretch of track, a pad, a crossing or a zone’s edge'],
  ['Drag', 'Select inside a marquee; on a node, a pad or a handle, move it'],
  ['Alt+drag a selected pad', 'Copy it'],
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

/** Takes the next chord for a command, and says what came of it. Null while only modifiers are down. */
function rebind(commands: Commands, command: Command, event: KeyboardEvent): string | null {
  if (event.key === 'Escape') return HELP;
  const kind = 'held' in command ? 'held' : 'drag' in command ? 'drag' : 'run';
  if (event.repeat || (kind !== 'held' && isModifierKey(event.key))) return null;
  const { chord, rivals } = bindingOf(event, kind);
  const label = chordLabel(kind === 'held' ? keyName(event) : chord);
  if (isReserved(chord)) return `${label} belongs to the browser. Choose another.`;
  const losers = commands.rebind(command, chord, rivals).map(({ title }) => title);
  return losers.length > 0 ? `${label} was taken from ${losers.join(' and ')}.` : HELP;
}

/** The commands to list, under their headings: those on the key that the search names come first. */
function sectionsOf(commands: Commands, search: string): [string, Command[]][] {
  const { all } = commands;
  const onKey = all.filter((command) => commands.keysOf(command).some((chord) => chordHas(chord, search)));
  // Nearly every command's words have any one letter.
  const worded = new Set(search.trim().length === 1 ? [] : searchCommands(all, search));
  const sections = new Map(onKey.length > 0 ? [['With that key', onKey]] : []);
  for (const command of all) {
    if (worded.has(command) && !onKey.includes(command))
      sections.set(command.group, [...(sections.get(command.group) ?? []), command]);
  }
  return [...sections];
}

async function confirmReset({ bindings }: Commands): Promise<boolean> {
  const count = Object.keys(bindings).length;
  const body = `Every key goes back to its default, and your changes to ${count} of the commands are lost.`;
  return (await showDialog({ title: 'Reset Keys', body, choices: ['Cancel', 'Reset'] })) === 'Reset';
}

const section = (heading: string, rows: HTMLElement[]) => el('section', {}, el('h3', {}, heading), ...rows);
const row = (name: string, about: string | undefined, ...keys: Child[]) =>
  el('div', 'key-row', el('span', {}, name, about && el('small', {}, about)), ...keys);

class KeyReference {
  private readonly search = el('input', {
    type: 'search',
    ariaLabel: 'Search',
    placeholder: 'Search by name or key',
    spellcheck: false,
    oninput: () => this.fill(),
  });
  private readonly message = el('p', { className: 'quiet', role: 'status' }, HELP);
  private readonly resetButton = el(
    'button',
    { className: 'button', onclick: () => this.reset() },
    'Reset keys',
  );
  private readonly table = el('div', 'key-table');
  readonly body = [el('div', 'key-bar', this.search, this.message, this.resetButton), this.table];

  constructor(private readonly commands: Commands) {
    this.fill();
  }

  private fill(): void {
    const { commands, search } = this;
    const mouse = MOUSE_REFERENCE.map(([input, action]) => row(action, undefined, el('kbd', {}, input)));
    const sections = sectionsOf(commands, search.value).map(([heading, members]) =>
      section(
        heading,
        members.map((command) => this.rowOf(command)),
      ),
    );
    if (!search.value) sections.unshift(section('Mouse and trackpad', mouse));
    if (sections.length === 0) sections.push(el('p', 'empty', 'No command has that key or those words.'));
    this.table.replaceChildren(...sections);
    this.resetButton.disabled = Object.keys(commands.bindings).length === 0;
  }

  private rowOf(command: Command): HTMLElement {
    const keys = describeKeys(this.commands, command).map((text) => el('kbd', {}, text));
    const button = el('button', 'key-binding', ...(keys.length > 0 ? keys : ['Set key']));
    button.dataset.rebind = command.id;
    button.onclick = () => button.onkeydown ?? this.listen(command, button);
    const remove = iconButton('close', `Leave ${command.title} with no key`, () => {
      this.commands.rebind(command, null);
      this.changed(`${command.title} has no key.`, command);
    });
    remove.disabled = keys.length === 0;
    return row(command.title, command.description, button, remove);
  }

  private listen(command: Command, button: HTMLButtonElement): void {
    const keys = [...button.childNodes];
    button.replaceChildren(el('kbd', 'listening', 'Press a key…'));
    this.message.textContent = 'Press the new key, or Esc to leave it as it was.';
    button.focus();
    const stop = () => {
      button.onblur = button.onkeydown = null;
      button.replaceChildren(...keys);
      this.message.textContent = HELP;
    };
    button.onblur = stop;
    button.onkeydown = (event) => {
      event.preventDefault();
      const outcome = rebind(this.commands, command, event);
      if (outcome === null) return;
      stop();
      this.changed(outcome, command);
    };
  }

  private async reset(): Promise<void> {
    if (!(await confirmReset(this.commands))) return;
    this.commands.resetBindings();
    this.changed('Every key is back to its default.');
  }

  /** The focus stays with the command that was changed, if the search still finds it. */
  private changed(outcome: string, command?: Command): void {
    writePreference('keys', this.commands.bindings);
    this.message.textContent = outcome;
    this.fill();
    const button = this.table.querySelector<HTMLElement>(`[data-rebind="${command?.id}"]`);
    (button ?? this.search).focus();
  }
}

export async function showKeyReference({ commands }: App): Promise<void> {
  const { body } = new KeyReference(commands);
  await showDialog({ title: 'Hotkey Reference', body, className: 'key-reference' });
}
