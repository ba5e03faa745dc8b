import type { RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import { courseOf } from '../../sim/course.ts';
import type { Start } from '../../sim/craft/placement.ts';
import { bypassOf } from '../../sim/drivers/path.ts';
import { canFly } from '../../sim/race/flyable.ts';
import { runRace } from '../../sim/race/race.ts';
import type { Conditions } from '../../sim/simulation.ts';
import { whereStarts } from '../../track/checks/places.ts';
import { isJump } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { type Branch, stretchesOf, waysOf } from '../../track/ways/ways.ts';
import { whyUnflown } from '../detours.ts';
import { JumpLog } from '../jumps/jump-log.ts';
import type { Failure, LapReport } from '../reports.ts';
import { blindCornersOf } from './blind-corners.ts';
import { flyOn, flyRun, LAUNCH_LENGTH, type RunPlan } from './run.ts';

export interface LapOrder {
  readonly speedClass: SpeedClass;
  readonly laps?: number;
  /** A detour to take. */
  readonly via?: RouteId;
  /** Adds what only the page shows: the trace, and the take-off speeds that work. */
  readonly detailed?: boolean;
  /** @internal False spares the search for blind corners, which only a verdict tells of. */
  readonly blindCorners?: boolean;
}

export function conditionsFor({ layout }: Track, speedClass: SpeedClass): Conditions {
  return { play: { ...layout.play, speedClass }, zones: layout.zones, jumpZones: layout.jumpZones };
}

function grounded(track: Track, { speedClass, detailed = false }: LapOrder, failure: Failure): LapReport {
  return {
    speedClass,
    finished: false,
    lapTime: null,
    wallHits: 0,
    respawns: 0,
    airTime: 0,
    pads: 0,
    time: 0,
    jumps: new JumpLog(track, detailed).reports(),
    marks: [],
    failure,
    trace: null,
  };
}

/** Whether a craft could be lost for coming too fast to the first stretch of a circuit. */
function hasEarlyHazard({ lap }: Track): boolean {
  const early = lap.closed ? lap.legs.filter(({ distance }) => distance < LAUNCH_LENGTH) : [];
  return early.some(({ span }) => isJump(span) || span.from.allowOob);
}

/** Where the line lies across a branch that spans it. */
function lineOn(track: Track, branch: Branch): Start | undefined {
  const course = courseOf(track);
  const line = track.lap.length;
  for (const { span } of stretchesOf(branch)) {
    const [from = 0, to = 0] = [0, span.sections].map((section) => course.distanceOf({ span, section }));
    if (from <= line && line < to)
      return { place: { span, section: (span.sections * (line - from)) / (to - from) } };
  }
  return undefined;
}

/**
 * A branch that spans the line, as a pit lane does, is started on, so that one lap takes in all of it. But no
 * racer starts there. So a branch with a jump, or one that fails from rest, is judged on a flying lap.
 */
function flyAcrossLine(track: Track, plan: RunPlan, branch: Branch): LapReport {
  const stretches = stretchesOf(branch);
  const start = stretches.some(({ span }) => isJump(span)) ? undefined : lineOn(track, branch);
  const standing = start && flyRun(track, { ...plan, start });
  if (standing?.report.finished && standing.sim.place.span.route === start?.place.span.route)
    return standing.report;
  const { report } = flyRun(track, { ...plan, runUp: true });
  if (report.lapTime === null || plan.laps > 1) return report;
  // With the cost of a launch, it can be set against the lap from rest.
  const { finished, lapTimes } = runRace(track, plan.conditions, { laps: 2 });
  return finished ? { ...report, lapTime: report.lapTime + lapTimes[0] - lapTimes[1] } : report;
}

function flyBranch(track: Track, plan: RunPlan, branch: Branch): LapReport {
  const [leaves, returns] = bypassOf(courseOf(track), branch) as readonly [number, number];
  return returns < leaves ? flyAcrossLine(track, plan, branch) : flyRun(track, plan).report;
}

function flyUsualWay(track: Track, plan: RunPlan): LapReport {
  const { report, sim } = flyRun(track, plan);
  const later = report.finished && plan.laps === 1 && hasEarlyHazard(track) && flyOn(sim, plan);
  return later ? { ...report, setbacks: [later] } : report;
}

/** Flies the autopilot from rest on the line, in one class and the layout's other play settings. */
export function flyLap(track: Track, order: LapOrder): LapReport {
  if (!canFly(track)) return grounded(track, order, { cause: 'no-track', ...whereStarts(track.layout) });
  const { speedClass, laps = 1, via, detailed = false } = order;
  const plan = { conditions: conditionsFor(track, speedClass), laps, detailed };
  const branch = via === undefined ? null : waysOf(track).branchBy(via);
  const failure = branch && whyUnflown(track, branch);
  if (failure) return grounded(track, order, failure);
  const report = branch ? flyBranch(track, { ...plan, branch }, branch) : flyUsualWay(track, plan);
  if (order.blindCorners === false) return report;
  const blindCorners = blindCornersOf(track, plan.conditions, branch?.route);
  return blindCorners.length > 0 ? { ...report, blindCorners } : report;
}
