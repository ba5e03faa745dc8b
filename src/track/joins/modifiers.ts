import { lerp } from '../../math/scalar.ts';
import { zeros } from '../../math/slab.ts';
import { compareVectors, type Triple } from '../../math/vector.ts';
import { MODIFIER, MODIFIER_SIZE } from '../plan/plan.ts';
import { coordinateOf } from '../rings/read-rings.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingsOf, baseRingValue } from '../rings/rings.ts';
import { type Opening, SIDES, type Side, type Span } from '../span.ts';
import { emptyWeld, type RingPoint, type SpanWeld, type Weld } from './weld.ts';

const SHIFT_OF: Readonly<Record<number, number>> = {
  [RING.LEFT_TOP]: MODIFIER.SHIFT_LEFT_TOP,
  [RING.LEFT]: MODIFIER.SHIFT_LEFT,
  [RING.CENTRE]: MODIFIER.SHIFT_CENTRE,
  [RING.RIGHT]: MODIFIER.SHIFT_RIGHT,
  [RING.RIGHT_TOP]: MODIFIER.SHIFT_RIGHT_TOP,
};

/** Stretches of wall shorter than this many sections are rounding, and are left out. */
const SLIVER = 1e-3;

/** `openings` are sorted by their start. Each section keeps the longest part of its wall that none covers. */
function writeWalls(rows: Float64Array, span: Span, side: Side, openings: readonly Opening[]): void {
  if (!(side === 'left' ? span.from.leftWall : span.from.rightWall)) return;
  const column = side === 'left' ? MODIFIER.LEFT_WALL : MODIFIER.RIGHT_WALL;
  for (let section = 0, next = 0, at = column; section < span.sections; section++, at += MODIFIER_SIZE) {
    let free = 0;
    for (; next < openings.length && openings[next].from < section + 1; next++) {
      const opening = openings[next];
      if (opening.side !== side) continue;
      keepLonger(rows, at, free, opening.from - section);
      free = Math.max(free, opening.to - section);
    }
    keepLonger(rows, at, free, 1);
  }
}

function keepLonger(rows: Float64Array, at: number, from: number, to: number): void {
  if (to - from <= SLIVER || to - from <= rows[at + 1] - rows[at]) return;
  rows[at] = from;
  rows[at + 1] = to;
}

/** Says whether any point was shifted twice, so that the order may have left its trace. */
function addShifts(rows: Float64Array, shifts: SpanWeld['shifts']): boolean {
  let twice = false;
  for (const { ring, point, by } of shifts) {
    const at = ring * MODIFIER_SIZE + SHIFT_OF[point];
    for (let i = 0; i < 3; i++) {
      if (rows[at + i] !== 0) twice = true;
      rows[at + i] += by[i];
    }
  }
  return twice;
}

function compareOpenings(a: Opening, b: Opening): number {
  return (
    a.from - b.from ||
    a.to - b.to ||
    a.beyond.section - b.beyond.section ||
    SIDES.indexOf(a.side) - SIDES.indexOf(b.side) ||
    compareVectors(a.beyond.span.from.position, b.beyond.span.from.position)
  );
}

function sameRows(a: Float64Array | null, b: Float64Array | null): boolean {
  return a && b ? a.every((value, i) => value === b[i]) : a === b;
}

/** All that the welds do to one span. */
interface Sum {
  readonly span: Span;
  readonly parts: SpanWeld;
  /** They hold no pins and no walls until `finish`. */
  readonly rows: Float64Array;
  /** Where each of its pins goes. */
  targets: Triple[];
}

function startSum(span: Span, welds: readonly Weld[]): Sum {
  const parts = welds.length === 1 ? welds[0].on(span) : emptyWeld();
  if (welds.length > 1) {
    for (const key of ['shifts', 'pins', 'openings', 'hiddenFloors'] as const)
      for (const weld of welds) for (const entry of weld.on(span)[key]) (parts[key] as unknown[]).push(entry);
  }
  const rows = zeros((span.sections + 1) * MODIFIER_SIZE);
  // Floors come first: fresh memory that is read before it is written costs the system twice.
  for (let section = 0; section < span.sections; section++)
    rows[section * MODIFIER_SIZE + MODIFIER.FLOOR] = 1;
  for (const section of parts.hiddenFloors) rows[section * MODIFIER_SIZE + MODIFIER.FLOOR] = 0;
  if (addShifts(rows, parts.shifts)) {
    for (const { ring, point } of parts.shifts) {
      const at = ring * MODIFIER_SIZE + SHIFT_OF[point];
      rows.fill(0, at, at + 3);
    }
    addShifts(
      rows,
      parts.shifts.toSorted((a, b) => compareVectors(a.by, b.by)),
    );
  }
  return { span, parts, rows, targets: [] };
}

