// The lines of an OBJ, which numbers each of its lists from 1, through the whole file.
import type { Layout } from '../../layout/layout.ts';
import type { Bytes } from '../format.ts';
import { ByteWriter } from '../io/binary.ts';
import { encodeText, linesIn, oneLine } from '../io/text.ts';
import { NO_VERTEX } from './welded-mesh.ts';

/** The whole text can be longer than a string may be. */
const LINES_A_BLOCK = 4096;

/** Five decimals, and so never an exponent, which some importers cannot read. */
export const decimal = (value: number): number => Math.round(value * 1e5) / 1e5;

/** Users' text is quoted, since a backslash at the end of a line would continue it. */
export const quoted = (text: string): string => `"${oneLine(text)}"`;

const SIZES = { v: 3, vt: 2, vn: 3 };

export class ObjText {
  private readonly writer = new ByteWriter();
  private readonly block: string[] = [];
  private readonly counts = { v: 0, vt: 0, vn: 0 };

  /** `about` follows the layout's name in the first comment. */
  constructor({ name, author, notes }: Layout, about: string) {
    this.line(`# ${quoted(name)}, from Hoverline. ${about}`);
    if (author) this.line(`# Author: ${quoted(author)}`);
    for (const line of linesIn(notes)) this.line(`# Notes: ${quoted(line)}`);
  }

  line(text: string): void {
    if (this.block.push(text) === LINES_A_BLOCK) this.flush();
  }

  /** Returns the number of the first entry. */
  list(key: keyof typeof SIZES, values: readonly number[]): number {
    const first = this.counts[key] + 1;
    for (let at = 0; at < values.length; this.counts[key]++) {
      let line: string = key;
      for (const end = at + SIZES[key]; at < end; at++) line += ` ${decimal(values[at])}`;
      this.line(line);
    }
    return first;
  }

  /** `faces` are those of a welded mesh, and `corner` gives a vertex's numbers in the file. */
  faces(faces: readonly number[], corner: (vertex: number) => string): void {
    for (let at = 0; at < faces.length; at += 4) {
      const vertices = faces.slice(at, faces[at + 3] === NO_VERTEX ? at + 3 : at + 4);
      this.line(`f ${vertices.map(corner).join(' ')}`);
    }
  }

  finish(): Bytes {
    this.flush();
    return this.writer.finish();
  }

  private flush(): void {
    this.writer.bytes(encodeText([...this.block.splice(0), ''].join('\n')));
  }
}
