// Seeded circuits with branches, links, jumps, teleporters, crossings, zones and missing walls, most of them damaged.
import { createLayout, createZone } from '../../../src/layout/create.ts';
import { PHYSICS_MODES } from '../../../src/layout/modes.ts';
import { randomFrom } from '../../sim/courses.js';
import { routeThrough, shapeOfWidth } from '../../support/layouts.js';

/** A circuit being drawn. Each feature and each damage takes a run of its nodes that no other has. */
class Draft {
  others = [];
  zones = [];
  features = [];
  damage = [];
  taken = new Set([0]);

  constructor(seed) {
    this.random = randomFrom(seed);
    const count = this.whole(24, 32);
    const [radius, turn, hand] = [this.between(3.6, 4.6) * count, this.between(0, 7), this.pick([1, -1])];
    const [waves, hills] = [0, 1].map(() => [this.whole(2, 4), this.between(0, 7)]);
    const [depth, height, width] = [this.between(0, 0.16), this.between(0, 5), this.between(4, 7)];
    this.hand = hand;
    this.nodes = Array.from({ length: count }, (_, i) => {
      const angle = (2 * Math.PI * i) / count;
      const reach = radius * (1 + depth * Math.sin(waves[0] * angle + waves[1]));
      const y = height * Math.sin(hills[0] * angle + hills[1]);
      const position = [reach * Math.sin(turn + hand * angle), y, reach * Math.cos(turn + hand * angle)];
      return { position, shape: shapeOfWidth(width) };
    });
    this.width = width;
  }

  between = (low, high) => low + (high - low) * this.random();
  whole = (low, high) => Math.floor(this.between(low, high + 1));
  pick = (choices) => choices[this.whole(0, choices.length - 1)];
  node = (i) => this.nodes[(i + this.nodes.length) % this.nodes.length];

  /** The first of `count` free nodes in a row, if a few tries find any. With `overLine` they may hold node 0. */
  claim(count, overLine) {
    for (let tries = 0; tries < 20; tries++) {
      const first = this.whole(0, this.nodes.length - 1);
      const run = Array.from({ length: count }, (_, i) => (first + i) % this.nodes.length);
      if (run.some((i) => this.taken.has(i) && !(overLine && i === 0))) continue;
      for (const i of run) this.taken.add(i);
      return first;
    }
    return null;
  }

  /** A point by the circuit, `at` nodes round it, `out` units to its outside and `up` above it. */
  beside(at, out = 0, up = 0) {
    const [i, t] = [Math.floor(at), at - Math.floor(at)];
    const [a, b, c, d] = [-1, 0, 1, 2].map((step) => this.node(i + step).position);
    const curve = (k) => [
      b[k],
      (c[k] - a[k]) / 2,
      a[k] - 2.5 * b[k] + 2 * c[k] - d[k] / 2,
      1.5 * (b[k] - c[k]) + (d[k] - a[k]) / 2,
    ];
    const point = [0, 1, 2].map(curve).map(([p, q, r, s]) => p + t * (q + t * (r + t * s)));
    const [x, , z] = [0, 1, 2].map(curve).map(([, q, r, s]) => q + t * (2 * r + 3 * t * s));
    const scale = (this.hand * out) / Math.hypot(x, z);
    return [point[0] - z * scale, point[1] + up, point[2] + x * scale];
  }

  /** Its nodes are numbered from `first`, round the circuit. */
  run = (first, count) => Array.from({ length: count }, (_, i) => this.node(first + i));

  addZone(at, size, settings) {
    this.zones.push(
      createZone({
        name: `z${this.zones.length}`,
        position: this.beside(at),
        scale: [size, size, size],
        ...settings,
      }),
    );
  }

  addLane(first, settings = {}) {
    const side = this.pick([1, -1]);
    const [edge, out] = [this.width / 2, this.width / 2 + this.between(6, 10)];
    const points = [
      [0.3, edge],
      [1.2, out],
      [2, out],
      [2.6, out],
      [3.4, out],
      [4.4, edge],
    ];
    const nodes = points.map(([along, away]) => ({ position: this.beside(first + along, side * away) }));
    const lane = {
      nodes,
      settings,
      move: (i, away, up) =>
        (nodes[i].position = this.beside(first + points[i][0], side * (edge + away), up)),
    };
    this.others.push(lane);
    return lane;
  }

