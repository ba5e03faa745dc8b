// Decides a patch of overlapping floor by the rules, and makes the two routes one surface there.

import { atan2, cos, sin } from '../../math/repeatable.ts';
import { DEGREE } from '../../math/scalar.ts';
import { distance, dot, minus, plus, squaredDistance, times, unit } from '../../math/triples.ts';
import { type Triple, zeroVector } from '../../math/vector.ts';
import { crossingFlags, isParallel, type TileDirection } from '../../rules/crossing-flags.ts';
import type { Network } from '../../rules/networks.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { resolveTile } from '../../rules/solve.ts';
import { dropOntoFloor } from '../joins/edges.ts';
import { edgeOverFloor, type Overlap, overlapOf } from '../joins/overlaps.ts';
import { endOf, lengthOf, middleOf, neighbourOf, sectionsOf, strideOf } from '../joins/strips.ts';
import type { Weld } from '../joins/weld.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingValue } from '../rings/rings.ts';
import { type Opening, type Place, SIDES, type Side, type Span } from '../span.ts';
import { walkFrom } from '../walk.ts';
import type { Crossing } from './crossing.ts';
import type { StripPair } from './patch-finder.ts';

/** Floors that share a band narrower than this only touch; edges nearer than this coincide. */
const TOUCHING = 0.05;
/** Strips over which the lesser route returns to its own height. */
const FADE = 4;
const FLOOR_POINTS = [RING.LEFT, RING.CENTRE, RING.RIGHT];

export interface CrossingContext {
  readonly rules: RuleSet;
  readonly networks: readonly [Network, Network];
  /** Which of the two counts as drawn last, and so wins a tie of rank. */
  readonly drawnLast: 0 | 1;
}

interface Piece extends Overlap {
  readonly pair: StripPair;
}

const valueAt = (strip: Place, value: number) => baseRingValue(middleOf(strip), value);
const widthAt = (strip: Place) => distance(valueAt(strip, RING.LEFT), valueAt(strip, RING.RIGHT));

function piecesOf(pairs: readonly StripPair[]): Piece[] {
  return pairs.flatMap((pair) => {
    const overlap = overlapOf(pair[0], pair[1]);
    return overlap ? [{ ...overlap, pair }] : [];
  });
}

function directionOnTile(direction: Triple, [first]: StripPair): TileDirection {
  return {
    east: dot(direction, valueAt(first, RING.ACROSS)),
    north: dot(direction, valueAt(first, RING.FORWARD)),
  };
}

/** The mean angle of the second route's axis. Doubling the angles makes opposite directions agree. */
function meanAngle(pieces: readonly Piece[]): number {
  let [x, y] = [0, 0];
  for (const { pair, area } of pieces) {
    const { east, north } = directionOnTile(valueAt(pair[1], RING.FORWARD), pair);
    x += area * cos(2 * atan2(east, north));
    y += area * sin(2 * atan2(east, north));
  }
  return (atan2(y, x) / DEGREE / 2 + 180) % 180;
}

/** If one route ends on the other's floor, the direction in which the rest of it lies. */
function stubOf(pairs: readonly StripPair[], own: 0 | 1): TileDirection | null {
  for (const pair of pairs) {
    for (const way of [1, -1] as const) {
      if (neighbourOf(pair[own], way)) continue;
      return directionOnTile(times(valueAt(pair[own], RING.FORWARD), -way), pair);
    }
  }
  return null;
}

/** `pairs` are the winner's strip, then the loser's. Where their edges coincide, the winner's wall stays. */
function openWalls(pairs: readonly StripPair[], margin: number, weld: Weld): void {
  for (const pair of pairs) {
    for (const own of [0, 1]) {
      const beyond = pair[1 - own];
      for (const section of sectionsOf(pair[own])) {
        for (const side of SIDES) {
          const part = edgeOverFloor(section, side, beyond, own === 0 ? -margin : margin);
          if (part) weld.open(section, { side, kind: 'crossing', beyond }, ...part);
        }
      }
    }
  }
}

/** The sections whose wall on one side is open from end to end. */
function whollyOpen(openings: readonly Opening[], side: Side): Set<number> {
  const sections = new Set<number>();
  let reached = 0;
  for (const { from, to } of openings
    .filter((opening) => opening.side === side)
    .sort((a, b) => a.from - b.from)) {
    const section = Math.floor(from);
    if (from <= Math.max(reached, section)) reached = Math.max(reached, to);
    if (reached === section + 1) sections.add(section);
  }
  return sections;
}

