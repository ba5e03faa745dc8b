import type { Shape } from '../../layout/layout.ts';
import type { Triple } from '../../math/vector.ts';
import { recordOf } from '../records.ts';
import { Rows } from '../rows.ts';

const SHAPE = recordOf('Shape', ['leftFloor', 'leftWall', 'rightFloor', 'rightWall']);

const sameExtent = (a: Triple, b: Triple) => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

export function sameShape(a: Shape, b: Shape): boolean {
  return (
    a === b ||
    (sameExtent(a.leftFloor, b.leftFloor) &&
      sameExtent(a.leftWall, b.leftWall) &&
      sameExtent(a.rightFloor, b.rightFloor) &&
      sameExtent(a.rightWall, b.rightWall))
  );
}

/** The shapes of one dispatch. */
export class ShapeRows {
  readonly rows = new Rows(SHAPE);
  private last: Shape | null = null;

  clear(): void {
    this.rows.count = 0;
    this.last = null;
  }

  /** Spans come in order, so a shape that repeats is nearly always the last one. */
  rowOf(shape: Shape): number {
    if (!this.last || !sameShape(shape, this.last)) this.add(shape);
    return this.rows.count - 1;
  }

  private add(shape: Shape): void {
    const { rows } = this;
    const at = rows.add();
    rows.setVector(at + SHAPE.leftFloor, shape.leftFloor);
    rows.setVector(at + SHAPE.leftWall, shape.leftWall);
    rows.setVector(at + SHAPE.rightFloor, shape.rightFloor);
    rows.setVector(at + SHAPE.rightWall, shape.rightWall);
    this.last = shape;
  }
}
