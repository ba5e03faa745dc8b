import { parentPort } from 'node:worker_threads';
import { answerer } from '../playtest/workers/jobs.ts';

const answer = answerer();
parentPort?.on('message', (request) => parentPort?.postMessage(answer(request)));
