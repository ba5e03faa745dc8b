// A fragment is `hl`, its version, `x`, the number of characters that follow, `x`, and those. All are letters and
// digits, which no chat program takes for markup or for the end of a sentence. So all else can be skipped in reading.
import { InputError } from '../../layout/input-error.ts';
import type { Bytes } from '../format.ts';
import { fromBase64, toBase64 } from '../io/base64.ts';
import { counted } from '../io/text.ts';
import { FILE_MIGRATIONS } from '../migrations.ts';
import { damagedLink, LINK_LIMITS } from './limits.ts';

const MIGRATIONS = FILE_MIGRATIONS.link;

/** Base64 writes each of these as `z` and its place here. */
const ESCAPED = 'z+/';

const BEGINNING = /^(h|hl\d*)$|^hl\d+x/;
const HEADING = /^hl(\d+)x(\d+)x/;
/** Room for a link of which every character is percent-encoded twice. */
const LONGEST_TEXT = 6 * LINK_LIMITS.characters;

const ADVICE = 'copy all of it, or ask for it again';

export function fragmentOf(bytes: Bytes): string {
  const body = toBase64(bytes)
    .replaceAll('=', '')
    .replace(/[z+/]/g, (character) => `z${ESCAPED.indexOf(character)}`);
  return `hl${MIGRATIONS.version}x${body.length}x${body}`;
}

/** The letters and digits from a link's `#` on, if the text holds a link or the start of one. */
export function findFragment(text: string): string | undefined {
  return text
    .slice(0, LONGEST_TEXT)
    .replace(/%(?:25){0,2}([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/[^#\da-z]+/gi, '')
    .split('#')
    .slice(1)
    .find((fragment) => BEGINNING.test(fragment));
}

function checkVersion(version: number): void {
  if (MIGRATIONS.knows(version)) return;
  if (version < MIGRATIONS.version || !Number.isSafeInteger(version)) throw damagedLink();
  throw new InputError(
    `link version ${version} is newer than version ${MIGRATIONS.version}, which this Hoverline reads; update Hoverline`,
  );
}

function bytesOf(body: string): Bytes {
  try {
    return fromBase64(body.replace(/z(.?)/g, (_, place) => ESCAPED[place] ?? '?'));
  } catch {
    throw damagedLink();
  }
}

/** What follows the stated number of characters is no part of the link. */
export function readFragment(text: string): { readonly version: number; readonly bytes: Bytes } {
  const fragment = findFragment(text);
  if (!fragment)
    throw new InputError('this holds no layout: it is not a link, or is cut short before its #hl');
  const stated = /^hl(\d+)x/.exec(fragment);
  if (stated) checkVersion(Number(stated[1]));
  const found = HEADING.exec(fragment);
  if (!found) {
    throw /^h(l\d*(x\d*)?)?$/.test(fragment)
      ? new InputError(`the link is cut short, just after its #; ${ADVICE}`)
      : damagedLink();
  }
  const [heading, version, length] = found;
  const end = heading.length + Number(length);
  if (end > LINK_LIMITS.characters)
    throw new InputError(
      `the link is longer than the limit of ${counted(LINK_LIMITS.characters, 'character')}`,
    );
  if (fragment.length < end)
    throw new InputError(
      `the link is cut short by ${counted(end - fragment.length, 'character')}; ${ADVICE}`,
    );
  return { version: Number(version), bytes: bytesOf(fragment.slice(heading.length, end)) };
}
