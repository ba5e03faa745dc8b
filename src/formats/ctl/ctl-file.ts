// The bytes of a CTL file, versions 1 to 10, as plain records. assumptions.ts says what they mean.
import { InputError } from '../../layout/input-error.ts';
import type { Shape } from '../../layout/layout.ts';
import { checkCount, LIMITS } from '../../layout/limits.ts';
import type { Quaternion } from '../../math/quaternion.ts';
import type { Triple } from '../../math/vector.ts';
import type { Bytes } from '../format.ts';
import { ByteReader, ByteWriter } from '../io/binary.ts';
import { encodeText } from '../io/text.ts';

export const CTL_VERSION = 10;

/** A greater number in the first four bytes means a file of some other kind. */
const LAST_CONCEIVABLE_VERSION = 1000;

/**
 * The types of the junction threshold and of hyperspeed. The specification gives the first form, though the
 * editor treats the threshold as a distance, so the two types may be swapped, or both wide, or both narrow.
 */
const DOUBTFUL_TYPES = [
  { threshold: 'boolean', hyperspeed: 'int32' },
  { threshold: 'float32', hyperspeed: 'boolean' },
  { threshold: 'int32', hyperspeed: 'boolean' },
  { threshold: 'float32', hyperspeed: 'int32' },
  { threshold: 'int32', hyperspeed: 'int32' },
  { threshold: 'boolean', hyperspeed: 'boolean' },
] as const;

/** From 128 bytes, a path's length is .NET's two bytes, or else the single one that the specification gives. */
export type HeaderForm = (typeof DOUBTFUL_TYPES)[number] & { readonly oneLengthByte: boolean };

const HEADER_FORMS = [false, true].flatMap((oneLengthByte) =>
  DOUBTFUL_TYPES.map((types): HeaderForm => ({ ...types, oneLengthByte })),
);
export const SPECIFIED_FORM: HeaderForm = HEADER_FORMS[0];

/** A node's fields after its rotation, in order, each with the version that brought it. */
const FLAGS = { sideConnect: 1, maglock: 1, noTiltLock: 9, allowOob: 10, jump: 2, leftWall: 1, rightWall: 1 };
const TANGENTS = { tangentDistance: 3, tangentYaw: 4, tangentPitch: 5 };
const EXTENTS = ['leftFloor', 'leftWall', 'rightFloor', 'rightWall'] as const;
const HEADER_SINCE = { hyperspeed: 6, locked: 7, meshFloor: 8 };

type Flag = keyof typeof FLAGS;
type Tangent = keyof typeof TANGENTS;
const flagsIn = (version: number) => (Object.keys(FLAGS) as Flag[]).filter((key) => FLAGS[key] <= version);
const tangentsIn = (version: number) =>
  (Object.keys(TANGENTS) as Tangent[]).filter((key) => TANGENTS[key] <= version);

export interface CtlNode {
  readonly position: Triple;
  readonly rotation: Quaternion;
  /** An old version lacks some. */
  readonly settings: Partial<Record<Flag, boolean> & Record<Tangent, number>>;
  readonly shape: Shape;
}

export interface CtlRoute {
  readonly snapEntrance: boolean;
  readonly snapExit: boolean;
  readonly entranceSmoothing: number;
  readonly exitSmoothing: number;
  readonly link: number;
  readonly closed: boolean;
  readonly nodes: readonly CtlNode[];
}

export interface CtlFile {
  readonly version: number;
  readonly form: HeaderForm;
  readonly threshold: number;
  readonly hyperspeed: boolean;
  readonly speedClass: number;
  readonly speedMode: number;
  readonly physics: number;
  readonly meshFloor: boolean;
  readonly reference: { path: string; locked: boolean; position: Triple; width: number };
  readonly routes: readonly CtlRoute[];
  /** Whatever follows the last route. */
  readonly trailing: Uint8Array;
}

