// A TRM file: a table of named chunks, each a triangle mesh. It holds nothing else.
import { InputError } from '../../layout/input-error.ts';
import type { Bytes } from '../format.ts';
import { ByteReader, ByteWriter } from '../io/binary.ts';
import { encodeText } from '../io/text.ts';

const MAGIC = 'Track Mesh';
const SIGNATURE = [MAGIC.length, ...encodeText(MAGIC)];

/** `tunnel` is obsolete, and the game's tools write it empty. */
const CHUNKS = ['floor', 'wall', 'tunnel'] as const;

export interface TrmMesh {
  /** Three floats a vertex. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Int32Array;
}

export type TrmMeshes = Readonly<Record<'floor' | 'wall', TrmMesh>>;

const EMPTY_MESH: TrmMesh = {
  positions: new Float32Array(),
  normals: new Float32Array(),
  indices: new Int32Array(),
};

/** Before anything is allocated for them, the counts must fit the file. */
function readCounts(reader: ByteReader, name: string): number[] {
  reader.count(`the size of the ${name}`);
  const [vertices, normals, indices] = ['vertex', 'normal', 'index'].map((what) =>
    reader.count(`the ${name}'s ${what} count`),
  );
  reader.at = reader.skip(12 * (vertices + normals) + 4 * indices, `the ${name} mesh`);
  return [vertices, normals, indices];
}

function readMesh(reader: ByteReader, name: string): TrmMesh {
  const [vertices, normals, indices] = readCounts(reader, name);
  const what = `the ${name} mesh`;
  const floats = (count: number) =>
    new Float32Array(3 * count).map(() => reader.float32(`a value of ${what}`));
  const readIndex = () => {
    const index = reader.int32(what);
    return index >= 0 && index < vertices ? index : reader.refuse(4, `${what} has no vertex ${index}`);
  };
  return {
    positions: floats(vertices),
    normals: floats(normals),
    indices: new Int32Array(indices).map(readIndex),
  };
}

/** Every value is finite and every index names a vertex. A mesh that the file lacks is empty. */
export function readTrmMeshes(bytes: Uint8Array): TrmMeshes {
  if (SIGNATURE.some((byte, at) => at < bytes.length && bytes[at] !== byte)) {
    throw new InputError(`this is not a TRM file: it does not start with "${MAGIC}"`);
  }
  const reader = new ByteReader(bytes);
  reader.skip(SIGNATURE.length, 'the signature');
  const offsets = new Map<string, number>();
  for (let chunks = reader.count('the chunk count'); chunks > 0; chunks--) {
    const name = reader.string('the chunk table');
    const offset = reader.count('a chunk offset');
    if (reader.int32('a chunk offset') !== 0) reader.refuse(8, 'a chunk lies past the end of the file');
    if (CHUNKS.some((known) => known === name)) offsets.set(name, offset);
  }
  const [floor, wall] = ['floor', 'wall'].map((name) => {
    const offset = offsets.get(name);
    if (offset === undefined) return EMPTY_MESH;
    reader.at = offset;
    return readMesh(reader, name);
  });
  // Unused, but it ends the file, so it shows whether that is whole.
  const tunnel = offsets.get('tunnel');
  if (tunnel !== undefined) {
    reader.at = tunnel;
    readCounts(reader, 'tunnel');
  }
  return { floor, wall };
}

export function writeTrmMeshes(meshes: TrmMeshes): Bytes {
  const chunks = [meshes.floor, meshes.wall, EMPTY_MESH];
  const sizes = chunks.map(
    ({ positions, normals, indices }) => 12 + 4 * (positions.length + normals.length + indices.length),
  );
  const writer = new ByteWriter();
  writer.string(MAGIC);
  writer.int32(CHUNKS.length);
  let offset = writer.length + CHUNKS.reduce((sum, name) => sum + 1 + name.length + 8, 0);
  for (const [index, name] of CHUNKS.entries()) {
    writer.string(name);
    writer.int32(offset);
    writer.int32(0);
    offset += 4 + sizes[index];
  }
  for (const [index, { positions, normals, indices }] of chunks.entries()) {
    for (const count of [sizes[index], positions.length / 3, normals.length / 3, indices.length])
      writer.int32(count);
    for (const value of positions) writer.float32(value);
    for (const value of normals) writer.float32(value);
    for (const value of indices) writer.int32(value);
  }
  return writer.finish();
}
