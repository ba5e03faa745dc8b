// NoLimits 1's tracks (.nltrack) and elements (.nlelem). Both are big-endian.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import { checkCount } from '../../layout/limits.ts';
import { TURN } from '../../math/repeatable.ts';
import type { Triple } from '../../math/vector.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { encodeText } from '../io/text.ts';
import { importCourse } from './import.ts';
import { courseOfSegments, type Roll, type Segment } from './nl1-course.ts';
import { inRange, otherHanded, RANGE, SAME_POINT } from './space.ts';

/** A tag and the length of what follows. */
const CHUNK_HEADER = 8;
/** Both kinds of record are three points, a roll and three flags. */
const ROLL_AT = 36;
const TRACK = { count: 16, besidesRecords: 40, record: 60, relativeAt: 42, closedAt: 4 };
const ELEMENT = { count: 72, record: 50, relativeAt: 41 };
const MOST_ROLL = 8 * TURN;

interface Vertex {
  readonly points: Triple[];
  readonly roll: Roll;
}

function hasTag(bytes: Uint8Array, at: number, tag: Uint8Array): boolean {
  return tag.every((byte, i) => bytes[at + i] === byte);
}

/** The file as one chunk with that tag. */
function openFile(bytes: Uint8Array, tag: string, kind: string): DataView {
  if (!hasTag(bytes, 0, encodeText(tag).subarray(0, bytes.length))) {
    throw new InputError(`this is not a NoLimits 1 ${kind}: it does not start with "${tag}"`);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < CHUNK_HEADER) refuseCut(view, 'its header');
  return view;
}

function refuseCut(view: DataView, what: string): never {
  throw new InputError(`the file is cut short: it ends at byte ${view.byteLength}, in ${what}`);
}

/** The track comes early in a file, so it can be whole where the scenery after it is lost. */
function warningsOfCut(view: DataView): string[] {
  const stated = CHUNK_HEADER + view.getUint32(CHUNK_HEADER - 4);
  if (view.byteLength >= stated) return [];
  return [
    `the file is cut short: it ends at byte ${view.byteLength} of ${stated}, after the whole of its track`,
  ];
}

/** The count at `at`, then that many records. */
function readVertices(view: DataView, at: number, { record, relativeAt }: typeof ELEMENT): Vertex[] {
  if (at + 4 > view.byteLength) refuseCut(view, 'its header');
  const count = view.getUint32(at);
  if (at + 4 + count * record > view.byteLength) refuseCut(view, `its list of ${count} vertices`);
  checkCount('nodes', count);
  const number = (byte: number, what: string, isSound: (value: number) => boolean, expected: string) => {
    const value = view.getFloat32(byte);
    if (isSound(value)) return value;
    throw new InputError(`byte ${byte}: ${what} is ${value}; it must be ${expected}`);
  };
  return Array.from({ length: count }, (_, index) => {
    const start = at + 4 + index * record;
    const point = (byte: number) =>
      otherHanded([0, 4, 8].map((axis) => number(byte + axis, 'a coordinate', inRange, RANGE)));
    const radians = number(
      start + ROLL_AT,
      'a roll',
      (value) => Math.abs(value) <= MOST_ROLL,
      'within eight turns',
    );
    return {
      points: [0, 12, 24].map((offset) => point(start + offset)),
      roll: { radians, relative: view.getUint8(start + relativeAt) !== 0 },
    };
  });
}

/** Where the payload of a chunk starts. Train data of no stated length comes first, so it must be searched for. */
function findChunk(bytes: Uint8Array, from: number, tag: string, fits: (payload: number) => boolean): number {
  const letters = encodeText(tag);
  for (let at = bytes.indexOf(letters[0], from); at >= 0; at = bytes.indexOf(letters[0], at + 1)) {
    if (hasTag(bytes, at, letters) && fits(at + CHUNK_HEADER)) return at + CHUNK_HEADER;
  }
  throw new InputError(`the file is damaged or cut short: it has no sound ${tag} chunk after byte ${from}`);
}

export function readNlTrack(bytes: Uint8Array, options: ReadOptions = {}): ReadResult {
  const view = openFile(bytes, 'NLIM', 'track');
  const holdsVertices = (at: number) =>
    at + TRACK.count + 4 <= bytes.length &&
    view.getUint32(at - 4) === TRACK.besidesRecords + TRACK.record * view.getUint32(at + TRACK.count);
  const list = findChunk(bytes, 0, 'BEZR', holdsVertices) + TRACK.count;
  const vertices = readVertices(view, list, TRACK);
  if (vertices.length < 2)
    throw new InputError(`byte ${list}: a track needs two vertices, and this has ${vertices.length}`);
  const after = list + vertices.length * TRACK.record;
  const closed =
    bytes[findChunk(bytes, after, 'SEGM', (at) => at + TRACK.closedAt < bytes.length) + TRACK.closedAt] !== 0;
  // A vertex is its position, then the handles that arrive and leave.
  const segments = (closed ? vertices : vertices.slice(0, -1)).map(({ points }, index): Segment => {
    const next = vertices[(index + 1) % vertices.length];
    return { curve: [points[0], points[2], next.points[1], next.points[0]], roll: next.roll };
  });
  // A track's sign of roll is not known, so it is taken to be the one that leans it into its turns.
  const signFor = (inward: number) => (options.flipBank ? -inward : inward);
  const course = courseOfSegments(segments, vertices[0].roll, closed, signFor);
  const origin = {
    format: 'NoLimits 1 track',
    parts: 'Segments',
    pieces: segments.length,
    bankGuessed: true,
    warnings: warningsOfCut(view),
  };
  return importCourse(course, origin, options);
}

export function readNlElement(bytes: Uint8Array, options: ReadOptions = {}): ReadResult {
  const view = openFile(bytes, 'MELE', 'element');
  const vertices = readVertices(view, ELEMENT.count, ELEMENT);
  const origin: Triple = [0, 0, 0];
  // A record is a segment's two handles, then its end.
  const segments = vertices.map(
    ({ points, roll }, index): Segment => ({
      curve: [vertices[index - 1]?.points[2] ?? origin, ...points],
      roll,
    }),
  );
  const closed =
    vertices.length > 1 && vec3d.length(vertices[vertices.length - 1].points[2]) < 10 * SAME_POINT;
  // Elements come from FVD++, which writes a raised right edge as positive.
  const signFor = () => (options.flipBank ? -1 : 1);
  const course = courseOfSegments(segments, { radians: 0, relative: false }, closed, signFor);
  const outward =
    'it banks mostly out of its turns, read as FVD++ writes it; if that is not meant, flip the bank';
  const source = {
    format: 'NoLimits 1 element',
    parts: 'Segments',
    pieces: segments.length,
    bankGuessed: false,
    warnings: [...warningsOfCut(view), ...(course.leansOut && !options.flipBank ? [outward] : [])],
  };
  return importCourse(course, source, options);
}
