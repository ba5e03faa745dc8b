// Packs spans into the records that tessellate.wgsl reads.
import { EASINGS } from '../../math/easing.ts';
import { MODIFIER, MODIFIER_SIZE, PLAN } from '../../track/plan/plan.ts';
import type { Span } from '../../track/span.ts';
import { recordOf } from '../records.ts';
import { Rows } from '../rows.ts';
import { copyFour, copyVector } from './copy.ts';
import { PAGE_SECTIONS } from './pages.ts';
import { ShapeRows } from './shape-rows.ts';

const JOB = recordOf('PageJob', ['span', 'firstSection', 'page', 'modifiers']);
const SHIFT = recordOf('Modifier', [
  'shiftLeft',
  'shiftCentre',
  'shiftRight',
  'shiftLeftTop',
  'shiftRightTop',
  'walls',
  'floor',
]);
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
  'easing',
  'startShape',
  'endShape',
]);

/** The input of one dispatch. */
export class PageJobs {
  readonly jobs = new Rows(JOB);
  private readonly spans = new Rows(SPAN);
  private readonly shapes = new ShapeRows();
  private readonly modifiers = new Rows(SHIFT);
  /** In the shader's binding order. */
  readonly tables = [this.shapes.rows, this.jobs, this.spans, this.modifiers];
  private lastSpan: Span | null = null;

  clear(): void {
    this.jobs.count = this.spans.count = this.modifiers.count = 0;
    this.shapes.clear();
    this.lastSpan = null;
  }

  /** `page` counts within its pool. */
  add(span: Span, firstSection: number, page: number): void {
    if (span !== this.lastSpan) this.addSpan(span);
    const at = this.jobs.add();
    const { words } = this.jobs;
    words[at + JOB.span] = this.spans.count - 1;
    words[at + JOB.firstSection] = firstSection;
    words[at + JOB.page] = page;
    words[at + JOB.modifiers] = span.modifiers ? this.modifiers.count : -1;
    if (!span.modifiers) return;
    const lastRing = Math.min(span.sections, firstSection + PAGE_SECTIONS);
    for (let ring = firstSection; ring <= lastRing; ring++)
      this.addModifier(span.modifiers, ring * MODIFIER_SIZE);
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
    const startShape = this.shapes.rowOf(from.shape);
    const endShape = this.shapes.rowOf(span.to.shape);
    words[to + SPAN.sections] = span.sections;
    words[to + SPAN.refinements] = plan[at + PLAN.REFINEMENTS];
    words[to + SPAN.easing] = startShape === endShape ? 0 : EASINGS.indexOf(from.interpolation);
    words[to + SPAN.startShape] = startShape;
    words[to + SPAN.endShape] = endShape;
  }

  private addModifier(modifiers: Float64Array, row: number): void {
    const to = this.modifiers.add();
    const { floats } = this.modifiers;
    copyVector(modifiers, row + MODIFIER.SHIFT_LEFT, floats, to + SHIFT.shiftLeft);
    copyVector(modifiers, row + MODIFIER.SHIFT_CENTRE, floats, to + SHIFT.shiftCentre);
    copyVector(modifiers, row + MODIFIER.SHIFT_RIGHT, floats, to + SHIFT.shiftRight);
    copyVector(modifiers, row + MODIFIER.SHIFT_LEFT_TOP, floats, to + SHIFT.shiftLeftTop);
    copyVector(modifiers, row + MODIFIER.SHIFT_RIGHT_TOP, floats, to + SHIFT.shiftRightTop);
    for (let i = 0; i < 2; i++) {
      floats[to + SHIFT.walls + i] = modifiers[row + MODIFIER.LEFT_WALL + i];
      floats[to + SHIFT.walls + 2 + i] = modifiers[row + MODIFIER.RIGHT_WALL + i];
    }
    floats[to + SHIFT.floor] = modifiers[row + MODIFIER.FLOOR];
  }
}
