import { Pool } from '../../../playtest/workers/pool.ts';
import { webWorkers } from '../threads.ts';
import script from './crowd-worker.ts?url';

/** Each holds a copy of the track, and more would gain little on a hundred laps. */
const MOST_THREADS = 8;

export const CROWD_THREADS = Math.min(MOST_THREADS, navigator.hardwareConcurrency);

/** Only these fly crowds, so an edit's five laps never wait for the drivers that it has just cancelled. */
export const CROWD_POOL = new Pool(webWorkers('crowd', new URL(script, import.meta.url), CROWD_THREADS));
