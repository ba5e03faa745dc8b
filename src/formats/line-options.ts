// What the import card and the command line offer for a centre line.
import type { Limits } from '../layout/key-kinds.ts';
import { withCommas } from '../layout/limits.ts';
import type { LineSource } from './format.ts';

export const LINE_OPTION_LIMITS = {
  scale: [0.0001, 10_000],
  length: [10, 100_000],
} satisfies Record<string, Limits>;

/** A drawing with lettering has thousands. These are the longest and the one that was taken, in the file's order. */
export function longestPaths({ paths, path }: LineSource, most: number): number[] {
  const byLength = [...paths.keys()].sort((a, b) => paths[b].length - paths[a].length);
  return [...new Set([path, ...byLength])].slice(0, most).sort((a, b) => a - b);
}

export function sizeOfPath({ paths, inMetres }: LineSource, index: number): string {
  return `${withCommas(Number(paths[index].length.toPrecision(4)))}${inMetres ? ' m' : ''}`;
}
