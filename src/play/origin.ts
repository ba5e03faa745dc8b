import { vec3d } from 'wgpu-matrix';
import type { NodeId } from '../layout/layout.ts';
import type { Vec3 } from '../math/vector.ts';
import type { Place, Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';

/** Where a run begins. It names a node, not a span, so that it still means something after an edit. */
export interface Origin {
  readonly node: NodeId;
  /** How far along the span that leaves the node, from 0 to 1. */
  readonly along: number;
  /** Where the node was, in case it is deleted. */
  readonly position?: Vec3;
}

/** The last node of an open route has no span of its own, and stands at the end of the one before. */
export function placeOf(track: Track, { node, along }: Origin): Place | null {
  const span = track.spanFrom(node);
  if (span) return { span, section: along * span.sections };
  const last = track.spans().find(({ to }) => to.id === node);
  return last ? { span: last, section: last.sections } : null;
}

/** The node with floor ahead of it that is nearest to where an origin was. */
export function placeNear(track: Track, { position }: Origin): Place | null {
  const floors = track.spans().filter(({ isGap }) => !isGap);
  if (!position || floors.length === 0) return null;
  const distance = ({ from }: Span) => vec3d.distanceSq(from.position, position);
  return { span: floors.reduce((a, b) => (distance(b) < distance(a) ? b : a)), section: 0 };
}
