// What a worker can be asked. Jobs and their results are plain data.

import type { PoweredLap } from '../../sim/replay/ghost.ts';
import { Track } from '../../track/track.ts';
import { type CrowdJob, type CrowdResults, doCrowdJob } from '../crowd/jobs.ts';
import { flyGhost } from '../laps/autopilot-ghost.ts';
import { flyLap, type LapOrder } from '../laps/lap.ts';
import { type SightOrder, type SightTrace, traceSight } from '../laps/sight-trace.ts';
import type { LapReport, Survey } from '../reports.ts';
import { survey } from '../survey.ts';
import { LayoutCopy, type Patch } from './patch.ts';

export type Job =
  | { readonly kind: 'survey' }
  | ({ readonly kind: 'lap' } & LapOrder)
  | ({ readonly kind: 'ghost' } & Pick<LapOrder, 'speedClass'>)
  | ({ readonly kind: 'sight' } & SightOrder)
  | CrowdJob;

export type JobResult<Wanted extends Job> = (CrowdResults & {
  survey: Survey;
  lap: LapReport;
  ghost: PoweredLap | null;
  sight: SightTrace;
})[Wanted['kind']];

export type Request = { readonly patch: Patch } | { readonly job: Job };

/** A worker's whole work: the function from each request to its reply. */
export function answerer(): (request: Request) => JobResult<Job> {
  const copy = new LayoutCopy();
  const track = new Track();
  return (request) => {
    if ('patch' in request) {
      copy.apply(request.patch);
      return null;
    }
    track.update(copy.layout);
    const { job } = request;
    if (job.kind === 'survey') return survey(track);
    if (job.kind === 'lap') return flyLap(track, job);
    if (job.kind === 'sight') return traceSight(track, job);
    return job.kind === 'ghost' ? flyGhost(track, job.speedClass) : doCrowdJob(track, job);
  };
}
