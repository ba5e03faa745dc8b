import type { RouteId } from '../../layout/layout.ts';
import type { Place, Side } from '../span.ts';

export type RouteEnd = 'entrance' | 'exit';

/** A route's end, welded to the side of another route. */
export interface Junction {
  readonly route: RouteId;
  /** At its entrance a branch forks from the host; at its exit it merges. */
  readonly end: RouteEnd;
  /** The branch's end ring. */
  readonly branch: Place;
  /** The middle one of the host's three rings to whose edge that ring is welded. */
  readonly host: Place;
  /** The host's side. */
  readonly side: Side;
  /** Sections for which the branch's inner edge then stays welded to the host's, as a shallow one does. */
  readonly mouth: number;
}
