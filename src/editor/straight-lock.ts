import { vec3d } from 'wgpu-matrix';
import { framesOf } from '../edits/aim.ts';
import { UP } from '../edits/group-edits.ts';
import type { Layout, NodeId } from '../layout/layout.ts';
import { findNode, type NodePlace } from '../layout/lookup.ts';
import { type Triple, triple } from '../math/vector.ts';

/** Units beside the line within which a node is on it. */
const ON_LINE = 1e-3;

/** A level line on which moved and added nodes stay. */
export interface StraightLock {
  readonly node: NodeId;
  readonly origin: Triple;
  readonly direction: Triple;
}

export function lockOn(layout: Layout, place: NodePlace): StraightLock {
  const direction = triple(vec3d.cross(framesOf(layout, [place])[0].levelRight, UP));
  return { node: place.node.id, origin: place.node.position, direction };
}

/** The lock after an edit: it ends with its node, and follows one that a field or undo took off the line. */
export function lockIn(layout: Layout, lock: StraightLock): StraightLock | null {
  const place = findNode(layout, lock.node);
  if (!place) return null;
  const aside = vec3d.cross(vec3d.subtract(place.node.position, lock.origin), lock.direction)[1];
  return Math.abs(aside) < ON_LINE ? lock : lockOn(layout, place);
}