  /** Makes a jump of the span from a node, with a lip `rise` above its landing. */
  addJump(at, gap, rise) {
    const [lip, landing] = [this.node(at), this.node(at + 1)];
    const length = Math.hypot(...lip.position.map((value, i) => value - landing.position[i]));
    const lipAt = this.beside(at + 1 - Math.min(1, gap / length), 0, rise);
    Object.assign(lip, { position: lipAt, jump: true, tangentPitch: 6 });
  }

  addStreet(at, network, slant, up = 0) {
    const [near, far] = [-1, 1].map((side) => this.beside(at + side * slant, side * 22, up));
    this.others.push({ nodes: [{ position: near }, { position: far }], settings: { network } });
  }
}

const set = (nodes, settings) => nodes.forEach((node) => void Object.assign(node, settings));
const OPEN = { leftWall: false, rightWall: false, allowOob: true };

/** Each is the number of nodes that it needs, and what it does from the first of them. */
const FEATURES = {
  branch: [6, (draft, i) => draft.addLane(i)],
  'linked branch': [
    6,
    (draft, i) => {
      const lane = draft.addLane(i);
      lane.link = { nodes: lane.nodes.splice(3), settings: { snapEntrance: false } };
      draft.others.push(lane.link);
    },
  ],
  'side lane': [
    6,
    (draft, i) => {
      const close = draft.width / 2 + 2.5;
      const points = [
        [0.2, close],
        [1.2, close],
        [2.1, close + 6],
        [2.9, close + 6],
        [3.8, close],
        [4.8, close],
      ];
      const nodes = points.map(([along, away], k) => ({
        position: draft.beside(i + along, away),
        sideConnect: k === 0 || k === 4,
      }));
      draft.others.push({ nodes, settings: { snapEntrance: false, snapExit: false } });
    },
  ],
  jump: [4, (draft, i) => draft.addJump(i + 1, draft.between(3, 9), draft.between(1.5, 3))],
  teleporter: [3, (draft, i) => set([draft.node(i + 1)], { teleporter: true })],
  crossing: [2, (draft, i) => draft.addStreet(i + 0.5, 'Street', 0)],
  zone: [
    2,
    (draft, i) =>
      draft.addZone(i + 0.5, 30, { grip: draft.between(0.6, 1.5), gravity: draft.between(0.7, 1.5) }),
  ],
  'missing walls': [3, (draft, i) => set(draft.run(i, 3), OPEN)],
};

