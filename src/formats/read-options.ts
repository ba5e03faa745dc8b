import type { Limits } from '../layout/key-kinds.ts';

/** For the import card and the command line alike. */
export const LINE_OPTION_LIMITS = {
  scale: [0.0001, 10_000],
  length: [10, 100_000],
} satisfies Record<string, Limits>;