/** The shortest decimal that is the same float32, so that 0.57 does not come back as 0.569999993. */
export function asDecimal(number: number): number {
  const value = Math.fround(number);
  for (let scale = 1; scale <= 1e9; scale *= 10) {
    const decimal = Math.round(value * scale) / scale;
    if (Math.fround(decimal) === value) return decimal + 0;
  }
  return value;
}

const readDecimal = (reader: ByteReader, what: string): number => asDecimal(reader.float32(what));

function readVector(reader: ByteReader, what: string): Triple {
  return [readDecimal(reader, what), readDecimal(reader, what), readDecimal(reader, what)];
}

function nodeReader(reader: ByteReader, version: number): (place: string) => CtlNode {
  const [flags, tangents] = [flagsIn(version), tangentsIn(version)];
  return (place) => {
    const position = readVector(reader, `the position of ${place}`);
    const rotation = [0, 1, 2, 3].map(() => reader.float32(`the rotation of ${place}`)) as Quaternion;
    const settings: CtlNode['settings'] = {};
    for (const flag of flags) settings[flag] = reader.boolean(`${flag} of ${place}`);
    for (const tangent of tangents) settings[tangent] = readDecimal(reader, `${tangent} of ${place}`);
    const [leftFloor, leftWall, rightFloor, rightWall] = EXTENTS.map(() =>
      readVector(reader, `an extent of ${place}`),
    );
    return { position, rotation, settings, shape: { leftFloor, leftWall, rightFloor, rightWall } };
  };
}

function readCount(reader: ByteReader, what: 'routes' | 'nodes', soFar = 0): number {
  const count = reader.count(`the number of ${what}`);
  try {
    checkCount(what, soFar + count);
  } catch (error) {
    reader.refuse(4, (error as InputError).message);
  }
  return count;
}

function readRoutes(reader: ByteReader, version: number): CtlRoute[] {
  const readNode = nodeReader(reader, version);
  let nodeCount = 0;
  return Array.from({ length: readCount(reader, 'routes') }, (_, r) => {
    const route = {
      snapEntrance: reader.boolean(`the entrance snap of route ${r}`),
      snapExit: reader.boolean(`the exit snap of route ${r}`),
      entranceSmoothing: reader.count(`the entrance smoothing of route ${r}`),
      exitSmoothing: reader.count(`the exit smoothing of route ${r}`),
      link: reader.int32(`the link of route ${r}`),
      closed: reader.boolean(`the closed flag of route ${r}`),
    };
    const length = readCount(reader, 'nodes', nodeCount);
    nodeCount += length;
    return { ...route, nodes: Array.from({ length }, (_, n) => readNode(`route ${r}, node ${n}`)) };
  });
}

/** An int32's bytes make a float smaller than this. */
const LEAST_THRESHOLD = 1e-30;

function readDoubtfulFields(reader: ByteReader, version: number, form: HeaderForm) {
  const what = 'the junction threshold';
  const threshold =
    form.threshold === 'float32' ? readDecimal(reader, what) : Number(reader[form.threshold](what));
  if (threshold !== 0 && !(threshold > LEAST_THRESHOLD && threshold <= LIMITS.junctionThreshold)) {
    reader.refuse(4, `${what} is ${threshold}`);
  }
  const hyperspeed = version < HEADER_SINCE.hyperspeed ? 0 : Number(reader[form.hyperspeed]('hyperspeed'));
  if (hyperspeed !== 0 && hyperspeed !== 1)
    reader.refuse(4, `hyperspeed is ${hyperspeed}; it must be 0 or 1`);
  return { threshold, hyperspeed: hyperspeed === 1 };
}

