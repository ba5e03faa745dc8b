// A driver's passage by a detour, and by the stretch of the lap that it skips.
import type { RouteId } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import { courseOf } from '../../sim/course.ts';
import type { Start } from '../../sim/craft/placement.ts';
import { bypassOf, gainOf } from '../../sim/drivers/path.ts';
import { Player } from '../../sim/drivers/players/player.ts';
import { pitsOf } from '../../sim/field/pits.ts';
import { raceOn, untilDone } from '../../sim/race/race.ts';
import { placeAtDistance, respawnDistance } from '../../sim/race/respawn.ts';
import { Simulation } from '../../sim/simulation.ts';
import { TICK } from '../../sim/tick.ts';
import { lengthOf } from '../../track/lap.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Track } from '../../track/track.ts';
import { type Branch, type Passage, stretchesOf, waysOf } from '../../track/ways/ways.ts';
import { detoursOf, whyUnflown } from '../detours.ts';
import { Checkpoints, middleOf } from '../laps/checkpoints.ts';
import { conditionsFor } from '../laps/lap.ts';
import { bearingsOf } from './bearings.ts';
import { FootprintLog } from './footprint-log.ts';
import type { DriverOrder } from './order.ts';
import type { DetourRisk, Footprint } from './reports.ts';
import { Cells } from './splits.ts';

/** Seconds at top speed: to settle after the rolling start, and then what is measured before the fork and after the merge. */
const [SETTLING, BEFORE, AFTER] = [1.5, 1.5, 2];
/** The share of the autopilot's speed at which a driver sets out. */
const ROLLING = 0.85;
/** How far back to look for floor to start on, and in what steps. */
const [LONGEST_SEARCH, STRIDE] = [300, 5];

export interface DetourSite extends Pick<DetourRisk, 'id' | 'route' | 'pit' | 'position' | 'closed'> {
  /** Of the floor that a driver flies to try it, both ways together. */
  readonly length: number;
}

/** From before the fork to after the merge. */
export interface Crossing {
  /** Null if the driver gave up. */
  readonly time: number | null;
  readonly wallHits: number;
  readonly respawns: number;
}

export interface DetourFlight {
  readonly byDetour: Crossing;
  readonly byLap: Crossing;
  /** Whether the driver went all the way by it with no respawn, or stayed on the track but missed a turn. */
  readonly outcome: 'through' | 'missed' | 'lost';
  /** Null unless it was asked for. */
  readonly footprint: Footprint | null;
}

/** The lap distance at which a way round leaves, and how much of the lap it stands in for. */
function skippedBy(track: Track, branch: Branch): { leaves: number; gain: number } {
  const course = courseOf(track);
  const [leaves] = bypassOf(course, branch) as readonly [number, number];
  return { leaves, gain: gainOf(course, branch, branch.onward as Passage) };
}

function middleOfRoute(track: Track, branch: Branch): Triple {
  const own = stretchesOf(branch).filter(({ span }) => span.route === branch.route);
  const whole = track.spansOf(branch.route).map((span) => ({ span, from: 0, to: span.sections }));
  return ringValue(middleOf(own.length > 0 ? own : whole), RING.CENTRE);
}

export function detourSitesOf(track: Track): DetourSite[] {
  const pits = new Set(pitsOf(track).map(({ route }) => route));
  return detoursOf(track).map(({ id, route }) => {
    const branch = waysOf(track).branchBy(id) as Branch;
    const closed = (whyUnflown(track, branch)?.cause ?? null) as DetourSite['closed'];
    const own = stretchesOf(branch).reduce((sum, stretch) => sum + lengthOf(stretch), 0);
    const length = closed ? 0 : own + skippedBy(track, branch).gain;
    return {
      id,
      route,
      ...(pits.has(id) && { pit: true as const }),
      position: middleOfRoute(track, branch),
      closed,
      length,
    };
  });
}

/** Lap distances, which run on over the line. */
interface Trial {
  readonly setsOut: number;
  readonly from: number;
  readonly to: number;
}

function trialOf({ track, handling }: Simulation, branch: Branch): Trial {
  const { lap } = track;
  const { topSpeed, hugsFloor } = handling;
  const { leaves, gain } = skippedBy(track, branch);
  // On a circuit, a start before the merge of the lap before would be on the stretch that is skipped.
  const earliest = lap.closed ? Math.min(leaves, leaves + gain - lap.length + STRIDE) : 0;
  const wanted = Math.max(earliest, leaves - (SETTLING + BEFORE) * topSpeed);
  let setsOut = wanted;
  for (let at = wanted; at >= Math.max(earliest, wanted - LONGEST_SEARCH); at -= STRIDE) {
    if (respawnDistance(lap, at, hugsFloor) !== at) continue;
    setsOut = at;
    break;
  }
  const after = Math.min(AFTER * topSpeed, lap.closed ? leaves - earliest : Infinity);
  return { setsOut, from: Math.max(setsOut, leaves - BEFORE * topSpeed), to: leaves + gain + after };
}

function startOf(track: Track, order: DriverOrder, { setsOut }: Trial): Start {
  const cells = new Cells(track.lap);
  const { speeds } = bearingsOf(track, order.speedClass);
  return {
    place: placeAtDistance(track.lap, setsOut),
    speed: ROLLING * speeds[cells.indexOf(cells.at(setsOut))],
  };
}

function cross(
  sim: Simulation,
  order: DriverOrder,
  trial: Trial,
  via?: RouteId,
  observe?: () => void,
): Crossing {
  sim.start(startOf(sim.track, order, trial));
  const { tally } = sim;
  const [from, to] = [trial.from, trial.to].map((distance) => distance - trial.setsOut + sim.progress);
  let before = { time: 0, wallHits: 0, respawns: 0 };
  let measuring = false;
  // A mark is passed within a tick, which is as much as a detour may save.
  const timeAt = (mark: number) =>
    sim.time - Math.min(TICK, Math.max(0, sim.progress - mark) / (sim.speed || 1));
  raceOn(sim, {
    driver: untilDone(sim, new Player(sim, order, via), Infinity, via),
    observe() {
      if (measuring) observe?.();
      else before = { time: timeAt(from), wallHits: tally.wallHits, respawns: tally.respawns };
      measuring ||= sim.progress >= from;
      return sim.progress >= to;
    },
  });
  return {
    time: sim.ended || sim.progress >= to ? timeAt(to) - before.time : null,
    wallHits: tally.wallHits - before.wallHits,
    respawns: tally.respawns - before.respawns,
  };
}

/** `via` is a site that is not closed. */
export function flyDetour(track: Track, order: DriverOrder, via: RouteId, drawn = true): DetourFlight {
  const branch = waysOf(track).branchBy(via) as Branch;
  const [sim, other] = [0, 1].map(() => new Simulation(track, conditionsFor(track, order.speedClass)));
  const trial = trialOf(sim, branch);
  const checkpoints = new Checkpoints(branch);
  const log = new FootprintLog(sim, false);
  const byDetour = cross(sim, order, trial, via, () => {
    checkpoints.observe(sim);
    log.observe();
  });
  const lost = byDetour.time === null || byDetour.respawns > 0;
  return {
    byDetour,
    byLap: cross(other, order, trial),
    outcome: lost ? 'lost' : checkpoints.missed ? 'missed' : 'through',
    footprint: drawn ? { skill: order.skill, number: order.number, via, ...log.marks } : null,
  };
}
