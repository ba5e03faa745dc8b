import { answerer } from '../../playtest/workers/jobs.ts';

const answer = answerer();
addEventListener('message', ({ data }) => postMessage(answer(data)));
