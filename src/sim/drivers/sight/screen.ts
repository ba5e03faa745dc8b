// What hides one point of the line from another.
import { vec3d } from 'wgpu-matrix';
import { triple } from '../../../math/vector.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { ringValue } from '../../../track/rings/rings.ts';
import type { Place } from '../../../track/span.ts';
import { GOING, type RacingLine } from '../racing-line.ts';
import type { Sight } from './sight.ts';
import type { Strip } from './strip.ts';

/** `track` is any that is not on the way to the point, and `picture` the edge of the camera's. */
export type ScreenKind = 'crest' | 'jump' | 'wall' | 'track' | 'blockout' | 'teleporter' | 'picture';

export interface Screen {
  readonly kind: ScreenKind;
  readonly place: Place;
}

/** Of those that hide equally much, the first is named. */
const SOLIDS = ['crest', 'track', 'wall'] as const;

/** From the point behind the craft, where the eye is. */
function pointsBetween(line: RacingLine, from: number, to: number): Set<number> {
  const points = new Set([line.before(from), to, line.after(to)]);
  for (let at = from; at !== to; at = line.after(at)) points.add(at);
  return points;
}

/** Sight passes over a short dip, so it may reach beyond the hidden `point`. */
function lastSeenFrom(sight: Sight, from: number, point: number): number {
  const { line } = sight;
  let [at, left] = [from, sight.from(from)];
  for (; left > line.lengths[at] / 2 && at !== point; at = line.after(at)) left -= line.lengths[at];
  return at;
}

/** For a point that only a blockout hides from `from`. */
export function blockoutScreen(sight: Sight, from: number, point: number): Screen {
  return { kind: 'blockout', place: sight.line.placeOf(lastSeenFrom(sight, from, point)) };
}

/** For a point that the track itself does not show from `from`. */
export function screenOf(sight: Sight, from: number, point: number): Screen {
  const { line } = sight;
  const end = sight.endOfWay(from, point);
  if (end !== point) return { kind: 'teleporter', place: line.placeOf(end) };
  const last = lastSeenFrom(sight, from, point);
  const spots = sight.obstructions(from, point);
  if (spots.length === 0) return { kind: 'picture', place: line.placeOf(last) };
  const way = pointsBetween(line, from, point);
  const kindOf = ({ span, isWall }: Strip) => {
    if (!line.pointsOn(span).some((each) => way.has(each))) return 'track';
    return isWall ? 'wall' : 'crest';
  };
  const counts = SOLIDS.map((solid) => spots.filter((strips) => strips.map(kindOf).includes(solid)).length);
  const kind = SOLIDS[counts.indexOf(Math.max(...counts))];
  if (kind === 'crest')
    return { kind: line.goings[last] === GOING.JUMP ? 'jump' : kind, place: line.placeOf(last) };
  const craft = triple(line.points, 3 * from);
  const distanceTo = (strip: Strip) => vec3d.distance(craft, ringValue(strip, RING.CENTRE));
  const strips = spots.flat().filter((strip) => kindOf(strip) === kind);
  return { kind, place: strips.reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a)) };
}
