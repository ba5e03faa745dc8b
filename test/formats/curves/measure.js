// How far one track lies from another, measured without the fitter's own arithmetic.
import { vec3d } from 'wgpu-matrix';
import { readTrmMeshes } from '../../../src/formats/trm/container.ts';
import { BoxTree, boxAround } from '../../../src/math/box-tree.ts';
import { Track } from '../../../src/track/track.ts';
import { degreesBetween, distanceToPolyline, neighbours, ringsIn } from '../../support/geometry.js';

/** Anything farther away than this counts as infinitely far. */
const SEARCH = 1.5;

/** Returns a function that gives the items near a point. */
function indexed(items, cornersOf) {
  const tree = new BoxTree();
  tree.load(items, (item, boxes, at) => {
    for (const axis of [0, 1, 2]) {
      const values = cornersOf(item).map((corner) => corner[axis]);
      boxes[at + axis] = Math.min(...values);
      boxes[at + 3 + axis] = Math.max(...values);
    }
  });
  return (point) => {
    const found = [];
    tree.query(boxAround(point, SEARCH), (item) => found.push(item));
    return found;
  };
}

function distanceToTriangle(point, [a, b, c]) {
  const normal = vec3d.normalize(vec3d.cross(vec3d.sub(b, a), vec3d.sub(c, a)));
  const inside = neighbours([a, b, c, a]).every(
    ([from, to]) => vec3d.dot(vec3d.cross(vec3d.sub(to, from), vec3d.sub(point, from)), normal) > 0,
  );
  return inside ? Math.abs(vec3d.dot(vec3d.sub(point, a), normal)) : distanceToPolyline(point, [a, b, c, a]);
}

function trianglesOf(bytes, part) {
  const { positions, indices } = readTrmMeshes(bytes)[part];
  return Array.from({ length: indices.length / 3 }, (_, triangle) =>
    [0, 1, 2].map((corner) => [...positions.subarray(3 * indices[3 * triangle + corner]).subarray(0, 3)]),
  );
}

/** From each TRM file's vertices to the other's surface: the worse 95th percentile, and the farthest of all. */
export function meshDistances(a, b, part = 'floor') {
  const meshes = [a, b].map((bytes) => trianglesOf(bytes, part));
  const sorted = meshes.map((mesh, index) => {
    const near = indexed(meshes[1 - index], (triangle) => triangle);
    return mesh
      .flat()
      .map((vertex) => Math.min(...near(vertex).map((triangle) => distanceToTriangle(vertex, triangle))))
      .sort((x, y) => x - y);
  });
  return {
    most: Math.max(...sorted.map((distances) => distances[Math.ceil(0.95 * distances.length) - 1])),
    all: Math.max(...sorted.map((distances) => distances.at(-1))),
  };
}

/** The first route's rings, as pairs, a `step` apart. */
export function fineSections(layout, step = 0.2) {
  const track = new Track({ ...layout, sectionLength: step });
  return track.spansOf(layout.routes[0].id).flatMap((span) => (span.isGap ? [] : neighbours(ringsIn(span))));
}

/** How far the farthest point is from a line given as pairs of points. */
export function farthestFrom(points, segments) {
  const near = indexed(segments, (segment) => segment);
  const distance = (point) => Math.min(...near(point).map((segment) => distanceToPolyline(point, segment)));
  return points.reduce((farthest, point) => Math.max(farthest, distance(point)), 0);
}

/** The most that the first route of layout `a` strays from that of `b`, in position and in frame. */
export function strayOf(a, b) {
  const near = indexed(fineSections(b), (rings) => rings.map(({ centre }) => centre));
  const worst = { distance: 0, degrees: 0 };
  for (const [ring] of fineSections(a, 0.37)) {
    const [nearest] = near(ring.centre)
      .map(([from, to]) => ({
        from,
        to,
        distance: distanceToPolyline(ring.centre, [from.centre, to.centre]),
      }))
      .sort((x, y) => x.distance - y.distance);
    if (!nearest) return { distance: Infinity, degrees: Infinity };
    const { from, to, distance } = nearest;
    const fraction = Math.min(1, vec3d.dist(ring.centre, from.centre) / vec3d.dist(to.centre, from.centre));
    const turned = (axis) =>
      degreesBetween(ring[axis], vec3d.normalize(vec3d.lerp(from[axis], to[axis], fraction)));
    worst.distance = Math.max(worst.distance, distance);
    worst.degrees = Math.max(worst.degrees, turned('forward'), turned('up'));
  }
  return worst;
}

/** How far the farthest point is from the centre line of the layout's first route. */
export const farthestFromCentre = (points, layout) =>
  farthestFrom(
    points,
    fineSections(layout).map((rings) => rings.map(({ centre }) => centre)),
  );
