// Puts one route's welded ends on their new seats, facing their hosts as they did.
import { vec3d } from 'wgpu-matrix';
import type { Route, TrackNode } from '../../layout/layout.ts';
import { triple, type Vec3 } from '../../math/vector.ts';
import { aimNode, nodeFrame } from '../../track/plan/node-frames.ts';
import { RouteChain } from '../../track/plan/route-chain.ts';
import { tidyPoint } from '../add-nodes.ts';
import { patched } from '../changes.ts';
import { bothPulls, type Carriage, makeRoom, pullsOf, SLACK } from './follow.ts';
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

/** The new positions of the nodes between the ends, by index. Those that the edit moved or added stay. */
function followers(route: Route, carriages: readonly Carriage[], placed: boolean): Map<number, Vec3> {
  const { nodes } = route;
  const isFree = ({ lane, end }: Tie, steps: number) => {
    const [old, node] = [lane.route.nodes, nodes].map((each) => each[indexFrom(end, each, steps)]);
    return steps <= nodes.length - carriages.length && (placed || old?.position === node.position);
  };
  const [first, last] = [carriages[0], carriages[carriages.length - 1]];
  const [was, is] = [
    vec3d.sub(last.tie.node.position, first.tie.node.position),
    vec3d.sub(last.position, first.position),
  ];
  // Ends that part by more than the slack allows share the difference out evenly.
  const slack = Math.max(SLACK, first === last ? 0 : vec3d.dist(was, is) / vec3d.len(was));
  const pulls = new Map<number, Vec3>();
  for (const carriage of placed ? [] : carriages) {
    for (const [order, pull] of pullsOf(carriage, slack, (steps) => isFree(carriage.tie, steps)).entries()) {
      const index = indexFrom(carriage.tie.end, nodes, order + 1);
      const other = pulls.get(index);
      pulls.set(index, other ? bothPulls(other, pull) : pull);
    }
  }
  const positions = new Map<number, Vec3>(
    [...pulls].map(([index, pull]) => [index, vec3d.add(nodes[index].position, pull)]),
  );
  for (const carriage of carriages.filter(({ tie }) => isFree(tie, 1))) {
    const index = indexFrom(carriage.tie.end, nodes, 1);
    const position = makeRoom(carriage, positions.get(index) ?? nodes[index].position);
    if (!vec3d.equals(position, nodes[index].position)) positions.set(index, position);
  }
  return positions;
}

const sameAim = (a: TrackNode, b: TrackNode) =>
  a.tilt === b.tilt && a.tangentYaw === b.tangentYaw && a.tangentPitch === b.tangentPitch;

const rounded = (degrees: number) => Math.round(degrees / ANGLE_STEP) / (1 / ANGLE_STEP) + 0;

function aimed(chain: RouteChain, index: number, { tie, was, is }: Carriage): TrackNode {
  const [forward, up] = [frameOf(tie).forward, frameOf(tie).up].map((axis) => was.turn(axis, is));
  const node = chain.route.nodes[index];
  const aim = aimNode(chain, index, forward, triple(vec3d.cross(up, forward)));
  const keep = (key: keyof typeof aim) =>
    Math.abs(aim[key] - node[key]) < ANGLE_STEP ? node[key] : rounded(aim[key]);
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
  const positions = followers(route, carriages, placed);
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
    const { end, node } = carriage.tie;
    const index = indexFrom(end, nodes);
    const disturbed = positions.has(index) || positions.has(indexFrom(end, nodes, 1));
    if (disturbed && (placed || sameAim(node, nodes[index]))) nodes[index] = aimed(chain, index, carriage);
  }
  return chain.route;
}
