import { vec3d } from 'wgpu-matrix';
import type { TrackNode } from '../../layout/layout.ts';
import type { Axes } from '../../math/euler.ts';
import { atan2, cos, hypot, sin } from '../../math/repeatable.ts';
import { DEGREE, nearestTurn } from '../../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { type Approach, borrowedHeading, SAME_ANGLE, VERTICAL } from './vertical.ts';

/** Where each value lies in a node's frame. */
export enum FRAME {
  FORWARD = 0,
  RIGHT = 3,
  /** The right of an untilted node. It is level, so only x and z are kept. */
  LEVEL_X = 6,
  LEVEL_Z = 7,
  /** Radians of tilt a unit of chord, shared by both spans so that the roll rate does not jump. */
  ROLL_RATE = 8,
  SIZE = 9,
}

/** Nodes nearer than this coincide. */
export const COINCIDENT = 1e-6;

/** Unit chords whose sum has less than this squared length cancel. */
export const CANCELLED = 1e-12;

/** How far off the vertical a node is aimed to give it a heading of its own. */
const LEAN = 10 * VERTICAL;

/** Nodes in travel order, as a route and its section links present them. */
export interface Chain {
  /** The node at `index`, which may lie a little outside the route. */
  nodeAt(index: number): TrackNode | undefined;
  /** Whether the span that leaves node `index` closes the route or links it, and so takes no whole turns. */
  wraps(index: number): boolean;
  /** @internal The nearest chord with a heading, from node `index` onwards or back. */
  approach(index: number, step: 1 | -1): Approach | null;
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
  const change = to.tilt - from.tilt;
  if (!chain.wraps(index)) return change;
  // Half a turn is as short either way, so it goes the way that the tilts do.
  return nearestTurn(change, Math.sign(change) * SAME_ANGLE);
}

/** The harmonic mean of the rates on each side, and 0 at a peak, so that tilt never overshoots a node's. */
export const rollRateBetween = (before: number, after: number): number =>
  before * after > 0 ? (2 * before * after * DEGREE) / (before + after) : 0;

function rollRate(chain: Chain, index: number): number {
  if (incoming[3] === 0 || outgoing[3] === 0) return 0;
  return rollRateBetween(tiltChange(chain, index - 1) / incoming[3], tiltChange(chain, index) / outgoing[3]);
}

export const isVertical = (direction: Vec3): boolean =>
  direction[0] * direction[0] + direction[2] * direction[2] < VERTICAL * VERTICAL;

function setLevelRight(frame: Float64Array, direction: Float64Array): void {
  const level = Math.sqrt(direction[0] * direction[0] + direction[2] * direction[2]);
  frame[FRAME.LEVEL_X] = direction[2] / level;
  frame[FRAME.LEVEL_Z] = -direction[0] / level;
}

function borrowLevelRight(chain: Chain, index: number, frame: Float64Array, tilt?: number): void {
  const [x, z] = borrowedHeading(chain.approach(index, -1), chain.approach(index, 1), tilt);
  frame[FRAME.LEVEL_X] = z;
  frame[FRAME.LEVEL_Z] = -x;
}

/** Reads the node's chords, and says whether they cancel: the route doubles back, or the node is alone. */
function readChords(chain: Chain, index: number, node: TrackNode): boolean {
  readChord(chain, index, node, -1, incoming);
  readChord(chain, index, node, 1, outgoing);
  const x = incoming[0] + outgoing[0];
  const y = incoming[1] + outgoing[1];
  const z = incoming[2] + outgoing[2];
  return x * x + y * y + z * z < CANCELLED;
}

/** Whether the route turns straight back at the node, which then faces to the left, in a mirror image too. */
export function leavesSideways(chain: Chain, index: number): boolean {
  return readChords(chain, index, chain.nodeAt(index) as TrackNode) && !isVertical(outgoing);
}

