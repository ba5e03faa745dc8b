// All that users store goes through one of these chains on its way in. A new optional key needs no step; a change
// of meaning or of structure does, with a fixture of the version that it leaves behind.

/** Takes the data of one version to the next. It has not been checked yet, so it may be damaged. */
type Migration = (data: unknown) => unknown;

/** How the browser's stores hold every version but the first, which is bare. */
interface Envelope {
  readonly storedVersion: number;
  readonly data: unknown;
}

const isEnvelope = (stored: unknown): stored is Envelope =>
  typeof stored === 'object' && stored !== null && 'storedVersion' in stored;

export class MigrationChain {
  /** The one that is written. */
  readonly version: number;

  /** The first step takes version 1 to version 2. */
  constructor(private readonly steps: readonly Migration[]) {
    this.version = steps.length + 1;
  }

  knows(version: unknown): version is number {
    return Number.isInteger(version) && (version as number) >= 1 && (version as number) <= this.version;
  }

  /** Brings the data of a known version up to the present one. */
  upgrade(data: unknown, version: number): unknown {
    return this.steps.slice(version - 1).reduce((older, step) => step(older), data);
  }

  /** What to put in a browser's store. */
  pack(data: unknown): unknown {
    return this.version === 1 ? data : ({ storedVersion: this.version, data } satisfies Envelope);
  }

  /** Whether a later release stored it, from another tab. It must be neither read nor overwritten. */
  isFromLater(stored: unknown): boolean {
    return isEnvelope(stored) && !this.knows(stored.storedVersion);
  }

  /** What a browser's store holds, in the present version, if it holds anything that can be read. */
  unpack<Data>(stored: unknown): Data | undefined {
    if (stored === undefined || stored === null || this.isFromLater(stored)) return undefined;
    return (
      isEnvelope(stored) ? this.upgrade(stored.data, stored.storedVersion) : this.upgrade(stored, 1)
    ) as Data;
  }
}

/** Files state their own version. */
export const FILE_MIGRATIONS = {
  project: new MigrationChain([]),
  replay: new MigrationChain([]),
  race: new MigrationChain([]),
  ghost: new MigrationChain([]),
  /** Its steps take the lines that it unpacks to. The project among them then goes through its own chain. */
  link: new MigrationChain([]),
};

/**
 * In IndexedDB. An autosaved version is a project's text, and goes through that chain. A tab that still runs release
 * e295fea knows no envelope, so a second version of drafts or ghosts should also be stored under keys of its own.
 */
export const STORE_MIGRATIONS = {
  draft: new MigrationChain([]),
  ghosts: new MigrationChain([]),
  lap: new MigrationChain([]),
  baseline: new MigrationChain([]),
};

/** In local storage, under these names. */
export const PREFERENCE_MIGRATIONS = {
  keys: new MigrationChain([]),
  play: new MigrationChain([]),
  race: new MigrationChain([]),
  playtest: new MigrationChain([]),
  windows: new MigrationChain([]),
  docks: new MigrationChain([]),
  welcomed: new MigrationChain([]),
  trackpad: new MigrationChain([]),
  'render-scale': new MigrationChain([]),
  drawing: new MigrationChain([]),
  'mesh-export': new MigrationChain([]),
  'race-pins': new MigrationChain([]),
  'crowd-view': new MigrationChain([]),
  sound: new MigrationChain([]),
  'link-page': new MigrationChain([]),
};
