// The corners that a driver must act for before they are in view.
import type { Need, Needs } from './needs.ts';
import type { Sight } from './sight.ts';

/** A corner that goes out of view for less than this distance, about 0.4 s, is kept in mind. */
const BLINK = 12;
/** The same lengths, added up from their other end, may differ by this. */
const ROUNDING = 1e-6;

export interface BlindSpot extends Need {
  readonly speed: number;
  /** How far before it it comes into view to stay, and the last point from which it is hidden. */
  readonly seen: number;
  readonly hiddenFrom: number;
}

/** Works back from a point, a blink at a time. Null if it is in view for as long as it need be. */
export function lateSightOf(
  sight: Sight,
  { point, distance }: Need,
): Pick<BlindSpot, 'seen' | 'hiddenFrom'> | null {
  const { line } = sight;
  for (let shown = point, seen = 0; seen < distance - ROUNDING; ) {
    // A craft that starts with a place in view has all the time it wants.
    if (line.before(shown) === shown) return null;
    let [at, back] = [shown, 0];
    while (back < BLINK && line.before(at) !== at) {
      at = line.before(at);
      back += line.lengths[at];
    }
    for (; at !== shown && !sight.shows(at, point); at = line.after(at)) back -= line.lengths[at];
    if (at === shown) return { seen, hiddenFrom: line.before(shown) };
    shown = at;
    seen += back;
  }
  return null;
}

/** A need to brake outweighs an airbrake turn, and then it is by how much too late the corner is seen. */
export function isWorse(one: Pick<BlindSpot, 'limit' | 'notice' | 'seen'>, other: typeof one): boolean {
  if ((one.limit === null) !== (other.limit === null)) return other.limit === null;
  return one.notice - one.seen > other.notice - other.seen;
}

/** The worst on the way in to each apex. Nothing else is looked along, so a fast lap costs next to nothing. */
export function blindSpotsOf(sight: Sight, needs: Needs): Map<number, BlindSpot> {
  const spots = new Map<number, BlindSpot>();
  let before: readonly Need[] = [];
  for (let from = 0; from < sight.line.count; from++) {
    const now = needs.at(from);
    for (const need of now) {
      const isNew = !before.some(({ point, limit }) => point === need.point && limit === need.limit);
      const late = isNew && lateSightOf(sight, need);
      if (!late) continue;
      const spot = { ...need, ...late, speed: needs.speeds[from] };
      const apex = needs.apexFrom(need.point);
      const known = spots.get(apex);
      if (!known || isWorse(spot, known)) spots.set(apex, spot);
    }
    before = now;
  }
  return spots;
}
