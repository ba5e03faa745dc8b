import { answerer } from '../../playtest/jobs.ts';

const answer = answerer();
addEventListener('message', ({ data }) => postMessage(answer(data)));
