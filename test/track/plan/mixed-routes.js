import { randomFrom } from '../../support/compass.js';
import { routeThrough, shapeOfWidth } from '../../support/layouts.js';

const WIDE = shapeOfWidth(30);

/** Ways in which a node is not ordinary. Each is given the node before it and the one before that. */
const ODDITIES = [
  () => ({ tangentYaw: 20 }),
  () => ({ tangentPitch: -15 }),
  () => ({ tangentDistance: 0.2 }),
  () => ({ tangentDistance: 1.3 }),
  () => ({ jump: true }),
  () => ({ teleporter: true }),
  () => ({ tilt: 400 }),
  () => ({ tilt: -0 }),
  (last) => ({ tilt: last.tilt }),
  (last) => ({ position: last.position }),
  (_, earlier) => ({ position: earlier.position }),
  ({ position: [x, y, z] }) => ({ position: [x, y + 20, z] }),
  ({ position: [x, y, z] }) => ({ position: [x, y + 20, z + 10] }),
  ({ position: [x, y, z] }) => ({ position: [x, y, z + 20] }),
];

function wander(random, start, count) {
  const nodes = [0, 10].map((ahead) => ({ position: [start[0], start[1], start[2] + ahead], tilt: 0 }));
  while (nodes.length < count) {
    const [x, y, z] = nodes.at(-1).position;
    const position = [x + random.between(-8, 8), y + random.between(-5, 5), z + random.between(4, 20)];
    const oddity = ODDITIES[Math.floor(random.between(0, 4 * ODDITIES.length))];
    const shape = nodes.length % 40 > 30 ? { shape: WIDE } : {};
    nodes.push({
      position,
      tilt: random.between(-40, 40),
      ...shape,
      ...oddity?.(nodes.at(-1), nodes.at(-2)),
    });
  }
  return nodes;
}

/** A closed route, and an open one that links to another: long runs of ordinary nodes, broken by every other kind. */
export function mixedRoutes(seed) {
  const random = randomFrom(seed);
  const [x, y] = [400 * (seed % 5) - 800, -100];
  const target = routeThrough(wander(random, [x, y, 100], 70));
  return [
    routeThrough(wander(random, [x + 200, y, -400], 20), { closed: true }),
    routeThrough(wander(random, [x, y, -1500], 140), { link: target.id }),
    target,
  ];
}
