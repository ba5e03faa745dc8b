// Reading the files that a command names. Every failure is one line that starts with the path.
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { closed } from '../formats/closing.ts';
import type { ReadOptions, ReadResult } from '../formats/format.ts';
import { findFragment } from '../formats/link/fragment.ts';
import { aboutFile, checkFileSize, readLayout, stemOf } from '../formats/registry.ts';
import { InputError } from '../layout/input-error.ts';
import type { Layout } from '../layout/layout.ts';
import { checkCount } from '../layout/limits.ts';
import type { Ship } from '../layout/ship.ts';
import type { Ghost } from '../sim/replay/ghost.ts';
import { type BlockoutOptions, doubtsAboutBlockout, placeBlockout } from './blockout/placing.ts';
import { idleOptions } from './lines/wording.ts';
import { collect, LARGE_FILE, spareMemory } from './memory/heap.ts';
import { causeOf, warn } from './output.ts';

/** Turns the system's complaint into an InputError. */
export function explainSystemError(error: NodeJS.ErrnoException): never {
  const cause = causeOf(error);
  throw cause ? new InputError(cause) : error;
}

export function readInput(path: string): Promise<Uint8Array> {
  return aboutFile(path, async () => {
    const entry = await stat(path).catch(explainSystemError);
    if (!entry.isFile())
      throw new InputError(entry.isDirectory() ? 'this is a folder' : 'this is not a plain file');
    checkFileSize(entry.size);
    if (entry.size > LARGE_FILE) spareMemory();
    return readFile(path).catch(explainSystemError);
  });
}

/** Reads a file with a parser of its own. */
export async function readWith<T>(path: string, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
  const bytes = await readInput(path);
  return aboutFile(path, () => parse(bytes));
}

function reported<T extends { warnings: readonly string[] }>(path: string, result: T): T {
  for (const warning of result.warnings) warn(`${path}: ${warning}`);
  return result;
}

export interface LoadOptions extends ReadOptions, BlockoutOptions {
  /** The path of zone XML, whose zones are added to the layout's. */
  readonly zones?: string;
  readonly sprint?: boolean;
}

/** Whether a link stands where a layout's path would. */
export const isLink = (path: string): boolean =>
  (/^https?:\/\//i.test(path) || findFragment(path) !== undefined) && !existsSync(path);

/** Only a link brings a ghost. */
type Loaded = ReadResult & { readonly ghost?: Ghost };

async function loadLink(link: string, { close }: ReadOptions): Promise<Loaded> {
  const { readLink } = await import('../formats/link/link.ts');
  const { dropped, ...shared } = await readLink(link);
  const warnings = [...shared.warnings, ...dropped.map((phrase) => `the link leaves out ${phrase}`)];
  return close ? closed({ ...shared, warnings }) : { ...shared, warnings };
}

/** Reads any layout, and prints its warnings. `remedy` says how to close one that nearly closes. */
export async function loadLayout(
  path: string,
  options: LoadOptions = {},
  remedy = '--close makes it a circuit',
): Promise<Loaded> {
  const result = isLink(path)
    ? await loadLink(path, options)
    : await readLayout(path, await readInput(path), { ...options, byContent: true });
  collect();
  const offer = result.nearlyCloses?.warning;
  reported(path, { warnings: result.warnings.map((line) => (line === offer ? `${line}; ${remedy}` : line)) });
  reported(path, { warnings: idleOptions(options, result.source) });
  const marked = options.sprint ? { ...result.layout, sprint: true } : result.layout;
  const layout = placeBlockout(await withBlockout(marked, options), options);
  for (const doubt of doubtsAboutBlockout(layout, options)) warn(`${options.blockout}: ${doubt}`);
  return { ...result, layout: options.zones === undefined ? layout : await addZones(layout, options.zones) };
}

async function withBlockout(
  layout: Layout,
  { blockout: path, blockoutUp: up }: LoadOptions,
): Promise<Layout> {
  if (!path) return path === false ? { ...layout, blockout: undefined } : layout;
  const { readBlockout } = await import('../formats/models/read-blockout.ts');
  const {
    blockout,
    up: taken,
    upGuess,
  } = reported(path, await readBlockout(path, await readInput(path), { up }));
  if (upGuess && taken === 'z') warn(`${path}: ${upGuess}; --blockout-up y says otherwise`);
  return { ...layout, blockout };
}

async function addZones(layout: Layout, path: string): Promise<Layout> {
  const { readZones } = await import('../formats/game-xml/zone-xml.ts');
  return readWith(path, (bytes) => {
    const zones = [...layout.zones, ...reported(path, readZones(bytes)).zones];
    checkCount('zones', zones.length);
    return { ...layout, zones };
  });
}

export async function loadShip(path: string): Promise<Ship> {
  const { readShip } = await import('../formats/game-xml/ship-xml.ts');
  return reported(path, await readWith(path, (bytes) => readShip(bytes, stemOf(path)))).ship;
}
