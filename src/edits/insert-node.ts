import { vec3d } from 'wgpu-matrix';
import { createNode } from '../layout/create.ts';
import type { Layout, NodeId, Route, TrackNode } from '../layout/layout.ts';
import { findRoute, placesOf } from '../layout/lookup.ts';
import { blendShapes } from '../layout/shapes.ts';
import { EASINGS, type Easing, ease } from '../math/easing.ts';
import { fractionAlong, type Triple, triple } from '../math/vector.ts';
import { writePosition } from '../track/plan/centre-line.ts';
import { tiltChange } from '../track/plan/node-frames.ts';
import { planSpans } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { isSteep, twistOf } from '../track/plan/span-roll.ts';
import { CrossSection } from '../track/rings/cross-section.ts';
import type { Span } from '../track/span.ts';
import { nodeAfter } from './add-nodes.ts';
import { type Aim, aimNodes, aimsOf, astrayOf, tidy } from './aim.ts';
import { changeRoute, keepPads } from './changes.ts';
import type { Edited } from './edited.ts';
import { unwindTilts } from './unwind.ts';

const SAMPLES = Array.from({ length: 33 }, (_, i) => i / 32);
const DISTANCE_RANGE = [0.2, 3];
const SEARCH_STEPS = 24;
/** Radians of twist within which a span clearly goes the short way round. */
const SHORT_WAY = 3.1;

function curveOf({ plan, at }: Span): Triple[] {
  const point = new Float64Array(3);
  return SAMPLES.map((t) => {
    writePosition(plan, at, t, point, 0);
    return triple(point);
  });
}

function squaredDistanceTo(line: readonly Triple[], point: Triple): number {
  const distances = line.slice(1).map((to, i) => {
    const fraction = Math.max(0, Math.min(1, fractionAlong(point, line[i], to)));
    return vec3d.distSq(point, vec3d.lerp(line[i], to, fraction));
  });
  return Math.min(...distances);
}

/** The tangent distance for the route's node `index` with which its two spans stray least from `line`. */
function fitTangentDistance(layout: Layout, route: Route, index: number, line: readonly Triple[]): number {
  const strayAt = (tangentDistance: number) => {
    const nodes = route.nodes.with(index, { ...route.nodes[index], tangentDistance });
    const chain = chainsOf(changeRoute(layout, route.id, { nodes })).get(route.id) as RouteChain;
    const points = planSpans(chain, index - 1, index + 1, layout.sectionLength).flatMap(curveOf);
    return Math.max(...points.filter((_, i) => i % 4 === 2).map((point) => squaredDistanceTo(line, point)));
  };
  if (strayAt(1) < 1e-12) return 1;
  let [low, high] = DISTANCE_RANGE;
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const third = (high - low) / 3;
    if (strayAt(low + third) < strayAt(high - third)) high -= third;
    else low += third;
  }
  return Math.round(500 * (low + high)) / 1000;
}

/** The easing that is most like the part of `easing` between two fractions. */
function easingOfPart(easing: Easing, from: number, to: number): Easing {
  const [start, end] = [ease(easing, from), ease(easing, to)];
  const wanted = SAMPLES.map((x) => ease(easing, from + (to - from) * x));
  const errors = EASINGS.map((candidate) =>
    Math.max(...SAMPLES.map((x, i) => Math.abs(start + (end - start) * ease(candidate, x) - wanted[i]))),
  );
  return EASINGS[errors.indexOf(Math.min(...errors))];
}

function withNodes(layout: Layout, route: Route, index: number, from: TrackNode, node: TrackNode): Layout {
  return changeRoute(layout, route.id, { nodes: route.nodes.toSpliced(index, 1, from, node) });
}

/**
 * A node in a steep span brings new headings, from which the tilts of the verticals round it now count. This turns
 * their floors back, and takes out the whole turns that this leaves in spans that had none.
 */
function keepSteepFloor(before: Layout, after: Layout, aims: ReadonlyMap<NodeId, Aim>, split: Span): Layout {
  const chain = chainsOf(before).get(split.route) as RouteChain;
  const spans = planSpans(chain, 0, chain.spanCount, before.sectionLength).filter(isSteep);
  const ends = placesOf(
    before,
    spans.flatMap(({ from, to }) => [from.id, to.id]),
  );
  const aimed = aimNodes(after, aims);
  const kept = aimNodes(aimed, astrayOf(aimed, new Map([...aimsOf(before, ends), ...aims])));
  const short = new Set(
    spans.filter((span) => Math.abs(twistOf(span)) < SHORT_WAY).map(({ from }) => from.id),
  );
  const inserted = (findRoute(after, split.route) as Route).nodes[split.index + 1];
  return unwindTilts(kept, ({ id }) => short.has(id === inserted.id ? split.from.id : id));
}

/** Puts a node `fraction` of the way along a span, and keeps the track as it is. In a gap it becomes the landing. */
export function insertNode(layout: Layout, span: Span, fraction = 0.5): Edited {
  const { from, to, index } = span;
  const route = findRoute(layout, span.route) as Route;
  const sharingPads = (after: Layout, { id }: TrackNode): Edited => ({
    layout: keepPads(layout, after, [from.id], [id]),
    select: { nodes: [id] },
  });
  if (span.isGap) {
    const landing = nodeAfter(to, vec3d.lerp(from.position, to.position, fraction));
    return sharingPads(withNodes(layout, route, index, from, landing), landing);
  }
  const ring = new CrossSection().cut(span, fraction);
  const tapers = JSON.stringify(from.shape) !== JSON.stringify(to.shape);
  const easingOf = (start: number, end: number) =>
    tapers ? easingOfPart(from.interpolation, start, end) : from.interpolation;
  const node = createNode(triple(ring.centre), {
    ...from,
    tilt: tidy(from.tilt + fraction * tiltChange(chainsOf(layout).get(route.id) as RouteChain, index)),
    shape: tapers ? blendShapes(from.shape, to.shape, ease(from.interpolation, fraction)) : from.shape,
    interpolation: easingOf(fraction, 1),
  });
  const aims = aimsOf(layout, placesOf(layout, [from.id, to.id]));
  aims.set(node.id, { forward: triple(ring.forward), right: triple(ring.across) });
  const inserted = withNodes(layout, route, index, { ...from, interpolation: easingOf(0, fraction) }, node);
  const aimed = isSteep(span) ? keepSteepFloor(layout, inserted, aims, span) : aimNodes(inserted, aims);
  const longer = findRoute(aimed, route.id) as Route;
  const tangentDistance = fitTangentDistance(aimed, longer, index + 1, curveOf(span));
  const nodes = longer.nodes.with(index + 1, { ...longer.nodes[index + 1], tangentDistance });
  return sharingPads(changeRoute(aimed, route.id, { nodes }), node);
}
