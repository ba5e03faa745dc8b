// Packs modifiers into the records that weld.wgsl reads. Most rows only say that nothing changes, and are left out.
import { MODIFIER, MODIFIER_SIZE } from '../../track/plan/plan.ts';
import { coordinateOf } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { baseRingsOf } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import { recordOf } from '../records.ts';
import { Rows } from '../rows.ts';
import { copyFour, copyVector } from './copy.ts';
import { PAGE_RINGS, PAGE_SECTIONS } from './pages.ts';

const WELD = recordOf('RingWeld', [
  'shiftLeft',
  'shiftCentre',
  'shiftRight',
  'shiftLeftTop',
  'shiftRightTop',
  'forward',
  'walls',
  'floor',
  'ring',
  'sections',
]);

const moves = (rows: Float64Array, at: number) => rows[at] !== 0 || rows[at + 1] !== 0 || rows[at + 2] !== 0;

function isShifted(rows: Float64Array, row: number): boolean {
  return (
    moves(rows, row + MODIFIER.SHIFT_LEFT) ||
    moves(rows, row + MODIFIER.SHIFT_CENTRE) ||
    moves(rows, row + MODIFIER.SHIFT_RIGHT) ||
    moves(rows, row + MODIFIER.SHIFT_LEFT_TOP) ||
    moves(rows, row + MODIFIER.SHIFT_RIGHT_TOP)
  );
}

/** Whether a section has the walls and floor of the one before. */
function standsAlike(rows: Float64Array, row: number): boolean {
  for (let at = row + MODIFIER.LEFT_WALL; at <= row + MODIFIER.FLOOR; at++)
    if (rows[at] !== rows[at - MODIFIER_SIZE]) return false;
  return true;
}

/** The input of one dispatch. */
export class RingWelds {
  readonly jobs = new Rows(WELD);
  readonly tables = [this.jobs];

  clear(): void {
    this.jobs.count = 0;
  }

  /** `page` counts within its pool. */
  add(span: Span, modifiers: Float64Array, firstSection: number, page: number): void {
    const lastRing = Math.min(span.sections, firstSection + PAGE_SECTIONS);
    let last = 0;
    for (let ring = firstSection; ring <= lastRing; ring++) {
      const row = ring * MODIFIER_SIZE;
      const startsSection = ring < span.sections;
      if (
        ring === firstSection ||
        isShifted(modifiers, row) ||
        (startsSection && !standsAlike(modifiers, row))
      )
        last = this.addRing(span, modifiers, ring, page * PAGE_RINGS + ring - firstSection);
      if (startsSection) this.jobs.words[last + WELD.sections]++;
    }
  }

  private addRing(span: Span, modifiers: Float64Array, ring: number, inPool: number): number {
    const row = ring * MODIFIER_SIZE;
    const to = this.jobs.add();
    const { floats, words } = this.jobs;
    copyVector(modifiers, row + MODIFIER.SHIFT_LEFT, floats, to + WELD.shiftLeft);
    copyVector(modifiers, row + MODIFIER.SHIFT_CENTRE, floats, to + WELD.shiftCentre);
    copyVector(modifiers, row + MODIFIER.SHIFT_RIGHT, floats, to + WELD.shiftRight);
    copyVector(modifiers, row + MODIFIER.SHIFT_LEFT_TOP, floats, to + WELD.shiftLeftTop);
    copyVector(modifiers, row + MODIFIER.SHIFT_RIGHT_TOP, floats, to + WELD.shiftRightTop);
    copyFour(modifiers, row + MODIFIER.LEFT_WALL, floats, to + WELD.walls);
    const rings = baseRingsOf(span);
    for (let i = 0; i < 3; i++) floats[to + WELD.forward + i] = coordinateOf(rings, ring, RING.FORWARD, i);
    floats[to + WELD.floor] = modifiers[row + MODIFIER.FLOOR];
    words[to + WELD.ring] = inPool;
    words[to + WELD.sections] = 0;
    return to;
  }
}
