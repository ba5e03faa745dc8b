import { doCrowdJob } from '../../../playtest/crowd/jobs.ts';
import { answerWith } from '../../../playtest/workers/answering.ts';

const answer = answerWith(doCrowdJob);
addEventListener('message', ({ data }) => postMessage(answer(data)));
