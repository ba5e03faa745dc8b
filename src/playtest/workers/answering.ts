import { Track } from '../../track/track.ts';
import { LayoutCopy, type Patch } from './patch.ts';

export type RequestFor<Job> = { readonly patch: Patch } | { readonly job: Job };

/** A worker's whole work: the function from each request to its reply. */
export function answerWith<Job, Result>(
  doJob: (track: Track, job: Job) => Result,
): (request: RequestFor<Job>) => Result | null {
  const copy = new LayoutCopy();
  const track = new Track();
  return (request) => {
    if ('patch' in request) {
      copy.apply(request.patch);
      return null;
    }
    track.update(copy.layout);
    return doJob(track, request.job);
  };
}
