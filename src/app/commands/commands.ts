import { Signal } from '../../editor/signal.ts';
import { normalChord, onUsKeyboard } from './chords.ts';

export type Mode = 'splines' | 'zones' | 'play';
/** `flying` is while a mouse button steers the editor's camera. */
export type Context = Mode | 'flying';

export const EDITING: readonly Context[] = ['splines', 'zones'];
export const ALWAYS: readonly Context[] = ['splines', 'zones', 'play'];

export const MENUS = [
  'File',
  'Edit',
  'Select',
  'Node',
  'Route',
  'Zone',
  'View',
  'Play',
  'Window',
  'Help',
] as const;
type Menu = (typeof MENUS)[number];

interface CommandBase {
  readonly id: string;
  readonly title: string;
  /** Its heading in the key reference. In a menu, a line is drawn between groups. */
  readonly group: string;
  /** One sentence, for tooltips, the palette and the key reference. */
  readonly description?: string;
  /** A menu, or a submenu such as `File/Export`. */
  readonly menu?: Menu | `${Menu}/${string}`;
  /** The default chords (see chords.ts). */
  readonly keys?: readonly string[];
  /** Where it works; by default in both editing modes. */
  readonly contexts?: readonly Context[];
  enabled?(): boolean;
  checked?(): boolean;
}

/** Runs once a press. An InputError that it throws, or rejects with, becomes a notice. */
export interface PressCommand extends CommandBase {
  run(): unknown;
  /** Whether holding the key down runs it again and again. */
  readonly repeats?: boolean;
}

/** A key that is polled with `keyboard.isHeld`. Any number may be down at once. */
export interface HeldCommand extends CommandBase {
  readonly held: true;
}

/** Hold the key and move the mouse. `drag` starts that, and returns what ends it. */
export interface DragCommand extends CommandBase {
  drag(): () => void;
}

export type Command = PressCommand | HeldCommand | DragCommand;
export type Bindings = Readonly<Record<string, readonly string[]>>;

const contextsOf = (command: Command): readonly Context[] => command.contexts ?? EDITING;

/** The one table behind keys, menus, buttons, the palette and the key reference. */
export class Commands {
  /** Commands, bindings or the context changed, or a command ran. */
  readonly changed = new Signal();
  /** A command is about to run. */
  readonly running = new Signal<Command>();
  readonly modeChanged = new Signal<Mode>();
  private readonly table = new Map<string, Command>();
  private currentMode: Mode = 'splines';
  private isFlying = false;

  constructor(
    /** The user's own keys, by command. */
    public bindings: Bindings,
    private readonly report: (error: unknown) => void,
  ) {}

  get mode(): Mode {
    return this.currentMode;
  }

  set mode(mode: Mode) {
    if (mode === this.currentMode) return;
    this.currentMode = mode;
    this.modeChanged.emit(mode);
    this.changed.emit();
  }

  get flying(): boolean {
    return this.isFlying;
  }

  set flying(flying: boolean) {
    this.isFlying = flying;
    this.changed.emit();
  }

  get all(): Command[] {
    return [...this.table.values()];
  }

  /** Returns the function that takes them out again. */
  add(...commands: Command[]): () => void {
    for (const command of commands) {
      if (this.table.has(command.id)) throw new Error(`There are two commands called ${command.id}`);
      this.table.set(command.id, command);
    }
    this.changed.emit();
    return () => {
      for (const { id } of commands) this.table.delete(id);
    };
  }

  get(id: string): Command {
    const command = this.table.get(id);
    if (!command) throw new Error(`There is no command called ${id}`);
    return command;
  }

  keysOf(command: Command): string[] {
    return (this.bindings[command.id] ?? command.keys ?? []).map(normalChord);
  }

  inContext(command: Command): boolean {
    return contextsOf(command).some((context) =>
      context === 'flying' ? this.flying : context === this.mode,
    );
  }

  isAvailable(command: Command): boolean {
    return this.inContext(command) && (command.enabled?.() ?? true);
  }

  /** A drag that is started this way lasts until a click. */
  run(id: string): void {
    const command = this.get(id);
    if (!this.isAvailable(command)) return;
    try {
      this.running.emit(command);
      const result = 'run' in command ? command.run() : 'drag' in command && command.drag();
      if (result instanceof Promise) result.catch(this.report).finally(() => this.changed.emit());
    } catch (error) {
      this.report(error);
    }
    this.changed.emit();
  }

  /**
   * Gives a command one chord, or none, and takes it from the commands that would answer the same press. Returns those.
   * `spellings` are all the chords which that press means; without them the keyboard is taken for a US one.
   */
  rebind(command: Command, chord: string | null, spellings?: readonly string[]): Command[] {
    const clashes = (key: string) =>
      spellings ? spellings.includes(key) : chord !== null && onUsKeyboard(key) === onUsKeyboard(chord);
    const rivals = this.all.filter(
      (other) =>
        other !== command &&
        contextsOf(other).some((context) => contextsOf(command).includes(context)) &&
        this.keysOf(other).some(clashes),
    );
    const bindings = { ...this.bindings, [command.id]: chord ? [chord] : [] };
    for (const rival of rivals) bindings[rival.id] = this.keysOf(rival).filter((key) => !clashes(key));
    this.bindings = bindings;
    this.changed.emit();
    return rivals;
  }

  resetBindings(): void {
    this.bindings = {};
    this.changed.emit();
  }
}
