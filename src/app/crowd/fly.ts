import { flyCrowd } from '../../playtest/crowd/crowd.ts';
import { Pool } from '../../playtest/workers/pool.ts';
import { WEB_WORKERS } from '../playtest/threads.ts';
import type { Errand } from './live-crowd.ts';

export { isNumberedAfresh, labelCorners } from '../../playtest/corners/labels.ts';

/** Each holds a copy of the track, and more would gain little on a hundred laps. */
const MOST_THREADS = 8;
const count = Math.min(MOST_THREADS, WEB_WORKERS.count);

/** Not the playtest's, whose five laps would wait for the drivers that an edit has just cancelled. */
const pool = new Pool({ ...WEB_WORKERS, count });

export async function fly({ layout, speedClass, signal, unseen, onProgress }: Errand): Promise<void> {
  await flyCrowd(
    pool,
    layout,
    { speedClass },
    {
      signal,
      atOnce: unseen ? Math.ceil(count / 2) : count,
      footprints: true,
      onProgress: (report, footprints) => onProgress({ layout, speedClass, report, footprints }),
    },
  );
}
