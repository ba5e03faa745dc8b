import type { RouteId } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { Controls } from '../../sim/controls.ts';
import { courseOf } from '../../sim/course.ts';
import type { Start } from '../../sim/craft/placement.ts';
import { EVENT } from '../../sim/events.ts';
import { canFly } from '../../sim/race/flyable.ts';
import { runRace } from '../../sim/race/race.ts';
import type { Conditions, Simulation } from '../../sim/simulation.ts';
import { whereIs } from '../../track/checks/problem.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { JumpLog } from '../jumps/jump-log.ts';
import type { Failure, LapReport, Mark } from '../reports.ts';
import { TraceRecorder } from './trace.ts';

export interface LapOrder {
  readonly speedClass: SpeedClass;
  readonly laps?: number;
  /** A detour to take. */
  readonly via?: RouteId;
  /** Adds what only the page shows: the trace, and the take-off speeds that work. */
  readonly detailed?: boolean;
}

const MOST_MARKS = 100;

export function conditionsFor({ layout }: Track, speedClass: SpeedClass): Conditions {
  return { play: { ...layout.play, speedClass }, zones: layout.zones };
}

/** Notes, tick by tick, where a run goes wrong. */
class Observer {
  readonly marks: Mark[] = [];
  readonly jumps: JumpLog;
  failure: Failure | null = null;
  recorder: TraceRecorder | null = null;
  private recording: boolean;
  /** Where the craft last had floor under it. That is the place to mend, not where its fall ends. */
  private readonly footing: { span: Span; section: number; distance: number };

  constructor(
    private readonly track: Track,
    detailed: boolean,
  ) {
    this.jumps = new JumpLog(track, detailed);
    this.recording = detailed;
    this.footing = { span: track.lap.legs[0].span, section: 0, distance: 0 };
  }

  readonly observe = (sim: Simulation, controls: Readonly<Controls>): void => {
    const failedJump = this.jumps.observe(sim);
    if (sim.events & EVENT.WALL_HIT) {
      this.mark({ kind: 'wall-hit', position: sim.contact.position.toArray(), distance: sim.distance });
    }
    if (sim.events & EVENT.RESPAWN) {
      const fall = this.failureHere('fall');
      this.mark({ kind: 'respawn', position: fall.position, distance: this.footing.distance });
      this.failure ??= failedJump ?? fall;
    }
    if (!sim.airborne) {
      const { floor } = sim.flight;
      this.footing.span = floor.span;
      this.footing.section = floor.section + floor.fraction;
      this.footing.distance = sim.distance;
    }
    if (!this.recording) return;
    this.recorder ??= new TraceRecorder(sim);
    this.recording = !this.recorder.observe(sim, controls);
  };

  failureHere(cause: Failure['cause']): Failure {
    return { cause, ...whereIs(this.track, this.footing) };
  }

  private mark(mark: Mark): void {
    if (this.marks.length < MOST_MARKS) this.marks.push(mark);
  }
}

function grounded(track: Track, { speedClass, detailed = false }: LapOrder): LapReport {
  const { routeIndex: route = 0, nodeIndex: node = 0, node: start } = findStart(track.layout) ?? {};
  return {
    speedClass,
    finished: false,
    lapTime: null,
    wallHits: 0,
    respawns: 0,
    airTime: 0,
    time: 0,
    jumps: new JumpLog(track, detailed).reports(),
    marks: [],
    failure: { cause: 'no-track', route, node, position: start?.position ?? [0, 0, 0] },
    trace: null,
  };
}

/** A detour that spans the line, as a pit lane does, is started on, so that one lap takes in all of it. */
function startOn(track: Track, via: RouteId): Start | undefined {
  const course = courseOf(track);
  const line = track.lap.length;
  for (const span of track.lap.closed ? track.spansOf(via) : []) {
    const [from = 0, to = 0] = [0, span.sections].map((section) => course.distanceOf({ span, section }));
    if (from <= line && line < to)
      return { place: { span, section: (span.sections * (line - from)) / (to - from) } };
  }
  return undefined;
}

/** Flies the autopilot from rest on the line, in one class and the layout's other play settings. */
export function flyLap(track: Track, order: LapOrder): LapReport {
  if (!canFly(track)) return grounded(track, order);
  const { speedClass, laps, via, detailed = false } = order;
  const observer = new Observer(track, detailed);
  const start = via === undefined ? undefined : startOn(track, via);
  const race = runRace(track, conditionsFor(track, speedClass), {
    laps,
    via,
    start,
    observe: observer.observe,
  });
  const { finished, lapTimes, wallHits, respawns, airTime, time } = race;
  return {
    speedClass,
    finished,
    lapTime: finished ? Math.min(...lapTimes) : null,
    wallHits,
    respawns,
    airTime,
    time,
    jumps: observer.jumps.reports(),
    marks: observer.marks,
    failure: finished ? null : (observer.failure ?? observer.failureHere('stall')),
    trace: observer.recorder?.trace ?? null,
  };
}