/** Drops the loser's sections that have lost both walls whole, and so lie within the winner's floor. */
function hideCoveredFloor(pairs: readonly StripPair[], weld: Weld): void {
  for (const span of new Set(pairs.map(([, loser]) => loser.span))) {
    const { openings, hiddenFloors } = weld.on(span);
    const [left, right] = SIDES.map((side) => whollyOpen(openings, side));
    for (const section of left) if (right.has(section)) hiddenFloors.push(section);
  }
}

/** Lays a ring on the nearest of the strips under it, and eases the rings after it back to their own height. */
function levelRing(rings: readonly Place[], under: readonly Place[], weld: Weld): void {
  weld.reads(rings);
  for (const point of FLOOR_POINTS) {
    const position = baseRingValue(rings[0], point);
    const gaps = under.map((strip) => squaredDistance(valueAt(strip, RING.CENTRE), position));
    const shift = minus(dropOntoFloor(under[gaps.indexOf(Math.min(...gaps))], position), position);
    weld.shift(rings[0], point, shift);
    weld.fade(rings, point, shift, rings.length - 1);
  }
}

/** Lays the loser's floor on the winner's: each section's first ring, and the last ring of each stretch. */
function levelFloors(pairs: readonly StripPair[], weld: Weld): void {
  const winners = new Map<Span, Map<number, Place[]>>();
  for (const [winner, { span, section }] of pairs) {
    const strips = winners.get(span) ?? new Map<number, Place[]>();
    winners.set(span, strips.set(section, [...(strips.get(section) ?? []), winner]));
  }
  for (const [span, strips] of winners) {
    for (const [section, under] of strips) {
      const strip = { span, section };
      for (const ring of sectionsOf(strip).slice(1)) levelRing([ring], under, weld);
      for (const way of [-1, 1] as const) {
        const neighbour = neighbourOf(strip, way);
        const goesOn = neighbour && winners.get(neighbour.span)?.has(neighbour.section);
        if (goesOn && way > 0) continue;
        const fade = goesOn ? 0 : FADE * strideOf(span);
        levelRing(walkFrom(way > 0 ? endOf(strip) : strip, way, fade).rings, under, weld);
      }
    }
  }
}

/** The crossing that a patch makes, or null if the floors only touch. Its changes go into `weld`. */
export function decideCrossing(
  pairs: readonly StripPair[],
  context: CrossingContext,
  weld: Weld,
): Crossing | null {
  const pieces = piecesOf(pairs);
  const breadth = (piece: Piece) => piece.area / Math.min(...piece.pair.map(lengthOf));
  if (!pieces.some((piece) => breadth(piece) > 2 * TOUCHING)) return null;

  const { networks, rules, drawnLast } = context;
  const angle = meanAngle(pieces);
  const flags = crossingFlags(networks, angle, [stubOf(pairs, 0), stubOf(pairs, 1)]);
  const tiles = [0, 1].map((i) => ({ network: networks[i], flags: flags[i] }));
  const verdict =
    networks[0] === networks[1] ? null : resolveTile(rules, tiles[drawnLast], tiles[1 - drawnLast]);
  const outcome = verdict?.outcome ?? 'same-network';
  const winner = verdict?.winner === networks[1] ? 1 : 0;
  const ranked = winner === 0 ? pairs : pairs.map(([a, b]): StripPair => [b, a]);
  if (outcome !== 'impossible') {
    openWalls(ranked, isParallel(angle) ? TOUCHING : 0, weld);
    levelFloors(ranked, weld);
    if (outcome === 'replaced') hideCoveredFloor(ranked, weld);
  }

  const area = pieces.reduce((sum, piece) => sum + piece.area, 0);
  const middle = pieces.reduce(
    (sum, piece) => plus(sum, times(piece.centre, piece.area / area)),
    zeroVector(),
  );
  const { pair } = pieces.reduce((a, b) =>
    squaredDistance(b.centre, middle) < squaredDistance(a.centre, middle) ? b : a,
  );
  return {
    outcome,
    routes: [pair[0].span.route, pair[1].span.route],
    networks,
    places: [middleOf(pair[0]), middleOf(pair[1])],
    position: dropOntoFloor(pair[winner], middle),
    north: unit(valueAt(pair[0], RING.FORWARD)),
    east: unit(valueAt(pair[0], RING.ACROSS)),
    size: Math.min(widthAt(pair[0]), widthAt(pair[1])),
    angle,
    flags,
    rule: verdict?.rule ?? null,
    source: verdict?.source ?? null,
    winner: pair[winner].span.route,
    plate: (winner === 0 ? pieces : piecesOf(ranked)).map(({ polygon }) => polygon),
  };
}
