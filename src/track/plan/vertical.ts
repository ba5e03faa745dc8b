// A vertical tangent has no heading to count tilt from, so it borrows one from the track before or after it. Nothing
// here reads a world axis or the direction of travel: a layout that is turned or reversed borrows the same heading.
import type { TrackNode } from '../../layout/layout.ts';
import { atan2 } from '../../math/repeatable.ts';
import { DEGREE, nearestTurn } from '../../math/scalar.ts';

/** A direction with less horizontal part than this is vertical, and has no heading of its own. */
export const VERTICAL = 1e-6;

/** Angles within this many degrees are equal. It is well above what rounding a layout's numbers does to them. */
export const SAME_ANGLE = 1e-3;

/** The nearest chord on one side of a node that has a heading. */
export interface Approach {
  readonly near: TrackNode;
  readonly far: TrackNode;
  /** It is a teleporter's, or lies beyond one, and so is a last resort. */
  readonly teleported: boolean;
}

/** A level unit vector, as x and z. */
export type Heading = readonly [number, number];

function headingOf({ near, far }: Approach, step: 1 | -1): Heading {
  const [x, y, z] = far.position.map((value, axis) => value - near.position[axis]);
  const scale = step / Math.sqrt(x * x + y * y + z * z);
  const [east, north] = [x * scale, z * scale];
  const level = Math.sqrt(east * east + north * north);
  return [east / level, north / level];
}

const apart = (a: number, b: number): number => Math.abs(nearestTurn(a - b, 0));

/**
 * The heading of a vertical node, which is that of the lower side. But where the two sides' tilts differ as their
 * headings do, as round the side of a loop, a node with a `tilt` goes with the side whose tilt is nearer its own.
 */
export function borrowedHeading(before: Approach | null, after: Approach | null, tilt?: number): Heading {
  if (!before || !after) return before ? headingOf(before, -1) : after ? headingOf(after, 1) : [0, 1];
  const [entry, exit] = [headingOf(before, -1), headingOf(after, 1)];
  if (before.teleported !== after.teleported) return before.teleported ? exit : entry;
  const sine = exit[0] * entry[1] - exit[1] * entry[0];
  const turn = atan2(sine, exit[0] * entry[0] + exit[1] * entry[1]) / DEGREE;
  if (Math.abs(turn) < VERTICAL) return entry;
  const climbs = after.far.position[1] >= before.far.position[1];
  const change = after.far.tilt - before.far.tilt;
  if (tilt !== undefined && apart(change, climbs ? -turn : turn) < apart(change, 0) - SAME_ANGLE) {
    const nearerExit = apart(tilt, before.far.tilt) - apart(tilt, after.far.tilt);
    if (Math.abs(nearerExit) > SAME_ANGLE) return nearerExit > 0 ? exit : entry;
  }
  return climbs ? entry : exit;
}
