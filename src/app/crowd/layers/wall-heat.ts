// Turns the crowd's hits into how often each stretch of wall is hit.
import type { RouteId } from '../../../layout/layout.ts';
import type { Footprint } from '../../../playtest/crowd/reports.ts';
import type { Side, Span } from '../../../track/span.ts';
import type { Track } from '../../../track/track.ts';

/** Heat is the hits a lap in this many units of one wall. A hit is spread over as many either way. */
export const STRETCH = 10;
/** The top of the scale, which is fixed so that a colour means the same on every track and after any edit. */
export const HOTTEST = 1;
/** Units between samples, at most. */
const LONGEST_STEP = 2.5;

/** At even steps from the span's start to its end. Every ring has a sample. */
export type SpanHeat = Readonly<Record<Side, Float32Array>>;

/** From 0 to 1. The root leaves room for both a rare brush and a wall that everyone hits. */
export const levelOf = (heat: number): number => Math.sqrt(Math.min(heat / HOTTEST, 1));
export const heatAt = (level: number): number => HOTTEST * level * level;

/** What one flight counts for: the skills weigh alike on each way, however many of each have flown so far. */
function weigher(footprints: readonly Footprint[]): (footprint: Footprint) => number {
  const flown = new Map<RouteId | null, Map<string, number>>();
  for (const { via, skill } of footprints) {
    const skills = flown.get(via) ?? new Map<string, number>();
    flown.set(via, skills.set(skill, (skills.get(skill) ?? 0) + 1));
  }
  return ({ via, skill }) => {
    const skills = flown.get(via) as Map<string, number>;
    return 1 / (skills.size * (skills.get(skill) as number));
  };
}

function emptyHeat({ sections, length }: Span): SpanHeat {
  const samples = sections * Math.max(1, Math.ceil(length / sections / LONGEST_STEP)) + 1;
  return { left: new Float32Array(samples), right: new Float32Array(samples) };
}

/**
 * The heat of every span that has any, from flights of one lap on `track`. On a detour it counts the hits of a
 * passage, and what those flights hit on the lap itself is left out.
 */
export function wallHeatOf(track: Track, footprints: readonly Footprint[]): Map<Span, SpanHeat> {
  const heats = new Map<Span, SpanHeat>();
  /** `distance` is from the span's start to the hit, which may lie beyond either end. */
  const spread = (span: Span, side: Side, distance: number, weight: number) => {
    const heat = heats.get(span) ?? emptyHeat(span);
    heats.set(span, heat);
    const samples = heat[side];
    const step = span.length / (samples.length - 1) || 1;
    const last = Math.min(samples.length - 1, (distance + STRETCH) / step);
    for (let i = Math.max(0, Math.ceil((distance - STRETCH) / step)); i <= last; i++)
      samples[i] += weight * (1 - Math.abs(i * step - distance) / STRETCH);
  };
  const spans = new Map(track.spans().map((span) => [span.from.id, span]));
  const lap = new Set(track.lap.legs.map(({ span }) => span));
  const weightOf = weigher(footprints);
  for (const footprint of footprints) {
    const weight = weightOf(footprint);
    for (const { node, at, side } of footprint.hits) {
      const span = spans.get(node);
      if (!span || span.isGap || (footprint.via !== null && lap.has(span))) continue;
      const distance = at * span.length;
      spread(span, side, distance, weight);
      for (const way of ['next', 'previous'] as const) {
        let away = way === 'next' ? span.length - distance : distance;
        for (
          let other: Span | null = span[way];
          other && other !== span && !other.isGap && away < STRETCH;
          other = other[way]
        ) {
          spread(other, side, way === 'next' ? -away : other.length + away, weight);
          away += other.length;
        }
      }
    }
  }
  return heats;
}
