// The jobs of a playtest. They are apart from a crowd's, so that the page's first load need not hold those.
import type { PoweredLap } from '../../sim/replay/ghost.ts';
import type { Track } from '../../track/track.ts';
import { flyGhost } from '../laps/autopilot-ghost.ts';
import { flyLap, type LapOrder } from '../laps/lap.ts';
import { type SightOrder, type SightTrace, traceSight } from '../laps/sight-trace.ts';
import type { LapReport, Survey } from '../reports.ts';
import { survey } from '../survey.ts';

export type PlaytestJob =
  | { readonly kind: 'survey' }
  | ({ readonly kind: 'lap' } & LapOrder)
  | ({ readonly kind: 'ghost' } & Pick<LapOrder, 'speedClass' | 'via'>)
  | ({ readonly kind: 'sight' } & SightOrder);

export interface PlaytestResults {
  survey: Survey;
  lap: LapReport;
  ghost: PoweredLap | null;
  sight: SightTrace;
}

const KINDS: Record<PlaytestJob['kind'], true> = { survey: true, lap: true, ghost: true, sight: true };

export const isPlaytestJob = (job: { readonly kind: string }): job is PlaytestJob => job.kind in KINDS;

export function doPlaytestJob(track: Track, job: PlaytestJob): PlaytestResults[PlaytestJob['kind']] {
  if (job.kind === 'survey') return survey(track);
  if (job.kind === 'lap') return flyLap(track, job);
  return job.kind === 'sight' ? traceSight(track, job) : flyGhost(track, job.speedClass, job.via);
}
