import { chordsOf, isModifierKey, keyName, modifiersOf, splitChord } from './chords.ts';
import type { Command, Commands, DragCommand, PressCommand } from './commands.ts';
import { Focus, isTyping, worksControl } from './focus.ts';

const DOUBLE_TAP_MS = 400;

/** The chords that still work from a text field: function keys, and Ctrl with a letter that edits no text. */
const WHILE_TYPING = /^(\w+\+)*F\d+$|^Ctrl\+(Shift\+)?[KOPS]$/;

/** A drag in progress takes the keyboard: Escape cancels it, and other presses do nothing. */
export interface Interruptible {
  readonly active: boolean;
  cancel(): void;
}

interface DownKey {
  readonly code: string;
  readonly name: string;
  readonly withCtrl: boolean;
  /** It has run a command, flown the camera or been cancelled, and starts no drag until pressed again. */
  spent: boolean;
}

const downKey = (event: KeyboardEvent): DownKey => ({
  code: event.code,
  name: keyName(event),
  withCtrl: modifiersOf(event).includes('Ctrl'),
  spent: event.repeat,
});

/** A control does its part with these even if it has lost the focus on their way down. */
const CONTROL_KEYS = /^( |Enter|Home|End|Page.*|Arrow.*)$/;

/** Turns key events into commands. */
export class Keyboard {
  private readonly down = new Map<string, DownKey>();
  private readonly focus = new Focus();
  private readonly held = new Set<string>();
  private drag: { readonly command: DragCommand; readonly end: () => void } | null = null;
  private lastTap = { name: '', time: 0 };

  constructor(
    private readonly commands: Commands,
    private readonly gesture: Interruptible,
  ) {
    window.addEventListener('keydown', (event) => this.intercept(event), true);
    window.addEventListener('keydown', (event) => this.isLeftOver(event) && this.keyDown(event));
    window.addEventListener('keyup', (event) => this.keyUp(event));
    window.addEventListener('blur', () => this.releaseAll());
    commands.changed.on(() => this.updateHeld());
    commands.modeChanged.on(() => this.changeMode());
  }

  /** Whether the key of a held command is down, in a context where it works. */
  isHeld(id: string): boolean {
    return this.held.has(id);
  }

  /** Takes a press on its way to a control that must not have it. */
  private intercept(event: KeyboardEvent): void {
    const playing = this.commands.mode === 'play';
    const flies = playing && this.heldBy(downKey(event)).length > 0;
    const plays = flies || (playing && chordsOf(event).some((chord) => this.bound(chord).length > 0));
    // A slider that lost the focus would end its drag before Escape could cancel it.
    const cancels = event.key === 'Escape' && this.gesture.active;
    if (!cancels && !this.focus.takeFrom(event, { flies, plays })) return;
    event.stopPropagation();
    if (CONTROL_KEYS.test(event.key)) event.preventDefault();
    this.keyDown(event);
  }

  /** Whether a press that has been to the focused control is the commands' to use. */
  private isLeftOver(event: KeyboardEvent): boolean {
    if (event.defaultPrevented || document.querySelector('dialog[open]') || worksControl(event)) return false;
    return !isTyping(event.target) || this.leavesField(event, event.target);
  }

  private keyDown(event: KeyboardEvent): void {
    const modifiers = modifiersOf(event);
    const key = this.down.get(event.code) ?? downKey(event);
    this.down.set(event.code, key);
    if (this.commands.flying) key.spent = true;
    let used = this.updateHeld(key);
    if (event.key === 'Escape' && this.gesture.active) this.cancelDrag();
    else if (!isModifierKey(event.key) && this.press(event, key)) used = true;
    else if (!event.repeat && this.matchDrag(modifiers)) used = true;
    if (used || this.gesture.active) event.preventDefault();
  }

  private keyUp(event: KeyboardEvent): void {
    // macOS sends no key-up for keys that are released while Cmd is down.
    if (event.key === 'Meta') this.releaseAll();
    const name = this.down.get(event.code)?.name;
    this.down.delete(event.code);
    this.updateHeld();
    if (!this.drag) return;
    event.preventDefault();
    const { command } = this.drag;
    if (isModifierKey(event.key)) this.matchDrag(modifiersOf(event));
    else if (this.commands.keysOf(command).some((chord) => splitChord(chord).keys.includes(name ?? ''))) {
      this.endDrag();
    }
  }

