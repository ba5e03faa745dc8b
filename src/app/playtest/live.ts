import type { LayoutChange, Session } from '../../editor/session.ts';
import { Signal } from '../../editor/signal.ts';
import type { Layout } from '../../layout/layout.ts';
import { jumpProblems } from '../../playtest/jumps/jump-problems.ts';
import { type Jump, jumpsOf } from '../../playtest/jumps/jumps.ts';
import { playtest } from '../../playtest/playtest.ts';
import type { Survey, SurveyedLaps } from '../../playtest/reports.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import type { Pool } from '../../playtest/workers/pool.ts';
import { errorsFirst, type Problem } from '../../track/checks/problem.ts';

/** Beyond this, five laps take so long and so much memory that they are flown only when asked for. */
const MOST_SECTIONS_UNASKED = 50_000;
const SLOW_MS = 400;

export interface Result extends SurveyedLaps {
  readonly layout: Layout;
  readonly jumps: readonly Jump[];
}

interface Run {
  readonly layout: Layout;
  readonly controller: AbortController;
}

/** Keeps a playtest of the open layout coming, and remembers the ones to compare it with. */
export class LivePlaytest {
  readonly changed = new Signal();
  /** The latest laps. They stay on show until newer ones are ready. */
  result: Result | null = null;
  baseline: Result | null = null;
  /** Errors first. A long list is cut short, and `problemCount` counts it all. */
  problems: readonly Problem[] = [];
  problemCount = 0;
  /** Why the last run gave no result. */
  trouble: string | null = null;
  /** Whether every edit is flown, and not only surveyed. */
  automatic = true;
  /** Whether the run in progress is taking long enough to be worth showing. */
  slow = false;
  private run: Run | null = null;
  /** The last layout that a run came to an end on. */
  private seen: Layout | null = null;
  /** The last two results for a layout at rest, newest first. */
  private settled: Result[] = [];
  private timer = 0;

  constructor(
    private readonly session: Session,
    private readonly pool: Pool,
  ) {
    session.changed.on((change) => this.follow(change));
    session.settled.on(() => this.schedule());
  }

  get busy(): boolean {
    return this.run !== null || this.timer !== 0;
  }

  /** Whether the result is for the layout as it is now. */
  get current(): boolean {
    return this.result !== null && flyAlike(this.result.layout, this.session.layout);
  }

  /** What changes are measured from: the pinned baseline, or else the layout before the last edit. */
  get reference(): Result | null {
    return this.baseline ?? this.settled.find((result) => result !== this.result) ?? null;
  }

  pin(baseline: Result | null): void {
    this.baseline = baseline;
    this.changed.emit();
  }

  /** Flies the layout even if it is too large to be flown unasked. Null if an edit cancels that. */
  async flyNow(): Promise<Result | null> {
    if (!this.current) await this.start(true);
    return this.current ? this.result : null;
  }

  private follow({ cause }: LayoutChange): void {
    if (cause === 'replace') {
      this.cancel();
      this.result = this.baseline = this.seen = null;
      this.settled = [];
      this.list(null);
    }
    this.schedule();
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
    // A drag lets each run finish, or its steps would cancel every one before it had anything to show.
    if (run && (layout !== settledLayout || flyAlike(run.layout, layout))) return;
    if (!seen || !flyAlike(seen, layout)) void this.start(false);
  }

  private cancel(): void {
    this.run?.controller.abort();
    this.run = null;
    this.slow = false;
  }

  private async start(asked: boolean): Promise<void> {
    this.cancel();
    const run = { layout: this.session.layout, controller: new AbortController() };
    this.run = run;
    this.seen = null;
    this.changed.emit();
    setTimeout(() => {
      if (run !== this.run) return;
      this.slow = true;
      this.changed.emit();
    }, SLOW_MS);
    try {
      await this.fly(run, asked);
      this.trouble = null;
    } catch (error) {
      if (run !== this.run) return;
      this.trouble = (error as Error).message;
    }
    if (run !== this.run) return;
    this.cancel();
    this.seen = run.layout;
    this.catchUp();
    this.changed.emit();
  }

  private async fly({ layout, controller: { signal } }: Run, asked: boolean): Promise<void> {
    const options = { signal, urgent: true };
    const survey = await this.pool.run(layout, { kind: 'survey' }, options);
    const flying = asked || (this.automatic && survey.sections <= MOST_SECTIONS_UNASKED);
    if (!flying) this.result = null;
    this.list(survey);
    if (!flying) return;
    const laps = await playtest(this.pool, layout, survey.detours, { ...options, detailed: true });
    this.result = { ...laps, layout, survey, jumps: jumpsOf(laps) };
    this.list(survey);
  }

  /** The jumps' problems stay in the list until the new laps confirm or clear them. */
  private list(survey: Survey | null): void {
    const flown = this.result ? jumpProblems(this.result) : [];
    this.problems = errorsFirst([...(survey?.problems ?? []), ...flown]);
    this.problemCount = (survey?.problemCount ?? 0) + flown.length;
    this.changed.emit();
  }
}
