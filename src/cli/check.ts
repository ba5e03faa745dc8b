import type { Command } from 'commander';
import { counted } from '../formats/io/text.ts';
import { problemsOf } from '../playtest/problems.ts';
import { hexWord } from '../rules/flags.ts';
import type { Problem } from '../track/checks/problem.ts';
import { Track } from '../track/track.ts';
import { type LoadOptions, loadLayout } from './files.ts';
import { layoutCommand } from './options.ts';
import { EXIT, type OutputOptions, print, table } from './output.ts';
import { loadRules } from './rule-files.ts';
import { playtestOnAllCores } from './threads.ts';

interface CheckOptions extends LoadOptions, OutputOptions {
  readonly rules?: string;
}

function crossingsOf({ layout, crossings }: Track) {
  const indices = new Map(layout.routes.map(({ id }, index) => [id, index]));
  return crossings.map(({ routes, networks, outcome, rule, angle, position }) => {
    const sides = routes
      .map((id, side) => ({ route: indices.get(id) as number, network: networks[side] }))
      .sort((a, b) => a.route - b.route);
    return {
      routes: sides.map(({ route }) => route),
      outcome,
      id: rule && hexWord(rule.id),
      rotation: rule?.rotation ?? null,
      flip: rule?.flip ?? null,
      networks: sides.map(({ network }) => network),
      angle,
      position,
    };
  });
}

function describe(problems: readonly Problem[], crossings: ReturnType<typeof crossingsOf>): string[] {
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const problemTable = table([
    ['Severity', 'Kind', 'Route', 'Node', 'Problem'],
    ...problems.map(({ severity, kind, route, node, message }) => [severity, kind, route, node, message]),
  ]);
  const crossingTable = table([
    ['Crossing', 'Networks', 'Angle', 'Outcome', 'Piece'],
    ...crossings.map(({ routes, networks, angle, outcome, id }) => [
      `routes ${routes.join(' and ')}`,
      networks.join(', '),
      `${Math.round(angle)}°`,
      outcome,
      id ?? '',
    ]),
  ]);
  return [
    ...(problems.length > 0 ? [...problemTable, ''] : []),
    ...(crossings.length > 0 ? [...crossingTable, ''] : []),
    problems.length > 0
      ? `${counted(errors, 'error')}, ${counted(problems.length - errors, 'warning')}`
      : 'No problems',
  ];
}

async function check(file: string, options: CheckOptions): Promise<void> {
  const { layout } = await loadLayout(file, options);
  const rules = options.rules === undefined ? layout.rules : (await loadRules(options.rules)).files;
  const track = new Track({ ...layout, rules });
  const problems = await problemsOf(track, (detours) => playtestOnAllCores(track.layout, detours));
  const crossings = crossingsOf(track);
  print(options, { problems, crossings }, describe(problems, crossings));
  if (problems.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.layoutFailed;
}

export function addCheck(program: Command): void {
  layoutCommand(program, 'check', "list a layout's problems and crossings")
    .option('--rules <path>', "a RUL1 file or folder to decide crossings, in place of the layout's rules")
    .action(check);
}
