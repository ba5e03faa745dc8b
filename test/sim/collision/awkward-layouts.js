// Seeded layouts on which a wall's own line, carried on, would cross open floor.
import { DEFAULT_SHAPE } from '../../../src/layout/create.ts';
import { layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { flagged, randomFrom } from '../courses.js';

const wide = (points, width) => flagged(points, { shape: shapeOfWidth(width) });
const along = (from, to, count = 3) => line([0, 0, from], [0, 0, to], count);

function turnBack(radius, length, width) {
  const out = along(-40, 0);
  const back = out.map(([, , z]) => [2 * radius, 0, z]).reverse();
  return [wide([...out, [radius, 0, length], ...back], width)];
}

function changeOfWidth(from, to, length) {
  return [[...wide(along(-40, 0), from), ...wide(along(length, 40), to)]];
}

function corner(degrees, width, tangentDistance) {
  const [x, z] = [Math.sin, Math.cos].map((part) => 40 * part((degrees * Math.PI) / 180));
  const points = [
    [0, 0, -40],
    [0, 0, -20],
    { position: [0, 0, 0], tangentDistance },
    [x / 2, 0, z / 2],
    [x, 0, z],
  ];
  return [wide(points, width)];
}

/** Each gives routes, as lists of nodes, whose awkward place is near the origin and is entered along +Z. */
const KINDS = {
  hairpin: (between) => turnBack(between(2.2, 6), between(2, 8), between(3, 4.4)),
  fold: (between) => turnBack(between(1.5, 7), between(2, 9), between(5, 16)),
  corner: (between, pick) => corner(between(50, 150), between(3, 14), pick([0, 0, 0.1, 0.3])),
  narrowing: (between, pick) => changeOfWidth(between(6, 30), between(1.5, 5), pick([0, 0.5, 1, 3, 6])),
  widening: (between, pick) => changeOfWidth(between(1.5, 5), between(6, 30), pick([0, 0.5, 1, 3, 6])),
  chicane(between) {
    const [shift, length] = [between(2, 8), between(1, 6)];
    return [wide([...along(-40, 0), ...line([shift, 0, length], [shift, 0, 40], 3)], between(3, 9))];
  },
  junction(between, pick) {
    const [width, out, run] = [between(4, 8), between(8, 20), between(2, 25)];
    const branch = [
      [width / 2, 0, 0],
      [out, 0, run],
      [out + 2, 0, 32],
      [out, 0, 64 - run],
      [width / 2, 0, 64],
    ];
    const shift = pick([0, -64]);
    const moved = branch.map(([x, y, z]) => [x, y, z + shift]);
    return [wide(along(-90, 90, 7), width), wide(moved, between(2.5, 7))];
  },
  crossing(between, pick) {
    const slant = between(-30, 30);
    const street = line(
      [-30, 0, -slant],
      pick([
        [30, 0, slant],
        [between(-1, 1), 0, 0],
      ]),
      3,
    );
    return [wide(along(-40, 40), between(4, 8)), wide(pick([street, street.toReversed()]), between(3, 8))];
  },
  jump(between, pick) {
    const [gap, drop] = [between(5, 16), between(0, 3)];
    const takeOff = [...along(-40, -10), { position: [0, between(0, 1.5), 0], jump: true }];
    const landing = [
      ...wide([[0, -drop, gap]], between(3, 20)),
      ...wide(line([0, -drop, gap + 3], [0, -drop, 60]), 4),
    ];
    const [other] = pick([turnBack(3, 4, 4), changeOfWidth(20, 3, 2), corner(90, 6, 0)]);
    const height = between(-2, 2.5);
    const across = other.map(({ position: [x, , z], ...node }) => ({
      ...node,
      position: [z, height, gap / 2 + x],
    }));
    return [[...wide(takeOff, 4), ...landing], ...pick([[], [across], [across]])];
  },
};

export const AWKWARD_KINDS = Object.keys(KINDS);

/** The layout turned about the vertical, and mirrored first if `mirror` is −1. Its shapes must be symmetrical. */
export function turned(layout, degrees, mirror = 1) {
  const [sine, cosine] = [Math.sin, Math.cos].map((part) => part((degrees * Math.PI) / 180));
  const turn = ([x, y, z]) => [mirror * x * cosine + z * sine, y, z * cosine - mirror * x * sine];
  const turnNode = (node) => ({ ...node, position: turn(node.position), tilt: mirror * node.tilt });
  return {
    ...layout,
    routes: layout.routes.map((route) => ({ ...route, nodes: route.nodes.map(turnNode) })),
  };
}

export function awkwardLayout(seed) {
  const random = randomFrom(seed);
  const between = (low, high) => low + (high - low) * random();
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const kind = AWKWARD_KINDS[seed % AWKWARD_KINDS.length];
  const [lean, height] = pick([...Array(4).fill(DEFAULT_SHAPE.rightWall), [0, 4], [3, 3]]);
  const walls = { leftWall: [-lean, height, 0], rightWall: [lean, height, 0] };
  const [missing, allowOob] = [pick([0, 0, 0.3, 1]), random() < 0.3];
  const [slope, bank] = pick([
    [0, 0],
    [0, 0],
    [between(-0.2, 0.2), between(-15, 15)],
  ]);
  const dress = ({ position: [x, y, z], shape, ...node }) => ({
    ...node,
    position: [x, y + slope * z, z],
    tilt: bank,
    shape: { ...shape, ...walls },
    leftWall: random() >= missing,
    rightWall: random() >= missing,
    allowOob,
  });
  const routes = KINDS[kind](between, pick).map((nodes, i) =>
    routeThrough(nodes.map(dress), { network: i === 0 ? 'Road' : pick(['Road', 'Road', 'Street', 'Rail']) }),
  );
  const layout = { ...layoutOf(...routes), sectionLength: pick([2, 2, 2, 0.5, 1, 4]) };
  return { kind, layout: turned(layout, between(0, 360), pick([-1, 1])) };
}
