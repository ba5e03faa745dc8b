// What `playtest` and `sweep` say of a run's jumps.

import { table } from '../formats/io/table.ts';
import type { Layout } from '../layout/layout.ts';
import { jumpProblems } from '../playtest/jumps/jump-problems.ts';
import type { JumpFlight, JumpReport } from '../playtest/jumps/jump-report.ts';
import { remarkOn, showsMargin } from '../playtest/jumps/jump-wording.ts';
import { type Attempt, allAttempts, type Jump, jumpsOf, padlessOf } from '../playtest/jumps/jumps.ts';
import type { Laps } from '../playtest/reports.ts';
import { namesOf, placeName, signed } from '../playtest/wording.ts';
import { withRouteNames } from '../track/route-names.ts';

function flightJson(flight: JumpFlight | null) {
  return {
    margin: flight?.margin ?? null,
    levelMargin: flight?.levelMargin ?? null,
    takeOffSpeed: flight?.takeOffSpeed ?? null,
    landed: flight?.landed ?? null,
    pullUp: flight?.pullUp ?? null,
    faults: flight?.faults ?? [],
    obstacle: flight?.obstacle ?? null,
  };
}

export function jumpJson({ site: { route, node }, flight }: JumpReport) {
  const padless = flight?.withoutPads;
  return {
    route,
    node,
    ...flightJson(flight),
    handicap: flight?.handicap ?? null,
    withoutPads: padless ? { ...flightJson(padless), pads: padless.pads } : null,
  };
}

function marginCell(flight: JumpFlight | undefined): string {
  if (!flight) return '-';
  return [showsMargin(flight) ? signed(flight.margin, 1) : '', remarkOn(flight)].join(' ').trim();
}

/** Spells out the table's "pull-up". */
function pullUpNote(jump: Jump): string[] {
  const needing = allAttempts(jump).filter(({ pullUp, carriedOver }) => pullUp && !carriedOver);
  const names = [...new Set(needing.map(({ speedClass }) => speedClass))];
  if (names.length === 0) return [];
  return [
    `${namesOf(names)} land${names.length > 1 ? '' : 's'} only by pulling up at ${placeName(jump.site)}`,
  ];
}

export function jumpTable(laps: Laps, layout: Layout): string[] {
  const named = (text: string) => withRouteNames(text, layout);
  const names = laps.classes.map(({ speedClass }) => speedClass);
  const routeOf = new Map(laps.detours.map(({ id, route }) => [id, route]));
  const row = (title: string, attempts: readonly Attempt[]) => [
    named(title),
    ...names.map((name) => named(marginCell(attempts.find(({ speedClass }) => speedClass === name)))),
  ];
  const rowsOf = ({ site }: Jump, attempts: readonly Attempt[], by?: number) => {
    const padless = padlessOf(attempts);
    return [
      row(placeName(site) + (by === undefined || by === site.route ? '' : ` by route ${by}`), attempts),
      ...(padless.length > 0 ? [row('  with pads missed', padless)] : []),
    ];
  };
  const jumps = jumpsOf(laps);
  const rows = jumps.flatMap((jump) => [
    ...rowsOf(jump, jump.attempts, jump.via === undefined ? undefined : routeOf.get(jump.via)),
    ...(jump.otherWays ?? []).flatMap(({ attempts, route }) => rowsOf(jump, attempts, route)),
  ]);
  if (rows.length === 0) return [];
  const needs = jumpProblems(laps).filter(({ kind }) => kind === 'needs-pad');
  return [
    '',
    ...table([['Jump margin', ...names], ...rows]),
    ...jumps.flatMap(pullUpNote).map(named),
    ...needs.map((problem) => named(`The jump at ${placeName(problem)} needs a pad. ${problem.message}`)),
  ];
}
