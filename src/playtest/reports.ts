// What a playtest finds, as plain data that a worker can send.
import type { NodeId, RouteId } from '../layout/layout.ts';
import type { SpeedClass } from '../layout/modes.ts';
import type { Triple } from '../math/vector.ts';
import type { Problem } from '../track/checks/problem.ts';
import type { Trace } from './laps/trace.ts';

export type Where = Pick<Problem, 'route' | 'node' | 'position'>;

/** A jump, known by the node at its lip. `position` is the middle of that lip. */
export interface JumpSite extends Where {
  readonly id: NodeId;
  readonly landing: Triple;
  /** Of the wider of its two lips. */
  readonly width: number;
}

export const JUMP_FAULTS = ['short', 'long', 'wide'] as const;
export type JumpFault = (typeof JUMP_FAULTS)[number];

/** The slowest and fastest take-off that lands. `Infinity` if none that was tried is too fast. */
export type SpeedRange = readonly [number, number];

/** How one class takes one jump. */
export interface JumpFlight {
  /** How far past the landing's lip the arc comes down to the lip's height; negative when short. */
  readonly margin: number;
  readonly takeOffSpeed: number;
  readonly faults: readonly JumpFault[];
  /** Whether the autopilot, which pitches and steers in the air, got down without a respawn. */
  readonly landed: boolean;
  /** From the lip to where it meets the floor or has plainly missed. */
  readonly arc: readonly Triple[];
  /** Null if no speed works, and undefined if they were not asked for. */
  readonly workingSpeeds?: SpeedRange | null;
}

export interface JumpReport {
  readonly site: JumpSite;
  /** Null if the jump was not reached. */
  readonly flight: JumpFlight | null;
}

export interface Mark {
  readonly kind: 'wall-hit' | 'respawn';
  readonly position: Triple;
  /** Along the lap. */
  readonly distance: number;
}

/** The first thing that cost a class its lap. */
export interface Failure extends Where {
  readonly cause: JumpFault | 'fall' | 'stall' | 'no-track';
}

export interface LapReport {
  readonly speedClass: SpeedClass;
  /** Whether the laps were completed without a respawn. */
  readonly finished: boolean;
  /** The best lap, or null unless finished. */
  readonly lapTime: number | null;
  readonly wallHits: number;
  readonly respawns: number;
  readonly airTime: number;
  /** Seconds of flight that were simulated. */
  readonly time: number;
  /** In the layout's order of routes and nodes. */
  readonly jumps: readonly JumpReport[];
  readonly marks: readonly Mark[];
  readonly failure: Failure | null;
  /** Of the first lap, if it was asked for. */
  readonly trace: Trace | null;
}

/** A way round by a route that the lap does not use, such as a pit lane. */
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

/** What needs no flight. */
export interface Survey {
  /** Errors first, and no more than a list can show; `problemCount` counts them all. */
  readonly problems: readonly Problem[];
  readonly problemCount: number;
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
