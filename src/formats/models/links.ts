// Pieces that are joined end to end. Piece n starts at end 2n and stops at end 2n + 1.

export interface Chain {
  readonly steps: readonly { readonly piece: number; readonly reversed: boolean }[];
  readonly closed: boolean;
}

/** `links` has each join both ways. A chain runs as its earliest piece does, and if it is closed starts with that. */
export function chainsOf(count: number, links: ReadonlyMap<number, number>): Chain[] {
  const taken = new Set<number>();
  const beyond = (end: number) => {
    const entered: number[] = [];
    for (let next = links.get(end); next !== undefined && !taken.has(next >> 1); next = links.get(next ^ 1)) {
      taken.add(next >> 1);
      entered.push(next);
    }
    return entered;
  };
  const chains: Chain[] = [];
  for (let piece = 0; piece < count; piece++) {
    if (taken.has(piece)) continue;
    taken.add(piece);
    const ahead = beyond(2 * piece + 1);
    const behind = beyond(2 * piece).map((end) => end ^ 1);
    const entries = [...behind.reverse(), 2 * piece, ...ahead];
    chains.push({
      steps: entries.map((end) => ({ piece: end >> 1, reversed: end % 2 === 1 })),
      closed: links.has(entries[0]),
    });
  }
  return chains;
}
