// A chord is written `Ctrl+Alt+Shift+Key`. A key is a character ('A', '['), a name ('Space', 'F2') or a
// physical position ('KeyW'). A drag may hold several keys ('R+Space'), and 'R R' is a double tap.

export interface KeyPress {
  readonly key: string;
  readonly code: string;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly altKey: boolean;
  readonly shiftKey: boolean;
  getModifierState(name: string): boolean;
}

const MODIFIERS = ['Ctrl', 'Alt', 'Shift'];

/** What each punctuation key types on a US keyboard. */
const US_PUNCTUATION: Readonly<Record<string, string>> = {
  BracketLeft: '[',
  BracketRight: ']',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
  Backslash: '\\',
  Backquote: '`',
  Minus: '-',
  Equal: '=',
};

/** Chords that a browser or a desktop acts on whatever the page does. */
const RESERVED = /^Ctrl\+(Shift\+)?([TNWQ]|Key[TNWQ]|Tab|F4)$|^Alt\+(F4|Tab)$/;

export const isReserved = (chord: string): boolean => RESERVED.test(chord);
export const isModifierKey = (key: string): boolean => /^(Control|Meta|Alt|AltGraph|Shift)$/.test(key);

/** Cmd counts as Ctrl. AltGr, which Windows reports as Ctrl and Alt, only types a character. */
export function modifiersOf(press: KeyPress): string {
  const altGraph = press.getModifierState('AltGraph');
  const ctrl = (press.ctrlKey && !altGraph) || press.metaKey;
  return `${ctrl ? 'Ctrl+' : ''}${press.altKey && !altGraph ? 'Alt+' : ''}${press.shiftKey ? 'Shift+' : ''}`;
}

function typedName(key: string): string {
  if (key === ' ') return 'Space';
  if (key === '+') return 'Plus';
  return key.length === 1 ? key.toUpperCase() : key;
}

/** A chord with each physical position named as it is on a US keyboard: 'KeyE' is 'E', and 'Period' is '.'. */
export const onUsKeyboard = (chord: string): string =>
  chord.replace(/\w+/g, (part) => US_PUNCTUATION[part] ?? part.replace(/^(Key|Digit)(?=.$)/, ''));

/** The key's name in a chord: its Latin letter if it has one, else what it is on a US keyboard. */
export function keyName({ key, code }: KeyPress): string {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (code.startsWith('Key') && /^[!-~]$/.test(key)) return typedName(key);
  if (code === 'Space') return code;
  return US_PUNCTUATION[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? typedName(key);
}

/**
 * The chords that a press may mean, best first. Punctuation is found by its character, whatever was held to
 * type it, and failing that by its place on a US keyboard, so that every layout reaches every key.
 */
export function chordsOf(press: KeyPress): string[] {
  const modifiers = modifiersOf(press);
  const typed = typedName(press.key);
  const chords = [modifiers + press.code, modifiers + typed];
  if (/^[^\p{L}\d]$/u.test(typed) && typed !== US_PUNCTUATION[press.code]) {
    chords.push(modifiers.replace(/Alt\+|Shift\+/g, '') + typed);
  }
  return [...chords, modifiers + keyName(press)];
}

/** The chord to store for a press, and all the chords that would answer that press beside it or before it. */
export function bindingOf(
  press: KeyPress,
  kind: 'held' | 'drag' | 'run',
): { chord: string; rivals: string[] } {
  if (kind === 'held')
    return { chord: press.code, rivals: [press.code, typedName(press.key), keyName(press)] };
  const meanings = chordsOf(press);
  // AZERTY types ';' where a US keyboard has ',', and has a ',' of its own. A drag is found by its key's name alone.
  const asTyped =
    kind === 'run' && modifiersOf(press) === '' && Object.values(US_PUNCTUATION).includes(press.key);
  const chord = asTyped ? press.key : modifiersOf(press) + keyName(press);
  return { chord, rivals: meanings.slice(0, meanings.indexOf(chord) + 1) };
}

export function splitChord(chord: string): { modifiers: string; keys: string[] } {
  const parts = chord.split('+');
  const isModifier = (part: string, index: number) => index < parts.length - 1 && MODIFIERS.includes(part);
  const held = parts.filter(isModifier);
  return {
    modifiers: MODIFIERS.map((name) => (held.includes(name) ? `${name}+` : '')).join(''),
    keys: parts.filter((part, index) => !isModifier(part, index)),
  };
}

/** With its modifiers in order, so that equal chords are equal strings. */
export function normalChord(chord: string): string {
  const { modifiers, keys } = splitChord(chord);
  return modifiers + keys.join('+');
}

const ARROWS: Readonly<Record<string, string>> = { Up: '↑', Down: '↓', Left: '←', Right: '→' };

/** As a person reads it. */
export function chordLabel(chord: string): string {
  return onUsKeyboard(chord)
    .replace(/Arrow(Up|Down|Left|Right)/g, (_, way: string) => ARROWS[way])
    .replace(/^(\S+) \1$/, '$1 twice')
    .replace('Escape', 'Esc');
}

const OTHER_NAMES = new Map([
  ...Object.entries({ control: 'ctrl', cmd: 'ctrl', option: 'alt', del: 'delete', escape: 'esc' }),
  ...Object.entries(ARROWS).map(([way, sign]) => [way.toLowerCase(), sign] as const),
]);

/** The keys that a search or a chord names, in one spelling. */
function keysNamed(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replace('arrow', '')
      .match(/[^\s+]+/g) ?? [];
  return words.map((word) => OTHER_NAMES.get(word) ?? word);
}

/** Whether a chord has every key that a search names, such as `ctrl z`, `Shift+Del` or `left`. */
export function chordHas(chord: string, search: string): boolean {
  const [keys, wanted] = [keysNamed(chordLabel(chord)), keysNamed(search)];
  return wanted.length > 0 && wanted.every((key) => keys.includes(key));
}