  /** Says whether the press goes on to the commands. Leaving a field makes it hand in its value. */
  private leavesField(event: KeyboardEvent, field: HTMLElement): boolean {
    const passes = WHILE_TYPING.test(modifiersOf(event) + keyName(event));
    if (passes || event.key === 'Escape' || (event.key === 'Enter' && field.matches('input'))) field.blur();
    return passes;
  }

  private bound(chord: string): Command[] {
    const { commands } = this;
    return commands.all.filter(
      (command) => commands.inContext(command) && commands.keysOf(command).includes(chord),
    );
  }

  private findPress(event: KeyboardEvent, { name }: DownKey): PressCommand | undefined {
    const chords = chordsOf(event);
    if (!event.repeat) {
      const again = name === this.lastTap.name && event.timeStamp - this.lastTap.time < DOUBLE_TAP_MS;
      if (again && modifiersOf(event) === '') chords.unshift(`${name} ${name}`);
      this.lastTap = { name: again ? '' : name, time: event.timeStamp };
    }
    // The letters that fly the camera also add, insert and delete nodes.
    const allowed = chords.filter((chord) => !this.commands.flying || /^(Ctrl\+|F\d)/.test(chord));
    const found = allowed.flatMap((chord) => this.bound(chord)).filter((command) => 'run' in command);
    return found.find((command) => this.commands.isAvailable(command)) ?? found[0];
  }

  private press(event: KeyboardEvent, key: DownKey): boolean {
    const command = this.findPress(event, key);
    if (!command || this.gesture.active) return false;
    // A flying key goes by its place and may type any letter: on Dvorak, Right Airbrake types Rewind's E.
    const flies = this.commands.mode === 'play' && modifiersOf(event) === '' && this.heldBy(key).length > 0;
    if (flies && !(command.id in this.commands.bindings)) return false;
    key.spent = true;
    if (!event.repeat || command.repeats) this.commands.run(command.id);
    return true;
  }

  /** Starts the drag that uses the most of the keys that are down. Says whether there is one. */
  private matchDrag(modifiers: string): boolean {
    const { commands } = this;
    if (commands.flying || (this.gesture.active && !this.drag)) return false;
    const names = [...this.down.values()].filter(({ spent }) => !spent).map(({ name }) => name);
    let best: DragCommand | undefined;
    let most = 0;
    for (const command of commands.all) {
      if (!('drag' in command) || !commands.inContext(command)) continue;
      for (const chord of commands.keysOf(command).map(splitChord)) {
        if (chord.modifiers !== modifiers || !chord.keys.every((key) => names.includes(key))) continue;
        if (chord.keys.length > most) [best, most] = [command, chord.keys.length];
      }
    }
    if (best !== this.drag?.command) {
      this.endDrag();
      if (best && commands.isAvailable(best)) this.drag = { command: best, end: best.drag() };
    }
    return best !== undefined;
  }

  private endDrag(): void {
    const { drag } = this;
    this.drag = null;
    drag?.end();
  }

  private cancelDrag(): void {
    this.drag = null;
    this.gesture.cancel();
    this.spendKeys();
  }

  /** Keys stay down: play takes a moment to begin, and thrust is often pressed before it has. */
  private changeMode(): void {
    this.endDrag();
    this.spendKeys();
    this.updateHeld();
  }

  private spendKeys(): void {
    for (const key of this.down.values()) key.spent = true;
  }

  private releaseAll(): void {
    this.down.clear();
    this.held.clear();
    this.endDrag();
  }

  private heldBy({ code, name, withCtrl }: DownKey): Command[] {
    if (withCtrl && !isModifierKey(name)) return [];
    return [...this.bound(code), ...this.bound(name)].filter((command) => 'held' in command);
  }

  /** Says whether `key` is one that a held command uses. */
  private updateHeld(key?: DownKey): boolean {
    let used = false;
    this.held.clear();
    for (const down of this.down.values()) {
      for (const command of this.heldBy(down)) {
        this.held.add(command.id);
        used ||= down === key;
      }
    }
    return used;
  }
}
