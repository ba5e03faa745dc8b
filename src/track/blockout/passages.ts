// How a span fares in a blockout, section by section.
import { Vec3 } from 'cannon-es';
import { RING } from '../rings/ring-layout.ts';
import { edgeOf, ringValue, standingWall, topOf } from '../rings/rings.ts';
import { type Place, SIDES, type Side, type Span } from '../span.ts';
import { freeSweep, isAmong } from './prism.ts';
import { GRAZE, type Solid } from './solid.ts';

/**
 * Where nothing is cut, `COVERED` track may be in a building or in a tunnel that is one skin thick, and `DEEP` track is
 * under ground. The rest say what is cut, the gravest last: `LOW` is a `ROOF` of one skin, or else ground just over the floor.
 */
export const FARE = { BROKEN: 0, OPEN: 1, COVERED: 2, DEEP: 3, WALL: 4, ROOF: 5, LOW: 6, FLOOR: 7 } as const;

/** Sections that fare alike, from `section` on. A gap is one, and is `BROKEN` unless a line leads across it. */
export interface Passage extends Place {
  readonly fare: number;
  length: number;
  /** The least over its floor. */
  room: number;
}

/** A sheet that reaches this far all round a place, with nothing below, is ground and no roof. */
const BROAD = 15;
/** A wall has no thickness, but a sweep must have some. */
const SKIN = 0.01;

const valueAt = (span: Span, section: number, value: number) =>
  new Vec3(...ringValue({ span, section }, value));

/** The floor's middle and edge and the wall's top, each drawn in so that what only grazes them is missed. */
function outlineAt(span: Span, section: number, side: Side, headroom: number): Vec3[] {
  const [up, centre, edge, top] = [RING.UP, RING.CENTRE, edgeOf(side), topOf(side)].map((value) =>
    valueAt(span, section, value),
  );
  const inward = centre.vsub(edge);
  const shift = inward.scale(GRAZE / Math.max(GRAZE, inward.length()));
  // A tall wall may end at a ceiling.
  const lift = Math.min(GRAZE, Math.max(0, headroom - top.vsub(edge).dot(up)) - GRAZE);
  const [foot, head] = [
    edge.vadd(shift).addScaledVector(GRAZE, up),
    top.vadd(shift).addScaledVector(lift, up),
  ];
  return [centre.addScaledVector(GRAZE, up), foot, head];
}

/** Of the quad between two corners of each of two outlines. */
function freeBetween(solid: Solid, [near, far]: Vec3[][], first: number, sweep: Vec3): number {
  const halves = [near[first + 1], far[first]].map((corner) => [near[first], corner, far[first + 1]]);
  return Math.min(...halves.map((half) => freeSweep(solid, half, sweep)));
}

function isDeep(solid: Solid, { span, section }: Place, place: Vec3): boolean {
  const { x, z } = valueAt(span, section, RING.FORWARD);
  const around = [new Vec3(x, 0, z).unit(), new Vec3(z, 0, -x).unit()].flatMap((way) =>
    [BROAD, -BROAD].map((reach) => place.addScaledVector(reach, way)),
  );
  return (
    solid.heightUnder(place.x, place.z, place.y) === undefined && around.every((near) => solid.covers(near))
  );
}

/** The share of the `sweep` over a section's floor that is free, and whether a wall is cut. */
function cutsAt(
  solid: Solid,
  { span, section }: Place,
  sweep: Vec3,
  headroom: number,
): [free: number, wall: boolean] {
  let [free, wallIsCut] = [1, false];
  for (const side of span.isGap ? [] : SIDES) {
    const outlinesAt = (shares: readonly number[]) =>
      shares.map((share) => outlineAt(span, section + share, side, headroom));
    const outlines = outlinesAt([0, 1]);
    const corners = outlines.flat();
    if (!isAmong(solid, [...corners, ...corners.map((corner) => corner.vadd(sweep))])) continue;
    free = Math.min(free, freeBetween(solid, outlines, 0, sweep));
    const wall = standingWall(span, section, side);
    const [centre, foot] = corners;
    const skin = centre.vsub(foot).unit().vadd(sweep.unit()).scale(SKIN);
    wallIsCut ||= wall !== null && freeBetween(solid, outlinesAt(wall), 1, skin) < 1;
  }
  return [free, wallIsCut];
}

function inspect(solid: Solid, span: Span, section: number, headroom: number): [fare: number, room: number] {
  const reach = headroom - 2 * GRAZE;
  const up = valueAt(span, section + 0.5, RING.UP).unit();
  const [free, wallIsCut] = cutsAt(solid, { span, section }, up.scale(reach), headroom);
  const place = valueAt(span, section + 0.5, RING.CENTRE).addScaledVector(GRAZE, up);
  const covered = solid.covers(place);
  const deep = covered && isDeep(solid, { span, section }, place);
  if (free === 0 || (deep && free < 1)) return [FARE.FLOOR, GRAZE + free * reach];
  if (free < 1) return [covered ? FARE.LOW : FARE.ROOF, GRAZE + free * reach];
  if (wallIsCut) return [FARE.WALL, headroom];
  if (!covered) return [FARE.OPEN, headroom];
  return [deep ? FARE.DEEP : FARE.COVERED, headroom];
}

function isBroken(solid: Solid, span: Span): boolean {
  const [lip, landing] = [0, 1].map((end) =>
    valueAt(span, end, RING.CENTRE).addScaledVector(GRAZE, valueAt(span, end, RING.UP)),
  );
  return span.from.teleporter || solid.stops(lip, landing);
}

/** In order, and at least one. */
export function passagesOf(solid: Solid, span: Span, headroom: number): Passage[] {
  const passages: Passage[] = [];
  const sections = Math.max(1, span.sections);
  for (let section = 0; section < sections; section++) {
    const [fare, room] =
      span.isGap && isBroken(solid, span) ? [FARE.BROKEN, headroom] : inspect(solid, span, section, headroom);
    if (passages.at(-1)?.fare !== fare) passages.push({ span, section, fare, length: 0, room });
    const last = passages[passages.length - 1];
    last.length += span.length / sections;
    last.room = Math.min(last.room, room);
  }
  return passages;
}
