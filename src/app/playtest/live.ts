import type { LayoutChange, Session } from '../../editor/session.ts';
import { Signal } from '../../editor/signal.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Findings, Survey } from '../../playtest/reports.ts';
import { type Verdict, verdictOf } from '../../playtest/verdict/verdict.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import type { Pool } from '../../playtest/workers/pool.ts';
import { Comparison } from './comparison.ts';
import { flyLayout, type Result } from './flights.ts';

export type { Result };

/** Beyond these, the laps take so long and so much memory that they are flown only when asked for. */
const MOST_UNASKED = { sections: 50_000, sectionsByAllWays: 500_000 };
/** A wait shorter than this is not worth announcing. */
const SLOW_MS = 400;

const NO_FINDINGS: Findings = { problems: [], problemCount: 0, errorCount: 0 };
const NO_VERDICT = verdictOf(NO_FINDINGS, null);

interface Run {
  readonly layout: Layout;
  readonly controller: AbortController;
  /** Whether it is to be flown whatever the settings and its size. */
  readonly asked: boolean;
  /** Once it is in. */
  survey?: Survey;
}

const isTooLarge = ({ sections, detours }: Survey) =>
  sections > MOST_UNASKED.sections || sections * (1 + detours.length) > MOST_UNASKED.sectionsByAllWays;

/** An empty page is no fault of the designer's. */
const verdictOn = ({ routes }: Layout, findings: Findings, laps: Result | null) =>
  routes.some(({ nodes }) => nodes.length > 0) ? verdictOf(findings, laps) : NO_VERDICT;

const outlineOf = ({ problems }: Findings) =>
  problems.map(({ kind, route, node }) => [kind, route, node]).join();

/** Keeps a playtest of the open layout coming, and remembers the layouts to compare it with. */
export class LivePlaytest {
  readonly changed = new Signal();
  readonly comparison: Comparison;
  /** The latest laps. They stay on show, outdated, while newer ones are flown. */
  result: Result | null = null;
  /** The latest verdict, which may likewise be outdated. */
  verdict: Verdict = NO_VERDICT;
  /** The layout that the verdict is of. */
  judged: Layout | null = null;
  baseline: Layout | null = null;
  /** Why the last run gave no result. */
  trouble: string | null = null;
  /** Whether every edit is flown, and not only surveyed. */
  automatic = true;
  /** Whether the layout was last left unflown for its size. */
  tooLarge = false;
  /** Whether the wait for a result has been long enough to be worth announcing. */
  slow = false;
  private run: Run | null = null;
  /** The last layout that a run came to an end on. */
  private seen: Layout | null = null;
  /** The last two results for a layout at rest, newest first. */
  private settled: Result[] = [];
  private timer = 0;
  private slowTimer = 0;

  constructor(
    private readonly session: Session,
    private readonly pool: Pool,
  ) {
    this.comparison = new Comparison(pool, () => this.changed.emit());
    session.changed.on((change) => this.follow(change));
    session.settled.on(() => this.schedule());
  }

  /** Whether Playtest Now is at work. */
  get asked(): boolean {
    return this.run?.asked ?? false;
  }

  /** Whether anything is still to come, the laps to compare with included. */
  get busy(): boolean {
    return this.run !== null || this.timer !== 0 || this.comparison.busy;
  }

  /** Whether the result is for the layout as it is now. */
  get current(): boolean {
    return this.isPresent(this.result?.layout ?? null);
  }

  /** Whether the verdict is of a layout that has been edited since. */
  get outdated(): boolean {
    return !this.isPresent(this.judged);
  }

  /** The laps that changes are measured from: the pinned baseline's, or else those before the last edit. */
  get reference(): Result | null {
    return this.comparison.laps;
  }

  /** A baseline is a layout, so it can be pinned before its laps are in. */
  pin(baseline: Layout | null): void {
    this.baseline = baseline;
    this.compare();
    this.changed.emit();
  }

