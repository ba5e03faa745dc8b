// A blockout's triangles as a project holds them. docs/formats.md gives the form, which can never change.
import { InputError } from '../../layout/input-error.ts';
import type { Triangles } from '../../layout/key-kinds.ts';
import { onceForEachMesh } from '../../layout/triangles.ts';
import { fromBase64, toBase64 } from '../io/base64.ts';

export type StoredMesh = Record<keyof Triangles, string>;

/** Of one step between indices: 28 bits are far more than the limit on vertices needs. */
const MOST_BYTES = 4;

/** Neighbouring triangles have vertices with near numbers, so most steps between them take a single byte. */
function packed(indices: Uint32Array): Uint8Array {
  const bytes = new Uint8Array(MOST_BYTES * indices.length);
  let length = 0;
  for (let at = 0; at < indices.length; at++) {
    const step = indices[at] - (at < 3 ? 0 : indices[at - 3]);
    let rest = (step << 1) ^ (step >> 31);
    for (; rest > 127; rest >>= 7) bytes[length++] = rest | 128;
    bytes[length++] = rest;
  }
  return bytes.subarray(0, length);
}

const damaged = (part: keyof Triangles, how: string) => new InputError(`blockout.mesh.${part} ${how}`);

function unpacked(bytes: Uint8Array): Uint32Array {
  const indices = new Uint32Array(bytes.reduce((count, byte) => count + Number(byte < 128), 0));
  let [count, value, taken] = [0, 0, 0];
  for (const byte of bytes) {
    if (taken === MOST_BYTES) throw damaged('indices', 'holds a number that is too long');
    value |= (byte & 127) << (7 * taken++);
    if (byte > 127) continue;
    indices[count] = (count < 3 ? 0 : indices[count - 3]) + ((value >> 1) ^ -(value & 1));
    count++;
    value = taken = 0;
  }
  if (taken > 0) throw damaged('indices', 'is cut short');
  return indices;
}

export const storedMesh = onceForEachMesh(
  ({ positions, indices }): StoredMesh => ({
    positions: toBase64(new Uint8Array(positions.buffer, positions.byteOffset, positions.byteLength)),
    indices: toBase64(packed(indices)),
  }),
);

/** `checkLimits` judges the numbers. */
export function meshFrom(stored: StoredMesh): Triangles {
  const [positions, indices] = (['positions', 'indices'] as const).map((part) => {
    try {
      return fromBase64(stored[part]);
    } catch {
      throw damaged(part, 'is not valid base64');
    }
  });
  if (positions.length % Float32Array.BYTES_PER_ELEMENT) throw damaged('positions', 'is cut short');
  return { positions: new Float32Array(positions.buffer), indices: unpacked(indices) };
}
