// The geometry of a Wavefront OBJ, as flat lists. Normals, smoothing and materials are passed over.
import ObjParser, { type Model } from 'obj-file-parser';
import { InputError } from '../../layout/input-error.ts';
import { LIMITS, withCommas } from '../../layout/limits.ts';
import { decodeText, lineAt, quote } from '../io/text.ts';
import { checkTriangleCount } from './triangle-limit.ts';

/** A run of faces and polylines under one name. */
export interface ObjPart {
  /** Its object's, or failing that its group's. It may be empty, or the same as another part's. */
  readonly name: string;
  readonly firstFace: number;
  endFace: number;
  readonly polylines: number[][];
}

export interface ObjFile {
  /** Three numbers a vertex. */
  readonly positions: number[];
  /** Two numbers each. */
  readonly uvs: number[];
  /** Each face's vertices in turn, from 0. */
  readonly corners: number[];
  /** For each corner its place in `uvs`, or -1. */
  readonly cornerUvs: number[];
  /** Where each face starts in `corners`, and then where the last one ends. */
  readonly faceStarts: number[];
  readonly parts: ObjPart[];
  readonly fromHoverline: boolean;
  /** Whether it has NURBS curves or surfaces, which are not read. */
  freeForm: boolean;
}

export const WITHOUT_NURBS = 'its NURBS curves and surfaces are left out; export them as a mesh';

/** As many as the most triangles could use. It also bounds the UVs, and the vertices of polylines. */
const MOST_VERTICES = 3 * LIMITS.triangles;

/** Characters: room for a line through every point that a track may have. */
const LONGEST_STATEMENT = 4_000_000;
/** Each takes room on the stack of a regular expression. */
const MOST_CONTINUATIONS = 100_000;

/** What follows a keyword, up to any comment, and on past a backslash at the end of a line. */
const ARGUMENTS = String.raw`(?!\S)([^#\\\r\n]*(?:\\[ \t]*\r?\n?[^#\\\r\n]*){0,${MOST_CONTINUATIONS}})`;
const STATEMENTS = new RegExp(String.raw`^[ \t]*(v|vt|f|l|o|g|cstype)${ARGUMENTS}`, 'gim');
const FACES = new RegExp(String.raw`^[ \t]*(f)${ARGUMENTS}`, 'gim');
const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
/** A weight or a colour may follow. The library would take a missing number as 0, and "1x" as 1. */
const POSITION = new RegExp(String.raw`^(?:\s+${NUMBER}){3}(?!\S)`, 'i');
const NOT_IN_INDICES = /[^\s\d/+-]/;

/**
 * The library is given a statement at a time. Given a whole file it names no line in its errors, counts negative
 * indices within an object, refuses a `g` with two names or none, and keeps an object for every corner.
 */
function parsed(statement: string, complaint: string): Model {
  try {
    return new ObjParser(statement).parse().models[0];
  } catch {
    throw new InputError(complaint);
  }
}

class ObjReader {
  readonly file: ObjFile;
  private names = { object: '', group: '' };
  private part?: ObjPart;
  private linePoints = 0;
  /** A face may come before its vertices, so the highest that is named is checked at the end. */
  highest = { vertex: -1, at: 0 };

  constructor(fromHoverline: boolean) {
    const lists = { positions: [], uvs: [], corners: [], cornerUvs: [], faceStarts: [0], parts: [] };
    this.file = { ...lists, fromHoverline, freeForm: false };
  }

  read(key: string, rest: string, at: number): void {
    // Exporters that follow the system's locale write decimal commas.
    if (key === 'v') this.addVertex(rest.replaceAll(',', '.'));
    else if (key === 'vt') this.addUv(rest.replaceAll(',', '.'));
    else if (key === 'f') this.addFace(rest, at);
    else if (key === 'l') this.addPolyline(rest, at);
    else if (key === 'o') this.rename({ object: rest.trim(), group: '' });
    else if (key === 'g') this.rename({ group: rest.trim() });
    else this.file.freeForm = true;
  }

  private rename(names: Partial<ObjReader['names']>): void {
    this.names = { ...this.names, ...names };
    this.part = undefined;
  }

  private currentPart(): ObjPart {
    if (!this.part) {
      const firstFace = this.file.faceStarts.length - 1;
      this.part = {
        name: this.names.object || this.names.group,
        firstFace,
        endFace: firstFace,
        polylines: [],
      };
      this.file.parts.push(this.part);
    }
    return this.part;
  }

