// Steps along the floor from span to span, as far as a gap or an open end.
import type { Place, Span } from './span.ts';

/** With the direction of travel, or against it. */
export type Way = 1 | -1;

/** The section that leaves a ring in one direction. */
export function sectionFrom({ span, section }: Place, way: Way): Place | null {
  if (way > 0 ? section < span.sections : section > 0)
    return { span, section: way > 0 ? section : section - 1 };
  const beyond = way > 0 ? span.next : span.previous;
  if (!beyond || beyond.isGap) return null;
  return { span: beyond, section: way > 0 ? 0 : beyond.sections - 1 };
}

/** The ring at which a section is left in one direction. */
export function ringAtEndOf({ span, section }: Place, way: Way): Place {
  return { span, section: way > 0 ? section + 1 : section };
}

/** Rings in a row, with the sections between them. */
export interface Walk {
  readonly rings: Place[];
  readonly sections: Place[];
}

/** Up to `count` sections from a ring, which is the walk's first. */
export function walkFrom(ring: Place, way: Way, count: number): Walk {
  return walkOn({ rings: [ring], sections: [] }, way, count);
}

function walkOn(walk: Walk, way: Way, count: number): Walk {
  while (walk.sections.length < count) {
    const section = sectionFrom(walk.rings[walk.rings.length - 1], way);
    if (!section) break;
    walk.sections.push(section);
    walk.rings.push(ringAtEndOf(section, way));
  }
  return walk;
}

/** A walk whose length is known, but which is taken only as far as it is needed. */
export interface Path {
  readonly start: Place;
  readonly way: Way;
  /** In sections. */
  readonly length: number;
  readonly walked: Walk;
}

/** Up to `count` sections from a ring. `pass` is shown each span on the way. */
export function pathFrom(start: Place, way: Way, count: number, pass: (span: Span) => void): Path {
  let { span } = start;
  let length = way > 0 ? span.sections - start.section : start.section;
  pass(span);
  while (length < count) {
    const beyond = way > 0 ? span.next : span.previous;
    if (!beyond || beyond.isGap) break;
    span = beyond;
    length += span.sections;
    pass(span);
  }
  return { start, way, length: Math.min(length, Math.ceil(count)), walked: { rings: [start], sections: [] } };
}

/** A path's walk, with at least its first `count` sections, or all that it has. */
export function walkedTo({ walked, way, length }: Path, count: number): Walk {
  return walkOn(walked, way, Math.min(count, length));
}

/** A ring at a node belongs to both spans that meet there. */
export function namesOfRing(ring: Place): Place[] {
  const { span, section } = ring;
  const beyond = section === 0 ? span.previous : section === span.sections ? span.next : null;
  if (!beyond || beyond.isGap) return [ring];
  return [ring, { span: beyond, section: section === 0 ? beyond.sections : 0 }];
}

export function sameRing(a: Place, b: Place): boolean {
  return namesOfRing(a).some(({ span, section }) => span === b.span && section === b.section);
}

export function sectionLengthOf(span: Span): number {
  return span.length / span.sections;
}

/** Nodes would have to be a twentieth of a unit apart for a short walk to pass more spans than this. */
const MOST_SPANS_BETWEEN = 200;

/** The length of floor between the end of `from` and the start of `to`, or Infinity if it exceeds `limit`. */
export function floorBetween(from: Span, to: Span, limit: number): number {
  let span = from.next;
  for (let length = 0, passed = 0; length <= limit && passed < MOST_SPANS_BETWEEN; passed++) {
    if (!span || span === from || span.isGap) break;
    if (span === to) return length;
    length += span.length;
    span = span.next;
  }
  return Infinity;
}
