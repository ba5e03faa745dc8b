// The corners of the lap, with their figures.
import { DEGREE, lerp, modulo } from '../../math/scalar.ts';
import { whereIsNear } from '../../track/checks/places.ts';
import { type Lap, placeOnLap } from '../../track/lap.ts';
import type { Track } from '../../track/track.ts';
import { type Bend, bendsOf, Road } from './bends.ts';
import type { Corner } from './corner.ts';
import { stepsOf } from './turning.ts';

/** The way in to a corner, about a second of flight. */
const APPROACH = 30;
/** A radius is the least over this many degrees, or half the angle, since spans overshoot briefly at their nodes. */
const TIGHTEST_PART = 30;
/** How many such parts are tried. */
const PARTS = 48;
/** With less than this between them, two corners that turn one way are flown as one curve. */
const UNBROKEN = 3;
/** Keeps rounding from deciding for an apex that lies on the line. */
const TIE = 1e-4;

function approachWidthOf(road: Road, first: number): number {
  let [area, length] = [0, 0];
  for (let i = first; length < APPROACH && road.leadsOn(i, -1); i--) {
    const step = road.at(i - 1);
    area += step.width * step.length;
    length += step.length;
  }
  return length > 0 ? area / length : road.at(first).width;
}

/** Gives a bend's mean radius between two shares of its angle. Its ends, which ease in and out, hold little of that. */
function radiusGauge(road: Road, { first, last, sign }: Bend): (from: number, to: number) => number {
  const [turns, lengths] = [[0], [0]];
  for (let i = first; i <= last; i++) {
    turns.push(turns[i - first] + Math.max(0, sign * road.at(i).turn));
    lengths.push(lengths[i - first] + road.at(i).length);
  }
  const whole = turns[turns.length - 1];
  const lengthTo = (share: number) => {
    const turn = Math.min(1, share) * whole;
    const i = Math.max(
      1,
      turns.findIndex((turned) => turned >= turn),
    );
    return lerp(lengths[i - 1], lengths[i], (turn - turns[i - 1]) / (turns[i] - turns[i - 1] || 1));
  };
  return (from, to) => (lengthTo(to) - lengthTo(from)) / ((to - from) * whole);
}

function radiiOf(road: Road, bend: Bend, angle: number) {
  const radiusBetween = radiusGauge(road, bend);
  const share = Math.min(0.5, TIGHTEST_PART / angle);
  let radius = Infinity;
  for (let part = 0; part <= PARTS; part++) {
    const from = ((1 - share) * part) / PARTS;
    radius = Math.min(radius, radiusBetween(from, from + share));
  }
  return { radius, radii: [radiusBetween(0.15, 0.45), radiusBetween(0.55, 0.85)] as const };
}

function measure(road: Road, bend: Bend) {
  const { first, last, sign } = bend;
  let [length, angle, width, weight, moment] = [0, 0, Infinity, 0, 0];
  for (let i = first; i <= last; i++) {
    const step = road.at(i);
    const curvature = road.curvatures[road.wrap(i)];
    // The middle of the tight part is steady, where the very tightest point of an even arc is not.
    const share = curvature * curvature * curvature * curvature * step.length;
    weight += share;
    moment += share * (length + step.length / 2);
    length += step.length;
    angle += (sign * step.turn) / DEGREE;
    width = Math.min(width, step.width);
  }
  const start = road.at(first).distance;
  return {
    direction: sign > 0 ? 'right' : 'left',
    angle,
    ...radiiOf(road, bend, angle),
    width,
    start,
    apex: start + moment / weight,
    end: start + length,
    approachWidth: approachWidthOf(road, first),
  } as const;
}

function placeOfApex(track: Track, distance: number) {
  const where = whereIsNear(track, placeOnLap(track.lap, distance));
  return { ...where, id: track.layout.routes[where.route].nodes[where.node].id };
}

function findCorners(track: Track): Corner[] {
  const { closed, length } = track.lap;
  const road = new Road(stepsOf(track.lap), closed);
  const onLap = (apex: number) => (closed ? modulo(apex + TIE, length) : apex + TIE) - TIE;
  const measured = bendsOf(road).map((bend) => measure(road, bend));
  return measured
    .map((figures, i): Corner => {
      const before = i > 0 || (closed && measured.length > 1) ? measured.at(i - 1) : undefined;
      const runUp = before ? Math.max(0, figures.start - before.end + (i > 0 ? 0 : length)) : null;
      const [early, late] = figures.radii;
      const leadIn =
        before?.direction === figures.direction && runUp !== null && runUp < UNBROKEN ? before.radii[1] : 0;
      return {
        ...placeOfApex(track, onLap(figures.apex)),
        ...figures,
        radii: [Math.max(early, leadIn), late],
        runUp,
      };
    })
    .sort((a, b) => onLap(a.apex) - onLap(b.apex));
}

const known = new WeakMap<Lap, readonly Corner[]>();

/** In the order in which their apexes come after the start line. They are kept until the track changes. */
export function cornersOf(track: Track): readonly Corner[] {
  const corners = known.get(track.lap) ?? findCorners(track);
  known.set(track.lap, corners);
  return corners;
}
