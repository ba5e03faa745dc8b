import { vec3d } from 'wgpu-matrix';
import { Session } from '../../../src/editor/session.ts';
import { nearestOnEdge, outwardAt } from '../../../src/track/joins/edges.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { baseRingValue, edgeOf } from '../../../src/track/rings/rings.ts';
import { walkFrom } from '../../../src/track/walk.ts';
import { routeThrough } from '../../support/layouts.js';

/** A session on the layout, which keeps what it reports in `reports`, a list for each edit. */
export function sessionOn(layout) {
  const session = Object.assign(new Session(), { reports: [] });
  session.broke.on((joins) => session.reports.push(joins));
  session.replace(layout);
  return session;
}

/** All of a route's nodes, or those at the indices. */
export function placesIn(layout, routeIndex, indices) {
  const route = layout.routes[routeIndex];
  return (indices ?? [...route.nodes.keys()]).map((nodeIndex) => ({
    route,
    routeIndex,
    nodeIndex,
    node: route.nodes[nodeIndex],
  }));
}

/** Beside the host from `ring` for so many sections, with its nodes `outs` units beyond the edge. */
export function laneBeside(ring, sections, side, outs) {
  const { rings } = walkFrom(ring, 1, sections);
  const points = outs.map((out, index) => {
    const place = rings[Math.round(((rings.length - 1) * index) / (outs.length - 1))];
    return [...vec3d.addScaled(baseRingValue(place, edgeOf(side)), outwardAt(place, side), out)];
  });
  return routeThrough(points);
}

/** How a junction's lane meets its host: units off the edge, and the cosines between their headings and their floors. */
export function fitOf({ branch, host, side }) {
  const cosine = (axis) => vec3d.dot(baseRingValue(branch, axis), baseRingValue(host, axis));
  const spans = [host.span.previous, host.span, host.span.next].filter(Boolean);
  const gaps = spans.map((span) => nearestOnEdge(span, side, baseRingValue(branch, RING.CENTRE)).distance);
  return { gap: Math.min(...gaps), heading: cosine(RING.FORWARD), floor: cosine(RING.UP) };
}