function readRest(reader: ByteReader, version: number, form: HeaderForm) {
  const path = "the reference image's path";
  return {
    speedClass: reader.int32('the speed class'),
    speedMode: reader.int32('the speed mode'),
    physics: reader.int32('the physics mode'),
    meshFloor: version >= HEADER_SINCE.meshFloor && reader.boolean('the mesh floor flag'),
    reference: {
      path: form.oneLengthByte ? reader.text(reader.uint8(path), path) : reader.string(path),
      locked: version >= HEADER_SINCE.locked && reader.boolean("the reference image's lock"),
      position: readVector(reader, "the reference image's position"),
      width: readDecimal(reader, "the reference image's width"),
    },
    routes: readRoutes(reader, version),
    trailing: reader.bytes(reader.remaining, 'the end'),
  };
}

/**
 * The first form whose doubtful bytes make sense is the likely one. Another is believed only if the likely one
 * fails to account for every byte and it does, since a cut file can pass for an empty layout with a tail.
 */
function readInBestForm(bytes: Uint8Array, version: number): CtlFile {
  let likely: CtlFile | InputError | undefined;
  let firstComplaint: InputError | undefined;
  for (const form of HEADER_FORMS) {
    const reader = new ByteReader(bytes);
    let doubtful: ReturnType<typeof readDoubtfulFields> | undefined;
    try {
      reader.skip(4, 'the version');
      doubtful = readDoubtfulFields(reader, version, form);
      const file = { version, form, ...doubtful, ...readRest(reader, version, form) };
      likely ??= file;
      if (file.trailing.length === 0 && (file === likely || file.routes.length > 0)) return file;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      firstComplaint ??= error;
      if (doubtful) likely ??= error;
    }
  }
  if (!likely || likely instanceof InputError) throw likely ?? firstComplaint;
  return likely;
}

export function readCtlFile(bytes: Uint8Array): CtlFile {
  const version = new ByteReader(bytes).int32('the version');
  if (version < 1 || version > LAST_CONCEIVABLE_VERSION) {
    throw new InputError(`this is not a CTL file: its first four bytes give version ${version}`);
  }
  if (version <= CTL_VERSION) return readInBestForm(bytes, version);
  try {
    const file = readInBestForm(bytes, version);
    if (file.routes.length > 0 || file.trailing.length === 0) return file;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  throw new InputError(
    `CTL version ${version} is newer than version ${CTL_VERSION}, and is not laid out like it`,
  );
}

function writeRoute(writer: ByteWriter, route: CtlRoute): void {
  const [flags, tangents] = [flagsIn(CTL_VERSION), tangentsIn(CTL_VERSION)];
  writer.boolean(route.snapEntrance);
  writer.boolean(route.snapExit);
  for (const value of [route.entranceSmoothing, route.exitSmoothing, route.link]) writer.int32(value);
  writer.boolean(route.closed);
  writer.int32(route.nodes.length);
  for (const { position, rotation, settings, shape } of route.nodes) {
    writer.vector(position);
    for (const part of rotation) writer.float32(part);
    for (const flag of flags) writer.boolean(settings[flag] ?? false);
    for (const tangent of tangents) writer.float32(settings[tangent] ?? 0);
    for (const extent of EXTENTS) writer.vector(shape[extent]);
  }
}

/** Always as version 10. */
export function writeCtlFile(file: Omit<CtlFile, 'version'>): Bytes {
  const { form, reference } = file;
  const writer = new ByteWriter();
  const writeAs = (type: HeaderForm['threshold'], value: number) =>
    type === 'boolean' ? writer.boolean(value > 0) : writer[type](value);
  writer.int32(CTL_VERSION);
  writeAs(form.threshold, file.threshold);
  writeAs(form.hyperspeed, Number(file.hyperspeed));
  for (const value of [file.speedClass, file.speedMode, file.physics]) writer.int32(value);
  writer.boolean(file.meshFloor);
  const path = encodeText(reference.path);
  if (form.oneLengthByte && path.length <= 0xff) writer.bytes([path.length, ...path]);
  else writer.string(reference.path);
  writer.boolean(reference.locked);
  writer.vector(reference.position);
  writer.float32(reference.width);
  writer.int32(file.routes.length);
  for (const route of file.routes) writeRoute(writer, route);
  writer.bytes(file.trailing);
  return writer.finish();
}
