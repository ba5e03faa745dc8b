/** One autosaved state of a layout. */
export interface Version {
  /** Where its project text is stored. */
  readonly key: string;
  /** Where its reference image is stored. Versions share one, since it can outweigh them all. */
  readonly pictureKey: string | null;
  /** Where its blockout's triangles are stored, which versions share likewise. */
  readonly meshKey?: string;
  /** Where the text that its own abridges is stored, if it is a large layout. Versions share that too. */
  readonly originalKey?: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly nodes: number;
}

const MOST_VERSIONS = 30;

/** Steady editing leaves a version behind about this often. */
const VERSION_INTERVAL_MS = 60_000;

/** How much of the history would go with version `index`: the gap that it would leave, for its age. */
function worth(versions: readonly Version[], index: number): number {
  const age = versions[versions.length - 1].time - versions[index].time;
  return (versions[index + 1].time - versions[index - 1].time) / (age + VERSION_INTERVAL_MS);
}

/**
 * The versions, oldest first, with `latest` added. It takes the place of the one before if that is `passing`
 * (no file was opened or saved at it) and recent. Old versions thin out, and the first always stays.
 */
export function withVersion(versions: readonly Version[], latest: Version, passing: boolean): Version[] {
  const [beforeLast, last] = [versions.at(-2), versions.at(-1)];
  const brief = last && beforeLast && latest.time - beforeLast.time < VERSION_INTERVAL_MS;
  const all = [...(passing && brief ? versions.slice(0, -1) : versions), latest];
  if (all.length <= MOST_VERSIONS) return all;
  const worths = all.slice(1, -1).map((_, index) => worth(all, index + 1));
  return all.toSpliced(1 + worths.indexOf(Math.min(...worths)), 1);
}
