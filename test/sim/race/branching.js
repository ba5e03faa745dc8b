// Ovals with branches of every kind, each built with a pole that any way round must circle.
import { createZone } from '../../../src/layout/create.ts';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import { flagged, randomFrom } from '../courses.js';

/** Straights along Z at x = 0 and x = 2 · `radius`, driven clockwise from the origin. */
export class Oval {
  constructor(straight = 200, radius = 40) {
    Object.assign(this, { straight, radius, length: 2 * straight + 2 * Math.PI * radius });
  }

  /** The point at a distance from the origin, moved `inward` from the centre line. */
  at(distance, inward = 0) {
    const { straight, radius, length } = this;
    const halves = Math.floor((distance + straight / 2) / (length / 2));
    const along = distance + straight / 2 - (halves * length) / 2;
    const angle = Math.max(0, along - straight) / radius;
    const x = -(radius - inward) * Math.cos(angle);
    const z = Math.min(along, straight) - straight / 2 + (radius - inward) * Math.sin(angle);
    return halves % 2 === 0 ? [radius + x, 0, z] : [radius - x, 0, -z];
  }

  /** Its nodes, with the first at `start`. */
  from(start) {
    const count = Math.round(this.length / 20);
    return Array.from({ length: count }, (_, i) => this.at(start + (this.length * i) / count));
  }

  /** A lane between two distances, `inward` of the track, with ramps `ramp` long. With `to` first it is backwards. */
  lane(from, to, inward, { ramp = 22, edge = 2 * Math.sign(inward) } = {}) {
    const way = Math.sign(to - from);
    const [first, last] = [from + way * ramp, to - way * ramp];
    const count = Math.max(2, Math.round(Math.abs(last - first) / 18));
    const middle = Array.from({ length: count + 1 }, (_, i) =>
      this.at(first + ((last - first) * i) / count, inward),
    );
    return [this.at(from, edge), ...middle, this.at(to, edge)];
  }

  /** Leaves with the traffic at `from`, turns about `inward` of the track, and merges with it at the earlier `to`. */
  loopBack(from, to, inward) {
    const turn = (at, way) => [
      this.at(at, 2 * Math.sign(inward)),
      this.at(at + 16 * way, 0.3 * inward),
      this.at(at + 16 * way, 0.75 * inward),
      this.at(at, inward),
    ];
    return [...turn(from, 1), this.at((from + to) / 2, inward), ...turn(to, -1).reverse()];
  }

  /** Across the infield from the first straight to the second at about `z`, for traffic along +Z if `way` is 1. */
  crossover(z, way = 1) {
    const width = 2 * this.radius;
    const half = [
      [2, -32],
      [14, -10],
    ];
    const points = [...half, [width / 2, 0], ...half.map(([x, back]) => [width - x, back]).reverse()];
    const drawn = points.map(([x, back]) => [x, 0, z + way * back]);
    return way > 0 ? drawn : drawn.reverse();
  }
}

export const circuitWith = (points, ...branches) =>
  layoutOf(routeThrough(points, { closed: true }), ...branches.map((branch) => routeThrough(branch)));

/** A point turned about the origin, after mirroring if `mirror` is −1. */
export function turned([x, y, z], degrees, mirror = 1) {
  const [sine, cosine] = [Math.sin, Math.cos].map((part) => part((degrees * Math.PI) / 180));
  return [mirror * x * cosine + z * sine, y, z * cosine - mirror * x * sine];
}

export const turnedLayout = (layout, ...turn) => ({
  ...layout,
  routes: layout.routes.map((route) => ({
    ...route,
    nodes: route.nodes.map((node) => ({ ...node, position: turned(node.position, ...turn) })),
  })),
});

export const withFlag = (points, at, flag) =>
  flagged(points, {}).map((node, i) => (i === at ? { ...node, [flag]: true } : node));

