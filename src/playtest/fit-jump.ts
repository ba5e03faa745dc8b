// Finds the mildest gravity with which every class takes a jump with room to spare, and nothing else is spoiled.
import { vec3d } from 'wgpu-matrix';
import type { Layout } from '../layout/layout.ts';
import type { SpeedClass } from '../layout/modes.ts';
import type { Zone } from '../layout/zone.ts';
import { GravitySearch, having, leastLevelMargin, type Probe } from './jumps/gravity-search.ts';
import { harmDone } from './jumps/harm.ts';
import { fliesTrue, JUMP_FAULTS, type JumpSite } from './jumps/jump-report.ts';
import { describeFault } from './jumps/jump-wording.ts';
import { earlierFit, zoneOver } from './jumps/jump-zone.ts';
import { type Attempt, type Jump, jumpsOf } from './jumps/jumps.ts';
import { playtest } from './playtest.ts';
import type { Detour, Laps } from './reports.ts';
import { namesOf } from './wording.ts';
import type { Pool, RunOptions } from './workers/pool.ts';

/** The margin that every class is to have without pulling up: in units, or as a share of the gap if that is more. */
const SPARE_MARGIN = 3;
const SPARE_SHARE = 0.1;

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
  | { readonly outcome: 'needless'; readonly layout: Layout }
  | { readonly outcome: 'impossible'; readonly reason: string };

const impossible = (reason: string): Fit => ({ outcome: 'impossible', reason });

const namesIn = (attempts: readonly Attempt[]) =>
  namesOf([...new Set(attempts.map(({ speedClass }) => speedClass))]);

const shareLanding = (a: JumpSite, b: JumpSite) => vec3d.equals(a.landing, b.landing);

/** By every way that was flown. */
function attemptsAt({ classes, detours }: Laps, { id }: JumpSite): Attempt[] {
  return [classes, ...detours.map((detour) => detour.classes)].flat().flatMap(({ speedClass, jumps }) => {
    const flight = jumps.find(({ site }) => site.id === id)?.flight;
    return flight ? [{ ...flight, speedClass }] : [];
  });
}

/** Of jumps in a row, the first has the lip. */
function withLip(jumps: readonly Jump[], id: JumpSite['id']): Jump | undefined {
  const chosen = jumps.find(({ site }) => site.id === id)?.site;
  const taken = jumps.filter(({ attempts }) => attempts.some(({ carriedOver }) => !carriedOver));
  return (
    taken.find(({ site }) => site === chosen) ??
    taken.find(({ site }) => chosen && shareLanding(site, chosen))
  );
}

/** The faults that no gravity mends, when they are the only ones. */
function beyondGravity({ attempts }: Probe): string | null {
  if (having('short', attempts).length + having('long', attempts).length > 0) return null;
  const [blocked] = having('blocked', attempts);
  if (blocked) return `${describeFault('blocked', [blocked])}; move that track first`;
  return having('wide', attempts).length > 0 ? 'the flight is wide, and gravity does not steer it' : null;
}

function whyNot({ attempts, harm }: Probe, { gravity }: Zone): string | null {
  const words = { short: 'short', long: 'too long', wide: 'wide', blocked: 'blocked by other track' };
  const complaints = JUMP_FAULTS.flatMap((fault) => {
    const faulty = having(fault, attempts);
    return faulty.length > 0 ? [`${words[fault]} for ${namesIn(faulty)}`] : [];
  });
  if (complaints.length > 0) return `at gravity ${gravity} the flight is ${complaints.join(', and ')}`;
  return harm && `at gravity ${gravity} every class lands it, but ${harm}`;
}

function tightness({ attempts }: Probe, spare: number): string {
  const pulling = attempts.filter(({ pullUp }) => pullUp);
  if (pulling.length > 0) return `${namesIn(pulling)} must pull up`;
  const least = leastLevelMargin(attempts);
  return least < spare
    ? `the least margin without pulling up is ${least.toFixed(1)} units`
    : 'a little less gravity would be too little';
}

export async function fitToJump(
  pool: Pool,
  edited: Layout,
  chosen: { readonly site: Pick<JumpSite, 'id'> },
  options: RunOptions = {},
): Promise<Fit> {
  const { detours } = await pool.run(edited, { kind: 'survey' }, options);
  const before = await playtest(pool, edited, detours, options);
  const jumps = jumpsOf(before);
  const jump = withLip(jumps, chosen.site.id);
  if (!jump) return impossible('no class gets as far as the jump');
  const { site, via, otherWays = [] } = jump;
  const others = jumps.map((each) => each.site).filter((other) => !shareLanding(other, site));
  const earlier = earlierFit(edited.zones, site, others);
  const zones = edited.zones.filter((zone) => !earlier.includes(zone));
  // In the earlier fit's place, so that the other zones keep their numbers.
  const at = earlier.length > 0 ? edited.zones.findIndex((zone) => earlier.includes(zone)) : zones.length;
  const layoutWith = (added: readonly Zone[]) => ({ ...edited, zones: zones.toSpliced(at, 0, ...added) });
  const probeOf = (laps: Laps): Probe => ({
    attempts: attemptsAt(laps, site),
    harm: harmDone(before, laps, site),
  });
  const fly = async (added: readonly Zone[], ways: readonly Detour[] = detours, only?: SpeedClass) =>
    probeOf(await playtest(pool, layoutWith(added), ways, { ...options, classes: only && [only] }));

  const unaided = earlier.length > 0 ? await fly([]) : probeOf(before);
  const spare = Math.max(SPARE_MARGIN, SPARE_SHARE * vec3d.dist(site.position, site.landing));
  const bare = earlier.length > 0 && !unaided.harm ? layoutWith([]) : edited;
  const needless: Fit | null = unaided.attempts.every(fliesTrue)
    ? { outcome: 'needless', layout: bare }
    : null;
  if (needless && leastLevelMargin(unaided.attempts) >= spare / 2) return needless;
  let reason = beyondGravity(unaided);
  if (reason) return impossible(reason);

  // The search flies only the ways that matter to this jump, and its answers are then checked on them all.
  const ways = detours.filter(({ id }) => id === via || otherWays.some((way) => way.via === id));
  const search = new GravitySearch({ site, others, zones, earlier }, unaided, spare, (added, only) =>
    fly(added, ways, only),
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
    const probe = await (ways.length < detours.length ? fly(added) : search.probe(added));
    reason = whyNot(probe, zone);
    if (reason) continue;
    const extras = { ...(landingZone && { landingZone }), ...(!roomy && { tight: tightness(probe, spare) }) };
    return { outcome: 'fitted', layout: layoutWith(added), zone, ...extras };
  }
  return needless ?? impossible(reason as string);
}
