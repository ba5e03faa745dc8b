// A branch that merges a little way behind its fork either skips most of the lap or only loops back. Its junctions
// are the same in both cases, so this looks at where it lies.
import { vec3d } from 'wgpu-matrix';
import { areaOf, type Point } from '../math/polygon.ts';
import { lerp, modulo } from '../math/scalar.ts';
import type { Triple } from '../math/vector.ts';
import { type Lap, placeOnLap } from '../track/lap.ts';
import { RING } from '../track/rings/ring-layout.ts';
import { ringValue } from '../track/rings/rings.ts';
import type { Place, Span } from '../track/span.ts';

/** Floor this near is beside the track, as a pit lane is. On a small lap, this share of its length. */
const BESIDE = 25;
const BESIDE_SHARE = 1 / 20;
/** The points that stand for a stretch of the lap. */
const SAMPLES = 128;

const centreOf = (place: Place) => ringValue(place, RING.CENTRE);
const fromAbove = (points: readonly Triple[]): Point[] => points.map(([x, , z]) => [x, z]);

/** Up to the span's end, which is the next one's start. A teleporter is taken as its chord, like a jump. */
function pointsAlong(span: Span): Triple[] {
  const count = span.isGap ? SAMPLES : span.sections;
  return Array.from({ length: count }, (_, i) => centreOf({ span, section: span.isGap ? i / count : i }));
}

function pointsBetween(lap: Lap, from: number, to: number): Triple[] {
  return Array.from({ length: SAMPLES + 1 }, (_, i) =>
    centreOf(placeOnLap(lap, modulo(lerp(from, to, i / SAMPLES), lap.length))),
  );
}

/** How many times an outline goes round a point, one way or the other. */
function turnsAbout([x, y]: Point, outline: readonly Point[]): number {
  return outline.reduce((turns, from, i) => {
    const to = outline[(i + 1) % outline.length];
    if (from[1] > y === to[1] > y) return turns;
    const crossing = from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]);
    return crossing > x ? turns + Math.sign(to[1] - from[1]) : turns;
  }, 0);
}

/**
 * Whether a branch, driven `way`, makes a short circuit with the lesser part of a closed lap. It leaves at the lap
 * distance `fork`, and returns at `merge`.
 */
export function isLongShortcut(
  lap: Lap,
  spans: readonly Span[],
  way: number,
  fork: number,
  merge: number,
): boolean {
  const beside = Math.min(BESIDE, BESIDE_SHARE * lap.length);
  const kept = modulo(fork - merge, lap.length);
  // A circuit that never comes to the line is no lap.
  if (modulo(fork + beside, lap.length) > kept + 2 * beside) return false;
  if (spans.reduce((sum, span) => sum + span.length, 0) >= lap.length - kept) return true;

  const points = spans.flatMap(pointsAlong);
  if (way < 0) points.reverse();
  const middle = placeOnLap(lap, modulo(merge + kept / 2, lap.length));
  const [centre, forward] = [centreOf(middle), ringValue(middle, RING.FORWARD)];
  const runsBackBeside = (point: Triple, i: number) =>
    vec3d.distSq(point, centre) < beside * beside && vec3d.dot(vec3d.sub(points[i + 1], point), forward) < 0;
  if (points.slice(0, -1).some(runsBackBeside)) return false;

  const branch = fromAbove(points);
  const driven = fromAbove(pointsBetween(lap, merge, merge + kept));
  const skipped = fromAbove(pointsBetween(lap, merge + kept, merge + lap.length));
  // A loop on the outside shows both signs. A figure of eight can give the first alone, and a helix the second.
  const turnsTheOtherWay = areaOf([...driven, ...branch]) * areaOf([...driven, ...skipped]) < 0;
  return !turnsTheOtherWay || turnsAbout(driven[SAMPLES / 2], [...branch, ...skipped.reverse()]) === 0;
}