/** A seeded oval with a lane or a loop by its first straight, and often a branch of that, a crossover and a street. */
export function branchingLayout(seed) {
  const random = randomFrom(seed);
  const between = (low, high) => low + (high - low) * random();
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
  const oval = new Oval(between(220, 280), between(36, 50));
  const [back, front] = [between(-70, -45), between(45, 70)];
  const start = oneOf(between(-35, 35), between(-35, 35), between(0, oval.length));
  const routes = [routeThrough(oval.from(start), { closed: true })];
  const kinds = [];
  const add = (kind, points) => {
    const twist = oneOf('plain', 'plain', 'teleporter', 'linked');
    const drawn = oneOf(points, points.toReversed());
    const middle = Math.floor(points.length / 2);
    kinds.push(`${twist} ${drawn === points ? '' : 'backwards '}${kind}`);
    if (twist !== 'linked') return routes.push(routeThrough(withFlag(drawn, middle - 1, twist)));
    const rest = routeThrough(drawn.slice(middle));
    return routes.push(routeThrough(drawn.slice(0, middle), { link: rest.id }), rest);
  };

  const lane = oneOf('pit lane', 'pit lane', 'loop', 'square lane', 'side lane');
  if (lane === 'loop') add(lane, oval.loopBack(front, back, -between(24, 45)));
  if (lane === 'square lane') add(lane, oval.lane(back, front, -between(10, 16), { ramp: 1 }));
  if (lane === 'side lane') {
    const ends = [back - 30, back, front, front + 30].map((at) => oval.at(at, -4.5));
    const points = [...ends.slice(0, 2), oval.at(-20, -14), oval.at(20, -14), ...ends.slice(2)];
    const nodes = oneOf(points, points.toReversed());
    kinds.push(`${nodes === points ? '' : 'backwards '}${lane}`);
    routes.push(routeThrough(nodes.map((position, i) => ({ position, sideConnect: i === 0 || i === 4 }))));
  }
  if (lane === 'pit lane') {
    add(lane, oval.lane(back, front, -9));
    const branch = oneOf(null, [back + 28, front + 40], [back - 40, front - 28]);
    if (branch) {
      const points = oval.lane(...branch, -20, { ramp: 20 });
      points[branch[0] > back ? 0 : points.length - 1][0] = -11;
      add('branch of the pit lane', points);
    }
  }

  // A short circuit is a way round if it holds the line, and a loop that comes to nothing if it does not.
  let end = -1;
  if (random() < 0.6) {
    const z = between(50, oval.straight / 2 - 40);
    const points = oval.crossover(z, oneOf(1, -1));
    const keepsTop = points[0][0] > oval.radius;
    add(keepsTop ? 'short circuit' : 'shortcut', points);
    const along = (start + oval.length) % oval.length;
    // Too near a junction to tell.
    if ([z + 32, oval.length / 2 - z - 32].some((at) => Math.abs(along - at) < 40))
      return branchingLayout(seed + 1e6);
    if (keepsTop && along > z + 32 && along < oval.length / 2 - z - 32) end = 1;
  } else if (random() < 0.5) add('inner lane', oval.lane(back + 10, front + 10, 9));
  if (random() < 0.3) {
    const z = -oval.straight / 2 + 8;
    kinds.push('street');
    routes.push(routeThrough([-8, oval.radius, 2 * oval.radius + 20].map((x) => [x, 0, z])));
  }

  const bounds = oneOf('walls', 'walls', 'no walls', 'zero-g');
  const open = bounds === 'walls' ? {} : { allowOob: true, leftWall: false, rightWall: false };
  const turn = [between(0, 360), oneOf(1, -1)];
  const layout = {
    ...layoutOf(
      ...routes.map((route) => ({ ...route, nodes: route.nodes.map((node) => ({ ...node, ...open })) })),
    ),
    zones: bounds === 'zero-g' ? [createZone({ scale: [5000, 5000, 5000], zeroG: true })] : [],
  };
  return {
    layout: turnedLayout(layout, ...turn),
    pole: turned([oval.radius, 0, end * (oval.straight / 2 + oval.radius / 3)], ...turn),
    mirror: turn[1],
    name: [...kinds, bounds].join(', '),
  };
}
