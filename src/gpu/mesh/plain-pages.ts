// Packs plain spans into the records that tessellate-plain.wgsl reads.
import type { Shape } from '../../layout/layout.ts';
import type { Easing } from '../../math/easing.ts';
import { PLAN } from '../../track/plan/plan.ts';
import { recordOf } from '../records.ts';
import { Rows } from '../rows.ts';
import { BlendRows } from './blend-rows.ts';
import { copyFour, copyVector } from './copy.ts';
import { ShapeRows } from './shape-rows.ts';

const PAGE = recordOf('PlainPage', [
  'chord',
  'sections',
  'startHandle',
  'page',
  'endHandle',
  'shapeAndPart',
  'lengths',
  'roll',
]);

const EASING = recordOf('PageEasing', ['endShape', 'blends']);

/** A shorter span has too little curve to take its frames from. */
const SHORTEST = 1e-3;

let lastFlat: Shape | null = null;

/** Whether the shape lies square to the track. Most spans ask about the same one as the last. */
function isFlat(shape: Shape): boolean {
  if (shape === lastFlat) return true;
  if (shape.leftFloor[2] || shape.leftWall[2] || shape.rightFloor[2] || shape.rightWall[2]) return false;
  lastFlat = shape;
  return true;
}

/** Whether the span with this plan and these shapes at its ends is plain. */
export function isPlain(plan: Float64Array, at: number, from: Shape, to: Shape): boolean {
  return (
    plan[at + PLAN.REFINEMENTS] === 1 &&
    plan[at + PLAN.AXIS + 1] === 1 &&
    plan[at + PLAN.LENGTHS + 3] > SHORTEST &&
    isFlat(from) &&
    isFlat(to)
  );
}

/** The input of one dispatch. */
export class PlainPages {
  readonly jobs = new Rows(PAGE);
  private readonly shapes = new ShapeRows();
  private readonly easings = new Rows(EASING);
  private readonly blends = new BlendRows();
  /** In the shader's binding order. */
  readonly tables = [this.shapes.rows, this.jobs, this.easings, this.blends.rows];

  clear(): void {
    this.jobs.count = this.easings.count = 0;
    this.blends.clear();
    this.shapes.clear();
  }

  /** `part` counts the span's pages, and `page` counts within its pool. */
  add(plan: Float64Array, at: number, shape: Shape, sections: number, part: number, page: number): void {
    const to = this.jobs.add();
    const { floats, words } = this.jobs;
    const chord = to + PAGE.chord;
    floats[chord] = plan[at + PLAN.END] - plan[at + PLAN.START];
    floats[chord + 1] = plan[at + PLAN.END + 1] - plan[at + PLAN.START + 1];
    floats[chord + 2] = plan[at + PLAN.END + 2] - plan[at + PLAN.START + 2];
    copyVector(plan, at + PLAN.START_HANDLE, floats, to + PAGE.startHandle);
    copyVector(plan, at + PLAN.END_HANDLE, floats, to + PAGE.endHandle);
    copyFour(plan, at + PLAN.LENGTHS, floats, to + PAGE.lengths);
    copyFour(plan, at + PLAN.ROLL, floats, to + PAGE.roll);
    words[to + PAGE.sections] = sections;
    words[to + PAGE.page] = page;
    words[to + PAGE.shapeAndPart] = (this.shapes.rowOf(shape) << 16) | part;
  }

  /** Says how the shape changes over the page last added. */
  easeTo(shape: Shape, easing: Easing, sections: number, part: number): void {
    const to = this.easings.add();
    this.easings.words[to + EASING.endShape] = this.shapes.rowOf(shape);
    this.easings.words[to + EASING.blends] = this.blends.startOf(easing, sections, part);
  }
}
