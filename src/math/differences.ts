/** So many items of one list, from `at`, gave way to so many of another. */
export interface Difference {
  readonly at: number;
  readonly removed: number;
  readonly added: number;
}

/**
 * Where two lists hold different objects. Lists of unequal length have one difference, between their common head and
 * tail. No item is read, so it takes about as long as copying a list.
 */
export function differences<Item>(before: readonly Item[], after: readonly Item[]): Difference[] {
  const found: Difference[] = [];
  const shorter = Math.min(before.length, after.length);
  for (let at = 0; before !== after; ) {
    while (at < shorter && before[at] === after[at]) at++;
    if (before.length !== after.length) {
      let tail = 0;
      while (at + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail])
        tail++;
      return [{ at, removed: before.length - tail - at, added: after.length - tail - at }];
    }
    let count = 0;
    while (at + count < shorter && before[at + count] !== after[at + count]) count++;
    if (count === 0) break;
    found.push({ at, removed: count, added: count });
    at += count;
  }
  return found;
}
