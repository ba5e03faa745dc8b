// What a fit of either kind of zone works from: the jump, and flights of it in changed layouts.
import { vec3d } from 'wgpu-matrix';
import type { Layout } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import { JUMP_FAULTS, type JumpFault, type JumpSite } from '../jumps/jump-report.ts';
import { describeFault } from '../jumps/jump-wording.ts';
import { type Attempt, type Jump, jumpsOf, padlessOf } from '../jumps/jumps.ts';
import { playtest } from '../playtest.ts';
import type { Laps } from '../reports.ts';
import { namesOf } from '../wording.ts';
import type { Pool, RunOptions } from '../workers/pool.ts';
import { harmDone } from './harm.ts';

/** The margin that every class is to have without pulling up: in units, or as a share of the gap if that is more. */
const SPARE_MARGIN = 3;
const SPARE_SHARE = 0.1;

/** What some zones do: to the jump, and to the rest of the layout. */
export interface Probe {
  /** By every way that was flown, with any pads both hit and missed. */
  readonly attempts: readonly Attempt[];
  readonly harm: string | null;
}

export interface Fitting {
  readonly site: JumpSite;
  readonly others: readonly JumpSite[];
  /** The margin that every class is to have without pulling up. */
  readonly spare: number;
  /** Of the layout as it was given. */
  readonly present: Probe;
  /** Flies only the ways that matter to this jump, which is all that a search needs. */
  fly(layout: Layout, only?: SpeedClass): Promise<Probe>;
  flyAllWays(layout: Layout): Promise<Probe>;
  /** Whether those two are the same. */
  readonly everyWayMatters: boolean;
}

/** `layout` is without any zone from an earlier fit of the kind. */
export type Unfitted =
  | { readonly outcome: 'needless'; readonly layout: Layout }
  | { readonly outcome: 'impossible'; readonly reason: string };

export const impossible = (reason: string): Unfitted => ({ outcome: 'impossible', reason });

export const UNREACHED = impossible('no class gets as far as the jump');

/** A zone cannot steer, so a wide jump is good enough if the pilot can. */
export const having = (fault: JumpFault, attempts: readonly Attempt[]): Attempt[] =>
  attempts.filter(({ faults, landed }) => faults.includes(fault) && !(fault === 'wide' && landed));

export const leastLevelMargin = (attempts: readonly Attempt[]): number =>
  Math.min(...attempts.map(({ margin, levelMargin = margin }) => levelMargin));

const namesIn = (attempts: readonly Attempt[]) =>
  namesOf([...new Set(attempts.map(({ speedClass }) => speedClass))]);

/** The faults that no zone mends, when they are the only ones. `means` is what the zone would change. */
export function beyondHelp({ attempts }: Probe, means: string): string | null {
  if (having('short', attempts).length + having('long', attempts).length > 0) return null;
  const [blocked] = having('blocked', attempts);
  if (blocked) return `${describeFault('blocked', [blocked])}; move that track first`;
  return having('wide', attempts).length > 0 ? `the flight is wide, and ${means} does not steer it` : null;
}

/** `at` names what was tried. */
export function whyNot({ attempts, harm }: Probe, at: string): string | null {
  const words = { short: 'short', long: 'too long', wide: 'wide', blocked: 'blocked by other track' };
  const complaints = JUMP_FAULTS.flatMap((fault) => {
    const faulty = having(fault, attempts);
    return faulty.length > 0 ? [`${words[fault]} for ${namesIn(faulty)}`] : [];
  });
  if (complaints.length > 0) return `${at} the flight is ${complaints.join(', and ')}`;
  return harm && `${at} every class lands it, but ${harm}`;
}

/** How a flight that lands lacks room on the near side, if it does. */
export function shortfall({ attempts }: Probe, spare: number): string | null {
  const pulling = attempts.filter(({ pullUp }) => pullUp);
  if (pulling.length > 0) return `${namesIn(pulling)} must pull up`;
  const least = leastLevelMargin(attempts);
  return least < spare ? `the least margin without pulling up is ${least.toFixed(1)} units` : null;
}

const shareLanding = (a: JumpSite, b: JumpSite) => vec3d.equals(a.landing, b.landing);

function attemptsAt({ classes, detours }: Laps, { id }: JumpSite): Attempt[] {
  const attempts = [classes, ...detours.map((detour) => detour.classes)]
    .flat()
    .flatMap(({ speedClass, jumps }) => {
      const flight = jumps.find(({ site }) => site.id === id)?.flight;
      return flight ? [{ ...flight, speedClass }] : [];
    });
  return [...attempts, ...padlessOf(attempts)];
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

/** Null if no class gets as far as the jump. */
export async function fittingOf(
  pool: Pool,
  layout: Layout,
  lip: JumpSite['id'],
  options: RunOptions,
): Promise<Fitting | null> {
  const { detours } = await pool.run(layout, { kind: 'survey' }, options);
  const before = await playtest(pool, layout, detours, options);
  const jumps = jumpsOf(before);
  const jump = withLip(jumps, lip);
  if (!jump) return null;
  const { site, via, otherWays = [] } = jump;
  const ways = detours.filter(({ id }) => id === via || otherWays.some((way) => way.via === id));
  const probeOf = (laps: Laps) => ({ attempts: attemptsAt(laps, site), harm: harmDone(before, laps, site) });
  return {
    site,
    others: jumps.map((each) => each.site).filter((other) => !shareLanding(other, site)),
    spare: Math.max(SPARE_MARGIN, SPARE_SHARE * vec3d.dist(site.position, site.landing)),
    present: probeOf(before),
    fly: async (tried, only) =>
      probeOf(await playtest(pool, tried, ways, { ...options, classes: only && [only] })),
    flyAllWays: async (tried) => probeOf(await playtest(pool, tried, detours, options)),
    everyWayMatters: ways.length === detours.length,
  };
}

/** The whole number nearest `bad` that passes a test, by halving the way to `good`, which is taken to. */
export async function lastPassing(
  passes: (value: number) => Promise<boolean>,
  good: number,
  bad: number,
): Promise<number> {
  while (Math.abs(good - bad) > 1) {
    const middle = Math.round((good + bad) / 2);
    if (await passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
