// Finds the mildest gravity with which every class takes a jump with room to spare, and nothing else is spoiled.
import type { Layout } from '../../layout/layout.ts';
import type { Zone } from '../../layout/zone.ts';
import { fliesTrue, type JumpSite } from '../jumps/jump-report.ts';
import type { Pool, RunOptions } from '../workers/pool.ts';
import { earlierFit, zoneOver } from './fitted-zones.ts';
import {
  beyondHelp,
  fittingOf,
  impossible,
  leastLevelMargin,
  shortfall,
  UNREACHED,
  type Unfitted,
  whyNot,
} from './fitting.ts';
import { GravitySearch } from './gravity-search.ts';

/** `layout` is without any zone from an earlier fit, and with the new ones if there are any. */
export type Fit =
  | {
      readonly outcome: 'fitted';
      readonly layout: Layout;
      readonly zone: Zone;
      /** A heavier zone beyond the landing's lip, if the fast classes need one to come down in time. */
      readonly landingZone?: Zone;
      /** How the fit lacks room to spare, if no gravity leaves any. */
      readonly tight?: string;
    }
  | Unfitted;

export async function fitToJump(
  pool: Pool,
  edited: Layout,
  chosen: { readonly site: Pick<JumpSite, 'id'> },
  options: RunOptions = {},
): Promise<Fit> {
  const fitting = await fittingOf(pool, edited, chosen.site.id, options);
  if (!fitting) return UNREACHED;
  const { site, others, spare } = fitting;
  const earlier = earlierFit(edited.zones, site, others);
  const zones = edited.zones.filter((zone) => !earlier.includes(zone));
  // In the earlier fit's place, so that the other zones keep their numbers.
  const at = earlier.length > 0 ? edited.zones.findIndex((zone) => earlier.includes(zone)) : zones.length;
  const layoutWith = (added: readonly Zone[]) => ({ ...edited, zones: zones.toSpliced(at, 0, ...added) });

  const unaided = earlier.length > 0 ? await fitting.flyAllWays(layoutWith([])) : fitting.present;
  const bare = earlier.length > 0 && !unaided.harm ? layoutWith([]) : edited;
  const needless: Fit | null = unaided.attempts.every(fliesTrue)
    ? { outcome: 'needless', layout: bare }
    : null;
  if (needless && leastLevelMargin(unaided.attempts) >= spare / 2) return needless;
  let reason = beyondHelp(unaided, 'gravity');
  if (reason) return impossible(reason);

  const search = new GravitySearch({ site, others, zones, earlier }, unaided, spare, (added, only) =>
    fitting.fly(layoutWith(added), only),
  );
  const rival = zoneOver([...zones, search.zone], site);
  if (rival && rival !== search.zone) {
    return (
      needless ?? impossible(`the smaller zone "${rival.name}" governs the gap; sweep its gravity instead`)
    );
  }
  for await (const { zones: added, roomy } of search.candidates()) {
    if (needless && !roomy) break;
    const [zone, landingZone] = added;
    const layout = layoutWith(added);
    const probe = await (fitting.everyWayMatters ? search.probe(added) : fitting.flyAllWays(layout));
    reason = whyNot(probe, `at gravity ${zone.gravity}`);
    if (reason) continue;
    const tight = !roomy && (shortfall(probe, spare) ?? 'a little less gravity would be too little');
    return { outcome: 'fitted', layout, zone, ...(landingZone && { landingZone }), ...(tight && { tight }) };
  }
  return needless ?? impossible(reason as string);
}
