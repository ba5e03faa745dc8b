// What a reading says, or does, about a track that nearly closes.
import { closeCircuit } from '../edits/close-circuit.ts';
import { findNearClosure } from '../edits/near-closure.ts';
import { checkLimits } from '../layout/check-limits.ts';
import { Track } from '../track/track.ts';
import type { ReadResult } from './format.ts';

function describeGap(gap: number): string {
  const units = `${Math.abs(gap).toFixed(1)} units`;
  if (units === '0.0 units') return 'lies on its start';
  return gap > 0 ? `stops ${units} short of its start` : `passes its start by ${units}`;
}

export function withOfferToClose(result: ReadResult): ReadResult {
  const gap = findNearClosure(result.layout)?.gap;
  if (gap === undefined) return result;
  const warning = `the track is open, but its end ${describeGap(gap)}`;
  return { ...result, warnings: [...result.warnings, warning], nearlyCloses: { gap, warning } };
}

export function closed(result: ReadResult): ReadResult {
  const layout = closeCircuit(result.layout);
  if (layout === result.layout) {
    const warning = 'the track stays open, since its end does not come near its start heading the same way';
    return new Track(layout).lap.closed ? result : { ...result, warnings: [...result.warnings, warning] };
  }
  checkLimits(layout);
  const source = result.source && {
    ...result.source,
    facts: result.source.facts.map(
      ([label, text]) =>
        [label, label === 'Circuit' ? `closed as asked; the design is ${text}` : text] as const,
    ),
  };
  return { ...result, layout, source };
}
