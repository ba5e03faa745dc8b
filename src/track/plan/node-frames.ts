import { vec3d } from 'wgpu-matrix';
import type { TrackNode } from '../../layout/layout.ts';
import type { Axes } from '../../math/euler.ts';
import { atan2, cos, hypot, sin } from '../../math/repeatable.ts';
import { DEGREE, nearestTurn } from '../../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';

/** Where each value lies in a node's frame. */
export const FRAME = {
  FORWARD: 0,
  RIGHT: 3,
  /** The right of an untilted node. It is level, so only x and z are kept. */
  LEVEL_X: 6,
  LEVEL_Z: 7,
  /** Radians of tilt a unit of chord, shared by both spans so that the roll rate does not jump. */
  ROLL_RATE: 8,
} as const;

export const FRAME_SIZE = 9;

/** Nodes nearer than this coincide. */
export const COINCIDENT = 1e-6;

/** A tangent with less horizontal part than this is vertical, and has no heading of its own. */
const VERTICAL = 1e-6;

/** Nodes in travel order, as a route and its section links present them. */
export interface Chain {
  /** The node at `index`, which may lie a little outside the route. */
  nodeAt(index: number): TrackNode | undefined;
  /** Whether the span that leaves node `index` closes the route or links it, and so takes no whole turns. */
  wraps(index: number): boolean;
}

/** Unit direction in travel order, then length. Zero where there is no such chord. */
const incoming = new Float64Array(4);
const outgoing = new Float64Array(4);

/** Looks past one coincident node, so that a doubled node makes no kink. A teleporter has no chord. */
function readChord(chain: Chain, index: number, node: TrackNode, step: 1 | -1, chord: Float64Array): void {
  let near = node;
  for (let reach = 1; reach <= 2; reach++) {
    const far = chain.nodeAt(index + reach * step);
    if (!far || (step > 0 ? near : far).teleporter) break;
    const x = far.position[0] - node.position[0];
    const y = far.position[1] - node.position[1];
    const z = far.position[2] - node.position[2];
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length > COINCIDENT) {
      const scale = step / length;
      chord[0] = x * scale;
      chord[1] = y * scale;
      chord[2] = z * scale;
      chord[3] = length;
      return;
    }
    near = far;
  }
  chord.fill(0);
}

/** Degrees of tilt from node `index` to the next. */
export function tiltChange(chain: Chain, index: number): number {
  const from = chain.nodeAt(index);
  const to = chain.nodeAt(index + 1);
  if (!from || !to || from.tilt === to.tilt) return 0;
  return chain.wraps(index) ? nearestTurn(to.tilt - from.tilt, 0) : to.tilt - from.tilt;
}

/** The harmonic mean of the rates on each side, and 0 at a peak, so that tilt never overshoots a node's. */
function rollRate(chain: Chain, index: number): number {
  if (incoming[3] === 0 || outgoing[3] === 0) return 0;
  const before = tiltChange(chain, index - 1) / incoming[3];
  const after = tiltChange(chain, index) / outgoing[3];
  return before * after > 0 ? (2 * before * after * DEGREE) / (before + after) : 0;
}

/** Sets the level right for the frame's tangent. At the vertical it comes from the incoming chord, else +X. */
function setLevelRight(frame: Float64Array): void {
  const upright = frame[0] * frame[0] + frame[2] * frame[2] < VERTICAL * VERTICAL;
  const heading = upright ? incoming : frame;
  const level = Math.sqrt(heading[0] * heading[0] + heading[2] * heading[2]);
  frame[FRAME.LEVEL_X] = level < VERTICAL ? 1 : heading[2] / level;
  frame[FRAME.LEVEL_Z] = level < VERTICAL ? 0 : -heading[0] / level;
}

function setAutomaticTangent(frame: Float64Array): void {
  let x = incoming[0] + outgoing[0];
  let y = incoming[1] + outgoing[1];
  let z = incoming[2] + outgoing[2];
  if (x * x + y * y + z * z < 1e-12) {
    // The route doubles back, or the node is alone. Leaving sideways opens two closed nodes into a lens.
    const sideways = hypot(outgoing[0], outgoing[2]) > VERTICAL;
    x = sideways ? -outgoing[2] : 0;
    y = 0;
    z = sideways ? outgoing[0] : 1;
  }
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  frame[0] = x * scale;
  frame[1] = y * scale;
  frame[2] = z * scale;
  setLevelRight(frame);
}

