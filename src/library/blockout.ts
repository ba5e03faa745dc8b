// A layout's blockout. Each edit returns a new layout that is within the limits, or throws an InputError.
import { createBlockout as create, EMPTY_LAYOUT } from '../layout/create.ts';
import { InputError } from '../layout/input-error.ts';
import type { Triangles } from '../layout/key-kinds.ts';
import { BLOCKOUT_KEYS } from '../layout/keys.ts';
import type { Blockout, Layout } from '../layout/layout.ts';
import { LIMITS } from '../layout/limits.ts';
import { Solid } from '../track/blockout/solid.ts';
import { checkRange, withinLimits } from './arguments.ts';
import { checkedChange } from './checked-change.ts';

export { type BlockoutResult, readBlockout } from '../formats/models/read-blockout.ts';
export type { Blockout, Triangles };

export type BlockoutChange = Partial<Blockout>;

/** The mesh is in Hoverline's axes, and must not be changed afterwards. */
export function createBlockout(mesh: Triangles, settings: Omit<BlockoutChange, 'mesh'> = {}): Blockout {
  return checked(create(mesh, checkedChange(BLOCKOUT_KEYS, settings)));
}

function checked(blockout: Blockout): Blockout {
  withinLimits({ ...EMPTY_LAYOUT, blockout });
  return blockout;
}

export function changeBlockout(layout: Layout, change: BlockoutChange): Layout {
  if (!layout.blockout) throw new InputError('the layout has no blockout');
  return withinLimits({
    ...layout,
    blockout: { ...layout.blockout, ...checkedChange(BLOCKOUT_KEYS, change) },
  });
}

/** Of its first surface straight down from the height `below`, or from above it all. Undefined if there is none. */
export function blockoutHeight(
  blockout: Blockout,
  x: number,
  z: number,
  below = Infinity,
): number | undefined {
  for (const [name, value] of Object.entries({ x, z }))
    checkRange(name, value, [-LIMITS.coordinate, LIMITS.coordinate]);
  checkRange('below', below, [-Infinity, Infinity]);
  return new Solid(checked(blockout)).heightUnder(x, z, below);
}
