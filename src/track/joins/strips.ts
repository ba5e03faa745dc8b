// A strip is a row of sections that the searches for overlaps take as one, so that they find the same, at the
// same cost, however finely the track is cut. Its place is where it starts. At usual lengths it is one section.
import type { Place, Span } from '../span.ts';
import { sectionFrom, sectionLengthOf, type Way } from '../walk.ts';
import { ROUNDING } from './rounding.ts';

/** Short enough for its chord to stand for the curve: 0.02 units off in a bend of radius 6. */
const STRIP_LENGTH = 1;

export function countStrips(span: Span): number {
  return Math.min(span.sections, Math.ceil(span.length / STRIP_LENGTH - ROUNDING) || 1);
}

/** Sections in one of a span's strips, give or take one. */
export function strideOf(span: Span): number {
  return Math.round(span.sections / countStrips(span));
}

/** The ring at which a span's strip of that index starts; one past the last gives the span's end. */
export function ringOfStrip(span: Span, index: number, strips = countStrips(span)): number {
  return ringAmong(span.sections, strips, index);
}

export function ringAmong(sections: number, strips: number, index: number): number {
  return strips === sections ? index : Math.floor((index * sections) / strips);
}

function indexAround({ span, section }: Place, strips = countStrips(span)): number {
  return Math.floor(((section + 1) * strips - 1) / span.sections);
}

export function endOf(strip: Place): Place {
  const strips = countStrips(strip.span);
  return { span: strip.span, section: ringOfStrip(strip.span, indexAround(strip, strips) + 1, strips) };
}

export function countSections(strip: Place): number {
  return endOf(strip).section - strip.section;
}

export function sectionsOf(strip: Place): Place[] {
  const { span, section } = strip;
  return Array.from({ length: countSections(strip) }, (_, i) => ({ span, section: section + i }));
}

export function lengthOf(strip: Place): number {
  return countSections(strip) * sectionLengthOf(strip.span);
}

export function placeInStrip(strip: Place, fraction: number): Place {
  return { span: strip.span, section: strip.section + fraction * countSections(strip) };
}

export function middleOf(strip: Place): Place {
  return placeInStrip(strip, 0.5);
}

export function neighbourOf(strip: Place, way: Way): Place | null {
  const beyond = sectionFrom(way > 0 ? endOf(strip) : strip, way);
  return beyond && { span: beyond.span, section: ringOfStrip(beyond.span, indexAround(beyond)) };
}
