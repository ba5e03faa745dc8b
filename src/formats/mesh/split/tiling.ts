// How far a repeating texture has run at each span. It carries on through links and gaps.
import type { Span } from '../../../track/span.ts';
import type { Track } from '../../../track/track.ts';

export interface Tiling {
  /** In repeats, at the span's start. */
  readonly from: number;
  /** Repeats a unit of the centre line. */
  readonly rate: number;
}

const lengthOf = (spans: readonly Span[]) => spans.reduce((sum, span) => sum + span.length, 0);

/** A loop has the whole number of repeats that is nearest to one every `tile` units, so that it has no seam. */
export function tilingOf(track: Track, tile: number): Map<Span, Tiling> {
  const tiling = new Map<Span, Tiling>();
  const lay = (spans: readonly Span[], start: number, rate: number) => {
    let distance = 0;
    for (const span of spans) {
      tiling.set(span, { from: start + distance * rate, rate });
      distance += span.length;
    }
  };
  // The lap comes first, so that a repeat begins on the start line.
  for (const first of [...track.lap.legs.slice(0, 1).map(({ span }) => span), ...track.spans()]) {
    const path = new Set<Span>();
    let end: Span | null = first;
    for (; end && !tiling.has(end) && !path.has(end); end = end.next) path.add(end);
    const spans = [...path];
    if (end && path.has(end)) {
      const loop = spans.splice(spans.indexOf(end));
      const length = lengthOf(loop);
      lay(loop, 0, length > 0 ? Math.max(1, Math.round(length / tile)) / length : 0);
    }
    // What runs on to floor that is already laid is shifted to meet it.
    const shift = end ? (tiling.get(end) as Tiling).from - lengthOf(spans) / tile : 0;
    lay(spans, shift - Math.floor(shift), 1 / tile);
  }
  return tiling;
}
