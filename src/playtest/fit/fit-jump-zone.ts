// Gives each class the engine with which it takes a jump with room to spare, and leaves alone those that have it.
import { type JumpZone, jumpZonesOf } from '../../layout/jump-zone.ts';
import type { Layout } from '../../layout/layout.ts';
import { SPEED_CLASSES, type SpeedClass } from '../../layout/modes.ts';
import type { JumpSite } from '../jumps/jump-report.ts';
import { namesOf } from '../wording.ts';
import type { Pool, RunOptions } from '../workers/pool.ts';
import { clearsWell, searchEngine } from './engine-search.ts';
import { earlierJumpZone, runUpZone } from './fitted-zones.ts';
import {
  beyondHelp,
  fittingOf,
  impossible,
  type Probe,
  shortfall,
  UNREACHED,
  type Unfitted,
  whyNot,
} from './fitting.ts';

/** `layout` has the jump zone in the place of any from an earlier fit. */
export type JumpZoneFit =
  | {
      readonly outcome: 'fitted';
      readonly layout: Layout;
      readonly zone: JumpZone;
      /** How the fit lacks room to spare, if no engine leaves any. */
      readonly tight?: string;
    }
  | Unfitted;

/** "engine ×1.5 for Toxic and ×1.1 for Apex", of those among some classes whose engine is changed. */
export function describeEngines({ engine }: JumpZone, among: readonly SpeedClass[] = SPEED_CLASSES): string {
  const changes = SPEED_CLASSES.flatMap((name, i) =>
    engine[i] !== 1 && among.includes(name) ? `×${engine[i]} for ${name}` : [],
  );
  return changes.length > 0 ? `engine ${namesOf(changes)}` : 'the usual engine';
}

const only = ({ attempts, harm }: Probe, classes: readonly SpeedClass[]): Probe => ({
  attempts: attempts.filter(({ speedClass }) => classes.includes(speedClass)),
  harm,
});

export async function fitJumpZone(
  pool: Pool,
  edited: Layout,
  chosen: { readonly site: Pick<JumpSite, 'id'> },
  options: RunOptions = {},
): Promise<JumpZoneFit> {
  const fitting = await fittingOf(pool, edited, chosen.site.id, options);
  if (!fitting) return UNREACHED;
  const { spare } = fitting;
  const zones = jumpZonesOf(edited);
  const earlier = earlierJumpZone(zones, fitting);
  const at = earlier ? zones.indexOf(earlier) : zones.length;
  const layoutWith = (...added: JumpZone[]) => ({ ...edited, jumpZones: zones.toSpliced(at, 1, ...added) });

  const unaided = earlier ? await fitting.flyAllWays(layoutWith()) : fitting.present;
  const needless: Unfitted = {
    outcome: 'needless',
    layout: earlier && !unaided.harm ? layoutWith() : edited,
  };
  if (clearsWell(unaided, spare)) return needless;
  const hopeless = beyondHelp(unaided, 'an engine');
  if (hopeless) return impossible(hopeless);

  const blank = runUpZone(
    fitting,
    unaided.attempts.map(({ arc }) => arc),
    zones,
    earlier,
  );
  const withEngines = (engines: readonly number[]) => ({ ...blank, engine: engines as JumpZone['engine'] });
  // A class feels only its own figure, so each is found by itself.
  const engines = await Promise.all(
    SPEED_CLASSES.map((name) =>
      searchEngine(only(unaided, [name]), spare, (engine) =>
        fitting.fly(layoutWith(withEngines(SPEED_CLASSES.map(() => engine))), name),
      ),
    ),
  );
  const zone = withEngines(engines);
  const layout = layoutWith(zone);
  const probe = await fitting.flyAllWays(layout);
  const failing = SPEED_CLASSES.filter((name) => whyNot(only(probe, [name]), ''));
  const reason = whyNot(probe, `at best, with ${describeEngines(zone, failing)},`);
  if (reason) return impossible(reason);
  if (engines.every((engine) => engine === 1)) return needless;
  const tight = shortfall(probe, spare / 2);
  return { outcome: 'fitted', layout, zone, ...(tight && { tight }) };
}
