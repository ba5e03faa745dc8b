// What a crowd finds, as plain data.
import type { NodeId, RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import type { Triple } from '../../math/vector.ts';
import type { Skill } from '../../sim/drivers/players/skills.ts';
import type { PoweredLap } from '../../sim/replay/ghost.ts';
import type { Corner, CornerReason } from '../corners/corner.ts';

export interface CrowdOrder {
  /** By default the layout's. */
  readonly speedClass?: SpeedClass;
  /** By default all three. */
  readonly skills?: readonly Skill[];
  /** For each skill; 32 unless given. */
  readonly drivers?: number;
  /** For each driver, from rest on the line; 1 unless given. */
  readonly laps?: number;
  /** 1 unless given. */
  readonly seed?: number;
}

/** A mean over drivers, and how far another seed could move it: half of its 95% interval. */
export interface Estimate {
  readonly mean: number;
  readonly uncertainty: number;
}

export interface SkillReport {
  readonly skill: Skill;
  /** Set out on, by all its drivers together. Those that a driver gave up count as not finished. */
  readonly laps: number;
  /** The share of laps with no respawn. */
  readonly finished: number;
  /** Of the finished laps; null if there are none. */
  readonly lapTime: { readonly p10: number; readonly median: number; readonly p90: number } | null;
  /** The finished laps, quickest first. */
  readonly lapTimes: readonly number[];
  /** Means a lap. */
  readonly wallHits: number;
  readonly respawns: number;
  /** The share of drivers who stopped short, stuck or lost time after time. */
  readonly gaveUp: number;
}

export interface CornerSkill {
  readonly skill: Skill;
  /** The share of drivers who got this far. The others add nothing to its figures. */
  readonly reached: number;
  /** Means a lap. Time is lost against the autopilot's flight through the same stretch. */
  readonly wallHits: number;
  readonly respawns: number;
  readonly timeLost: number;
  /** Each driver's means a lap, by number, so that two layouts can be compared driver by driver. */
  readonly byDriver: { readonly wallHits: readonly number[]; readonly timeLost: readonly number[] };
}

/** Speeds, braking and sight are the regulars' medians, or those of the nearest skill flown; null if none got there. */
export interface CornerReport extends Corner {
  readonly entrySpeed: number | null;
  readonly leastSpeed: number | null;
  /** Units flown before the apex with the thrust off or both airbrakes out. */
  readonly braking: number | null;
  /** How long before reaching the apex a driver first sees it. */
  readonly sightSeconds: number | null;
  /** The mean a lap of every driver. */
  readonly wallHits: number;
  readonly skills: readonly CornerSkill[];
  /** Null where it catches hardly anyone. */
  readonly reason: CornerReason | null;
}

/** Means a passage, from before the fork to after the merge, beside the same drivers on the stretch of the lap that it skips. */
export interface DetourRisk {
  readonly id: RouteId;
  readonly route: number;
  /** Present on a pit lane, which is taken for energy and not for time. */
  readonly pit?: true;
  /** Halfway along it. */
  readonly position: Triple;
  /** For each skill: fewer than the crowd's where there are many detours, and 0 if it is no way round. */
  readonly drivers: number;
  /** Why nobody was sent by it. */
  readonly closed: 'dead-end' | 'wrong-way' | null;
  /** Whether any driver got through by it. */
  readonly finished: boolean;
  /** Seconds, below 0 if it costs time; null unless finished. */
  readonly saves: number | null;
  /** Half of the 95% interval of `saves`; null with too few drivers to tell. */
  readonly savesUncertainty: number | null;
  readonly wallHits: number;
  readonly respawns: number;
  /** The share of drivers who meant to take it and missed the turn. */
  readonly missed: number;
  readonly onLap: { readonly wallHits: number; readonly respawns: number };
  readonly skills: readonly ({ readonly skill: Skill } & Pick<
    DetourRisk,
    'saves' | 'wallHits' | 'respawns'
  >)[];
}

/** The reading and the skills' figures, which need no more than the laps. */
export interface CrowdReading {
  readonly speedClass: SpeedClass;
  readonly seed: number;
  /** Flown so far, and in all. */
  readonly drivers: number;
  readonly driversOrdered: number;
  /** From 0 to 10. */
  readonly difficulty: number;
  /** Half of the reading's 95% interval. */
  readonly uncertainty: number;
  /** Each driver's part in the reading, for each of `skills`. */
  readonly troubles: readonly (readonly number[])[];
  /** Novice first. */
  readonly skills: readonly SkillReport[];
  /** Seconds of flight in all their laps. */
  readonly time: number;
}

export interface CrowdReport extends CrowdReading {
  /** From rest, for scale; null unless the autopilot laps without a respawn. */
  readonly autopilotLap: number | null;
  /** In lap order. */
  readonly corners: readonly CornerReport[];
  /** For each of `skills`, the means a lap that no corner is charged with: on long straights and other routes. */
  readonly elsewhere: readonly Pick<CornerSkill, 'skill' | 'wallHits' | 'respawns'>[];
  /** Each is listed once all its drivers have flown it, which is after the laps. */
  readonly detours: readonly DetourRisk[];
  /** How many more the layout has: still to be flown, or beyond the most that a crowd tries. */
  readonly detoursLeft: number;
  /** False while laps or detours are still being flown. */
  readonly complete: boolean;
}

export interface WallHit {
  /** On the wall, level with the craft. */
  readonly position: Triple;
  /** The node whose span was being flown, and the share of the way along it. */
  readonly node: NodeId;
  readonly at: number;
  readonly side: 'left' | 'right';
  /** Into the wall. */
  readonly speed: number;
}

export interface Landing {
  /** The jump's node. */
  readonly jump: NodeId;
  /** Where the craft came down, or passed the height of the landing if it was lost. */
  readonly position: Triple;
  /** Along the lap. */
  readonly distance: number;
  readonly lost: boolean;
}

/** One driver's flight, for drawing on the track. */
export interface Footprint {
  readonly skill: Skill;
  readonly number: number;
  /** The detour that this flight tried, or null for the lap. */
  readonly via: RouteId | null;
  readonly hits: readonly WallHit[];
  readonly landings: readonly Landing[];
  /** The first lap as poses, which gives the line flown and the moving ghost. Null for a detour. */
  readonly lap: PoweredLap | null;
}
