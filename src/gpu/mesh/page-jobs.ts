// Packs spans into the records that tessellate.wgsl reads.
import { PLAN } from '../../track/plan/plan.ts';
import type { Span } from '../../track/span.ts';
import { recordOf } from '../records.ts';
import { Rows } from '../rows.ts';
import { BlendRows } from './blend-rows.ts';
import { copyFour, copyVector } from './copy.ts';
import { PAGE_SECTIONS } from './pages.ts';
import { ShapeRows } from './shape-rows.ts';

const JOB = recordOf('PageJob', ['span', 'firstSection', 'page', 'blends']);
const SPAN = recordOf('SpanPlan', [
  'chord',
  'startHandle',
  'endHandle',
  'startForward',
  'startRight',
  'endForward',
  'endRight',
  'axis',
  'lengths',
  'roll',
  'sections',
  'refinements',
  'startShape',
  'endShape',
]);

/** The input of one dispatch. */
export class PageJobs {
  readonly jobs = new Rows(JOB);
  private readonly spans = new Rows(SPAN);
  private readonly shapes = new ShapeRows();
  private readonly blends = new BlendRows();
  /** In the shader's binding order. */
  readonly tables = [this.shapes.rows, this.jobs, this.spans, this.blends.rows];
  private lastSpan: Span | null = null;

  clear(): void {
    this.jobs.count = this.spans.count = 0;
    this.blends.clear();
    this.shapes.clear();
    this.lastSpan = null;
  }

  /** `part` counts the span's pages, and `page` counts within its pool. */
  add(span: Span, part: number, page: number): void {
    if (span !== this.lastSpan) this.addSpan(span);
    const at = this.jobs.add();
    const { words } = this.jobs;
    words[at + JOB.span] = this.spans.count - 1;
    words[at + JOB.firstSection] = part * PAGE_SECTIONS;
    words[at + JOB.page] = page;
    words[at + JOB.blends] = this.blends.startOf(span.from.interpolation, span.sections, part);
  }

  private addSpan(span: Span): void {
    this.lastSpan = span;
    const { plan, at, from } = span;
    const to = this.spans.add();
    const { floats, words } = this.spans;
    for (let i = 0; i < 3; i++)
      floats[to + SPAN.chord + i] = plan[at + PLAN.END + i] - plan[at + PLAN.START + i];
    copyVector(plan, at + PLAN.START_HANDLE, floats, to + SPAN.startHandle);
    copyVector(plan, at + PLAN.END_HANDLE, floats, to + SPAN.endHandle);
    copyVector(plan, at + PLAN.START_FORWARD, floats, to + SPAN.startForward);
    copyVector(plan, at + PLAN.START_RIGHT, floats, to + SPAN.startRight);
    copyVector(plan, at + PLAN.END_FORWARD, floats, to + SPAN.endForward);
    copyVector(plan, at + PLAN.END_RIGHT, floats, to + SPAN.endRight);
    copyVector(plan, at + PLAN.AXIS, floats, to + SPAN.axis);
    copyFour(plan, at + PLAN.LENGTHS, floats, to + SPAN.lengths);
    copyFour(plan, at + PLAN.ROLL, floats, to + SPAN.roll);
    words[to + SPAN.sections] = span.sections;
    words[to + SPAN.refinements] = plan[at + PLAN.REFINEMENTS];
    words[to + SPAN.startShape] = this.shapes.rowOf(from.shape);
    words[to + SPAN.endShape] = this.shapes.rowOf(span.to.shape);
  }
}
