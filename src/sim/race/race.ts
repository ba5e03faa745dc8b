import { InputError } from '../../layout/input-error.ts';
import type { RouteId } from '../../layout/layout.ts';
import { findRoute } from '../../layout/lookup.ts';
import type { Place, Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { sectionLengthOf } from '../../track/walk.ts';
import type { Controls } from '../controls.ts';
import { courseOf } from '../course.ts';
import type { Start } from '../craft/placement.ts';
import { Autopilot } from '../drivers/autopilot.ts';
import type { Driver } from '../drivers/driver.ts';
import { type Conditions, Simulation } from '../simulation.ts';
import { TICK_RATE } from '../tick.ts';
import { placeAtDistance } from './respawn.ts';

export interface RaceOptions {
  /** 1 unless given. An open layout has only one. */
  readonly laps?: number;
  /** A route for the autopilot to take, such as a pit lane. */
  readonly via?: RouteId;
  readonly start?: Start;
  /** Replaces the autopilot. The race then lasts until this returns null, or an open layout ends. */
  readonly driver?: (sim: Simulation) => Readonly<Controls> | null;
  /** Called after every tick; `true` ends the race. */
  readonly observe?: (sim: Simulation, controls: Readonly<Controls>) => unknown;
}

export interface RaceResult {
  /** Whether the laps were completed without a respawn. */
  readonly finished: boolean;
  readonly lapTimes: readonly number[];
  readonly topSpeed: number;
  readonly wallHits: number;
  readonly respawns: number;
  readonly teleports: number;
  readonly airTime: number;
  readonly hash: string;
  readonly time: number;
  /** Distance come from the line, over all laps. */
  readonly progress: number;
}

/** A driver gives up when it has not gained this distance in this many ticks. */
const LEAST_GAIN = 5;
const PATIENCE = 15 * TICK_RATE;
/** It also gives up after this many respawns a lap, as on a long ceiling that gains a little with each. */
const MOST_RESPAWNS = 25;
/** Far enough for any class to reach its top speed. */
const LONGEST_APPROACH = 200;

/** @internal */
export function hasCompleted(sim: Simulation, laps: number): boolean {
  return sim.ended || sim.lapTimes.length >= laps;
}

export function resultOf(sim: Simulation, laps = 1): RaceResult {
  const { topSpeed, wallHits, respawns, teleports, airTime } = sim.tally;
  const { lapTimes, time, progress } = sim;
  const finished = hasCompleted(sim, laps) && respawns === 0;
  return {
    finished,
    lapTimes,
    topSpeed,
    wallHits,
    respawns,
    teleports,
    airTime,
    hash: sim.hash(),
    time,
    progress,
  };
}

/** A long detour may gain little of the lap, so getting further along it than before is a gain too. */
function newFloorWatch(sim: Simulation): () => boolean {
  const furthest = new Map<Span, number>();
  let laps = 0;
  return () => {
    const { span, section } = sim.flight.floor;
    if (sim.lapTimes.length > laps) furthest.clear();
    laps = sim.lapTimes.length;
    const along = span.isGap ? 0 : section * sectionLengthOf(span);
    if (!sim.onCourse || along < (furthest.get(span) ?? -Infinity) + LEAST_GAIN) return false;
    furthest.set(span, along);
    return true;
  };
}

/**
 * A driver's controls for each tick, and null once the laps are done or hopeless.
 * @internal
 */
export function untilDone(
  sim: Simulation,
  driver: Driver,
  laps: number,
  via?: RouteId,
): () => Readonly<Controls> | null {
  let mark = sim.progress;
  let markedAt = 0;
  const onNewFloor = via === undefined ? () => false : newFloorWatch(sim);
  return () => {
    if (sim.progress > mark + LEAST_GAIN) [mark, markedAt] = [sim.progress, sim.tally.ticks];
    if (onNewFloor()) markedAt = sim.tally.ticks;
    const hopeless =
      sim.tally.ticks - markedAt > PATIENCE ||
      sim.tally.respawns >= MOST_RESPAWNS * (1 + sim.lapTimes.length);
    return hopeless || hasCompleted(sim, laps) ? null : driver.drive();
  };
}

/** Flies a whole race as fast as it can be computed. */
export function runRace(track: Track, conditions: Conditions, options: RaceOptions = {}): RaceResult {
  return raceOn(new Simulation(track, conditions), options);
}

/**
 * For a caller that wants the simulation afterwards.
 * @internal
 */
export function raceOn(sim: Simulation, options: RaceOptions): RaceResult {
  const { laps = 1, via, start, observe } = options;
  if (via !== undefined && !findRoute(sim.track.layout, via))
    throw new InputError(`no route has the id ${via}`);
  if (start) sim.start(start);
  const driver = options.driver ?? untilDone(sim, new Autopilot(sim, via), laps, via);
  for (let controls = driver(sim); controls; controls = sim.ended ? null : driver(sim)) {
    sim.step(controls);
    if (observe?.(sim, controls) === true) break;
  }
  return resultOf(sim, laps);
}

/** A start with the speed and boost that the autopilot has there on a flying lap, or at rest where it never comes. */
export function arrivalAt(track: Track, conditions: Conditions, place: Place): Start {
  const atRest = { place, speed: 0 };
  const course = courseOf(track);
  const { lap } = course;
  const distance = course.distanceOf(place);
  if (distance === undefined) return atRest;
  const approach = lap.closed ? LONGEST_APPROACH : Math.min(LONGEST_APPROACH, distance);
  if (approach <= 0) return atRest;
  const sim = new Simulation(track, conditions);
  const rolling = lap.closed || approach < distance;
  sim.start({
    place: placeAtDistance(lap, distance - approach),
    speed: rolling ? sim.handling.topSpeed / 2 : 0,
  });
  const goal = sim.progress + approach;
  const { route } = place.span;
  const drive = untilDone(sim, new Autopilot(sim, route), Infinity, route);
  for (let controls = drive(); controls; controls = drive()) {
    sim.step(controls);
    if (sim.progress < goal - 1e-6) continue;
    const { boosts, boostTime, kickTime } = sim.craft;
    return { place, speed: sim.speed, boost: { boosts, boostTime, kickTime } };
  }
  return atRest;
}
