// A flag word is 0xSSEENNWW: one byte for each edge of a tile, south highest and west lowest.

/** The byte on the edge that the two halves of a wide network share. It is not a connection. */
export const SHARED_EDGE = 4;

/** West, north, east, south. */
export function edgesOf(word: number): number[] {
  return [0, 8, 16, 24].map((shift) => (word >>> shift) & 0xff);
}

export function wordOf(edges: readonly number[]): number {
  return edges.reduce((word, edge, i) => word | (edge << (8 * i)), 0) >>> 0;
}

export function connects(edge: number): boolean {
  return edge > 0 && edge < SHARED_EDGE;
}

/** Turns a word clockwise by quarter turns, then mirrors it east to west, which also swaps left and right. */
export function transformWord(word: number, rotation: number, flip: number): number {
  const [west, north, east, south] = edgesOf(word).map((_, i, edges) => edges[(i + 4 - rotation) % 4]);
  if (!flip) return wordOf([west, north, east, south]);
  return wordOf([east, north, west, south].map((edge) => (edge === 1 || edge === 3 ? 4 - edge : edge)));
}

/** A flag word or an id as rule files write it. */
export function hexWord(word: number): string {
  return `0x${word.toString(16).toUpperCase().padStart(8, '0')}`;
}

/** An unsigned 32-bit number: hexadecimal after `0x`, else decimal. */
export function parseWord(text: string): number | undefined {
  const value = /^(0x[0-9a-f]+|\d+)$/i.test(text) ? Number(text) : Infinity;
  return value <= 0xffffffff ? value : undefined;
}
