// XML as a tree of elements. The game's files have no root, so none is needed.
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { InputError } from '../../layout/input-error.ts';
import type { Triple } from '../../math/vector.ts';
import { decodeText, lineAt, oneLine, quote, toNumber } from './text.ts';

/** A thousand zones take half a megabyte. The parser needs a second for about ten times that. */
const LARGEST_XML = 4 * 1024 * 1024;

const ATTRIBUTES = ':@';
const PLACE = XMLParser.getMetaDataSymbol() as symbol;

interface Parsed {
  readonly [ATTRIBUTES]?: Record<string, string>;
  readonly [name: string]: unknown;
  readonly [place: symbol]: { startIndex: number } | undefined;
}

/** Names are matched in any letter case. A value that cannot be read is refused with its line. */
export class XmlElement {
  readonly name: string;
  readonly attributes: readonly (readonly [string, string])[];
  readonly children: readonly XmlElement[];

  constructor(
    private readonly parsed: Parsed,
    private readonly text: string,
  ) {
    this.name = Object.keys(parsed).find((key) => key !== ATTRIBUTES) ?? '';
    this.attributes = Object.entries(parsed[ATTRIBUTES] ?? {});
    const children = parsed[this.name];
    this.children = (Array.isArray(children) ? (children as Parsed[]) : [])
      .filter((child) => !('#text' in child))
      .map((child) => new XmlElement(child, text));
  }

  is(name: string): boolean {
    return this.name.toLowerCase() === name.toLowerCase();
  }

  /** Every element inside this one, at any depth, in the file's order. */
  descendants(): XmlElement[] {
    return this.children.flatMap((child) => [child, ...child.descendants()]);
  }

  get line(): number {
    return lineAt(this.text, this.parsed[PLACE]?.startIndex ?? 0);
  }

  /** The text directly inside the element, trimmed. */
  content(): string {
    return (this.parsed[this.name] as Parsed[]).map((child) => child['#text'] ?? '').join('');
  }

  string(attribute: string): string | undefined {
    return this.attributes.find(([name]) => name.toLowerCase() === attribute.toLowerCase())?.[1];
  }

  number(attribute: string): number {
    const value = toNumber(this.string(attribute) ?? '');
    return Number.isFinite(value) ? value : this.refuse(attribute, 'a number');
  }

  boolean(attribute: string): boolean {
    const value = this.string(attribute) ?? '';
    return /^(true|false|0|1)$/i.test(value)
      ? /true|1/i.test(value)
      : this.refuse(attribute, 'True or False');
  }

  /** Decimal commas can be told from separators only where something else separates the numbers. */
  vector(attribute: string): Triple {
    const value = this.string(attribute) ?? '';
    const parts = [',', ';', ', ', ' ']
      .map((separator) => value.split(separator, 4).map((part) => toNumber(part.trim())))
      .find((numbers) => numbers.length === 3 && numbers.every(Number.isFinite));
    return (
      (parts as Triple) ?? this.refuse(attribute, 'three numbers with decimal points, such as "0,1.5,20"')
    );
  }

  refuse(attribute: string, expected: string): never {
    const value = this.string(attribute);
    const found = value === undefined ? 'missing' : quote(value);
    throw new InputError(`line ${this.line}: ${this.name} ${attribute} is ${found}; it must be ${expected}`);
  }
}

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  ignorePiTags: true,
  captureMetaData: true,
});

/** Put round every file, since the parser wants one root. */
const ROOT = 'whole-file';

const LONGEST_COMPLAINT = 120;
const complaint = (message: string) =>
  `this is not valid XML (${oneLine(message.slice(0, LONGEST_COMPLAINT))})`;

/** Every element of the file, at any depth. */
export function readXml(bytes: Uint8Array): XmlElement[] {
  if (bytes.length > LARGEST_XML) throw new InputError('the file is over 4 MB, the limit for XML');
  const body = decodeText(bytes)
    .replace(/\r\n?/g, '\n')
    .replace(/<\?xml[^>\n]{0,200}\?>/gi, '');
  const doctype = body.search(/<!(DOCTYPE|ENTITY)/i);
  if (doctype >= 0) {
    throw new InputError(
      `line ${lineAt(body, doctype)}: a DOCTYPE is refused, as its entities can grow without limit`,
    );
  }
  const text = `<${ROOT}>${body}</${ROOT}>`;
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const { line, msg } = verdict.err;
    const unmatched = 'a tag is left open or closed twice; the file may be cut short';
    const isUnmatched = msg.includes(ROOT) || body.lastIndexOf('<') > body.lastIndexOf('>');
    throw new InputError(`line ${line}: ${complaint(isUnmatched ? unmatched : msg)}`);
  }
  try {
    return new XmlElement(parser.parse(text)[0], text).descendants();
  } catch (error) {
    throw new InputError(complaint((error as Error).message));
  }
}

type XmlValue = string | number | boolean | Triple;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function attributeText(value: XmlValue): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return oneLine(String(value)).replace(/[&<>"]/g, (character) => ESCAPES[character]);
}

/** Attributes as the game writes them, each after a space. */
export function xmlAttributes(attributes: readonly (readonly [string, XmlValue])[]): string {
  return attributes.map(([name, value]) => ` ${name}="${attributeText(value)}"`).join('');
}
