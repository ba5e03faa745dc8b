// Puts one route's welded ends on their new seats, facing their hosts as they did.
import { vec3d } from 'wgpu-matrix';
import type { Route, TrackNode } from '../../layout/layout.ts';
import { triple } from '../../math/vector.ts';
import { aimNode, nodeFrame } from '../../track/plan/node-frames.ts';
import { RouteChain } from '../../track/plan/route-chain.ts';
import { tidyPoint } from '../add-nodes.ts';
import { patched } from '../changes.ts';
import { type Carriage, pulled, withRoom } from './follow.ts';
import { type Seat, seatBefore } from './seat.ts';
import { indexFrom, type Tie } from './ties.ts';

/** An end that lay further from its edge than this share of the threshold comes nearer, so that rounding cannot tip it. */
const SURELY_WITHIN = 0.9;
/** Degrees. Angles are rounded to this, so that an end that comes back is automatic again. */
const ANGLE_STEP = 1e-3;

const frameOf = ({ lane, end }: Tie) => nodeFrame(lane, indexFrom(end, lane.route.nodes));

export function carriageOf(tie: Tie, is: Seat, threshold: number): Carriage {
  const was = seatBefore(tie);
  const offset = vec3d.dist(tie.node.position, was.position);
  const share = is === was || offset === 0 ? 1 : Math.min(1, (SURELY_WITHIN * threshold) / offset);
  return {
    tie,
    was,
    is,
    position: was.carry(vec3d.lerp(was.position, tie.node.position, share), is),
    away: was.turn(vec3d.mulScalar(frameOf(tie).forward, tie.end === 'entrance' ? 1 : -1), is),
  };
}

const rounded = (degrees: number) => Math.round(degrees / ANGLE_STEP) / (1 / ANGLE_STEP) + 0;

/** An angle that the edit itself set is kept. */
function aimed(chain: RouteChain, index: number, { tie, was, is }: Carriage, placed: boolean): TrackNode {
  const frame = frameOf(tie);
  const [forward, up] = [frame.forward, frame.up].map((axis) => was.turn(axis, is));
  const node = chain.route.nodes[index];
  const aim = aimNode(chain, index, forward, triple(vec3d.cross(up, forward)));
  const keep = (key: keyof typeof aim) =>
    (!placed && node[key] !== tie.node[key]) || Math.abs(aim[key] - node[key]) < ANGLE_STEP
      ? node[key]
      : rounded(aim[key]);
  return patched(node, {
    tangentYaw: keep('tangentYaw'),
    tangentPitch: keep('tangentPitch'),
    tilt: keep('tilt'),
  });
}

/** `edited` is the lane as the edit left it, and `placed` says that it has since been moved whole. */
export function carryLane(edited: RouteChain, carriages: readonly Carriage[], placed: boolean): Route {
  const { route } = edited;
  if (carriages.every(({ was, is }) => was === is)) return route;
  const positions = placed ? withRoom(route.nodes, carriages) : pulled(route.nodes, carriages);
  for (const { tie, was, is, position } of carriages)
    if (was !== is) positions.set(indexFrom(tie.end, route.nodes), position);
  const nodes = route.nodes.slice();
  for (const [index, position] of positions)
    nodes[index] = patched(nodes[index], { position: tidyPoint(position) });
  const chain = Object.assign(new RouteChain({ ...route, nodes }), {
    before: edited.before,
    after: edited.after,
  });
  for (const carriage of carriages) {
    const { end } = carriage.tie;
    const index = indexFrom(end, nodes);
    if (positions.has(index) || positions.has(indexFrom(end, nodes, 1)))
      nodes[index] = aimed(chain, index, carriage, placed);
  }
  return chain.route;
}