/** Yaw turns the heading about +Y and pitch adds to the climb, so together they reach any direction. */
function turnTangent(frame: Float64Array, yaw: number, pitch: number): void {
  const headingX = -frame[FRAME.LEVEL_Z];
  const headingZ = frame[FRAME.LEVEL_X];
  const level = frame[0] * headingX + frame[2] * headingZ;
  const ahead = level * cos(pitch) - frame[1] * sin(pitch);
  frame[1] = frame[1] * cos(pitch) + level * sin(pitch);
  frame[0] = ahead * (headingX * cos(yaw) + headingZ * sin(yaw));
  frame[2] = ahead * (headingZ * cos(yaw) - headingX * sin(yaw));
  setLevelRight(frame);
}

/** Writes the frame of the chain's node `index`. It depends on two nodes each way at most. */
export function writeNodeFrame(chain: Chain, index: number, node: TrackNode, frame: Float64Array): void {
  readChord(chain, index, node, -1, incoming);
  readChord(chain, index, node, 1, outgoing);
  setAutomaticTangent(frame);
  if (node.tangentYaw !== 0 || node.tangentPitch !== 0) {
    turnTangent(frame, node.tangentYaw * DEGREE, node.tangentPitch * DEGREE);
  }
  const levelX = frame[FRAME.LEVEL_X];
  const levelZ = frame[FRAME.LEVEL_Z];
  const cosine = cos(node.tilt * DEGREE);
  const sine = node.tilt === 0 ? 0 : sin(node.tilt * DEGREE);
  frame[FRAME.RIGHT] = levelX * cosine + frame[1] * levelZ * sine;
  frame[FRAME.RIGHT + 1] = (frame[2] * levelX - frame[0] * levelZ) * sine;
  frame[FRAME.RIGHT + 2] = levelZ * cosine - frame[1] * levelX * sine;
  frame[FRAME.ROLL_RATE] = rollRate(chain, index);
}

/** A node's orientation, with the right that it would have without tilt. */
export interface NodeFrame extends Axes {
  readonly levelRight: Triple;
}

const scratch = new Float64Array(FRAME_SIZE);

function frameOf(chain: Chain, index: number, node: TrackNode): NodeFrame {
  const frame = scratch;
  writeNodeFrame(chain, index, node, frame);
  const [forward, right] = [triple(frame, FRAME.FORWARD), triple(frame, FRAME.RIGHT)];
  const up = triple(vec3d.cross(forward, right));
  return { forward, right, up, levelRight: [frame[FRAME.LEVEL_X], 0, frame[FRAME.LEVEL_Z]] };
}

export function nodeFrame(chain: Chain, index: number): NodeFrame {
  return frameOf(chain, index, chain.nodeAt(index) as TrackNode);
}

/**
 * The tangent yaw and pitch that make the chain's node `index` face along `forward`, and, if `right` is
 * given, the tilt (in the turn nearest the node's own) that puts its right edge there.
 */
export function aimNode(
  chain: Chain,
  index: number,
  forward: Vec3,
  right?: Vec3,
): Pick<TrackNode, 'tangentYaw' | 'tangentPitch' | 'tilt'> {
  const node = chain.nodeAt(index) as TrackNode;
  const automatic = frameOf(chain, index, { ...node, tangentYaw: 0, tangentPitch: 0 });
  const climb = (v: Vec3) => atan2(v[1], hypot(v[0], v[2])) / DEGREE;
  const heading = atan2(-automatic.levelRight[2], automatic.levelRight[0]);
  const upright = hypot(forward[0], forward[2]) < VERTICAL;
  const tangentYaw = upright ? 0 : nearestTurn((atan2(forward[0], forward[2]) - heading) / DEGREE, 0);
  const tangentPitch = climb(forward) - climb(automatic.forward);
  if (!right) return { tangentYaw, tangentPitch, tilt: node.tilt };
  const level = frameOf(chain, index, { ...node, tangentYaw, tangentPitch, tilt: 0 });
  const tilt = atan2(vec3d.dot(right, level.up), vec3d.dot(right, level.right)) / DEGREE;
  return { tangentYaw, tangentPitch, tilt: nearestTurn(tilt, node.tilt) };
}
