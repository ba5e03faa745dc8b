// The floor as a graph of its rings, made without the simulation's own measure of the lap, and drivers that roam it.
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { randomFrom } from '../courses.js';
import { held } from '../fly.js';

const minus = (a, b) => a.map((value, axis) => value - b[axis]);
export const apart = (a, b) => Math.hypot(...minus(a, b));

/** The angle from one direction to another, clockwise as seen from above. */
export const angleBetween = ([ax, , az], [bx, , bz]) => Math.atan2(az * bx - ax * bz, ax * bx + az * bz);
export const turnsAbout = (pole, from, to) =>
  angleBetween(minus(from, pole), minus(to, pole)) / (2 * Math.PI);

export class FloorMap {
  /** Each with its `ways`, which run in both directions. */
  rings = [];
  bySpan = new Map();

  constructor(track) {
    const spans = track.spans();
    for (const span of spans) {
      const rings = Array.from({ length: Math.max(1, span.sections) + 1 }, (_, section) => {
        const read = (value) => ringValue({ span, section }, value);
        const edges = [RING.LEFT, RING.RIGHT].map(read);
        return { span, centre: read(RING.CENTRE), forward: read(RING.FORWARD), edges, ways: [] };
      });
      this.bySpan.set(span, rings);
      this.rings.push(...rings);
    }
    for (const span of spans) {
      const rings = this.bySpan.get(span);
      for (const [i, ring] of rings.slice(1).entries()) {
        const inner = Math.min(...ring.edges.map((edge, side) => apart(edge, rings[i].edges[side])));
        if (span.from.teleporter) this.join(rings[i], ring, 0, 'teleporter');
        else this.join(rings[i], ring, inner, 'floor');
      }
      if (span.next) this.join(rings.at(-1), this.bySpan.get(span.next)[0], 0, 'floor');
      for (const { from, beyond, kind } of span.openings) {
        const [near, far] = [this.ringAt({ span, section: from }), this.ringAt(beyond)];
        const ahead = minus(far.centre, near.centre).reduce(
          (sum, v, axis) => sum + v * near.forward[axis],
          0,
        );
        this.join(near, far, Math.abs(ahead), kind);
      }
    }
  }

  ringAt({ span, section }) {
    return this.bySpan.get(span)[Math.round(section)];
  }

  /** No craft gets from one to the other by less travel than `least`. */
  join(a, b, least, kind) {
    const length = kind === 'teleporter' ? 0.1 : apart(a.centre, b.centre) + 0.01;
    a.ways.push({ to: b, least, length, kind });
    b.ways.push({ to: a, least, length, kind });
  }

  /** The least travel that goes once round a pole, by any floor in either direction, but turning off at no crossing. */
  shortestWayRound(pole) {
    const bearing = ({ centre }) => turnsAbout(pole, [pole[0], 0, pole[2] + 1], centre);
    const linesOn = (from, to) => Math.round(bearing(from) - bearing(to));
    const starts = this.rings.filter((ring) => ring.ways.some(({ to }) => linesOn(ring, to) > 0));
    return Math.min(
      ...starts.map((start) => {
        const travels = [-1, 0, 1, 2].map(() => new Map());
        const waiting = [[start, 1, 0]];
        for (const [ring, level, travel] of waiting) {
          if (!travels[level] || travels[level].get(ring) <= travel + 1e-6) continue;
          travels[level].set(ring, travel);
          for (const { to, least, kind } of ring.ways)
            if (kind !== 'crossing') waiting.push([to, level + linesOn(ring, to), travel + least]);
        }
        return travels[2].get(start) ?? Infinity;
      }),
    );
  }

  /** From each ring, the first step of the shortest way to a goal, and how long that way is. */
  waysTo(goal, byCrossings) {
    const steps = new Map([[goal, { to: goal, left: 0 }]]);
    const waiting = [goal];
    for (const ring of waiting) {
      for (const { to, length, kind } of ring.ways) {
        const left = steps.get(ring).left + length;
        if (steps.get(to)?.left <= left + 1e-6 || (kind === 'crossing' && !byCrossings)) continue;
        steps.set(to, { to: ring, left, kind });
        waiting.push(to);
      }
    }
    return steps;
  }
}

