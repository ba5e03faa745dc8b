// The nodes in a part of the picture. The track's index leads to them, so the rest of the layout costs nothing.
import { vec3d } from 'wgpu-matrix';
import type { View } from '../gpu/camera.ts';
import type { RouteId } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import type { BoxTest } from '../math/box-tree.ts';
import type { Vec3 } from '../math/vector.ts';
import type { Track } from '../track/track.ts';
import type { Pointer } from './drag.ts';

/** How far the box at `boxes[at…]` reaches from the camera along a direction. */
export function reachOfBox({ position }: View, direction: Vec3, boxes: Float64Array, at = 0): number {
  let reach = 0;
  for (let axis = 0; axis < 3; axis++)
    reach += direction[axis] * (boxes[direction[axis] > 0 ? at + axis + 3 : at + axis] - position[axis]);
  return reach;
}

/** Passes any box with a point within so many pixels of the pointer, across and down. */
function aroundPointer({ x, y, view }: Pointer, pixels: number): BoxTest {
  const perPixel = (2 * view.halfHeight) / view.height;
  const sides = [1, -1].flatMap((sign) =>
    [
      { axis: view.right, centre: x - view.width / 2 },
      { axis: view.up, centre: view.height / 2 - y },
    ].map(({ axis, centre }) => {
      const edge = (sign * centre - pixels) * perPixel;
      const inward = vec3d.mulScalar(axis, sign);
      return view.orthographic
        ? { inward, least: edge }
        : { inward: vec3d.addScaled(inward, view.forward, -edge), least: 0 };
    }),
  );
  return (boxes, at) => sides.every(({ inward, least }) => reachOfBox(view, inward, boxes, at) >= least);
}

/** In the layout's order, all the nodes within so many pixels of the pointer, and some more. */
export function nodesNear(track: Track, pointer: Pointer, pixels: number): NodePlace[] {
  const found = new Map<RouteId, Set<number>>();
  // A span's box holds both its nodes. The pixel to spare is for rounding.
  track.index.search(aroundPointer(pointer, pixels + 1), ({ route, index }) => {
    found.set(route, (found.get(route) ?? new Set<number>()).add(index).add(index + 1));
  });
  return track.layout.routes.flatMap((route, routeIndex) => {
    const { id, nodes } = route;
    // A lone node may have no span.
    const indices = nodes.length === 1 ? [0] : [...(found.get(id) ?? [])].sort((a, b) => a - b);
    return indices
      .filter((index) => index < nodes.length)
      .map((nodeIndex) => ({ route, node: nodes[nodeIndex], routeIndex, nodeIndex }));
  });
}
