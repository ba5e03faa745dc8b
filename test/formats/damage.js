// Ways in which a file gets damaged: cut, flipped, overwritten with awkward values, and inflated.
import fc from 'fast-check';

const INTEGERS = [0, 1, -1, 2, 255, 65_536, 100_001, 2_000_000_000, -(2 ** 31)];
const FLOATS = [0, 1e-40, 1e-7, 0.5, -3, 180, 720, 30_000, -99_999, 1e9, 3e38, Number.NaN, Infinity];
const WORDS = [
  ...FLOATS,
  '1e999',
  '-0',
  '1,5',
  '1.2.3',
  '',
  ' ',
  '"',
  'null',
  '[]',
  '{}',
  'true',
  '<',
  '&#0;',
  '\n',
  '__proto__',
];

const spliced = (bytes, at, length, insert) =>
  Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + length)]);

function overwrite(bytes, at, pick, write) {
  const word = Buffer.alloc(4);
  write(word);
  return spliced(bytes, at, 4, pick & 1024 ? word.reverse() : word);
}

/** Replaces the first match of `pattern` at or after `at`. */
function reword(bytes, at, pattern, word) {
  const found = pattern.exec(bytes.toString('latin1', at));
  return found
    ? spliced(bytes, at + found.index, found[0].length, Buffer.from(word(found[0]), 'latin1'))
    : bytes;
}

/** Each takes the bytes, a place in them and a number to choose by. */
const DAMAGE = {
  cut: (bytes, at) => bytes.subarray(0, at),
  flip: (bytes, at, pick) => spliced(bytes, at, 1, Buffer.of(bytes[at] ^ (1 << (pick % 8)))),
  byte: (bytes, at, pick) => spliced(bytes, at, 1, Buffer.of(pick % 256)),
  remove: (bytes, at, pick) => spliced(bytes, at, 1 + (pick % 100), Buffer.of()),
  inflate: (bytes, at, pick) => {
    // Mostly small, since a file that grows and is still valid costs as much to import as a real one.
    const [length, repeats] = pick % 128 === 0 ? [101, 199] : [11, 3];
    const piece = bytes.subarray(at, at + 1 + (pick % length));
    return spliced(bytes, at, 0, Buffer.concat(Array(1 + (pick % repeats)).fill(piece)));
  },
  integer: (bytes, at, pick) =>
    overwrite(bytes, at, pick, (word) => word.writeInt32LE(INTEGERS[pick % INTEGERS.length])),
  float: (bytes, at, pick) =>
    overwrite(bytes, at, pick, (word) => word.writeFloatLE(FLOATS[pick % FLOATS.length])),
  number: (bytes, at, pick) => reword(bytes, at, /-?\d[\d.]*/, () => `${WORDS[pick % WORDS.length]}`),
  word: (bytes, at, pick) => reword(bytes, at, /\b[a-z]\w+/i, () => `${WORDS[pick % WORDS.length]}`),
  line: (bytes, at, pick) => reword(bytes, at, /\n.*/, (line) => line.repeat(pick % 40)),
};

const BINARY = ['cut', 'flip', 'flip', 'byte', 'remove', 'inflate', 'integer', 'float'];
const TEXT = ['cut', 'flip', 'byte', 'remove', 'inflate', 'number', 'number', 'number', 'word', 'line'];

/** One to three kinds of damage. A place is a fraction of the length; `early` ones crowd into the header. */
export function damages(isText) {
  const damage = fc.record({
    kind: fc.constantFrom(...(isText ? TEXT : BINARY)),
    place: fc.nat(2 ** 20 - 1),
    early: fc.boolean(),
    pick: fc.nat(2 ** 20),
  });
  return fc.noBias(fc.array(damage, { minLength: 1, maxLength: 3 }));
}

export function damaged(bytes, list) {
  let result = Buffer.from(bytes);
  for (const { kind, place, early, pick } of list) {
    const at = Math.floor(result.length * (place / 2 ** 20) ** (early ? 3 : 1));
    result = DAMAGE[kind](result, at, pick);
  }
  return new Uint8Array(result);
}
