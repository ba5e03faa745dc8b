import { type Command, InvalidArgumentError } from 'commander';
import { table } from '../formats/io/table.ts';
import { InputError } from '../layout/input-error.ts';
import { hexWord, parseWord } from '../rules/flags.ts';
import { NETWORKS, networkNamed } from '../rules/networks.ts';
import { DRIVE_SIDES, type DriveSide } from '../rules/parse.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import { lookUp, resolveTile, type Tile } from '../rules/solve.ts';
import { oneOf } from './options.ts';
import { type OutputOptions, print } from './output.ts';
import { loadRules } from './rule-files.ts';

interface RulesOptions extends OutputOptions {
  readonly lookup?: Tile[];
  readonly drive: DriveSide;
}

function addTile(text: string, tiles: Tile[] = []): Tile[] {
  const [name, word = ''] = text.split('=');
  const [network, flags] = [networkNamed(name), parseWord(word)];
  if (!network) throw new InvalidArgumentError(`The network must be one of ${NETWORKS.join(', ')}.`);
  if (flags === undefined) throw new InvalidArgumentError('It must look like Road=0x02000200.');
  return [...tiles, { network, flags }];
}

function describeLookup(rules: RuleSet, tiles: readonly Tile[]) {
  const [drawn, existing] = tiles;
  if (tiles.length !== 2)
    throw new InputError('--lookup takes two tiles, such as Road=0x02000200 Rail=0x00020002');
  const rule = lookUp(rules, drawn, existing);
  const verdict = drawn.network === existing.network ? null : resolveTile(rules, drawn, existing);
  const outcome = verdict?.outcome ?? 'same-network';
  const solution = rule && { id: hexWord(rule.id), rotation: rule.rotation, flip: rule.flip };
  const source = rule && `${rule.source.file}:${rule.source.line}`;
  const rows = [
    [
      'Solution',
      solution ? `${solution.id}, rotation ${solution.rotation}, flip ${solution.flip} (${source})` : 'none',
    ],
    ['Outcome', outcome === 'replaced' ? `replaced by ${verdict?.winner}` : outcome],
  ];
  return { json: { solution, source, outcome }, rows };
}

async function rules(path: string, options: RulesOptions): Promise<void> {
  const { rules, warnings } = await loadRules(path, options.drive);
  const lookup = options.lookup && describeLookup(rules, options.lookup);
  const counts = { sections: rules.titleCount, rules: rules.ruleCount, overrides: rules.overrideCount };
  const rows = [
    ['Sections', counts.sections],
    ['Rules', counts.rules],
    ['Overrides', counts.overrides],
    ['Warnings', warnings.length],
  ];
  print(
    options,
    { ...counts, warnings, solution: null, ...lookup?.json },
    table([...rows, ...(lookup?.rows ?? [])]),
  );
}

export function addRules(program: Command): void {
  program
    .command('rules')
    .description('count the rules of a RUL1 file or folder, and look up a tile')
    .argument('<path>', 'a RUL1 file, or a folder of .txt and .rul files')
    .option('--lookup <network=flags...>', 'two networks on one tile, the one being drawn first', addTile)
    .option(
      '--drive <side>',
      `which drive-side lines count: ${DRIVE_SIDES.join(', ')}`,
      oneOf(DRIVE_SIDES),
      'right',
    )
    .option('--json', 'print one JSON object')
    .action(rules);
}
