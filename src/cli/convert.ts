import { readFile, stat } from 'node:fs/promises';
import { dirname, sep } from 'node:path';
import type { Command } from 'commander';
import { type Companion, lossesOf, type WriteOptions } from '../formats/format.ts';
import type { HandOff } from '../formats/hand-off/list.ts';
import { counted } from '../formats/io/text.ts';
import { aboutFile, extensionOf, extensionsWith, TILE, writeLayout } from '../formats/registry.ts';
import { blockoutFile } from './blockout/placing.ts';
import { REFINE_OPTIONS, type RefineOptions, refineAsAsked } from './edits/refine.ts';
import { explainSystemError, type LoadOptions, loadLayout } from './files.ts';
import { guessLines } from './lines/wording.ts';
import { layoutCommand, numberFrom } from './options.ts';
import { type OutputOptions, print, warn } from './output.ts';
import { checkOutput, writeOutput } from './output-files.ts';

interface ConvertOptions extends LoadOptions, OutputOptions, RefineOptions, WriteOptions {
  readonly worldTangents?: boolean;
  readonly wallsFromNode?: boolean;
}

const toldOf = ({ brief, lines }: HandOff) => (brief ? [brief] : ['', ...lines]);

/** Not joined, since `..` after a linked folder is not that link's parent. */
const beside = (path: string, name: string) => (dirname(path) === '.' ? name : dirname(path) + sep + name);

const wrote = (path: string, { length }: Uint8Array) => `Wrote ${path} (${counted(length, 'byte')})`;

/** What is to be written at `path`, if anything, and the line that tells of it. */
async function planFor(path: string, companion: Companion) {
  const entry = await stat(path).catch(() => undefined);
  if (!entry?.isFile()) return { path, bytes: companion.bytes, line: wrote(path, companion.bytes) };
  const bytes = companion.addedTo(await aboutFile(path, () => readFile(path).catch(explainSystemError)));
  return { path, bytes, line: `Kept ${path}${bytes ? ', and added what it lacked' : ' as it was'}` };
}

async function convert(file: string, output: string, options: ConvertOptions): Promise<void> {
  // A file may be rewritten in its own format, but not through a link whose name gives another.
  const ofOtherKinds = [file, options.zones].filter(
    (input) => input && extensionOf(input) !== extensionOf(output),
  );
  await checkOutput(output, [...ofOtherKinds, blockoutFile(options)]);
  const { worldTangents, wallsFromNode = false } = options;
  const ctlReading = { wallsFromNode, ...(worldTangents && { worldTangents }) };
  const { layout: loaded, source } = await loadLayout(file, { ...options, ctlReading });
  // What is written under a centre line's extension is another kind of file.
  if (source?.line) await checkOutput(output, [file]);
  const { layout, refined, told } = refineAsAsked(loaded, options);
  const result = await writeLayout(output, layout, options);
  const { bytes, dropped, notes, handOff } = result;
  const companions = await Promise.all(
    (result.companions ?? []).map((each) => planFor(beside(output, each.name), each)),
  );
  for (const each of companions) if (each.bytes) await checkOutput(each.path, [file, options.zones]);
  await writeOutput(output, bytes);
  for (const each of companions) if (each.bytes) await writeOutput(each.path, each.bytes);
  const losses = lossesOf(result);
  if (losses.length > 0) warn(`${output} drops ${losses.join(', ')}`);
  print(
    options,
    {
      output,
      bytes: bytes.length,
      dropped,
      notes,
      handOff,
      companions: result.companions && companions.map(({ path }) => path),
      ...refined,
    },
    [
      ...told,
      wrote(output, bytes),
      ...companions.map(({ line }) => line),
      ...notes,
      ...guessLines(source?.line),
      ...(handOff ? toldOf(handOff) : []),
    ],
  );
}

export function addConvert(program: Command): void {
  layoutCommand(program, 'convert', 'write a layout in another format, and name what that drops')
    .argument('<output>', `the file to write: ${extensionsWith('writer').join(', ')}`)
    .option('--split', 'for an artist: an OBJ or GLB with an object for each route and surface')
    .option(
      '--tile <units>',
      `split, and repeat textures this often (default: ${TILE.usual})`,
      numberFrom(...TILE.limits),
    )
    .option('--world-tangents', "read a CTL's tangent distances as world units")
    .option('--walls-from-node', "read a CTL's wall extents as measured from the node")
    .addOption(REFINE_OPTIONS.smooth)
    .addOption(REFINE_OPTIONS.simplify)
    .action(convert);
}
