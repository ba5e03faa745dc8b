import { flyCrowd } from '../../playtest/crowd/crowd.ts';
import { CROWD_POOL, CROWD_THREADS } from '../playtest/crowd-pool/crowd-pool.ts';
import type { Errand } from './live-crowd.ts';

export { isNumberedAfresh, labelCorners } from '../../playtest/corners/labels.ts';

export async function fly({ layout, speedClass, signal, unseen, onProgress }: Errand): Promise<void> {
  await flyCrowd(
    CROWD_POOL,
    layout,
    { speedClass },
    {
      signal,
      atOnce: unseen ? Math.ceil(CROWD_THREADS / 2) : CROWD_THREADS,
      footprints: true,
      onProgress: (report, footprints) => onProgress({ layout, speedClass, report, footprints }),
    },
  );
}
