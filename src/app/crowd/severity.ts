// Which corners catch people most. The table and the track both mark them.
import { meanOf } from '../../math/statistics.ts';
import type { CornerReport } from '../../playtest/crowd/reports.ts';

export type Severity = 'worst' | 'catches' | 'calm';

/** A corner is among the worst with this share of the worst one's mishaps, and at least this many a lap. */
const WORST = { share: 0.75, mishaps: 0.25 };

/** Hits and respawns a lap, over the whole crowd. */
const mishapsAt = ({ wallHits, skills }: CornerReport): number =>
  wallHits + meanOf(skills, ({ respawns }) => respawns);

export function severitiesOf(corners: readonly CornerReport[]): Severity[] {
  const most = corners.reduce((so, corner) => Math.max(so, mishapsAt(corner)), 0);
  const bar = Math.max(WORST.mishaps, WORST.share * most);
  return corners.map((corner) => (mishapsAt(corner) >= bar ? 'worst' : corner.reason ? 'catches' : 'calm'));
}
