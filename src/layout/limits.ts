import { hypot } from '../math/repeatable.ts';
import { InputError } from './input-error.ts';
import type { Layout, Route, Shape, TrackNode } from './layout.ts';
import { findRoute } from './lookup.ts';
import { ZONE_NUMBERS, type Zone } from './zone.ts';

export const LIMITS = {
  nodes: 100_000,
  sections: 1_000_000,
  routes: 1_000,
  zones: 1_000,
  coordinate: 100_000,
  fileBytes: 64 * 1024 * 1024,
  /** Degrees of tilt, tangent yaw and pitch: a hundred turns. */
  angle: 36_000,
  tangentDistance: 20,
  extent: 1_000,
  smoothing: 1_000,
  junctionThreshold: 1_000,
  shortestSection: 0.01,
  longestSection: 1_000,
  /** Any zone setting or ship stat. */
  setting: 1_000_000,
} as const;

const written = (value: number) => value.toLocaleString('en-US');

export function checkCount(what: 'nodes' | 'sections' | 'routes' | 'zones', count: number): void {
  if (count > LIMITS[what]) {
    throw new InputError(`${written(count)} ${what} are too many; the limit is ${written(LIMITS[what])}`);
  }
}

/** Also refuses NaN, which fails every comparison. */
function checkRange(what: string, value: number, low: number, high: number): void {
  if (value >= low && value <= high) return;
  throw new InputError(`${what} is ${value}; it must be from ${written(low)} to ${written(high)}`);
}

function checkSizes(what: string, values: readonly number[], limit: number): void {
  for (const value of values) checkRange(what, value, -limit, limit);
}

/** Runs `check`, and puts the place in front of its complaint. */
function at(place: () => string, check: () => void): void {
  try {
    check();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place()}: ${error.message}`) : error;
  }
}

function checkShape({ leftFloor, leftWall, rightFloor, rightWall }: Shape): void {
  for (const extent of [leftFloor, leftWall, rightFloor, rightWall])
    checkSizes('an extent', extent, LIMITS.extent);
}

function checkNode(node: TrackNode): void {
  checkSizes('a coordinate', node.position, LIMITS.coordinate);
  checkRange('the tilt', node.tilt, -LIMITS.angle, LIMITS.angle);
  checkRange('the tangent yaw', node.tangentYaw, -LIMITS.angle, LIMITS.angle);
  checkRange('the tangent pitch', node.tangentPitch, -LIMITS.angle, LIMITS.angle);
  checkRange('the tangent distance', node.tangentDistance, 0, LIMITS.tangentDistance);
  checkShape(node.shape);
}

function checkZone(zone: Zone): void {
  checkSizes('a coordinate', zone.position, LIMITS.coordinate);
  checkSizes('a rotation', zone.rotation, LIMITS.angle);
  checkSizes('a size', zone.scale, 2 * LIMITS.coordinate);
  for (const key of ZONE_NUMBERS) checkRange(key, zone[key], -LIMITS.setting, LIMITS.setting);
}

/** From chords and handles, so that nothing has to be built to refuse a layout. */
function estimateSections(layout: Layout, route: Route): number {
  const { nodes } = route;
  const afterLast = route.closed ? nodes[0] : findRoute(layout, route.link)?.nodes[0];
  let sections = 0;
  for (const [index, from] of nodes.entries()) {
    const to = nodes[index + 1] ?? afterLast;
    if (!to || from.jump || from.teleporter) continue;
    const [a, b] = [from.position, to.position];
    const stretch = Math.max(1, (from.tangentDistance + to.tangentDistance) / 4);
    const length = hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]) * stretch;
    sections += Math.max(1, Math.round(length / layout.sectionLength));
  }
  return sections;
}

/** Throws an InputError that names the first value that is past a limit, NaN or infinite. */
export function checkLimits(layout: Layout): void {
  const { routes, zones, reference } = layout;
  checkCount('routes', routes.length);
  checkCount('zones', zones.length);
  checkCount(
    'nodes',
    routes.reduce((sum, route) => sum + route.nodes.length, 0),
  );
  checkRange('the section length', layout.sectionLength, LIMITS.shortestSection, LIMITS.longestSection);
  checkRange('the junction threshold', layout.junctionThreshold, 0, LIMITS.junctionThreshold);
  for (const [r, route] of routes.entries()) {
    checkRange(`route ${r}: the entrance smoothing`, route.entranceSmoothing, 0, LIMITS.smoothing);
    checkRange(`route ${r}: the exit smoothing`, route.exitSmoothing, 0, LIMITS.smoothing);
    for (const [n, node] of route.nodes.entries())
      at(
        () => `route ${r}, node ${n}`,
        () => checkNode(node),
      );
  }
  for (const [z, zone] of zones.entries())
    at(
      () => `zone ${z}`,
      () => checkZone(zone),
    );
  for (const [key, value] of Object.entries(layout.play.ship.stats)) {
    if (typeof value === 'number') checkRange(`the ship's ${key}`, value, -LIMITS.setting, LIMITS.setting);
  }
  if (reference) {
    checkSizes('a coordinate of the reference image', reference.position, LIMITS.coordinate);
    checkRange('the width of the reference image', reference.width, 0, 2 * LIMITS.coordinate);
    checkRange('the opacity of the reference image', reference.opacity, 0, 1);
  }
  checkCount(
    'sections',
    routes.reduce((sum, route) => sum + estimateSections(layout, route), 0),
  );
}
