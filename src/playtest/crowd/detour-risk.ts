// What each detour saves against what it risks.
import { clamp } from '../../math/scalar.ts';
import { meanOf, uncertaintyOf } from '../../math/statistics.ts';
import type { Crossing, DetourFlight, DetourSite } from './detour-flight.ts';
import type { BySkill } from './figures.ts';
import type { FullOrder } from './order.ts';
import type { DetourRisk } from './reports.ts';

/** A layout may have a thousand routes. */
export const MOST_DETOURS = 32;
/** Units of floor that a crowd may fly on detours for each driver: several laps of an ordinary circuit. */
const ALLOWANCE = 5000;
/** About what a driver flies before a fork and after a merge, both ways together. */
const RUN_UPS = 300;
/** For each skill. Fewer tell nothing. */
const FEWEST_DRIVERS = 4;

/** The first that are ways round, and any that are not, which cost nothing. */
export function sitesToTry(sites: readonly DetourSite[]): DetourSite[] {
  const open = new Set(sites.filter(({ closed }) => !closed).slice(0, MOST_DETOURS));
  return sites.filter((site) => site.closed || open.has(site));
}

/** How many of each skill try each of the sites. */
export function driversFor({ drivers }: FullOrder, sites: readonly DetourSite[]): number {
  const length = sites.reduce((sum, site) => sum + (site.closed ? 0 : site.length + RUN_UPS), 0);
  return clamp(Math.floor((drivers * ALLOWANCE) / length), Math.min(drivers, FEWEST_DRIVERS), drivers);
}

function risksOf(crossings: readonly Crossing[]): Pick<DetourRisk, 'wallHits' | 'respawns'> {
  return {
    wallHits: meanOf(crossings, ({ wallHits }) => wallHits),
    respawns: meanOf(crossings, ({ respawns }) => respawns),
  };
}

/** Each driver is set against themself, so their differences in pace cancel. */
function savingsOf(flights: readonly DetourFlight[]): number[] {
  return flights.flatMap(({ outcome, byDetour, byLap }) =>
    outcome === 'through' && byDetour.time !== null && byLap.time !== null
      ? [byLap.time - byDetour.time]
      : [],
  );
}

function tradeOf(flights: readonly DetourFlight[]): Pick<DetourRisk, 'saves' | 'wallHits' | 'respawns'> {
  const savings = savingsOf(flights);
  return {
    saves: savings.length > 0 ? meanOf(savings) : null,
    ...risksOf(flights.map(({ byDetour }) => byDetour)),
  };
}

export function detourRiskOf(
  { skills }: FullOrder,
  site: DetourSite,
  flown: BySkill<DetourFlight>,
): DetourRisk {
  const { id, route, pit, position, closed } = site;
  const flights = flown.flat();
  return {
    id,
    route,
    ...(pit && { pit }),
    position,
    drivers: flown[0].length,
    closed,
    finished: flights.some(({ outcome }) => outcome === 'through'),
    ...tradeOf(flights),
    savesUncertainty: uncertaintyOf(savingsOf(flights)),
    missed: meanOf(flights, ({ outcome }) => Number(outcome === 'missed')),
    onLap: risksOf(flights.map(({ byLap }) => byLap)),
    skills: skills.map((skill, i) => ({ skill, ...tradeOf(flown[i]) })),
  };
}
