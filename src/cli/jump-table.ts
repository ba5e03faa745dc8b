// What `playtest` and `sweep` say of a run's jumps.
import type { JumpFlight, JumpReport } from '../playtest/jumps/jump-report.ts';
import type { Laps } from '../playtest/reports.ts';
import { placeName, signed } from '../playtest/wording.ts';
import { table } from './output.ts';

export function jumpJson({ site: { route, node }, flight }: JumpReport) {
  return {
    route,
    node,
    margin: flight?.margin ?? null,
    takeOffSpeed: flight?.takeOffSpeed ?? null,
    landed: flight?.landed ?? null,
    faults: flight?.faults ?? [],
  };
}

function marginCell(flight: JumpFlight | null): string {
  return flight ? [signed(flight.margin, 1), ...flight.faults].join(' ') : '-';
}

export function jumpTable({ classes }: Laps): string[] {
  const rows = classes[0].jumps.map(({ site }, index) => [
    placeName(site),
    ...classes.map(({ jumps }) => marginCell(jumps[index].flight)),
  ]);
  return rows.length > 0
    ? ['', ...table([['Jump margin', ...classes.map((lap) => lap.speedClass)], ...rows])]
    : [];
}