function shiftedPosition({ place, point }: RingPoint, { rows }: Sum): Triple {
  const position = baseRingValue(place, point);
  const before = Math.floor(place.section) * MODIFIER_SIZE + SHIFT_OF[point];
  const after = Math.ceil(place.section) * MODIFIER_SIZE + SHIFT_OF[point];
  const fraction = place.section - Math.floor(place.section);
  for (let i = 0; i < 3; i++) position[i] += lerp(rows[before + i], rows[after + i], fraction);
  return position;
}

/** Of two pins on one point, the one with the greater target holds. */
function writePins({ span, parts, rows, targets }: Sum): void {
  const held = new Map<number, Triple>();
  for (let pin = 0; pin < targets.length; pin++) {
    const { ring, point } = parts.pins[pin];
    const at = ring * MODIFIER_SIZE + SHIFT_OF[point];
    const target = targets[pin];
    if (compareVectors(target, held.get(at) ?? target) < 0) continue;
    held.set(at, target);
    for (let i = 0; i < 3; i++) rows[at + i] = target[i] - coordinateOf(baseRingsOf(span), ring, point, i);
  }
}

/** Completes the rows, and returns the openings in order. */
function finish(sum: Sum): Opening[] {
  const { span, rows, parts } = sum;
  if (parts.pins.length > 0) writePins(sum);
  const openings = parts.openings.toSorted(compareOpenings);
  for (const side of SIDES) writeWalls(rows, span, side, openings);
  return openings;
}

const NO_WELDS: readonly Weld[] = [];

/**
 * The welds in force, and their sum on each span. Sums are made in an order that depends on values alone,
 * so that the history of edits leaves no trace in the last bits.
 */
export class Modifiers {
  private readonly welds = new Map<Span, Weld[]>();
  private readonly touched = new Set<Span>();

  add(weld: Weld): void {
    for (const span of weld.spans.keys()) {
      const welds = this.welds.get(span);
      if (welds) welds.push(weld);
      else this.welds.set(span, [weld]);
      this.touched.add(span);
    }
  }

  remove(weld: Weld): void {
    for (const span of weld.spans.keys()) {
      const welds = this.welds.get(span) as Weld[];
      welds.splice(welds.indexOf(weld), 1);
      if (welds.length === 0) this.welds.delete(span);
      this.touched.add(span);
    }
  }

  clear(): void {
    for (const span of this.welds.keys()) this.touched.add(span);
    this.welds.clear();
  }

  /** The welds that change or read a span. */
  on(span: Span): readonly Weld[] {
    return this.welds.get(span) ?? NO_WELDS;
  }

  /** Brings the spans up to date, and returns those whose modifiers came out different. */
  apply(): Span[] {
    const { touched } = this;
    // Points pinned to a touched span must follow it.
    const followers = new Set<Weld>();
    for (const span of touched) for (const weld of this.on(span)) followers.add(weld);
    for (const weld of followers) for (const span of weld.changedSpans()) touched.add(span);

    const sums = new Map<Span, Sum>();
    const sumOn = (span: Span): Sum => {
      let sum = sums.get(span);
      if (!sum) {
        sum = startSum(
          span,
          this.on(span).filter((weld) => weld.changes(span)),
        );
        sums.set(span, sum);
      }
      return sum;
    };
    const due: Sum[] = [];
    const modified: Span[] = [];
    const set = (span: Span, rows: Float64Array | null, openings: Opening[]) => {
      span.openings = openings;
      if (sameRows(rows, span.modifiers)) return;
      span.modifiers = rows;
      span.rings = null;
      modified.push(span);
    };
    for (const span of touched) {
      if (!span.alive) continue;
      if (this.on(span).some((weld) => weld.changes(span))) due.push(sumOn(span));
      else if (span.modifiers) set(span, null, []);
    }
    touched.clear();
    // A pin goes where its target is shifted to, so all are aimed before any is written.
    for (const sum of due)
      sum.targets = sum.parts.pins.map(({ to }) => shiftedPosition(to, sumOn(to.place.span)));
    for (const sum of due) set(sum.span, sum.rows, finish(sum));
    return modified;
  }
}
