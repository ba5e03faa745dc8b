import type { ValuesOf } from './key-kinds.ts';
import { PAD_KEYS } from './keys.ts';

/** A pad on the span that leaves a node. A weapon pad is only placed, drawn and exported. */
export interface Pad extends ValuesOf<typeof PAD_KEYS> {}

export const DEFAULT_PAD = PAD_KEYS.defaults as Required<Pad>;
