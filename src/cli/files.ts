// Reading and writing the files that a command names. Every failure is one line that starts with the path.
import { readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import type { ReadOptions, ReadResult } from '../formats/format.ts';
import { aboutFile, checkFileSize, readLayout, stemOf } from '../formats/registry.ts';
import { InputError } from '../layout/input-error.ts';
import type { Layout } from '../layout/layout.ts';
import { checkCount } from '../layout/limits.ts';
import type { Ship } from '../layout/ship.ts';
import { warn } from './output.ts';

/** Turns the system's complaint, such as "no such file or directory", into an InputError. */
export function explainSystemError(error: NodeJS.ErrnoException): never {
  const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1];
  throw cause ? new InputError(cause) : error;
}

export function readInput(path: string): Promise<Uint8Array> {
  return aboutFile(path, async () => {
    const entry = await stat(path).catch(explainSystemError);
    if (!entry.isFile())
      throw new InputError(entry.isDirectory() ? 'this is a folder' : 'this is not a plain file');
    checkFileSize(entry.size);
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

export interface LoadOptions extends ReadOptions {
  /** The path of zone XML, whose zones are added to the layout's. */
  readonly zones?: string;
  readonly sprint?: boolean;
}

/** Reads any layout, and prints its warnings. `remedy` says how to close one that nearly closes. */
export async function loadLayout(
  path: string,
  options: LoadOptions = {},
  remedy = '--close makes it a circuit',
): Promise<ReadResult> {
  const result = await readLayout(path, await readInput(path), options);
  const offer = result.nearlyCloses?.warning;
  reported(path, { warnings: result.warnings.map((line) => (line === offer ? `${line}; ${remedy}` : line)) });
  const layout = options.sprint ? { ...result.layout, sprint: true } : result.layout;
  return { ...result, layout: options.zones === undefined ? layout : await addZones(layout, options.zones) };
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

/** Writes through a temporary file, so that a failure leaves an existing one as it was. */
export function writeOutput(path: string, data: Uint8Array | string): Promise<void> {
  return aboutFile(path, async () => {
    const target = await realpath(path).catch(() => path);
    const existing = await stat(target).catch(() => undefined);
    // Renaming would replace a pipe or a device, such as /dev/stdout, instead of writing to it.
    if (existing && !existing.isFile()) return writeFile(path, data).catch(explainSystemError);
    const temporary = `${target}.${process.pid}.tmp`;
    try {
      await writeFile(temporary, data, { mode: existing?.mode, flush: true });
      await rename(temporary, target);
    } catch (error) {
      await rm(temporary, { force: true }).catch(() => undefined);
      explainSystemError(error as NodeJS.ErrnoException);
    }
  });
}
