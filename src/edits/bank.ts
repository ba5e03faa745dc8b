import { vec3d } from 'wgpu-matrix';
import type { TrackNode } from '../layout/layout.ts';
import { atan2, hypot } from '../math/repeatable.ts';
import { clamp, DEGREE, nearestTurn } from '../math/scalar.ts';
import { type Chain, COINCIDENT } from '../track/plan/node-frames.ts';
import { STEEPEST_BANK } from '../track/steepness.ts';

/** Of the circle through a node and its neighbours, seen from above; positive to the right. */
function turnAt(chain: Chain, index: number): number {
  const [before, node, after] = [-1, 0, 1].map((step) => chain.nodeAt(index + step));
  if (!before || !node || !after || before.teleporter || node.teleporter) return 0;
  const [a, b] = [vec3d.sub(node.position, before.position), vec3d.sub(after.position, node.position)];
  // Dividing by the chords' whole lengths leaves the share of a climbing turn that the speed has to make.
  const sides = vec3d.len(a) * vec3d.len(b) * hypot(a[0] + b[0], a[2] + b[2]);
  return sides > COINCIDENT ? (2 * (a[2] * b[0] - a[0] * b[2])) / sides : 0;
}

/**
 * The tilt at which a craft at `speed` is pressed straight into the floor, and needs no grip for the turn.
 * It keeps the node's whole turns, and an inverted node stays inverted.
 */
export function bankedTilt(chain: Chain, index: number, speed: number, gravity: number): number {
  const { tilt } = chain.nodeAt(index) as TrackNode;
  const lean = atan2(speed * speed * turnAt(chain, index), Math.max(0, gravity)) / DEGREE;
  const level = nearestTurn(0, tilt, 180);
  const inward = level % 360 === 0 ? -1 : 1;
  return (
    level + Math.round(inward * clamp(lean, -STEEPEST_BANK.suggested, STEEPEST_BANK.suggested) * 10) / 10
  );
}
