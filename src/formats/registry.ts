// Every layout format, and the one way in and out of them.

import { checkLimits } from '../layout/check-limits.ts';
import { EMPTY_LAYOUT } from '../layout/create.ts';
import { InputError } from '../layout/input-error.ts';
import type { Layout } from '../layout/layout.ts';
import { checkRange, LIMITS } from '../layout/limits.ts';
import { pastWorkingLimits } from '../layout/working-limits.ts';
import { closed, withOfferToClose } from './closing.ts';
import type { Format, ReadOptions, ReadResult, WriteOptions, WriteResult } from './format.ts';
import { oneLine, quote } from './io/text.ts';

export const PROJECT_FORMAT: Format = {
  name: 'Hoverline project',
  extension: '.json',
  reader: async () => (await import('./project/read-project.ts')).readProject,
  writer: async () => (await import('./project/write-project.ts')).writeProject,
};

export const FORMATS: readonly Format[] = [
  PROJECT_FORMAT,
  {
    name: 'Layout Creator',
    extension: '.ctl',
    reader: async () => (await import('./ctl/ctl.ts')).readCtl,
    writer: async () => (await import('./ctl/ctl.ts')).writeCtl,
  },
  {
    name: 'BallisticNG track mesh',
    extension: '.trm',
    reader: async () => (await import('./trm/read-trm.ts')).readTrm,
    writer: async () => (await import('./trm/write-trm.ts')).writeTrm,
  },
  {
    name: 'Wavefront mesh',
    extension: '.obj',
    reader: async () => (await import('./models/read-obj.ts')).readObj,
    writer: async () => (await import('./mesh/obj.ts')).writeObj,
    splitWriter: async () => (await import('./mesh/split/split-obj.ts')).writeSplitObj,
  },
  {
    name: 'glTF scene',
    extension: '.glb',
    writer: async () => (await import('./mesh/glb.ts')).writeGlb,
    splitWriter: async () => (await import('./mesh/split/split-glb.ts')).writeSplitGlb,
  },
  {
    name: 'RollerCoaster Tycoon design',
    extension: '.td4',
    reader: async () => (await import('./rct/read-rct.ts')).readRct,
  },
  {
    name: 'RollerCoaster Tycoon 2 design',
    extension: '.td6',
    reader: async () => (await import('./rct/read-rct.ts')).readRct,
  },
  {
    name: 'NoLimits 1 track',
    extension: '.nltrack',
    reader: async () => (await import('./nolimits/nl1.ts')).readNlTrack,
  },
  {
    name: 'NoLimits 1 element',
    extension: '.nlelem',
    reader: async () => (await import('./nolimits/nl1.ts')).readNlElement,
  },
  {
    name: 'NoLimits 2 element',
    extension: '.nl2elem',
    reader: async () => (await import('./nolimits/nl2elem-read.ts')).readNl2Element,
    writer: async () => (await import('./nolimits/write.ts')).writeNl2Element,
  },
  {
    name: 'NoLimits 2 track spline',
    extension: '.csv',
    reader: async () => (await import('./read-csv.ts')).readCsv,
    writer: async () => (await import('./nolimits/write.ts')).writeCsv,
  },
  { name: 'SVG drawing', extension: '.svg', reader: async () => (await import('./svg/read-svg.ts')).readSvg },
  { name: 'Table of points', extension: '.tsv', reader: async () => (await import('./read-csv.ts')).readCsv },
  {
    name: 'GeoJSON',
    extension: '.geojson',
    reader: async () => (await import('./maps/geojson.ts')).readGeoJson,
  },
  { name: 'GPX', extension: '.gpx', reader: async () => (await import('./maps/gpx.ts')).readGpx },
  { name: 'KML', extension: '.kml', reader: async () => (await import('./maps/kml.ts')).readKml },
  {
    name: 'Physics mod zones',
    extension: '.xml',
    writer: async () => (await import('./game-xml/zone-xml.ts')).writeZones,
  },
];

const PRIVATE_PARK =
  "NoLimits 2 keeps its parks' layout private, so export a track spline or an element from it";

const XML = 'XML holds zones or a ship, which are added to a layout and are not one';
const PICTURE = 'this is a picture, which is traced in the page and is not a layout';

/** Files that Hoverline has another use for, by their kinds. */
const USED_OTHERWISE = new Map([
  ['replay', 'this is a replay, not a layout; drop it on the page, or give it to simulate with --replay'],
  ['race', "this is a race's replay, not a layout; drop it on the page, or give it to race with --replay"],
  ['ghost', 'this is a ghost, not a layout; drop it on the page to race it'],
  ['rules', 'these are RUL1 crossing rules, which are added to a layout and are not one'],
  ['.glb', 'a GLB is read as a blockout, not a layout; drop it on the page, or give it with --blockout'],
  ['zones', XML],
  ['ship', XML],
  ['.png', PICTURE],
  ['.jpg', PICTURE],
  ['.webp', PICTURE],
]);

