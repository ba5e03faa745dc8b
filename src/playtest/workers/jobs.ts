// What a worker can be asked. Jobs and their results are plain data.
import { type CrowdJob, type CrowdResults, doCrowdJob } from '../crowd/jobs.ts';
import { answerWith, type RequestFor } from './answering.ts';
import { doPlaytestJob, isPlaytestJob, type PlaytestJob, type PlaytestResults } from './playtest-jobs.ts';

export type Job = PlaytestJob | CrowdJob;

export type JobResult<Wanted extends Job> = (PlaytestResults & CrowdResults)[Wanted['kind']];

export type Request = RequestFor<Job>;

/** For a worker that does every kind of job. */
export function answerer(): (request: Request) => JobResult<Job> {
  return answerWith((track, job: Job) =>
    isPlaytestJob(job) ? doPlaytestJob(track, job) : doCrowdJob(track, job),
  );
}