  private addVertex(rest: string): void {
    const complaint = 'a vertex needs three numbers';
    if (!POSITION.test(rest)) throw new InputError(complaint);
    const [{ x, y, z }] = parsed(`v${rest}`, complaint).vertices;
    if (!Number.isFinite(Math.fround(Math.abs(x) + Math.abs(y) + Math.abs(z))))
      throw new InputError('a coordinate is too large');
    if (this.file.positions.push(x, y, z) > 3 * MOST_VERTICES) throw tooMany('vertices');
  }

  /** UVs only hint at a strip's direction, so a senseless one is no reason to refuse the file. */
  private addUv(rest: string): void {
    const [{ u, v }] = parsed(`vt${rest}`, 'a UV needs two numbers').textureCoords;
    if (this.file.uvs.push(u, v) > 2 * MOST_VERTICES) throw tooMany('UVs');
  }

  private addFace(rest: string, at: number): void {
    const complaint = 'a face needs three or more vertex numbers, which count from 1';
    if (NOT_IN_INDICES.test(rest)) throw new InputError(complaint);
    const [{ vertices }] = parsed(`f${rest}`, complaint).faces;
    const { corners, cornerUvs, faceStarts, uvs } = this.file;
    const part = this.currentPart();
    for (const { vertexIndex, textureCoordsIndex: uv } of vertices) {
      // The library has added 1 to a negative index.
      corners.push(this.vertexOf(vertexIndex > 0 ? vertexIndex : vertexIndex - 1, at));
      cornerUvs.push(uv < 0 ? uvs.length / 2 + uv : (uv || 0) - 1);
    }
    part.endFace = faceStarts.push(corners.length) - 1;
  }

  private addPolyline(rest: string, at: number): void {
    const complaint = 'a line needs two or more vertex numbers';
    if (NOT_IN_INDICES.test(rest)) throw new InputError(complaint);
    const [line] = parsed(`l${rest}`, complaint).lines;
    this.linePoints += line.length;
    if (this.linePoints > MOST_VERTICES) throw tooMany('points on lines');
    this.currentPart().polylines.push(line.map(({ vertexIndex }) => this.vertexOf(vertexIndex, at)));
  }

  /** A negative index counts back from the latest vertex. */
  private vertexOf(index: number, at: number): number {
    const vertex = index < 0 ? this.file.positions.length / 3 + index : index - 1;
    if (!(vertex >= 0)) throw new InputError('it names a vertex that is not there');
    if (vertex > this.highest.vertex) this.highest = { vertex, at };
    return vertex;
  }
}

function tooMany(what: string): InputError {
  return new InputError(`the limit is ${withCommas(MOST_VERTICES)} ${what}, so simplify the model`);
}

/** Old Mac programs end a line with CR alone. */
const lineOf = (text: string, index: number) => lineAt(text, index, text.includes('\n') ? '\n' : '\r');

/** A complaint about a statement is given its line. */
function forEach(
  statements: RegExp,
  text: string,
  use: (key: string, rest: string, at: number) => void,
): void {
  for (const { 0: statement, 1: key, 2: rest, index } of text.matchAll(statements)) {
    try {
      if (rest.length > LONGEST_STATEMENT || text[index + statement.length] === '\\')
        throw new InputError('the statement is too long');
      use(key.toLowerCase(), rest.includes('\\') ? rest.replace(/\\\s*/g, ' ') : rest, index);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`line ${lineOf(text, index)}, ${quote(statement.trim())}: ${error.message}`);
    }
  }
}

function parse(text: string): ObjFile {
  let triangles = 0;
  forEach(FACES, text, (_, rest) => {
    triangles += Math.max(0, rest.trim().split(/\s+/).length - 2);
  });
  checkTriangleCount(triangles);
  const reader = new ObjReader(/^# .*, from Hoverline\. /.test(text));
  forEach(STATEMENTS, text, (key, rest, at) => reader.read(key, rest, at));
  const { file, highest } = reader;
  const count = file.positions.length / 3;
  if (count === 0) throw new InputError('this is not an OBJ model: it has no vertices');
  if (highest.vertex >= count) {
    throw new InputError(
      `line ${lineOf(text, highest.at)} names vertex ${withCommas(highest.vertex + 1)}, and the file has ${withCommas(count)}`,
    );
  }
  return file;
}

/** The text is kept too, since a caller may have written over its bytes. */
const lastRead = new WeakMap<Uint8Array, { readonly text: string; readonly file: ObjFile }>();

/** The same bytes give the same object, since the page reads a file again for each change to the import card. */
export function readObjFile(bytes: Uint8Array): ObjFile {
  const text = decodeText(bytes);
  const known = lastRead.get(bytes);
  if (known?.text === text) return known.file;
  const file = parse(text);
  lastRead.set(bytes, { text, file });
  return file;
}
