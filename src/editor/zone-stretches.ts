import { Vec3 } from 'cannon-es';
import { vec3d } from 'wgpu-matrix';
import { pathOf } from '../edits/zone-geometry.ts';
import { jumpZonesOf } from '../layout/jump-zone.ts';
import type { Layout } from '../layout/layout.ts';
import type { ZoneFrame, ZoneId } from '../layout/zone.ts';
import type { Triple } from '../math/vector.ts';
import { NearbyBoxes, touches } from '../sim/craft/zone-boxes.ts';
import { ZoneFinder } from '../sim/craft/zone-finder.ts';
import { withRouteNames } from '../track/route-names.ts';
import type { Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';

/** An unbroken piece of one route's centre line on which a zone acts. */
export interface Stretch {
  readonly zone: ZoneFrame;
  readonly first: Span;
  last: Span;
  length: number;
  readonly points: Triple[];
}

/** `actingOn` gives the zones that a craft would feel on a step. */
function stretchesOf(
  track: Track,
  zones: readonly ZoneFrame[],
  actingOn: (from: Vec3, to: Vec3) => ZoneFrame[],
): Map<ZoneId, Stretch[]> {
  const stretches = new Map<ZoneId, Stretch[]>(zones.map(({ id }) => [id, []]));
  const begin = (zone: ZoneFrame, span: Span, point: Triple) => {
    const stretch = { zone, first: span, last: span, length: 0, points: [point] };
    stretches.get(zone.id)?.push(stretch);
    return stretch;
  };
  let open: Stretch[] = [];
  for (const span of zones.length > 0 ? track.spans() : []) {
    const path = pathOf(span);
    if (span.index === 0 || path.length === 0) open = [];
    for (let i = 1; i < path.length; i++) {
      open = actingOn(new Vec3(...path[i - 1]), new Vec3(...path[i])).map(
        (zone) => open.find((stretch) => stretch.zone === zone) ?? begin(zone, span, path[i - 1]),
      );
      for (const stretch of open) {
        stretch.last = span;
        stretch.length += vec3d.distance(path[i - 1], path[i]);
        stretch.points.push(path[i]);
      }
    }
  }
  return stretches;
}

/** Where each zone is the one in force, as a craft would find it: not muted, and with no smaller zone there. */
export function governedStretches(track: Track): Map<ZoneId, Stretch[]> {
  const finder = new ZoneFinder(track.layout.zones);
  return stretchesOf(track, track.layout.zones, (from, to) => {
    const zone = finder.along(from, to);
    return zone ? [zone] : [];
  });
}

/** Jump zones act together, so each that is not muted has all the track within it. */
export function jumpZoneStretches(track: Track): Map<ZoneId, Stretch[]> {
  const zones = jumpZonesOf(track.layout);
  const nearby = new NearbyBoxes(zones);
  return stretchesOf(track, zones, (from, to) =>
    nearby.boxes.slice(0, nearby.find(from, to)).flatMap((box) => (touches(box, from, to) ? box.zone : [])),
  );
}

/** "route 0, nodes 2–5; all of route 1". One that runs on past a closed route's last node is one stretch. */
export function describeStretches(layout: Layout, stretches: readonly Stretch[]): string {
  const places = layout.routes.flatMap(({ id, nodes, closed }, route) => {
    const runs = stretches
      .filter(({ first }) => first.route === id)
      .map(({ first, last }) => ({ from: first.index, to: last.index + 1 }));
    const [head, tail] = [runs[0], runs[runs.length - 1]];
    if (closed && runs.length > 1 && head.from === 0 && tail.to === nodes.length)
      runs.splice(0, runs.length, ...runs.slice(1, -1), { from: tail.from, to: nodes.length + head.to });
    return runs.map(({ from, to }) => {
      if (to - from >= nodes.length) return `all of route ${route}`;
      // A route that is linked on to another has a span after its last node.
      return `route ${route}, nodes ${from}–${closed ? to % nodes.length : to < nodes.length ? to : 'end'}`;
    });
  });
  return withRouteNames(places.join('; '), layout);
}
