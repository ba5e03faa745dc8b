import type { Command } from 'commander';
import { lossesOf } from '../formats/format.ts';
import type { HandOff } from '../formats/hand-off/list.ts';
import { counted } from '../formats/io/text.ts';
import { extensionOf, extensionsWith, writeLayout } from '../formats/registry.ts';
import { type LoadOptions, loadLayout } from './files.ts';
import { layoutCommand } from './options.ts';
import { type OutputOptions, print, warn } from './output.ts';
import { checkOutput, writeOutput } from './output-files.ts';

interface ConvertOptions extends LoadOptions, OutputOptions {
  readonly worldTangents?: boolean;
  readonly wallsFromNode?: boolean;
}

const toldOf = ({ brief, lines }: HandOff) => (brief ? [brief] : ['', ...lines]);

async function convert(file: string, output: string, options: ConvertOptions): Promise<void> {
  // A file may be rewritten in its own format, but not through a link whose name gives another.
  const ofOtherKinds = [file, options.zones].filter(
    (input) => input && extensionOf(input) !== extensionOf(output),
  );
  await checkOutput(output, ofOtherKinds);
  const { worldTangents, wallsFromNode = false } = options;
  const ctlReading = { wallsFromNode, ...(worldTangents && { worldTangents }) };
  const { layout } = await loadLayout(file, { ...options, ctlReading });
  const result = await writeLayout(output, layout);
  const { bytes, dropped, notes, handOff } = result;
  await writeOutput(output, bytes);
  const losses = lossesOf(result);
  if (losses.length > 0) warn(`${output} drops ${losses.join(', ')}`);
  print(options, { output, bytes: bytes.length, dropped, notes, handOff }, [
    `Wrote ${output} (${counted(bytes.length, 'byte')})`,
    ...notes,
    ...(handOff ? toldOf(handOff) : []),
  ]);
}

export function addConvert(program: Command): void {
  layoutCommand(program, 'convert', 'write a layout in another format, and name what that drops')
    .argument('<output>', `the file to write: ${extensionsWith('writer').join(', ')}`)
    .option('--world-tangents', "read a CTL's tangent distances as world units")
    .option('--walls-from-node', "read a CTL's wall extents as measured from the node")
    .action(convert);
}
