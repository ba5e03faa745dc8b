import { vec3d } from 'wgpu-matrix';
import { edgesOfZone, pathOf } from '../edits/zone-geometry.ts';
import type { Ray, View } from '../gpu/camera.ts';
import { allZonesOf } from '../layout/jump-zone.ts';
import type { Layout, TrackNode } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import type { ZoneFrame } from '../layout/zone.ts';
import { clamp } from '../math/scalar.ts';
import { fractionAlong, type Triple, triple, type Vec3 } from '../math/vector.ts';
import type { Crossing } from '../track/crossings/crossing.ts';
import { RING } from '../track/rings/ring-layout.ts';
import { ringValue } from '../track/rings/rings.ts';
import type { Place, Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import type { Pointer } from './drag.ts';
import { nodesNear, reachOfBox } from './nodes-in-view.ts';
import type { Session } from './session.ts';

/** Pixels from the pointer within which a point, or a line, is picked. */
export const POINT_REACH = 11;
export const LINE_REACH = 7;
/** A line is cut off this far in front of the camera. */
const NEAR_CUT = 0.1;

/** Units from the corners of a crossing's plate within which a click is on it. */
const PLATE_REACH = 1.5;

const pixel: Triple = [0, 0, 0];

export function pixelsTo({ x, y, view }: Pointer, point: Vec3): number {
  if (!view.project(point, pixel)) return Infinity;
  return Math.sqrt((pixel[0] - x) * (pixel[0] - x) + (pixel[1] - y) * (pixel[1] - y));
}

/** The line's ends on the screen, less any part behind the camera. */
export function projectLine(view: View, from: Vec3, to: Vec3): [Triple, Triple] | null {
  const [a, b] = [from, to].map(
    (end) => vec3d.dot(vec3d.subtract(end, view.position), view.forward) - NEAR_CUT,
  );
  const cut = (end: Vec3, depth: number) =>
    view.orthographic || depth >= 0 ? end : vec3d.lerp(from, to, a / (a - b));
  const ends: [Triple, Triple] = [triple(pixel), triple(pixel)];
  if (!view.orthographic && a < 0 && b < 0) return null;
  if (!view.project(cut(from, a), ends[0]) || !view.project(cut(to, b), ends[1])) return null;
  ends[0][2] = ends[1][2] = 0;
  return ends;
}

export function pixelsToLine({ x, y, view }: Pointer, from: Vec3, to: Vec3): number {
  const ends = projectLine(view, from, to);
  if (!ends) return Infinity;
  return vec3d.distance([x, y, 0], vec3d.lerp(...ends, clamp(fractionAlong([x, y, 0], ...ends), 0, 1)));
}

/** The item at the least distance, if any is within `reach`. */
export function nearest<Item>(
  items: Iterable<Item>,
  reach: number,
  distanceTo: (item: Item) => number,
): Item | undefined {
  let best: Item | undefined;
  let least = reach;
  for (const item of items) {
    const distance = distanceTo(item);
    if (distance < least) [best, least] = [item, distance];
  }
  return best;
}

/** Of nodes that lie on one another in the picture, the one nearer the camera: a unit of depth counts as so many pixels. */
const DEPTH_WEIGHT = 1e-4;

const farnessOf = (pointer: Pointer, { position }: TrackNode) =>
  pixelsTo(pointer, position) + DEPTH_WEIGHT * pixel[2];

/** Looks at every node. With a track to hand, `placeUnder` finds the same one sooner. */
export function pickNode(layout: Layout, pointer: Pointer): TrackNode | undefined {
  const all = layout.routes.flatMap(({ nodes }) => nodes);
  return nearest(all, POINT_REACH, (node) => farnessOf(pointer, node));
}

export function placeUnder(track: Track, pointer: Pointer): NodePlace | undefined {
  const { view } = pointer;
  const whole = track.index.bounds();
  // An orthographic view shows what is behind the camera too, and that counts as nearer the pointer.
  const behind = whole && view.orthographic ? reachOfBox(view, vec3d.negate(view.forward), whole) : 0;
  const near = nodesNear(track, pointer, POINT_REACH + DEPTH_WEIGHT * Math.max(0, behind));
  return nearest(near, POINT_REACH, ({ node }) => farnessOf(pointer, node));
}

export const nodeUnder = (track: Track, pointer: Pointer): TrackNode | undefined =>
  placeUnder(track, pointer)?.node;

export function nodesInMarquee({ routes }: Layout, from: Pointer, to: Pointer): NodePlace[] {
  const inside: NodePlace[] = [];
  for (const [routeIndex, route] of routes.entries()) {
    for (let nodeIndex = 0; nodeIndex < route.nodes.length; nodeIndex++) {
      const node = route.nodes[nodeIndex];
      if (!to.view.project(node.position, pixel)) continue;
      const between =
        (pixel[0] - from.x) * (pixel[0] - to.x) <= 0 && (pixel[1] - from.y) * (pixel[1] - to.y) <= 0;
      if (between) inside.push({ route, node, routeIndex, nodeIndex });
    }
  }
  return inside;
}

/** By their edges only, since a zone may enclose the whole track. */
export function pickZone(layout: Layout, pointer: Pointer): ZoneFrame | undefined {
  return nearest(allZonesOf(layout), LINE_REACH, (zone) =>
    Math.min(...edgesOfZone(zone).map(([from, to]) => pixelsToLine(pointer, from, to))),
  );
}

export interface TrackHit extends Place {
  readonly point: Triple;
  /** Along the ray. */
  readonly distance: number;
}

function rayMeetsBox({ origin, direction }: Ray, boxes: Float64Array, at: number, margin: number): boolean {
  let [enter, leave] = [-Infinity, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const step = direction[axis] || Number.MIN_VALUE;
    const a = (boxes[at + axis] - margin - origin[axis]) / step;
    const b = (boxes[at + axis + 3] + margin - origin[axis]) / step;
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  return enter <= leave;
}

/** Takes the section as a flat strip, a little long so that a bend leaves no gap between two. */
function hitSection(
  span: Span,
  section: number,
  { origin, direction }: Ray,
  margin: number,
): TrackHit | null {
  const value = (ring: number, name: number) => ringValue({ span, section: section + ring }, name);
  const [start, end, up] = [value(0, RING.CENTRE), value(1, RING.CENTRE), value(0, RING.UP)];
  const distance = vec3d.dot(vec3d.subtract(start, origin), up) / vec3d.dot(direction, up);
  const point = triple(vec3d.addScaled(origin, direction, distance));
  const along = fractionAlong(point, start, end);
  const [left, right] = [value(0, RING.LEFT), value(0, RING.RIGHT)];
  const beyondEdge = (Math.abs(fractionAlong(point, left, right) - 0.5) - 0.5) * vec3d.distance(left, right);
  if (!(Math.abs(along - 0.5) <= 0.8 && beyondEdge <= margin)) return null;
  return { span, section: section + clamp(along, 0, 1), point, distance };
}

/** The nearest floor under the pointer, taken `margin` units wider on each side. */
export function pickTrack(
  track: Track,
  { x, y, view }: Pointer,
  margin = 0.5,
  accepts: (span: Span) => boolean = () => true,
): TrackHit | null {
  const ray = view.rayThrough(x, y);
  let best: TrackHit | null = null;
  track.index.search(
    (boxes, at) => rayMeetsBox(ray, boxes, at, margin),
    (span) => {
      for (let section = 0; section < span.sections && accepts(span); section++) {
        const hit = hitSection(span, section, ray, margin);
        if (hit && (view.orthographic || hit.distance > 0) && hit.distance < (best?.distance ?? Infinity))
          best = hit;
      }
    },
  );
  return best;
}

/** A step of the way that craft go, over a jump too: on the floor under the pointer, or within `reach` units in the picture. */
export function pickStep(track: Track, pointer: Pointer, reach: number): [Triple, Triple] | undefined {
  const hit = pickTrack(track, pointer);
  const steps = (hit ? [hit.span] : track.spans())
    .map(pathOf)
    .flatMap((path) => path.slice(1).map((to, at): [Triple, Triple] => [path[at], to]));
  const unitsTo = ([from]: Triple[]) => pixelsTo(pointer, from) * pointer.view.unitsPerPixel(from);
  return nearest(steps, hit ? Infinity : reach, unitsTo);
}

/** The crossing at a point of the track, or, with more `slack`, near it. */
export function crossingAt(track: Track, point: Vec3, slack = 0): Crossing | undefined {
  return nearest(track.crossings, slack, ({ position, size, plate }) =>
    plate
      .flat()
      .reduce(
        (least, corner) => Math.min(least, vec3d.distance(corner, point) - PLATE_REACH),
        vec3d.distance(position, point) - Math.max(PLATE_REACH, 0.8 * size),
      ),
  );
}

/** Units that a crossing may have moved since it was selected, and still be the same one. */
const CROSSING_DRIFT = 6;

export function selectedCrossing({ track, selection }: Session): Crossing | undefined {
  return selection.crossing ? crossingAt(track, selection.crossing, CROSSING_DRIFT) : undefined;
}
