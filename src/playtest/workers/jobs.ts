// What a worker can be asked. Jobs and their results are plain data.
import { type CrowdJob, type CrowdResults, doCrowdJob } from '../crowd/jobs.ts';
import type { LapReport } from '../reports.ts';
import { answerWith, type RequestFor } from './answering.ts';
import { doPlaytestJob, isPlaytestJob, type PlaytestJob, type PlaytestResults } from './playtest-jobs.ts';
import { flyShare, type SharedLapsJob } from './shared-laps.ts';

export type Job = PlaytestJob | CrowdJob | SharedLapsJob;

type Results = PlaytestResults & CrowdResults & { 'shared-laps': Map<number, LapReport> };

export type JobResult<Wanted extends Job> = Results[Wanted['kind']];

export type Request = RequestFor<Job>;

/** For a worker that does every kind of job. */
export function answerer(): (request: Request) => JobResult<Job> {
  return answerWith((track, job: Job) => {
    if (job.kind === 'shared-laps') return flyShare(track, job);
    return isPlaytestJob(job) ? doPlaytestJob(track, job) : doCrowdJob(track, job);
  });
}
