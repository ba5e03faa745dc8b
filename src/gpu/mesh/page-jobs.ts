// Packs spans into the records that the tessellation shader reads.
import type { Shape } from '../../layout/layout.ts';
import { EASINGS } from '../../math/easing.ts';
import type { Triple } from '../../math/vector.ts';
import { MODIFIER, MODIFIER_SIZE, PLAN } from '../../track/plan/plan.ts';
import type { Span } from '../../track/span.ts';
import { recordOf } from '../records.ts';
import { Rows } from '../rows.ts';
import { PAGE_SECTIONS } from './pages.ts';

const JOB = recordOf('PageJob', ['span', 'firstSection', 'page', 'modifiers']);
const SHAPE = recordOf('Shape', ['leftFloor', 'leftWall', 'rightFloor', 'rightWall']);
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

const sameExtent = (a: Triple, b: Triple) => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

function sameShape(a: Shape, b: Shape): boolean {
  return (
    a === b ||
    (sameExtent(a.leftFloor, b.leftFloor) &&
      sameExtent(a.leftWall, b.leftWall) &&
      sameExtent(a.rightFloor, b.rightFloor) &&
      sameExtent(a.rightWall, b.rightWall))
  );
}

/** Whether the shader's PLAIN pipeline can make the span. */
export function isPlain(span: Span): boolean {
  return (
    span.modifiers === null &&
    span.plan[span.at + PLAN.REFINEMENTS] === 1 &&
    sameShape(span.from.shape, span.to.shape)
  );
}

function copyVector(source: Float64Array, from: number, out: Float32Array, to: number): void {
  out[to] = source[from];
  out[to + 1] = source[from + 1];
  out[to + 2] = source[from + 2];
}

/** The input of one dispatch. */
export class PageJobs {
  readonly jobs = new Rows(JOB);
  readonly spans = new Rows(SPAN);
  readonly shapes = new Rows(SHAPE);
  readonly modifiers = new Rows(SHIFT);
  private lastSpan: Span | null = null;
  private lastShape: Shape | null = null;

  clear(): void {
    this.jobs.count = this.spans.count = this.shapes.count = this.modifiers.count = 0;
    this.lastSpan = this.lastShape = null;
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
    for (let i = 0; i < 4; i++) {
      floats[to + SPAN.lengths + i] = plan[at + PLAN.LENGTHS + i];
      floats[to + SPAN.roll + i] = plan[at + PLAN.ROLL + i];
    }
    const startShape = this.rowOfShape(from.shape);
    const endShape = this.rowOfShape(span.to.shape);
    words[to + SPAN.sections] = span.sections;
    words[to + SPAN.refinements] = plan[at + PLAN.REFINEMENTS];
    words[to + SPAN.easing] = startShape === endShape ? 0 : EASINGS.indexOf(from.interpolation);
    words[to + SPAN.startShape] = startShape;
    words[to + SPAN.endShape] = endShape;
  }

  /** Spans come in order, so a shape that repeats is nearly always the last one. */
  private rowOfShape(shape: Shape): number {
    const { shapes } = this;
    if (!this.lastShape || !sameShape(shape, this.lastShape)) {
      const at = shapes.add();
      shapes.setVector(at + SHAPE.leftFloor, shape.leftFloor);
      shapes.setVector(at + SHAPE.leftWall, shape.leftWall);
      shapes.setVector(at + SHAPE.rightFloor, shape.rightFloor);
      shapes.setVector(at + SHAPE.rightWall, shape.rightWall);
      this.lastShape = shape;
    }
    return shapes.count - 1;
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