const DAMAGES = {
  'long jump': [4, (draft, i) => draft.addJump(i + 1, draft.between(12, 30), draft.between(-2, 2))],
  'jump after a teleporter': [
    4,
    (draft, i) => {
      set([draft.node(i)], { teleporter: true });
      set([draft.node(i + 1)], { jump: true });
    },
  ],
  'bridge in a jump': [
    4,
    (draft, i) => {
      draft.addJump(i + 1, 9, 2.5);
      draft.addStreet(i + 1.85, 'Road', 0, draft.between(1.5, 3.5));
      set(draft.others.at(-1).nodes, { tilt: draft.pick([0, 90]) });
    },
  ],
  ice: [
    4,
    (draft, i) => {
      set(draft.run(i, 4), OPEN);
      set([draft.node(i + 2)], { position: draft.beside(i + 2, draft.between(0, 12)) });
      draft.addZone(i + 1.5, 70, { grip: draft.between(0, 0.1) });
    },
  ],
  'bad zone': [
    3,
    (draft, i) =>
      draft.addZone(
        i + 1,
        draft.between(25, 50),
        draft.pick([
          { gravity: -draft.between(1, 8) },
          { drag: draft.between(50, 3000) },
          { drag: -draft.between(5, 30) },
          { gravity: draft.between(20, 200) },
          { zeroG: true },
          { grip: 0 },
          { alignment: 0 },
        ]),
      ),
  ],
  overhang: [
    4,
    (draft, i) => set(draft.run(i + 1, 2), { tilt: draft.pick([1, -1]) * draft.between(80, 180) }),
  ],
  'wild roll': [
    3,
    (draft, i) =>
      set([draft.node(i + 1)], {
        tilt: draft.pick([1, -1]) * draft.between(200, 720),
        maglock: draft.random() < 0.5,
      }),
  ],
  'node out of order': [
    4,
    (draft, i) =>
      set([draft.node(i + 2)], {
        position: draft.beside(i + draft.between(0.3, 0.9), draft.between(-1, 1), draft.between(-0.5, 0.5)),
      }),
  ],
  'tangent turned': [
    3,
    (draft, i) =>
      set(
        [draft.node(i + 1)],
        draft.pick([
          { tangentYaw: draft.between(80, 280) },
          { tangentPitch: draft.between(-120, 120) },
          { tangentDistance: draft.between(4, 12) },
        ]),
      ),
  ],
  corner: [
    3,
    (draft, i) =>
      set([draft.node(i + 1)], {
        position: draft.beside(i + 1, draft.between(12, 40)),
        tangentDistance: draft.pick([0, 0.05, 0.3]),
      }),
  ],
  'open corner': [
    4,
    (draft, i) => {
      set(draft.run(i, 3), OPEN);
      set([draft.node(i + 1)], {
        position: draft.beside(i + 1, draft.between(15, 40)),
        tangentDistance: draft.between(0, 0.4),
      });
    },
  ],
  pinch: [3, (draft, i) => set([draft.node(i + 1)], { shape: shapeOfWidth(draft.between(-2, 0.8)) })],
  peak: [
    3,
    (draft, i) => {
      set([draft.node(i + 1)], {
        position: draft.beside(i + 1, 0, draft.pick([1, -1]) * draft.between(10, 70)),
      });
      set(draft.run(i, 3), { allowOob: draft.random() < 0.5 });
    },
  ],
  'repeated node': [
    3,
    (draft, i) =>
      set([draft.node(i + 2)], {
        position: draft.beside(i + 1, draft.pick([0, 0, 1]), draft.pick([0, 0, 1.5])),
      }),
  ],
  'impossible crossing': [3, (draft, i) => draft.addStreet(i + 1.5, 'Rail', 0.8)],
  'low bridge': [2, (draft, i) => draft.addStreet(i + 0.5, 'Road', 0, draft.between(0.6, 1.8))],
  'torn weld': [
    6,
    (draft, i) => draft.addLane(i).move(draft.pick([0, 5]), draft.between(-2, 5), draft.pick([0, 2.5, 4])),
  ],
  'backwards lane': [6, (draft, i) => draft.addLane(i).nodes.reverse()],
  'dead end': [6, (draft, i) => draft.addLane(i).nodes.pop()],
  'jump on a branch': [6, (draft, i) => set([draft.addLane(i).nodes[1]], { jump: true })],
  'pinched branch': [
    6,
    (draft, i) => set([draft.addLane(i).nodes[2]], { shape: shapeOfWidth(-1), tilt: draft.between(0, 180) }),
  ],
};

/** `damage` lists the kind of each, with the nodes of route 0 that it took and the routes that it added. */
export function damagedLayout(seed) {
  const draft = new Draft(seed);
  const apply = (table, name) => {
    const [count, change] = table[name];
    const first = draft.claim(count, count === 6);
    if (first === null) return [];
    const known = draft.others.length;
    change(draft, first);
    const nodes = Array.from({ length: count }, (_, i) => (first + i) % draft.nodes.length);
    return [{ name, nodes, routes: draft.others.slice(known).map((_, i) => 1 + known + i) }];
  };
  const some = (table, count) =>
    Array.from({ length: count }, () => draft.pick(Object.keys(table))).flatMap((name) => apply(table, name));
  const damage = some(DAMAGES, draft.pick([0, 1, 1, 1, 1, 2]));
  const features = some(FEATURES, draft.whole(2, 4));
  const routes = new Map(draft.others.map((other) => [other, routeThrough(other.nodes, other.settings)]));
  const others = Array.from(routes, ([{ link }, route]) =>
    link ? { ...route, link: routes.get(link).id } : route,
  );
  const layout = createLayout({
    routes: [routeThrough(draft.nodes, { closed: true }), ...others],
    zones: draft.zones,
  });
  const physics = draft.random() < 0.6 ? layout.play.physics : draft.pick(PHYSICS_MODES);
  return { layout: { ...layout, play: { ...layout.play, physics } }, damage, features };
}
