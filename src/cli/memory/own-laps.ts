// A playtest in which the command's own thread flies too, since it already holds the track.
import type { Layout } from '../../layout/layout.ts';
import { SPEED_CLASSES } from '../../layout/modes.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { flyLap } from '../../playtest/laps/lap.ts';
import type { FlightOptions } from '../../playtest/playtest.ts';
import type { Detour, Laps } from '../../playtest/reports.ts';
import { withPool } from '../../playtest/workers/pool.ts';
import { flyShare, type SharedLapsJob, sharedLaps } from '../../playtest/workers/shared-laps.ts';
import { Track } from '../../track/track.ts';
import { ALL_CORES } from '../threads.ts';
import { collect } from './heap.ts';
import { makeRoom } from './room.ts';

/** A worker gives equal shapes one object, which changes a ring's last bits. No lap may depend on who flew it. */
function asWorkersHaveIt(track: Track): Track {
  const { layout } = track;
  const share = shapeSharer();
  if (layout.routes.every(({ nodes }) => nodes.every(({ shape }) => share(shape) === shape))) return track;
  const routes: Layout['routes'] = layout.routes.map((route) => ({
    ...route,
    nodes: route.nodes.map((node) => ({ ...node, shape: share(node.shape) })),
  }));
  return new Track({ ...layout, routes });
}

/** The lap and every detour in every class, on as many cores as there is memory for. */
export function playtestOnAllCores(
  given: Track,
  detours: readonly Detour[],
  { classes = SPEED_CLASSES, ...order }: Omit<FlightOptions, 'signal' | 'urgent'> = {},
): Promise<Laps> {
  const track = asWorkersHaveIt(given);
  const orders = [undefined, ...detours].flatMap((detour) =>
    classes.map((speedClass) => ({ ...order, speedClass, via: detour?.id })),
  );
  const wanted = Math.min(ALL_CORES.count, orders.length) - 1;
  const { workers, plans, line } = makeRoom(track, wanted, detours.length > 0);
  return withPool(ALL_CORES, async (pool) => {
    const onEachWorker = (job: SharedLapsJob) =>
      Promise.all(Array.from({ length: workers }, () => pool.run(track.layout, job)));
    // Once this thread is flying it can send nothing, so the workers get the layout first.
    await onEachWorker({ ...sharedLaps([]), plans });
    if (workers > 0) collect();
    const job = sharedLaps(orders);
    const theirs = onEachWorker({ ...job, line });
    const flown = new Map([flyShare(track, job), ...(await theirs)].flatMap((share) => [...share]));
    // A worker that crashes takes its laps with it.
    const reports = orders.map((each, index) => flown.get(index) ?? flyLap(track, each));
    const byWay = (way: number) => reports.slice(way * classes.length, (way + 1) * classes.length);
    return { classes: byWay(0), detours: detours.map((detour, i) => ({ ...detour, classes: byWay(i + 1) })) };
  });
}
