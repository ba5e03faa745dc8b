// The frames of many nodes in a row. Most nodes have a chord on each side and face along them, and for those a walk
// measures each chord once. A test holds it to the bits of `writeNodeFrame`, which takes all the others.
import type { TrackNode } from '../../layout/layout.ts';
import { CANCELLED, COINCIDENT, FRAME, rollRateBetween, writeNodeFrame } from './node-frames.ts';
import type { RouteChain } from './route-chain.ts';
import { VERTICAL } from './vertical.ts';

const frame = new Float64Array(FRAME.SIZE);

function writeAnyFrame(chain: RouteChain, index: number, frames: Float64Array, at: number): void {
  // A link ends on another route's first node, whose frame is that route's to give.
  const beyond = index === chain.route.nodes.length;
  const node = chain.nodeAt(index) as TrackNode;
  writeNodeFrame(beyond ? (chain.after as RouteChain) : chain, beyond ? 0 : index, node, frame);
  frames.set(frame, at);
}

/** Writes the frames of `count` of the chain's nodes from `first`, but for their rights: `writeRight` adds those. */
export function writeFrames(chain: RouteChain, first: number, count: number, frames: Float64Array): void {
  const { nodes } = chain.route;
  // Of the chord that arrives at the node: its inverse length, which is 0 where there is none, and its rate of tilt.
  let inverse = 0;
  let rate = 0;
  for (let index = Math.max(0, first - 1); index < first + count; index++) {
    const at = (index - first) * FRAME.SIZE;
    if (index + 1 >= nodes.length) {
      writeAnyFrame(chain, index, frames, at);
      continue;
    }
    const node = nodes[index];
    const here = node.position;
    const ahead = nodes[index + 1].position;
    const outX = ahead[0] - here[0];
    const outY = ahead[1] - here[1];
    const outZ = ahead[2] - here[2];
    const length = Math.sqrt(outX * outX + outY * outY + outZ * outZ);
    const back = -inverse;
    const rateBefore = rate;
    inverse = length > COINCIDENT && !node.teleporter ? 1 / length : 0;
    rate = (nodes[index + 1].tilt - node.tilt) / length;
    if (at < 0) continue;
    if (back !== 0 && inverse !== 0 && node.tangentYaw === 0 && node.tangentPitch === 0) {
      const behind = nodes[index - 1].position;
      const sumX = (behind[0] - here[0]) * back + outX * inverse;
      const sumY = (behind[1] - here[1]) * back + outY * inverse;
      const sumZ = (behind[2] - here[2]) * back + outZ * inverse;
      const squared = sumX * sumX + sumY * sumY + sumZ * sumZ;
      const scale = 1 / Math.sqrt(squared);
      const x = sumX * scale;
      const z = sumZ * scale;
      if (squared >= CANCELLED && x * x + z * z >= VERTICAL * VERTICAL) {
        const level = Math.sqrt(x * x + z * z);
        frames[at] = x;
        frames[at + 1] = sumY * scale;
        frames[at + 2] = z;
        frames[at + FRAME.LEVEL_X] = z / level;
        frames[at + FRAME.LEVEL_Z] = -x / level;
        frames[at + FRAME.ROLL_RATE] = rollRateBetween(rateBefore, rate);
        continue;
      }
    }
    writeAnyFrame(chain, index, frames, at);
  }
}