  /** Flies the layout even if it is too large to be flown unasked. Null if an edit cancels that. */
  async flyNow(): Promise<Result | null> {
    if (!this.current) await this.start(true);
    return this.current ? this.result : null;
  }

  private isPresent(layout: Layout | null): boolean {
    return layout !== null && flyAlike(layout, this.session.layout);
  }

  private follow({ cause }: LayoutChange): void {
    if (cause === 'replace') {
      this.cancel();
      this.result = this.baseline = this.seen = this.judged = this.trouble = null;
      this.verdict = NO_VERDICT;
      this.settled = [];
      this.compare();
    }
    // A drag lets the run finish, which then catches up by itself.
    if (cause !== 'preview' || !this.run) this.schedule();
  }

  /** In a task of its own, so that an edit costs the editor nothing more. */
  private schedule(): void {
    this.timer ||= window.setTimeout(() => {
      this.timer = 0;
      this.catchUp();
      this.changed.emit();
    });
  }

  private catchUp(): void {
    const { layout, settledLayout } = this.session;
    const { run, result, seen } = this;
    if (result && result !== this.settled[0] && flyAlike(result.layout, settledLayout)) {
      this.settled = [
        result,
        ...this.settled.filter((old) => !flyAlike(old.layout, settledLayout)).slice(0, 1),
      ];
    }
    this.compare();
    // A drag lets each run finish, or its steps would cancel every one before it had anything to show.
    if (run && (layout !== settledLayout || flyAlike(run.layout, layout))) return;
    if (!this.isPresent(seen)) void this.start(false);
  }

  private compare(): void {
    const { baseline, result, settled } = this;
    const source = baseline ?? settled.find((earlier) => earlier !== result)?.layout ?? null;
    // An outdated result would have a baseline flown that the run in progress is about to bring.
    const waiting = source !== null && this.isPresent(source) && !this.current;
    this.comparison.follow(source, waiting ? null : result, settled);
  }

  private cancel(): void {
    this.run?.controller.abort();
    this.run = null;
  }

  private async start(asked: boolean): Promise<void> {
    this.cancel();
    const run: Run = { layout: this.session.layout, controller: new AbortController(), asked };
    this.run = run;
    this.seen = null;
    // The wait is timed from the last result, since quick edits may cancel one run after another.
    this.slowTimer ||= window.setTimeout(() => {
      this.slow = true;
      this.showEarlyFindings();
    }, SLOW_MS);
    this.changed.emit();
    try {
      await this.fly(run);
      if (run === this.run) this.trouble = null;
    } catch (error) {
      if (run !== this.run) return;
      this.trouble = (error as Error).message;
      this.conclude(run, null);
    }
    if (run !== this.run) return;
    this.cancel();
    clearTimeout(this.slowTimer);
    this.slowTimer = 0;
    this.slow = false;
    this.seen = run.layout;
    this.catchUp();
    this.changed.emit();
  }

  private async fly(run: Run): Promise<void> {
    const options = { signal: run.controller.signal, urgent: true };
    run.survey = await this.pool.run(run.layout, { kind: 'survey' }, options);
    this.tooLarge = isTooLarge(run.survey);
    if (!run.asked && (!this.automatic || this.tooLarge)) return this.conclude(run, null);
    this.showEarlyFindings();
    this.conclude(run, await flyLayout(this.pool, run.layout, run.survey, options));
  }

  /** During a long flight, geometry need not wait. But if it shows nothing new, the last list keeps still. */
  private showEarlyFindings(): void {
    const { run, result, verdict, slow } = this;
    if (run?.survey && (!result || slow)) {
      const asBefore = result && verdict.flown && outlineOf(result.survey) === outlineOf(run.survey);
      if (!asBefore) this.pronounce(run, null);
    }
    this.changed.emit();
  }

  private conclude(run: Run, result: Result | null): void {
    if (run !== this.run) return;
    this.result = result;
    this.pronounce(run, result);
  }

  private pronounce({ layout, survey }: Run, laps: Result | null): void {
    this.judged = layout;
    this.verdict = verdictOn(layout, survey ?? NO_FINDINGS, laps);
  }
}
