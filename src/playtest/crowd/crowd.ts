// Flies a crowd in the pool, and reports as it fills in.
import type { Layout } from '../../layout/layout.ts';
import { unflyable } from '../../sim/race/flyable.ts';
import type { JobResult } from '../workers/jobs.ts';
import type { Pool, RunOptions } from '../workers/pool.ts';
import type { DetourFlight } from './detour-flight.ts';
import { detourRiskOf, driversFor, sitesToTry } from './detour-risk.ts';
import { type BySkill, cornerFiguresOf, crowdReadingOf } from './figures.ts';
import type { DriverFlight, DriverLaps } from './flight.ts';
import type { CrowdJob } from './jobs.ts';
import { type DriverOrder, type FullOrder, fullOrder, MOST_DRAWN, roundOf } from './order.ts';
import type { CrowdOrder, CrowdReading, CrowdReport, Footprint } from './reports.ts';

export interface ReadingOptions extends RunOptions {
  /** The most threads to keep busy; by default all. */
  readonly atOnce?: number;
}

export interface CrowdOptions extends ReadingOptions {
  /** Asks for footprints, which `onProgress` is given. */
  readonly footprints?: boolean;
  /** Called as the report fills in, and last with the whole of it. Footprints only ever gain at their end. */
  onProgress?(report: CrowdReport, footprints: readonly Footprint[]): void;
}

/** Rounds from one report to the next: this many, or in a large crowd this share of those flown. */
const [FEWEST_ROUNDS, GROWTH] = [4, 0.25];

type Run = <Wanted extends CrowdJob>(job: Wanted) => Promise<NonNullable<JobResult<Wanted>>>;

/** Lends `work` a way to run jobs, which start in the order asked. If it fails, those that are left are cancelled. */
async function withJobs<Result>(
  pool: Pool,
  layout: Layout,
  { signal: outer, urgent, atOnce = Infinity }: ReadingOptions,
  work: (run: Run) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const signal = AbortSignal.any(outer ? [outer, controller.signal] : [controller.signal]);
  const latest: Promise<unknown>[] = [];
  const run: Run = (job) => {
    const start = async () => {
      const result = await pool.run(layout, job, { signal, urgent });
      if (!result) throw unflyable();
      return result;
    };
    const result = latest.length < atOnce ? start() : (latest.shift() as Promise<unknown>).then(start);
    // Results are awaited in order, so a failure may have to wait for its turn.
    latest.push(result.catch(() => {}));
    return result;
  };
  try {
    return await work(run);
  } catch (error) {
    controller.abort();
    throw error;
  }
}

/** Starts so many rounds, and gives each as its drivers' flights by skill. */
function startRounds<Flown>(order: FullOrder, count: number, fly: (driver: DriverOrder) => Promise<Flown>) {
  return Array.from({ length: count }, (_, number) => roundOf(order, number).map(fly));
}

async function gather<Flown>(
  { skills }: FullOrder,
  rounds: readonly (readonly Promise<Flown>[])[],
  afterRound?: (round: readonly Flown[], flown: BySkill<Flown>) => void,
): Promise<BySkill<Flown>> {
  const flown = skills.map((): Flown[] => []);
  for (const promised of rounds) {
    const round = await Promise.all(promised);
    for (const [i, driver] of round.entries()) flown[i].push(driver);
    afterRound?.(round, flown);
  }
  return flown;
}

/** Only the reading and the skills' figures, which are those of `flyCrowd` to the bit. */
export function flyReading(
  pool: Pool,
  layout: Layout,
  asked: CrowdOrder = {},
  options: ReadingOptions = {},
): Promise<CrowdReading> {
  return withJobs(pool, layout, options, async (run) => {
    const order = fullOrder(layout, asked);
    const rounds = startRounds(order, order.drivers, (driver) => run({ kind: 'driver-laps', ...driver }));
    return crowdReadingOf(order, await gather<DriverLaps>(order, rounds));
  });
}

/** The report is the same on any number of threads. */
export function flyCrowd(
  pool: Pool,
  layout: Layout,
  asked: CrowdOrder = {},
  options: CrowdOptions = {},
): Promise<CrowdReport> {
  const { footprints: drawn = false, onProgress, signal } = options;
  return withJobs(pool, layout, options, async (run) => {
    const order = fullOrder(layout, asked);
    const partOf = (driver: DriverOrder) => ({ ...driver, drawn: drawn && driver.number < MOST_DRAWN });
    const surveying = run({ kind: 'venue', speedClass: order.speedClass });
    const laps = startRounds(order, order.drivers, (driver) =>
      run({ kind: 'driver-flight', ...partOf(driver) }),
    );
    const venue = await surveying;
    const sites = sitesToTry(venue.detours);
    const drivers = driversFor(order, sites);
    const trials = sites.map(({ id: via, closed }) =>
      startRounds(order, closed ? 0 : drivers, (driver) =>
        run({ kind: 'driver-detour', via, ...partOf(driver) }),
      ),
    );

    const footprints: Footprint[] = [];
    const keep = (round: readonly (DriverFlight | DetourFlight)[]) => {
      for (const { footprint } of round) if (footprint) footprints.push(footprint);
    };
    const tell = (report: CrowdReport) => {
      signal?.throwIfAborted();
      onProgress?.(report, footprints.slice());
    };
    const reportOf = (flown: BySkill<DriverFlight>): CrowdReport => ({
      ...crowdReadingOf(order, flown),
      ...cornerFiguresOf(order, venue, flown),
      autopilotLap: venue.autopilotLap,
      detours: [],
      detoursLeft: venue.detours.length,
      complete: false,
    });

    let due = FEWEST_ROUNDS;
    const flown = await gather<DriverFlight>(order, laps, (round, soFar) => {
      keep(round);
      const rounds = soFar[0].length;
      if (!onProgress || rounds < due || rounds === order.drivers) return;
      due = rounds + Math.max(FEWEST_ROUNDS, GROWTH * rounds);
      tell(reportOf(soFar));
    });

    let report = reportOf(flown);
    for (const [i, site] of sites.entries()) {
      if (!site.closed) tell(report);
      const risk = detourRiskOf(order, site, await gather<DetourFlight>(order, trials[i], keep));
      report = { ...report, detours: [...report.detours, risk], detoursLeft: report.detoursLeft - 1 };
    }
    report = { ...report, complete: true };
    tell(report);
    return report;
  });
}
