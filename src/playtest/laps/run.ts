// One run of the autopilot, with what went wrong in it and why.

import type { Start } from '../../sim/craft/placement.ts';
import { Autopilot } from '../../sim/drivers/autopilot.ts';
import { EVENT } from '../../sim/events.ts';
import { hasCompleted, raceOn, runRace } from '../../sim/race/race.ts';
import { type Conditions, Simulation } from '../../sim/simulation.ts';
import { TICK_RATE } from '../../sim/tick.ts';
import { whereIs } from '../../track/checks/places.ts';
import type { Track } from '../../track/track.ts';
import { type Branch, turnsAlong } from '../../track/ways/ways.ts';
import { blame, laterJump, missedTurn } from '../causes/blame.ts';
import type { Loss } from '../causes/loss-log.ts';
import type { LapReport, Setback } from '../reports.ts';
import { Checkpoints } from './checkpoints.ts';
import { type Mishap, RunLog } from './run-log.ts';

export interface RunPlan {
  readonly conditions: Conditions;
  readonly laps: number;
  readonly detailed: boolean;
  readonly branch?: Branch;
  readonly start?: Start;
  /** Adds a first lap that only brings the craft to the line at speed. Its losses count, and nothing else of it. */
  readonly runUp?: boolean;
}

export interface Run {
  readonly report: LapReport;
  /** As the run left it. */
  readonly sim: Simulation;
}

type Explanation = Pick<LapReport, 'failure' | 'setbacks'>;

/** A trial is passed by a craft that is not lost from this far before the place of the loss to this far after. */
const [TRIAL_BEFORE, TRIAL_AFTER] = [40, 20];
/** After a respawn, a craft may fail for want of speed until it has come this far. */
const FULL_RUN_UP = 100;
/** Each may cost several trials. */
const MOST_LOSSES_EXPLAINED = 5;
/** By this far from the line, or this many ticks, a later lap is flown as the first one is. */
export const LAUNCH_LENGTH = 200;
const LONGEST_LAUNCH = 20 * TICK_RATE;

function setbackOf(track: Track, { conditions, start, branch }: RunPlan, loss: Loss): Setback {
  const passesWith = (tried: Conditions) => {
    let [passed, before] = [false, -Infinity];
    const observe = (sim: Simulation) => {
      if (sim.events & EVENT.RESPAWN && before > loss.progress - TRIAL_BEFORE) return true;
      before = sim.progress;
      passed = sim.ended || (sim.progress > loss.furthest + TRIAL_AFTER && !sim.airborne);
      return passed;
    };
    runRace(track, tried, { laps: Infinity, via: branch?.route, start, observe });
    return passed;
  };
  const turns = branch ? turnsAlong(branch) : [];
  return blame({ track, conditions, loss, where: whereIs(track, loss.place), turns, passesWith });
}

/** The first mishap, and each later loss that is plainly to another fault. */
function explain(track: Track, plan: RunPlan, [first, ...later]: readonly Mishap[]): Explanation {
  const losses = later.flatMap((mishap) =>
    'loss' in mishap && mishap.loss.runUp >= FULL_RUN_UP ? [mishap.loss] : [],
  );
  const setbacks: Setback[] = [];
  const guiltyZones = new Set<unknown>();
  const consider = (loss: Loss, certain: boolean) => {
    const zone = loss.zones[0] ?? loss.jumpZones[0];
    if (guiltyZones.has(zone)) return;
    const setback = setbackOf(track, plan, loss);
    if (setback.fault.kind === 'bad-zone') guiltyZones.add(zone);
    if (certain || setback.fault.kind !== 'lap-fails') setbacks.push(setback);
  };
  if ('loss' in first) consider(first.loss, true);
  for (const loss of losses.slice(0, MOST_LOSSES_EXPLAINED - 1)) consider(loss, false);
  if ('atJump' in first) return { failure: first.atJump, setbacks };
  const { cause, place } = first.loss;
  return { failure: { cause, ...whereIs(track, place), reason: setbacks[0].fault.cause }, setbacks };
}

function explainMiss(track: Track, checkpoints: Checkpoints | undefined): Explanation {
  if (!checkpoints?.missed) return { failure: null };
  const setback = missedTurn(track, checkpoints.missed);
  const { route, node, position, cause: reason } = setback.fault;
  return { failure: { cause: 'missed', route, node, position, reason }, setbacks: [setback] };
}

export function flyRun(track: Track, plan: RunPlan): Run {
  const { conditions, detailed, start, branch, runUp = false } = plan;
  const laps = plan.laps + Number(runUp);
  const log = new RunLog(track, detailed, branch?.route);
  const checkpoints = branch && new Checkpoints(branch);
  const sim = new Simulation(track, conditions);
  let uncounted = runUp ? null : { wallHits: 0, airTime: 0, pads: 0 };
  const race = raceOn(sim, {
    laps,
    via: branch?.route,
    start,
    observe(_, controls) {
      log.observe(sim, controls);
      checkpoints?.observe(sim);
      if (uncounted || sim.lapTimes.length === 0 || sim.tally.respawns > 0) return;
      uncounted = { ...sim.tally };
      log.beginAgain();
    },
  });
  log.end(!hasCompleted(sim, laps));
  const explanation =
    log.mishaps.length > 0 ? explain(track, plan, log.mishaps) : explainMiss(track, checkpoints);
  const finished = explanation.failure === null;
  const report = {
    speedClass: conditions.play.speedClass,
    finished,
    lapTime: finished ? Math.min(...race.lapTimes.slice(Number(runUp))) : null,
    wallHits: race.wallHits - (uncounted?.wallHits ?? 0),
    respawns: race.respawns,
    airTime: race.airTime - (uncounted?.airTime ?? 0),
    pads: sim.tally.pads - (uncounted?.pads ?? 0),
    time: race.time,
    jumps: log.jumpReports(),
    marks: log.marks,
    trace: log.trace,
    ...explanation,
  };
  return { report, sim };
}

/** Flies on from the end of a run. What lies just after the line was met from rest, and is now met at speed. */
export function flyOn(sim: Simulation, plan: RunPlan): Setback | undefined {
  const log = new RunLog(sim.track, false);
  const autopilot = new Autopilot(sim);
  const goal = sim.progress + Math.min(LAUNCH_LENGTH, sim.track.lap.length);
  for (let tick = 0; tick < LONGEST_LAUNCH && log.mishaps.length === 0; tick++) {
    if (sim.progress > goal && !sim.airborne) break;
    const controls = autopilot.drive();
    sim.step(controls);
    log.observe(sim, controls);
  }
  const [mishap] = log.mishaps;
  if (!mishap) return undefined;
  return {
    ...('loss' in mishap ? setbackOf(sim.track, plan, mishap.loss) : laterJump(mishap.atJump)),
    later: true,
  };
}