/** Sets the tangent before yaw and pitch, and the level right that they count from. Neither depends on a tilt. */
function setAutomaticTangent(chain: Chain, index: number, node: TrackNode, frame: Float64Array): void {
  const cancel = readChords(chain, index, node);
  let x = incoming[0] + outgoing[0];
  let y = incoming[1] + outgoing[1];
  let z = incoming[2] + outgoing[2];
  if (cancel) {
    // Leaving sideways opens two closed nodes into a lens.
    const sideways = !isVertical(outgoing);
    if (!sideways) borrowLevelRight(chain, index, frame);
    x = sideways ? -outgoing[2] : 0 - frame[FRAME.LEVEL_Z];
    y = 0;
    z = sideways ? outgoing[0] : frame[FRAME.LEVEL_X];
  }
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  frame[0] = x * scale;
  frame[1] = y * scale;
  frame[2] = z * scale;
  if (!isVertical(frame)) setLevelRight(frame, frame);
  else if (!isVertical(incoming)) setLevelRight(frame, incoming);
  else borrowLevelRight(chain, index, frame);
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
  if (!isVertical(frame)) setLevelRight(frame, frame);
}

/** Writes the frame of the chain's node `index`. It reads two nodes each way, and on to the end of a vertical. */
export function writeNodeFrame(chain: Chain, index: number, node: TrackNode, frame: Float64Array): void {
  setAutomaticTangent(chain, index, node, frame);
  if (node.tangentYaw !== 0 || node.tangentPitch !== 0) {
    turnTangent(frame, node.tangentYaw * DEGREE, node.tangentPitch * DEGREE);
  }
  if (isVertical(frame)) borrowLevelRight(chain, index, frame, node.tilt);
  writeRight(frame, 0, node.tilt);
  frame[FRAME.ROLL_RATE] = rollRate(chain, index);
}

/** Tilts the level right of the frame at `frames[at…]` about its forward. */
export function writeRight(frames: Float64Array, at: number, tilt: number): void {
  const levelX = frames[at + FRAME.LEVEL_X];
  const levelZ = frames[at + FRAME.LEVEL_Z];
  const cosine = cos(tilt * DEGREE);
  const sine = tilt === 0 ? 0 : sin(tilt * DEGREE);
  frames[at + FRAME.RIGHT] = levelX * cosine + frames[at + 1] * levelZ * sine;
  frames[at + FRAME.RIGHT + 1] = (frames[at + 2] * levelX - frames[at] * levelZ) * sine;
  frames[at + FRAME.RIGHT + 2] = levelZ * cosine - frames[at + 1] * levelX * sine;
}

/** A node's orientation, with the right that it would have without tilt. */
export interface NodeFrame extends Axes {
  readonly levelRight: Triple;
}

const scratch = new Float64Array(FRAME.SIZE);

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

/** Degrees from a frame's level right to `right`, raising the right edge. */
export function tiltTowards({ forward, levelRight }: NodeFrame, right: Vec3): number {
  return atan2(vec3d.dot(right, vec3d.cross(forward, levelRight)), vec3d.dot(right, levelRight)) / DEGREE;
}

/**
 * The tangent yaw and pitch that make the chain's node `index` face along `forward`, and, if `right` is
 * given, the tilt (in the turn nearest the node's own) that puts its right edge there. A vertical node's tilt
 * hangs on its neighbours', so aim it again once they have theirs.
 */
export function aimNode(
  chain: Chain,
  index: number,
  forward: Vec3,
  right?: Vec3,
): Pick<TrackNode, 'tangentYaw' | 'tangentPitch' | 'tilt'> {
  const node = chain.nodeAt(index) as TrackNode;
  const automatic = scratch;
  setAutomaticTangent(chain, index, node, automatic);
  const climb = (v: Vec3) => atan2(v[1], hypot(v[0], v[2])) / DEGREE;
  const heading = atan2(-automatic[FRAME.LEVEL_Z], automatic[FRAME.LEVEL_X]);
  const upright = isVertical(forward);
  const tangentYaw = upright ? 0 : nearestTurn((atan2(forward[0], forward[2]) - heading) / DEGREE, 0);
  const tangentPitch = climb(forward) - climb(automatic);
  let { tilt } = node;
  if (!right) return { tangentYaw, tangentPitch, tilt };
  const frameAtTilt = () => frameOf(chain, index, { ...node, tangentYaw, tangentPitch, tilt });
  for (let side = 0; side < 2; side++) {
    const frame = frameAtTilt();
    tilt = nearestTurn(tiltTowards(frame, right), node.tilt);
    if (!upright || vec3d.equals(frameAtTilt().levelRight, frame.levelRight))
      return { tangentYaw, tangentPitch, tilt };
  }
  // Each side's tilt would be counted from the other side.
  return aimNode(chain, index, [LEAN * sin(heading), forward[1], LEAN * cos(heading)], right);
}
