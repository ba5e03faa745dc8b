import { vec3d } from 'wgpu-matrix';
import type { Route } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import type { ZoneFrame } from '../layout/zone.ts';
import { axesOfEuler } from '../math/euler.ts';
import { type Triple, triple, type Vec3 } from '../math/vector.ts';
import { nodeFrame } from '../track/plan/node-frames.ts';
import { RING } from '../track/rings/ring-layout.ts';
import { ringValue } from '../track/rings/rings.ts';
import type { Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import { tidyPoint } from './add-nodes.ts';
import { boundsOf } from './group-edits.ts';

type Box = Pick<ZoneFrame, 'position' | 'rotation' | 'scale'>;

/** Room round the fitted centre line, for the walls and a craft above it, and at least so much beyond a wide floor. */
const FIT_MARGIN = 4;
const BEYOND_FLOOR = 2;
const JUMP_SAMPLES = 16;

export function axesOfZone({ rotation }: Pick<Box, 'rotation'>): Triple[] {
  const { right, up, forward } = axesOfEuler(rotation);
  return [right, up, forward];
}

/** Corner i is on the far side of axis n if i has bit n. */
export function cornersOfZone(zone: Box): Vec3[] {
  const axes = axesOfZone(zone);
  return Array.from({ length: 8 }, (_, corner) =>
    axes.reduce<Vec3>(
      (point, axis, n) =>
        vec3d.addScaled(point, axis, corner & (1 << n) ? zone.scale[n] / 2 : -zone.scale[n] / 2),
      zone.position,
    ),
  );
}

export function edgesOfZone(zone: Box): [Vec3, Vec3][] {
  const corners = cornersOfZone(zone);
  return corners.flatMap((from, index) =>
    [1, 2, 4].filter((bit) => !(index & bit)).map((bit): [Vec3, Vec3] => [from, corners[index | bit]]),
  );
}

export function centreLineOf(span: Span): Triple[] {
  return Array.from({ length: Math.max(1, span.sections) + 1 }, (_, section) =>
    ringValue({ span, section }, RING.CENTRE),
  );
}

/** A jump is taken as its chord, and a teleporter passes through nothing. */
export function pathOf(span: Span): Triple[] {
  if (!span.isGap) return centreLineOf(span);
  const length = span.from.teleporter ? 0 : JUMP_SAMPLES + 1;
  return Array.from({ length }, (_, i) =>
    triple(vec3d.lerp(span.from.position, span.to.position, i / JUMP_SAMPLES)),
  );
}

/** The rotation that heads a box along a direction, to the nearest degree. */
export function rotationAlong(direction: Vec3, pitch = 0): Triple {
  return [pitch, Math.round((Math.atan2(direction[0], direction[2]) * 180) / Math.PI), 0];
}

/** The box round the points, turned to run from the first to the last. */
function boxAround(points: readonly Vec3[], margin: number, pitch: number): Box {
  const rotation = rotationAlong(vec3d.subtract(points[points.length - 1], points[0]), pitch);
  const axes = axesOfZone({ rotation });
  const { low, high, centre } = boundsOf(points.map((point) => axes.map((axis) => vec3d.dot(point, axis))));
  const position = axes.reduce<Vec3>((sum, axis, n) => vec3d.addScaled(sum, axis, centre[n]), [0, 0, 0]);
  const scale = triple(high.map((far, n) => Math.ceil(far - low[n] + 2 * margin)));
  return { position: tidyPoint(position), rotation, scale };
}

/** The indices of a route's nodes from the first chosen to the last. Round a circuit, that leaves out the longest gap. */
function indicesBetween(track: Track, route: Route, chosen: readonly number[]): number[] {
  const count = route.nodes.length;
  const spans = track.spansOf(route.id);
  const from = (first: number, last: number) =>
    Array.from({ length: ((last - first + count) % count) + 1 }, (_, step) => (first + step) % count);
  if (!route.closed || chosen.length === 1) return from(chosen[0], chosen[chosen.length - 1]);
  if (chosen.length === count) return [...chosen, chosen[0]];
  // The length of track that leads to each chosen node from the one before. Neighbours have no gap.
  const gaps = chosen.map((index, order) => {
    const leading = from(chosen.at(order - 1) as number, index).slice(0, -1);
    return leading.length > 1 ? leading.reduce((sum, each) => sum + spans[each].length, 0) : -1;
  });
  const first = gaps.reduce((best, gap, order) => (gap > gaps[best] ? order : best), 0);
  return from(chosen[first], chosen.at(first - 1) as number);
}

/** The box for a zone round the nodes, and the track between those of each route. It is level unless given a pitch. */
export function boxAroundNodes(track: Track, places: readonly NodePlace[], pitch = 0): Box {
  const chosen = new Set(places.map(({ node }) => node.id));
  const points: Vec3[] = [];
  let reach = 0;
  for (const route of track.layout.routes) {
    const picked = [...route.nodes.keys()].filter((index) => chosen.has(route.nodes[index].id));
    const indices = picked.length > 0 ? indicesBetween(track, route, picked) : [];
    for (const [order, index] of indices.entries()) {
      const { position, shape } = route.nodes[index];
      const line = order + 1 < indices.length ? centreLineOf(track.spansOf(route.id)[index]) : [position];
      for (const point of line) points.push(point);
      reach = Math.max(reach, -shape.leftFloor[0], shape.rightFloor[0]);
    }
  }
  return boxAround(points, Math.max(FIT_MARGIN, reach + BEYOND_FLOOR), pitch);
}

/** The same for a jump zone, whose pitch aims its push. Round one node it points along the track. */
export function jumpBoxAroundNodes(track: Track, places: readonly NodePlace[], pitch = 0): Box {
  const box = boxAroundNodes(track, places, pitch);
  if (places.length > 1) return box;
  const { forward } = nodeFrame(track.chainOf(places[0].route.id), places[0].nodeIndex);
  return { ...box, rotation: rotationAlong(forward, pitch) };
}
