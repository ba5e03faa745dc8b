import type { Command } from 'commander';
import { table } from '../formats/io/table.ts';
import { counted } from '../formats/io/text.ts';
import type { Layout } from '../layout/layout.ts';
import { judge } from '../playtest/verdict/judge.ts';
import type { Verdict } from '../playtest/verdict/verdict.ts';
import { hexWord } from '../rules/flags.ts';
import { numberAndName } from '../track/route-names.ts';
import { Track } from '../track/track.ts';
import { type LoadOptions, loadLayout } from './files.ts';
import { playtestOnAllCores } from './memory/own-laps.ts';
import { layoutCommand } from './options.ts';
import { EXIT, type OutputOptions, print } from './output.ts';
import { loadRules } from './rule-files.ts';

interface CheckOptions extends LoadOptions, OutputOptions {
  readonly rules?: string;
  readonly fly: boolean;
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

function summaryOf({ flown, errors, warnings }: Verdict): string {
  if (flown && errors + warnings === 0) return 'No problems';
  return `${counted(errors, 'error')}, ${counted(warnings, 'warning')}${flown ? '' : '; not flown'}`;
}

function describe(layout: Layout, verdict: Verdict, crossings: ReturnType<typeof crossingsOf>): string[] {
  const { problems } = verdict;
  const problemTable = table([
    ['Severity', 'Kind', 'Route', 'Node', 'Problem'],
    ...problems.map(({ severity, kind, route, node, message }) => [
      severity,
      kind,
      numberAndName(layout, route),
      node,
      message,
    ]),
  ]);
  const crossingTable = table([
    ['Crossing', 'Networks', 'Angle', 'Outcome', 'Piece'],
    ...crossings.map(({ routes, networks, angle, outcome, id }) => [
      `routes ${routes.map((route) => numberAndName(layout, route)).join(' and ')}`,
      networks.join(', '),
      `${Math.round(angle)}°`,
      outcome,
      id ?? '',
    ]),
  ]);
  return [
    ...(problems.length > 0 ? [...problemTable, ''] : []),
    ...(crossings.length > 0 ? [...crossingTable, ''] : []),
    summaryOf(verdict),
  ];
}

async function check(file: string, options: CheckOptions): Promise<void> {
  const { layout } = await loadLayout(file, options);
  const rules = options.rules === undefined ? layout.rules : (await loadRules(options.rules)).files;
  const track = new Track({ ...layout, rules });
  const verdict = await judge(track, options.fly ? (detours) => playtestOnAllCores(track, detours) : null);
  const { flown, problems } = verdict;
  const crossings = crossingsOf(track);
  print(options, { flown, problems, crossings }, describe(layout, verdict, crossings));
  if (verdict.errors > 0) process.exitCode = EXIT.layoutFailed;
}

export function addCheck(program: Command): void {
  layoutCommand(
    program,
    'check',
    "fly every class by every way round, and list the layout's problems and crossings",
  )
    .option('--no-fly', 'list only what geometry shows')
    .option('--rules <path>', "a RUL1 file or folder to decide crossings, in place of the layout's rules")
    .action(check);
}
