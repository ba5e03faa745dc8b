// A blockout's triangles in a project: little-endian 32-bit numbers, as base64.
import type { Triangles } from '../../layout/key-kinds.ts';
import { fromBase64, toBase64 } from '../io/base64.ts';

export type StoredMesh = Record<keyof Triangles, string>;

const textOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  toBase64(new Uint8Array(buffer, byteOffset, byteLength));

export function storedMesh({ positions, indices }: Triangles): StoredMesh {
  return { positions: textOf(positions), indices: textOf(indices) };
}

export function meshFrom({ positions, indices }: StoredMesh): Triangles {
  return {
    positions: new Float32Array(fromBase64(positions).buffer),
    indices: new Uint32Array(fromBase64(indices).buffer),
  };
}