/** It slows for the turn to `beyond` too. */
function steerAt({ craft, speed }, target, beyond = target) {
  const [bearing, later] = [target, beyond].map((point) =>
    angleBetween(craft.nose.toArray(), minus(point, craft.position.toArray())),
  );
  const brake = Number(speed > Math.max(6, 30 - 45 * Math.max(Math.abs(bearing), Math.abs(later))));
  const thrust = Number(!brake && Math.abs(bearing) < 0.8);
  return held({ thrust, steer: Math.max(-1, Math.min(1, 4 * bearing)), leftBrake: brake, rightBrake: brake });
}

/** Drives to one goal after another. A goal is a ring, to be reached along the floor unless it is marked `straight`. */
export function visiting(map, nextGoal, byCrossings = false) {
  let [goal, steps, deadline] = [];
  return (sim) => {
    const here = map.ringAt(sim.place);
    if (!goal || sim.time > deadline || (steps.get(here)?.left ?? 0) < 5) {
      goal = nextGoal();
      steps = map.waysTo(goal.ring, byCrossings);
      deadline = sim.time + 6 + (steps.get(here)?.left ?? 0) / 8;
    }
    if (goal.straight || !steps.has(here)) return steerAt(sim, goal.ring.centre);
    const pointAhead = (distance) => {
      const enough = Math.max(0, steps.get(here).left - distance);
      let ring = here;
      while (steps.get(ring).left > enough && steps.get(ring).kind !== 'teleporter')
        ring = steps.get(ring).to;
      const { kind, to } = steps.get(ring);
      const past = kind !== 'teleporter' ? 0 : to === map.bySpan.get(ring.span)[1] ? 3 : -3;
      return ring.centre.map((value, axis) => value + past * ring.forward[axis]);
    };
    return steerAt(sim, pointAhead(3 + sim.speed / 4), pointAhead(3 + sim.speed));
  };
}

export function inTurn(rings) {
  let visited = 0;
  return () => ({ ring: rings[visited++ % rings.length] });
}

/** A ring at a share of a route's spans, or the last before it that has floor. */
export function ringOf(map, spans, share) {
  const rings = spans.filter((span) => !span.isGap).flatMap((span) => map.bySpan.get(span));
  return rings[Math.round(share * (rings.length - 1))];
}

export const DRIVERS = ['circling', 'lapping', 'random', 'reversing', 'cutting'];

export function seededDriver(kind, track, map, seed) {
  const random = randomFrom(seed);
  const oneOf = (list) => list[Math.floor(random() * list.length)];
  const [main, ...branches] = track.layout.routes.map(({ id }) => track.spansOf(id));
  const onLap = (share) => ringOf(map, main, share - Math.floor(share));
  if (kind === 'circling') {
    // Along a branch, then back to its start by the lap.
    const branch = oneOf([branches[0], oneOf(branches)]);
    const through = [0.05, 0.5, 0.95].map((share) => ringOf(map, branch, share));
    const nearest = (a, b) =>
      apart(b.centre, through[1].centre) < apart(a.centre, through[1].centre) ? b : a;
    const beside = main.flatMap((span) => map.bySpan.get(span)).reduce(nearest);
    return visiting(map, inTurn([...oneOf([through, through.toReversed()]), beside]));
  }
  let share = 0;
  const ahead = (low, high) => {
    share += low + (high - low) * random();
    return onLap(share);
  };
  const goals = {
    lapping: () => ({ ring: ahead(0.2, 0.45) }),
    random: () => ({ ring: ringOf(map, oneOf([main, ...branches]), random()) }),
    reversing: () => ({ ring: random() < 0.7 ? ahead(0.2, 0.4) : ahead(-0.15, -0.03) }),
    cutting: () => ({ ring: ahead(0.05, 0.45), straight: random() < 0.5 }),
  };
  return visiting(map, goals[kind], kind === 'cutting');
}
