// XML as a document, for the formats whose libraries take one. The same parser serves the page and Node.
import { DOMParser, type Document, ParseError } from '@xmldom/xmldom';
import { InputError } from '../../layout/input-error.ts';
import { counted, lineAt, oneLine } from './text.ts';

/** Elements and attributes together. Each costs the parser about a kilobyte. */
const MOST_PARTS = 600_000;
const DEEPEST = 200;
const LONGEST_COMPLAINT = 120;

/** A comment or CDATA, or else a tag with the text after it. */
const MARKUP = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<[^<]*/gs;

/** Refuses, before any of it is built, what would take all of the memory or the stack. */
function checkSize(text: string): void {
  let [parts, depth] = [0, 0];
  for (const { 0: markup, index } of text.matchAll(MARKUP)) {
    if (markup[1] === '/') {
      depth--;
      continue;
    }
    parts++;
    if (markup[1] !== '!' && markup[1] !== '?') {
      for (const _ of markup.matchAll(/=\s*["']/g)) parts++;
      if (!markup.includes('/>')) depth++;
    }
    if (parts <= MOST_PARTS && depth <= DEEPEST) continue;
    const limit =
      depth > DEEPEST
        ? `${DEEPEST} elements, one within another`
        : `${counted(MOST_PARTS, 'element')} and attributes`;
    throw new InputError(`line ${lineAt(text, index)}: the limit for XML is ${limit}`);
  }
}

/** Plain text only, so that no entity can hold another or name a file. */
const PLAIN_ENTITY = /<!ENTITY\s+([\w.-]+)\s+(["'])([^"'&%<\r\n]{0,500})\2\s*>/g;
/** Characters that entities may add to a file. */
const MOST_GROWTH = 8_000_000;

/** Illustrator names its namespaces and styles by entities, of which xmldom expands none. */
function withEntities(text: string): string {
  const values = new Map(Array.from(text.matchAll(PLAIN_ENTITY), ([, name, , value]) => [name, value]));
  let growth = 0;
  return text.replace(/&([\w.-]+);/g, (reference, name) => {
    const value = values.get(name) ?? reference;
    growth += value.length - reference.length;
    if (growth > MOST_GROWTH) throw new InputError("the file's entities make it too large to read");
    return value;
  });
}

function refusal(text: string, line: number, complaint: string): InputError {
  if (complaint.startsWith('unclosed xml tag') || text.lastIndexOf('<') > text.lastIndexOf('>')) {
    const last = lineAt(text, text.length);
    return new InputError(`the file is cut short: its XML ends unfinished at line ${last}`);
  }
  return new InputError(
    `line ${line}: this is not valid XML (${oneLine(complaint.slice(0, LONGEST_COMPLAINT))})`,
  );
}

/** Its elements have a `lineNumber`. Nothing that the text points to is fetched. */
export function parseDocument(text: string): Document {
  checkSize(text);
  let complaint: string | undefined;
  const parser = new DOMParser({
    onError(level, message) {
      if (level === 'warning') return;
      complaint ??= message;
      throw new SyntaxError(message);
    },
  });
  // Blank lines before the declaration are not XML, but editors and web servers add them.
  const body = withEntities(text).replace(/^(\s*)<\?xml\s[^>\n]*\?>/i, '$1');
  try {
    return parser.parseFromString(body, 'text/xml');
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw refusal(text, error.locator?.lineNumber || 1, complaint ?? error.message);
  }
}
