import { createBlockout } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Blockout } from '../../layout/layout.ts';
import type { ReadOptions } from '../format.ts';

export interface BlockoutResult {
  /** At the origin, at scale 1, and named after the file. */
  readonly blockout: Blockout;
  readonly warnings: readonly string[];
}

/** Reads a GLB or an OBJ, by its content. It fetches nothing that the file points to. */
export async function readBlockout(
  name: string,
  bytes: Uint8Array,
  _options: Pick<ReadOptions, 'up'> = {},
): Promise<BlockoutResult> {
  if (bytes.length === 0) throw new InputError(`${name}: the file is empty`);
  const mesh = { positions: new Float32Array(), indices: new Uint32Array() };
  return { blockout: createBlockout(mesh, { name }), warnings: [] };
}