/** Why files that a designer may well try cannot be read. */
const REFUSED = new Map([
  ['.rcd', 'UltraCoaster .rcd files have no known specification, so any reading would be a guess'],
  ['.td7', 'OpenRCT2 .td7 designs have pieces of their own, which are not read'],
  ['.gltf', 'glTF is read only as a blockout, exported as glTF Binary (.glb)'],
  ['.xml', XML],
  ['.kmz', 'a .kmz is a zip archive, so unpack the .kml in it'],
  ['.nl2park', PRIVATE_PARK],
  ['.nl2pkg', PRIVATE_PARK],
]);

/** In lower case, with the dot; empty if there is none. */
export function extensionOf(name: string): string {
  return /\.[^./\\]*$/.exec(name)?.[0].toLowerCase() ?? '';
}

/** A file's name without its folders and extension. */
export function stemOf(name: string): string {
  return name.slice(name.search(/[^/\\]*$/), name.length - extensionOf(name).length);
}

export function formatOf(name: string): Format | undefined {
  return FORMATS.find(({ extension }) => extension === extensionOf(name));
}

export function extensionsWith(ability: 'reader' | 'writer'): string[] {
  return FORMATS.filter((format) => format[ability]).map(({ extension }) => extension);
}

/** What a file is: the mark that its content carries, or failing that its extension. */
export async function kindOf(name: string, bytes: Uint8Array): Promise<string> {
  return (await import('./marks.ts')).markOf(bytes) ?? extensionOf(name);
}

/** Its extension, unless it is GeoJSON, which is often named `.json`. */
async function kindByName(name: string, bytes: Uint8Array): Promise<string> {
  const extension = extensionOf(name);
  // The page starts without the marks, and opens a project of its own writing.
  const isProject = String.fromCharCode(...bytes.subarray(0, 20)).includes('"format"');
  return extension === '.json' && !isProject && (await kindOf(name, bytes)) === '.geojson'
    ? '.geojson'
    : extension;
}

function unsupported(extension: string, ability: 'reader' | 'writer'): InputError {
  const kind = extension ? `${quote(extension)} files` : 'files without an extension';
  const verb = ability === 'reader' ? 'read from' : 'written to';
  const reason = (ability === 'reader' && REFUSED.get(extension)) || `layouts are not ${verb} ${kind}`;
  return new InputError(`${reason}; use ${extensionsWith(ability).join(', ')}`);
}

/** Why a file of that kind is not read as a layout. */
export function notALayout(kind: string): InputError {
  const use = USED_OTHERWISE.get(kind);
  return use ? new InputError(use) : unsupported(kind, 'reader');
}

/** Runs `work`, and puts the file's name in front of its complaint. */
export async function aboutFile<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(oneLine(`${name}: ${error.message}`)) : error;
  }
}

const MEGABYTE = 1024 * 1024;

/** Call this before a file is loaded into memory. */
export function checkFileSize(size: number): void {
  if (size === 0) throw new InputError('the file is empty');
  if (size <= LIMITS.fileBytes) return;
  throw new InputError(
    `the file is ${Math.ceil(size / MEGABYTE)} MB; the limit is ${LIMITS.fileBytes / MEGABYTE} MB`,
  );
}

/**
 * Reads a layout in the format that the name's extension gives. The result is within the limits, and a layout
 * without a name of its own takes the file's. Bad input throws an InputError that starts with `name`.
 */
export function readLayout(name: string, bytes: Uint8Array, options: ReadOptions = {}): Promise<ReadResult> {
  return aboutFile(name, async () => {
    const kind = await (options.byContent ? kindOf : kindByName)(name, bytes);
    const format = formatOf(kind);
    const reader = await format?.reader?.();
    if (!reader) throw notALayout(kind);
    checkFileSize(bytes.length);
    const { layout, warnings, source } = reader(bytes, options);
    checkLimits(layout);
    const imported = format !== PROJECT_FORMAT;
    const result = {
      layout: imported && layout.name === EMPTY_LAYOUT.name ? { ...layout, name: stemOf(name) } : layout,
      warnings: [...warnings, ...pastWorkingLimits(layout)].map(oneLine),
      source,
    };
    if (options.close) return closed(result);
    return imported ? withOfferToClose(result) : result;
  });
}

/** Units to one repeat of a split export's textures. */
export const TILE = { usual: 8, limits: [0.1, 10_000] } as const;

async function writerFor(name: string, { tile, split = tile !== undefined }: WriteOptions) {
  const { writer, splitWriter } = formatOf(name) ?? {};
  if (!writer) throw unsupported(extensionOf(name), 'writer');
  if (!split) return writer();
  if (!splitWriter)
    throw new InputError('only .obj and .glb files can be split, or have their textures tiled');
  const order = { tile: tile ?? TILE.usual, stem: stemOf(name) };
  checkRange('the tile length', order.tile, TILE.limits);
  return async (layout: Layout) => (await splitWriter())(layout, order);
}

/** Writes a layout in the format that the name's extension gives, and says what that format leaves out. */
export function writeLayout(name: string, layout: Layout, options: WriteOptions = {}): Promise<WriteResult> {
  return aboutFile(name, async () => {
    const writer = await writerFor(name, options);
    checkLimits(layout);
    const result = await writer(layout);
    const keepsName = extensionOf(name) !== '.ctl' || [EMPTY_LAYOUT.name, stemOf(name)].includes(layout.name);
    return keepsName ? result : { ...result, dropsName: true };
  });
}
