import { gradeOf, type JumpSite } from '../jumps/jump-report.ts';
import { complaintsOf, describeFault } from '../jumps/jump-wording.ts';
import type { LapReport, Laps } from '../reports.ts';
import { describeFailure, placeName } from '../wording.ts';

function harmTo(before: LapReport, after: LapReport, mended: JumpSite): string | null {
  const { speedClass, failure } = after;
  for (const [index, { site, flight }] of after.jumps.entries()) {
    const old = before.jumps[index].flight;
    if (site.id === mended.id || !flight || !old || flight.carriedOver || gradeOf(flight) <= gradeOf(old))
      continue;
    const [fault] = complaintsOf(flight);
    const harm = fault ? describeFault(fault, [{ ...flight, speedClass }]) : `${speedClass} needs a pad`;
    return `${harm} at the jump at ${placeName(site)}`;
  }
  const later =
    before.finished && !before.setbacks?.length && after.setbacks?.find((setback) => setback.later);
  if (later) return `${speedClass} is lost on later laps at ${placeName(later.fault)}`;
  const atMended = failure?.route === mended.route && failure.node === mended.node;
  return before.finished && failure && !atMended ? `${speedClass} fails: ${describeFailure(failure)}` : null;
}

/** What a change of zones, made to mend one jump, has spoiled elsewhere on the ways that were flown after it. */
export function harmDone(before: Laps, after: Laps, mended: JumpSite): string | null {
  const ways = [
    { old: before.classes, now: after.classes },
    ...after.detours.map(({ id, classes }) => ({
      old: before.detours.find((detour) => detour.id === id)?.classes ?? [],
      now: classes,
    })),
  ];
  const harms = ways.flatMap(({ old, now }) =>
    now.map((lap) => {
      const was = old.find(({ speedClass }) => speedClass === lap.speedClass);
      return was && harmTo(was, lap, mended);
    }),
  );
  return harms.find(Boolean) ?? null;
}
