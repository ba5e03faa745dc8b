// The corners of the lap, with their figures.
import { DEGREE, modulo } from '../../math/scalar.ts';
import { endOf, whereIs } from '../../track/checks/places.ts';
import { type Lap, placeOnLap } from '../../track/lap.ts';
import type { Track } from '../../track/track.ts';
import { type Bend, bendsOf, Road } from './bends.ts';
import type { Corner } from './corner.ts';
import { stepsOf } from './turning.ts';

/** The way in to a corner, about a second of flight. */
const APPROACH = 30;
/** Keeps rounding from deciding for an apex that lies on the line, or half way between two nodes. */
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

function measure(road: Road, { first, last, sign }: Bend) {
  let [length, angle, tightest, width, weight, moment] = [0, 0, 0, Infinity, 0, 0];
  for (let i = first; i <= last; i++) {
    const step = road.at(i);
    const curvature = Math.max(0, sign * road.curvatures[road.wrap(i)]);
    // The middle of the tight part is steady, where the very tightest point of an even arc is not.
    const share = curvature * curvature * curvature * curvature * step.length;
    weight += share;
    moment += share * (length + step.length / 2);
    length += step.length;
    angle += sign * step.turn;
    tightest = Math.max(tightest, curvature);
    width = Math.min(width, step.width);
  }
  let early = 0;
  for (let i = first, left = length / 2; left > 0; left -= road.at(i++).length)
    early += sign * road.at(i).turn * Math.min(1, left / road.at(i).length);
  const start = road.at(first).distance;
  return {
    direction: sign > 0 ? 'right' : 'left',
    angle: angle / DEGREE,
    radius: 1 / tightest,
    width,
    start,
    apex: start + moment / weight,
    end: start + length,
    radii: [length / 2 / early, length / 2 / (angle - early)],
    approachWidth: approachWidthOf(road, first),
  } as const;
}

function placeOfApex(track: Track, distance: number) {
  const place = placeOnLap(track.lap, distance);
  const { span, section } = place;
  const where = whereIs(track, place);
  return section / Math.max(1, span.sections) > 0.5 + TIE
    ? { ...endOf(track, span), position: where.position, id: span.to.id }
    : { ...where, id: span.from.id };
}

function findCorners(track: Track): Corner[] {
  const { closed, length } = track.lap;
  const road = new Road(stepsOf(track.lap), closed);
  const onLap = (apex: number) => (closed ? modulo(apex + TIE, length) : apex + TIE) - TIE;
  const measured = bendsOf(road).map((bend) => measure(road, bend));
  const endBefore = (i: number) => (i > 0 ? measured[i - 1].end : measured[measured.length - 1].end - length);
  return measured
    .map((figures, i) => ({
      ...placeOfApex(track, onLap(figures.apex)),
      ...figures,
      runUp: i > 0 || (closed && measured.length > 1) ? Math.max(0, figures.start - endBefore(i)) : null,
    }))
    .sort((a, b) => onLap(a.apex) - onLap(b.apex));
}

const known = new WeakMap<Lap, readonly Corner[]>();

/** In the order in which their apexes come after the start line. They are kept until the track changes. */
export function cornersOf(track: Track): readonly Corner[] {
  const corners = known.get(track.lap) ?? findCorners(track);
  known.set(track.lap, corners);
  return corners;
}
