// Which way a line runs and where it starts, when its faces or edges could be in any order.

/** The share of steps that must go one way for numbers to give a direction. */
const AGREEMENT = 0.75;

function mostlyRise(values: readonly number[]): boolean {
  return values.filter((value, at) => value > values[at - 1]).length >= AGREEMENT * (values.length - 1);
}

const lowestAt = (values: readonly number[]) =>
  values.reduce((lowest, value, at) => (value < values[lowest] ? at : lowest), 0);

const startingAt = <Item>(items: readonly Item[], start: number): Item[] => [
  ...items.slice(start),
  ...items.slice(0, start),
];

/**
 * The items in the direction in which the first of `ranks` that has a trend rises, and if `closed`, from where it is
 * lowest. Undefined if none has a trend.
 */
export function inOrderOf<Item>(
  items: readonly Item[],
  closed: boolean,
  ranks: readonly ((item: Item) => number)[],
): Item[] | undefined {
  for (const rank of ranks) {
    for (const way of [items, items.toReversed()]) {
      const ordered = startingAt(way, closed ? lowestAt(way.map(rank)) : 0);
      if (mostlyRise(ordered.map(rank))) return ordered;
    }
  }
  return undefined;
}
