import { vec3d } from 'wgpu-matrix';
import type { NodePlace } from '../layout/lookup.ts';
import type { Zone } from '../layout/zone.ts';
import { axesOfEuler } from '../math/euler.ts';
import { type Triple, triple, type Vec3 } from '../math/vector.ts';
import { RING } from '../track/rings/ring-layout.ts';
import { ringValue } from '../track/rings/rings.ts';
import type { Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import { tidyPoint } from './add-nodes.ts';
import { boundsOf, runsOf } from './group-edits.ts';

type Box = Pick<Zone, 'position' | 'rotation' | 'scale'>;

/** Room round the fitted track, for its walls and a craft above it. */
const FIT_MARGIN = 4;

export function axesOfZone({ rotation }: Pick<Zone, 'rotation'>): Triple[] {
  const { right, up, forward } = axesOfEuler(rotation);
  return [right, up, forward];
}

/** Corner i is on the far side of axis n if i has bit n. */
export function cornersOfZone(zone: Zone): Vec3[] {
  const axes = axesOfZone(zone);
  return Array.from({ length: 8 }, (_, corner) =>
    axes.reduce<Vec3>(
      (point, axis, n) =>
        vec3d.addScaled(point, axis, corner & (1 << n) ? zone.scale[n] / 2 : -zone.scale[n] / 2),
      zone.position,
    ),
  );
}

export function edgesOfZone(zone: Zone): [Vec3, Vec3][] {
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

/** The level box round the points, turned to run from the first to the last. */
function boxAround(points: readonly Vec3[]): Box {
  const [x, , z] = vec3d.subtract(points[points.length - 1], points[0]);
  const rotation: Triple = [0, Math.round((Math.atan2(x, z) * 180) / Math.PI), 0];
  const axes = axesOfZone({ rotation });
  const { low, high, centre } = boundsOf(points.map((point) => axes.map((axis) => vec3d.dot(point, axis))));
  const position = axes.reduce<Vec3>((sum, axis, n) => vec3d.addScaled(sum, axis, centre[n]), [0, 0, 0]);
  const scale = triple(high.map((far, n) => Math.ceil(far - low[n] + 2 * FIT_MARGIN)));
  return { position: tidyPoint(position), rotation, scale };
}

/** The box for a zone round the nodes, and the track between those that follow each other. */
export function boxAroundNodes(track: Track, places: readonly NodePlace[]): Box {
  const points = runsOf(places).flatMap((run) =>
    run.flatMap(({ route, node, nodeIndex }, order) =>
      order + 1 < run.length ? centreLineOf(track.spansOf(route.id)[nodeIndex]) : [node.position],
    ),
  );
  return boxAround(points);
}
