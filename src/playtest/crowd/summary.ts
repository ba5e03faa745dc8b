// A crowd's findings as the command line and the library promise them: places by index, and nothing of single drivers.
import type { SpeedClass } from '../../layout/modes.ts';
import type { Skill } from '../../sim/drivers/players/skills.ts';
import type { Corner } from '../corners/corner.ts';
import { type Change, type CornerChange, cornerChanges, readingChange } from './comparison.ts';
import type {
  CornerReport,
  CornerSkill,
  CrowdReading,
  CrowdReport,
  DetourRisk,
  SkillReport,
} from './reports.ts';

export interface NumberedCorner
  extends Pick<Corner, 'route' | 'node' | 'position' | 'direction' | 'angle' | 'radius' | 'width'> {
  /** From 1, in lap order. */
  readonly number: number;
}

export type SkillSummary = Pick<
  SkillReport,
  'skill' | 'laps' | 'finished' | 'lapTime' | 'wallHits' | 'respawns'
>;

export interface ReadingSummary {
  readonly speedClass: SpeedClass;
  /** From 0 to 10. */
  readonly difficulty: number;
  /** Half of its 95% interval. */
  readonly uncertainty: number;
  /** Novice first. */
  readonly skills: readonly SkillSummary[];
  /** If one was given: its reading, and the change from that. */
  readonly baseline?: { readonly difficulty: number; readonly uncertainty: number; readonly change: Change };
}

export interface CornerSummary
  extends NumberedCorner,
    Pick<CornerReport, 'entrySpeed' | 'leastSpeed' | 'braking' | 'sightSeconds' | 'wallHits' | 'reason'> {
  readonly skills: readonly Pick<CornerSkill, 'skill' | 'reached' | 'wallHits' | 'respawns' | 'timeLost'>[];
  /** If one was given: the corner's number there, and each skill's changes. Null for a new corner. */
  readonly baseline?: {
    readonly number: number;
    readonly changes: readonly {
      readonly skill: Skill;
      readonly wallHits: Change;
      readonly timeLost: Change;
    }[];
  } | null;
}

export interface DetourSummary
  extends Pick<DetourRisk, 'route' | 'pit' | 'closed' | 'finished' | 'saves' | 'savesUncertainty'> {
  /** Means a passage. These four are null where the route is `closed`, since nobody flew it. */
  readonly wallHits: number | null;
  readonly respawns: number | null;
  /** The share of drivers who missed the turn. */
  readonly missed: number | null;
  /** The same drivers, on the stretch of the lap that it skips. */
  readonly onLap: DetourRisk['onLap'] | null;
}

export interface CrowdSummary extends ReadingSummary {
  readonly seed: number;
  /** In lap order. */
  readonly corners: readonly CornerSummary[];
  /** If a baseline was given: the numbers of its corners that this layout lacks. */
  readonly cornersGone?: readonly number[];
  /** Each skill's means a lap that no corner is charged with. */
  readonly elsewhere: CrowdReport['elsewhere'];
  readonly detours: readonly DetourSummary[];
  /** How many more the layout has than a crowd tries. */
  readonly detoursLeft: number;
}

/** @internal */
export function readingSummaryOf(reading: CrowdReading, baseline?: CrowdReading): ReadingSummary {
  const { speedClass, difficulty, uncertainty } = reading;
  return {
    speedClass,
    difficulty,
    uncertainty,
    skills: reading.skills.map(({ skill, laps, finished, lapTime, wallHits, respawns }) => ({
      skill,
      laps,
      finished,
      lapTime,
      wallHits,
      respawns,
    })),
    ...(baseline && {
      baseline: {
        difficulty: baseline.difficulty,
        uncertainty: baseline.uncertainty,
        change: readingChange(reading, baseline),
      },
    }),
  };
}

/** @internal */
export function numbered(corner: Corner, index: number): NumberedCorner {
  const { route, node, position, direction, angle, radius, width } = corner;
  return { number: index + 1, route, node, position, direction, angle, radius, width };
}

function cornerSummaryOf(corner: CornerReport, index: number): CornerSummary {
  const { entrySpeed, leastSpeed, braking, sightSeconds, wallHits, reason } = corner;
  const skills = corner.skills.map(({ skill, reached, wallHits, respawns, timeLost }) => ({
    skill,
    reached,
    wallHits,
    respawns,
    timeLost,
  }));
  return {
    ...numbered(corner, index),
    entrySpeed,
    leastSpeed,
    braking,
    sightSeconds,
    wallHits,
    skills,
    reason,
  };
}

function comparedCorners(
  report: CrowdReport,
  baseline: CrowdReport,
): Pick<CrowdSummary, 'corners' | 'cornersGone'> {
  const since = ({ before, skills }: CornerChange) => ({
    number: baseline.corners.indexOf(before) + 1,
    changes: skills,
  });
  const corners = cornerChanges(report, baseline).map((change, index) => ({
    ...cornerSummaryOf(report.corners[index], index),
    baseline: change && since(change),
  }));
  const kept = new Set(corners.map((corner) => corner.baseline?.number));
  return {
    corners,
    cornersGone: baseline.corners.flatMap((_, index) => (kept.has(index + 1) ? [] : index + 1)),
  };
}

function detourSummaryOf(risk: DetourRisk): DetourSummary {
  const { route, pit, closed, finished, saves, savesUncertainty } = risk;
  const { wallHits = null, respawns = null, missed = null, onLap = null } = closed ? {} : risk;
  return {
    route,
    ...(pit && { pit }),
    closed,
    finished,
    saves,
    savesUncertainty,
    wallHits,
    respawns,
    missed,
    onLap,
  };
}

/**
 * A `baseline` must be of the same order.
 * @internal
 */
export function summaryOf(report: CrowdReport, baseline?: CrowdReport): CrowdSummary {
  const { seed, elsewhere, detoursLeft } = report;
  return {
    ...readingSummaryOf(report, baseline),
    seed,
    ...(baseline ? comparedCorners(report, baseline) : { corners: report.corners.map(cornerSummaryOf) }),
    elsewhere,
    detours: report.detours.map(detourSummaryOf),
    detoursLeft,
  };
}
