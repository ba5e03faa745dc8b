// What every format's reader and writer looks like.
import type { CtlReading, Layout } from '../layout/layout.ts';
import type { HandOff } from './hand-off/list.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface ReadOptions {
  /** Units a metre, or for each unit of a drawing. Chosen to fit if left out. */
  readonly scale?: number;
  /** The lap's length in units, for a centre line: another way to give its scale. */
  readonly length?: number;
  /** Which axis is up in a table of points or an OBJ. Guessed if left out. */
  readonly up?: 'y' | 'z';
  /** Runs a centre line the other way round. */
  readonly reverse?: boolean;
  /** Which of a file's centre lines to take, from 0. The likeliest if left out. */
  readonly path?: number;
  /** Scales a NoLimits file too until its floor fits, unless `scale` is given. Otherwise a metre stays a unit. */
  readonly fitScale?: boolean;
  /** The floor's width in units. A centre line with widths of its own gets it as its mean. */
  readonly width?: number;
  /** Banks the other way, for a NoLimits 1 file or a table of points, whose sign depends on what wrote it. */
  readonly flipBank?: boolean;
  /** Closes a track whose end stops near its start, reaches it or passes it. A warning says if it does not. */
  readonly close?: boolean;
  readonly ctlReading?: Partial<CtlReading>;
  /** Goes by the marks of a format in the file, if it has any, before its extension. */
  readonly byContent?: boolean;
}

/** What is known of the design that a layout was converted from. */
export interface ImportSource {
  /** The `source` object of `info --json`. */
  readonly summary: Readonly<Record<string, unknown>>;
  /** The same for a person, as label and text. */
  readonly facts: readonly (readonly [string, string])[];
  /** The scale and width that were used. */
  readonly scale: number;
  readonly width: number;
  /** Present for a centre line. */
  readonly line?: LineSource;
}

/** How a centre line was read. */
export interface LineSource {
  /** The lap's length, in units. */
  readonly length: number;
  /** Whether the file's own units are known to be metres. */
  readonly inMetres: boolean;
  /** Absent where the format settles it. */
  readonly up?: 'y' | 'z';
  /** Every centre line in the file, with its length in the file's units, and which of them was taken. */
  readonly paths: readonly { readonly name: string; readonly length: number; readonly closed: boolean }[];
  readonly path: number;
  /** A line for each thing that neither the file nor the options said. */
  readonly guesses: readonly { readonly about: Guessed; readonly text: string }[];
}

export type Guessed = 'scale' | 'width' | 'up' | 'path' | 'closing' | 'direction' | 'bank' | 'file';

export interface ReadResult {
  readonly layout: Layout;
  /** One line each. */
  readonly warnings: readonly string[];
  readonly source?: ImportSource;
  /** Present if an import is open and `close` would close it. */
  readonly nearlyCloses?: {
    /** Units by which its end stops short of its start; negative if it passes it. */
    readonly gap: number;
    /** The one of `warnings` that says so. */
    readonly warning: string;
  };
}

export interface WriteOptions {
  /** For an OBJ or a GLB: an object for each route and surface, with materials, tiled textures, guides and the start. */
  readonly split?: boolean;
  /** Units to one repeat of a texture; by default 8. It turns `split` on, unless that is false. */
  readonly tile?: number;
}

export interface SplitOrder {
  readonly tile: number;
  /** The file's name, without its folders and extension. */
  readonly stem: string;
}

/** A file that another refers to by this name, and so must lie in its folder. */
export interface Companion {
  readonly name: string;
  readonly bytes: Bytes;
  /** A file of this name may hold an artist's work. Gives all of that and whatever it lacks, or null if it lacks nothing. */
  addedTo(existing: Uint8Array): Bytes | null;
}

export interface WriteResult {
  readonly bytes: Bytes;
  /** For a split OBJ: its materials and their texture. */
  readonly companions?: readonly Companion[];
  /** What the layout has and the file lacks, as phrases such as "2 zones". */
  readonly dropped: readonly string[];
  /** Whatever else the designer must know or do, one line each. */
  readonly notes: readonly string[];
  /** Present if the file is a CTL whose name is not the layout's. It holds none, and opens under its own. */
  readonly dropsName?: true;
  /** For a CTL or a TRM: the tiles to paint in Unity, and the jump zones to place there. */
  readonly handOff?: HandOff;
}

/** All that a designer is told the file leaves out. */
export function lossesOf({ dropped, dropsName }: WriteResult): readonly string[] {
  return dropsName ? [...dropped, "the layout's name"] : dropped;
}

/** Throws an InputError that names the cause and its position. */
type Reader = (bytes: Uint8Array, options: ReadOptions) => ReadResult;
type Writer = (layout: Layout) => WriteResult | Promise<WriteResult>;

/** Readers and writers are loaded on first use, so that the page starts without them. */
export interface Format {
  readonly name: string;
  /** In lower case, with the dot. */
  readonly extension: string;
  readonly reader?: () => Promise<Reader>;
  readonly writer?: () => Promise<Writer>;
  /** @internal */
  readonly splitWriter?: () => Promise<(layout: Layout, order: SplitOrder) => Promise<WriteResult>>;
}
