import { answerWith } from '../../playtest/workers/answering.ts';
import { doPlaytestJob } from '../../playtest/workers/playtest-jobs.ts';

const answer = answerWith(doPlaytestJob);
addEventListener('message', ({ data }) => postMessage(answer(data)));
