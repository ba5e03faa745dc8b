// What a playtest finds, as plain data that a worker can send.
import type { NodeId, RouteId } from '../layout/layout.ts';
import type { SpeedClass } from '../layout/modes.ts';
import type { Triple } from '../math/vector.ts';
import type { ScreenKind } from '../sim/drivers/sight/screen.ts';
import type { Where } from '../track/checks/places.ts';
import type { Fault, Problem } from '../track/checks/problem.ts';
import type { JumpFault, JumpReport, Obstacle } from './jumps/jump-report.ts';
import type { Trace } from './laps/trace.ts';

export type { Where };

export interface Mark {
  readonly kind: 'wall-hit' | 'respawn';
  readonly position: Triple;
  /** Along the lap. */
  readonly distance: number;
}

/** The first thing that cost a class its lap. */
export interface Failure extends Where {
  readonly cause: JumpFault | 'fall' | 'stall' | 'no-track' | 'missed' | 'dead-end' | 'wrong-way';
  /** For a fall, a stall or a missed turn, what its problem gives as the cause. */
  readonly reason?: string;
  /** What was in the way of a jump that is `blocked`. */
  readonly obstacle?: Obstacle;
}

/**
 * A fault that stopped a class. The jumps' reports have those of jumps.
 * @internal
 */
export interface Setback {
  readonly cause: 'fall' | 'stall' | 'missed';
  readonly fault: Fault;
  /** The same fault, as geometry shows it. */
  readonly listed?: Fault;
  /** Whether it came only after the laps that were asked for. */
  readonly later?: boolean;
}

/**
 * A corner that a class must act for before it is in view.
 * @internal
 */
export interface BlindCorner extends Where {
  readonly direction: 'left' | 'right';
  /** What hides it. */
  readonly screen: Where & { readonly kind: ScreenKind };
  /** How far before it the corner comes into view, and how far it would have to. */
  readonly seen: number;
  readonly notice: number;
  /** The speed on the way in, and that to come down to; null where an airbrake turn is enough. */
  readonly speed: number;
  readonly limit: number | null;
}

export interface LapReport {
  readonly speedClass: SpeedClass;
  /** Whether the laps were completed without a respawn, and by the detour if there is one. */
  readonly finished: boolean;
  /** The best lap, or null unless finished. */
  readonly lapTime: number | null;
  readonly wallHits: number;
  readonly respawns: number;
  readonly airTime: number;
  /** Speed pads taken. Every report has it. */
  readonly pads?: number;
  /** Seconds of flight that were simulated. */
  readonly time: number;
  /** In the layout's order of routes and nodes. */
  readonly jumps: readonly JumpReport[];
  readonly marks: readonly Mark[];
  readonly failure: Failure | null;
  /** @internal */
  readonly setbacks?: readonly Setback[];
  /** @internal */
  readonly blindCorners?: readonly BlindCorner[];
  /** Of the first lap, if it was asked for. */
  readonly trace: Trace | null;
}

/** A route that turns off the lap, such as a pit lane, with those that it links to. */
export interface Detour {
  readonly id: RouteId;
  readonly route: number;
  readonly hasJumps: boolean;
}

/** Where a lap passes its nodes: landmarks by which two versions of a layout are lined up. */
export interface Landmarks {
  readonly nodes: readonly NodeId[];
  readonly distances: readonly number[];
}

/** The problems that need no flight. */
export interface Findings {
  /** Errors first. The list may be cut short, and the counts are of them all. */
  readonly problems: readonly Problem[];
  readonly problemCount: number;
  readonly errorCount: number;
}

/** What needs no flight. */
export interface Survey extends Findings {
  readonly sections: number;
  readonly lapLength: number;
  readonly closed: boolean;
  readonly detours: readonly Detour[];
  readonly landmarks: Landmarks;
  /** For each span of a route, the lap distances of its start and end; NaN if no lap or detour uses it. */
  readonly spanDistances: ReadonlyMap<RouteId, Float32Array>;
}

export interface DetourReport extends Detour {
  readonly classes: readonly LapReport[];
}

export interface Laps {
  /** Slowest first. */
  readonly classes: readonly LapReport[];
  readonly detours: readonly DetourReport[];
}

export interface SurveyedLaps extends Laps {
  readonly survey: Survey;
}
