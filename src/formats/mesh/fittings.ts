// What lies on the floor besides its shape, as the GLB's empties and the list for Unity both need it.
import { vec3d } from 'wgpu-matrix';
import { jumpZonesOf } from '../../layout/jump-zone.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Axes } from '../../math/euler.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { type PadKind, padRowsOf } from '../../track/fittings/pads.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { edgeOf, ringValue } from '../../track/rings/rings.ts';
import { type Place, SIDES, type Side, type Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';

/** On the floor, and facing along the track. */
export interface Pose {
  readonly position: Triple;
  readonly axes: Axes;
}

/** One tile, or both of a section's where they are of one kind. */
export interface LaidPad {
  /** The middle of its section. */
  readonly place: Place;
  readonly side: Side | 'both';
  readonly kind: PadKind;
}

/** Unbroken recharge floor of one route, from its first ring to its last. */
interface RechargeStretch {
  readonly from: Place;
  to: Place;
  length: number;
}

/** Whether it has anything to hand over but the start line and the grid, which every layout has. */
export function hasFittings(layout: Layout): boolean {
  return (
    jumpZonesOf(layout).length > 0 ||
    layout.routes.some(({ nodes }) => nodes.some(({ pads, recharge }) => recharge || pads?.length))
  );
}

export const sidesOf = ({ side }: Pick<LaidPad, 'side'>): readonly Side[] =>
  side === 'both' ? ['right', 'left'] : [side];

/** On the centre line, or in the middle of the tile on one side of it. */
export function poseAt(place: Place, side: LaidPad['side'] = 'both'): Pose {
  const centre = ringValue(place, RING.CENTRE);
  const position = side === 'both' ? centre : triple(vec3d.lerp(centre, ringValue(place, edgeOf(side)), 0.5));
  // Between rings the frame is only nearly square.
  const forward = triple(vec3d.normalize(ringValue(place, RING.FORWARD)));
  const right = triple(vec3d.normalize(vec3d.cross(ringValue(place, RING.UP), forward)));
  return { position, axes: { right, up: triple(vec3d.cross(forward, right)), forward } };
}

/** The ring at which the lap's floor begins. */
export function startLineOf({ lap }: Track): Place | undefined {
  const leg = lap.legs.find(({ span }) => !span.isGap);
  return leg && { span: leg.span, section: leg.from };
}

export function padsOf(track: Track): LaidPad[] {
  return track
    .spans()
    .flatMap(padRowsOf)
    .flatMap((row): LaidPad | LaidPad[] => {
      const place = { span: row.span, section: row.section + 0.5 };
      if (row.left && row.left === row.right) return { place, side: 'both', kind: row.left };
      return SIDES.flatMap((side) => (row[side] ? { place, side, kind: row[side] } : []));
    });
}

export function rechargeStretchesOf(track: Track): RechargeStretch[] {
  const stretches: RechargeStretch[] = [];
  const follows = (span: Span, { to }: RechargeStretch) =>
    to.span.route === span.route && to.span.index === span.index - 1;
  for (const span of track.spans().filter(({ from, isGap }) => from.recharge && !isGap)) {
    const [last, to] = [stretches.at(-1), { span, section: span.sections }];
    if (last && follows(span, last)) Object.assign(last, { to, length: last.length + span.length });
    else stretches.push({ from: { span, section: 0 }, to, length: span.length });
  }
  return stretches;
}
