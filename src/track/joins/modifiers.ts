import { vec3d } from 'wgpu-matrix';
import { compareVectors, triple, type Vec3 } from '../../math/vector.ts';
import { MODIFIER, MODIFIER_SIZE } from '../plan/plan.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingValue } from '../rings/rings.ts';
import { type Opening, SIDES, type Side, type Span } from '../span.ts';
import type { RingPoint, SpanWeld, Weld } from './weld.ts';

const SHIFT_OF: Readonly<Record<number, number>> = {
  [RING.LEFT_TOP]: MODIFIER.SHIFT_LEFT_TOP,
  [RING.LEFT]: MODIFIER.SHIFT_LEFT,
  [RING.CENTRE]: MODIFIER.SHIFT_CENTRE,
  [RING.RIGHT]: MODIFIER.SHIFT_RIGHT,
  [RING.RIGHT_TOP]: MODIFIER.SHIFT_RIGHT_TOP,
};

/** Stretches of wall shorter than this many sections are rounding, and are left out. */
const SLIVER = 1e-3;

/** The longest part of a section that no opening covers. `openings` are sorted by their start. */
function standingPart(section: number, openings: readonly Opening[]): [number, number] {
  let best: [number, number] = [0, 0];
  let free = 0;
  for (const { from, to } of [...openings, { from: section + 1, to: section + 1 }]) {
    const blocked = from - section;
    if (blocked - free > Math.max(SLIVER, best[1] - best[0])) best = [free, blocked];
    free = Math.max(free, to - section);
  }
  return best;
}

function writeWalls(rows: Float64Array, span: Span, side: Side, openings: readonly Opening[]): void {
  if (!(side === 'left' ? span.from.leftWall : span.from.rightWall)) return;
  const column = side === 'left' ? MODIFIER.LEFT_WALL : MODIFIER.RIGHT_WALL;
  const bySection = new Map<number, Opening[]>();
  for (const opening of openings.filter((opening) => opening.side === side)) {
    const section = Math.floor(opening.from);
    bySection.set(section, [...(bySection.get(section) ?? []), opening]);
  }
  for (let section = 0; section < span.sections; section++) {
    const own = bySection.get(section);
    const at = section * MODIFIER_SIZE + column;
    if (own) rows.set(standingPart(section, own), at);
    else rows[at + 1] = 1;
  }
}

function sameRows(a: Float64Array | null, b: Float64Array | null): boolean {
  return a && b ? a.every((value, i) => value === b[i]) : a === b;
}

/**
 * The welds in force, and their sum on each span. Sums are made in an order that depends on values alone,
 * so that the history of edits leaves no trace in the last bits.
 */
export class Modifiers {
  private readonly welds = new Map<Span, Set<Weld>>();
  private readonly touched = new Set<Span>();
  private readonly shifted = new Map<Span, Float64Array>();

  add(weld: Weld): void {
    for (const span of weld.spans.keys()) {
      this.welds.set(span, (this.welds.get(span) ?? new Set()).add(weld));
      this.touched.add(span);
    }
  }

  remove(weld: Weld): void {
    for (const span of weld.spans.keys()) {
      const welds = this.welds.get(span) as Set<Weld>;
      welds.delete(weld);
      if (welds.size === 0) this.welds.delete(span);
      this.touched.add(span);
    }
  }

  clear(): void {
    for (const span of this.welds.keys()) this.touched.add(span);
    this.welds.clear();
  }

  /** The welds that change or read a span. */
  on(span: Span): Iterable<Weld> {
    return this.welds.get(span) ?? [];
  }

  /** Brings the spans up to date, and returns those whose modifiers came out different. */
  apply(): Span[] {
    // Points pinned to a touched span must follow it.
    const followers = new Set([...this.touched].flatMap((span) => [...this.on(span)]));
    for (const weld of followers) for (const span of weld.changedSpans()) this.touched.add(span);
    const modified = [...this.touched].filter((span) => span.alive && this.applyTo(span));
    this.touched.clear();
    this.shifted.clear();
    return modified;
  }

  private gather<Key extends keyof SpanWeld>(span: Span, key: Key): SpanWeld[Key][number][] {
    const entries: SpanWeld[Key][number][] = [];
    for (const weld of this.on(span)) for (const entry of weld.on(span)[key]) entries.push(entry);
    return entries;
  }

  private applyTo(span: Span): boolean {
    const changes = [...this.on(span)].some((weld) => weld.changes(span));
    if (!changes && !span.modifiers) return false;
    span.openings = this.gather(span, 'openings').sort(
      (a, b) =>
        a.from - b.from ||
        a.to - b.to ||
        a.beyond.section - b.beyond.section ||
        SIDES.indexOf(a.side) - SIDES.indexOf(b.side) ||
        compareVectors(a.beyond.span.from.position, b.beyond.span.from.position),
    );
    const rows = changes ? this.rowsFor(span) : null;
    if (sameRows(rows, span.modifiers)) return false;
    span.modifiers = rows;
    span.rings = null;
    return true;
  }

  private rowsFor(span: Span): Float64Array {
    const rows = this.shiftsOf(span).slice();
    const pins = this.gather(span, 'pins').map(({ ring, point, to }) => ({
      ring,
      point,
      target: this.shiftedPosition(to),
    }));
    for (const { ring, point, target } of pins.sort((a, b) => compareVectors(a.target, b.target))) {
      const shift = vec3d.sub(target, baseRingValue({ span, section: ring }, point));
      rows.set(shift, ring * MODIFIER_SIZE + SHIFT_OF[point]);
    }
    for (const side of SIDES) writeWalls(rows, span, side, span.openings);
    for (let section = 0; section < span.sections; section++)
      rows[section * MODIFIER_SIZE + MODIFIER.FLOOR] = 1;
    for (const section of this.gather(span, 'hiddenFloors'))
      rows[section * MODIFIER_SIZE + MODIFIER.FLOOR] = 0;
    return rows;
  }

  /** Rows that hold the span's shifts, before any pin. */
  private shiftsOf(span: Span): Float64Array {
    let rows = this.shifted.get(span);
    if (!rows) {
      rows = new Float64Array((span.sections + 1) * MODIFIER_SIZE);
      for (const { ring, point, by } of this.gather(span, 'shifts').sort((a, b) =>
        compareVectors(a.by, b.by),
      )) {
        for (let i = 0; i < 3; i++) rows[ring * MODIFIER_SIZE + SHIFT_OF[point] + i] += by[i];
      }
      this.shifted.set(span, rows);
    }
    return rows;
  }

  private shiftedPosition({ place, point }: RingPoint): Vec3 {
    const rows = this.shiftsOf(place.span);
    const [before, after] = [Math.floor(place.section), Math.ceil(place.section)].map((ring) =>
      triple(rows, ring * MODIFIER_SIZE + SHIFT_OF[point]),
    );
    return vec3d.add(baseRingValue(place, point), vec3d.lerp(before, after, place.section % 1));
  }
}
