// Where a set piece lies in a layout, and which nodes make way for it.
import { vec3d } from 'wgpu-matrix';
import type { Layout, TrackNode } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { floorWidth } from '../layout/shapes.ts';
import { cos, sin } from '../math/repeatable.ts';
import { clamp, DEGREE, lerp, nearestTurn } from '../math/scalar.ts';
import { degreesBetween, type Triple, type Vec3 } from '../math/vector.ts';
import { planSpan } from '../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import { isSteep } from '../track/plan/span-roll.ts';
import { CrossSection } from '../track/rings/cross-section.ts';
import type { Span } from '../track/span.ts';
import { STEEPEST_BANK } from '../track/steepness.ts';
import { type Aim, framesOf, tidy } from './aim.ts';
import { UP } from './group-edits.ts';
import { type Piece, pathOf } from './piece-paths.ts';

/** The room that a straight or a corkscrew clears of nodes, in shares of its length. */
const ROOM_AFTER = 0.05;
const ROOM_BESIDE = 0.2;
/** Degrees off a corkscrew's heading, and floor widths of radius, within which the track runs on to the next node. */
const SHARPEST_WAY_ON = 75;
const TIGHTEST_WAY_ON = 2;
/** Units for each turn. A corkscrew that is shortened further rolls abruptly. */
const SHORTEST_CORKSCREW_TURN = 46;
const FITTING_STEPS = 16;
/** Units between a corkscrew that follows the track and the next node that stays. */
const RUN_OUT = 6;

export interface Station extends Aim {
  readonly position: Vec3;
  readonly tilt: number;
}

export interface LaidPiece {
  /** As it is built, which may be shorter than was asked. */
  readonly piece: Piece;
  readonly stations: readonly Station[];
  /** The later nodes that it replaces. */
  readonly passed: readonly TrackNode[];
  /** Whether it winds round the track that was there, and not round a straight line. */
  readonly bent: boolean;
}

/** What a piece's own Z runs along. */
interface Spine {
  /** A point of the piece's, as an offset from the entry. */
  place(point: Triple): Vec3;
  /** A direction across the piece, so far along the spine. */
  turn(vector: Triple, along: number): Vec3;
  /** Half the step with which a direction is measured, as a share of the piece. */
  readonly nudge: number;
}

function stationsOf(piece: Piece, entry: TrackNode, spine: Spine): Station[] {
  const path = pathOf(piece);
  const hand = piece.side === 'left' ? -1 : 1;
  const handed = ([x, y, z]: Triple): Triple => [hand * x, y, z];
  return Array.from({ length: path.spans + 1 }, (_, index) => {
    const s = index / path.spans;
    const [before, here, after] = [s - spine.nudge, s, s + spine.nudge].map((at) =>
      spine.place(handed(path.position(at))),
    );
    const forward = vec3d.normalize(vec3d.subtract(after, before));
    const up = path.up && spine.turn(handed(path.up(s)), path.position(s)[2]);
    const tilt = path.tilt(s);
    return {
      position: vec3d.add(entry.position, here),
      forward,
      right: up && vec3d.normalize(vec3d.cross(up, forward)),
      tilt: tilt === null ? entry.tilt : tidy(nearestTurn(0, entry.tilt) + hand * tilt),
    };
  });
}

/** Level, along the entry's heading. */
function straightSpine(layout: Layout, place: NodePlace): Spine {
  const [{ levelRight }] = framesOf(layout, [place]);
  const heading = vec3d.cross(levelRight, UP);
  const turn = ([x, y, z]: Triple) => vec3d.addScaled(vec3d.addScaled([0, y, 0], levelRight, x), heading, z);
  return { place: turn, turn, nudge: 1e-7 };
}

/** The centre line of these spans, with their bank. */
function trackSpine(spans: readonly Span[]): Spine {
  const ringAt = (along: number) => {
    let [index, left] = [0, along];
    for (; index < spans.length - 1 && left > spans[index].length; index++) left -= spans[index].length;
    return new CrossSection().cut(spans[index], clamp(left / spans[index].length, 0, 1));
  };
  const turn = ([x, y]: Triple, along: number) => {
    const { across, forward } = ringAt(along);
    return vec3d.addScaled(vec3d.scale(across, x), vec3d.cross(forward, across), y);
  };
  const place = (point: Triple) =>
    vec3d.add(vec3d.subtract(ringAt(point[2]).centre, spans[0].from.position), turn(point, point[2]));
  // Distance along a span is estimated, too roughly for a finer step.
  return { place, turn, nudge: 1e-3 };
}

/** The later nodes that a piece runs straight past, and so replaces: the track would double back to them. */
function nodesPassed(
  { start }: Layout,
  { route, node: entry, nodeIndex }: NodePlace,
  piece: Piece,
  exit: Vec3,
): readonly TrackNode[] {
  if (!('length' in piece) || entry.jump || entry.teleporter) return [];
  const later = route.nodes.slice(nodeIndex + 1);
  const chord = vec3d.subtract(exit, entry.position);
  const isPassed = ({ id, position, jump, teleporter }: TrackNode) => {
    const along = vec3d.dot(vec3d.subtract(position, entry.position), chord) / vec3d.lengthSq(chord);
    const aside = vec3d.distance(position, vec3d.addScaled(entry.position, chord, along)) / piece.length;
    return along > 0 && along < 1 + ROOM_AFTER && aside < ROOM_BESIDE && !jump && !teleporter && id !== start;
  };
  const first = later.findIndex((node) => !isPassed(node));
  return first < 0 ? later : later.slice(0, first);
}

function laidStraight(layout: Layout, place: NodePlace, piece: Piece): LaidPiece {
  const stations = stationsOf(piece, place.node, straightSpine(layout, place));
  const passed = nodesPassed(layout, place, piece, stations[stations.length - 1].position);
  return { piece, stations, passed, bent: false };
}

/** Whether the track can run on from the piece's exit to the next node that stays, without a hook. */
function leadsOn(chain: RouteChain, place: NodePlace, { stations, passed }: LaidPiece): boolean {
  const { position, forward } = stations[stations.length - 1];
  const next = chain.nodeAt(place.nodeIndex + 1 + passed.length);
  if (!next || place.node.teleporter) return true;
  const onward = vec3d.subtract(next.position, position);
  const turn = degreesBetween(forward, onward);
  // The radius of the arc that leaves along the piece and reaches the node.
  const radius = vec3d.length(onward) / (2 * sin(turn * DEGREE));
  return turn < SHARPEST_WAY_ON && radius > TIGHTEST_WAY_ON * floorWidth(next.shape);
}

/** The ordinary track after a node, as far as is needed or up to the first node that must stay. */
function spansAhead(layout: Layout, chain: RouteChain, from: number, needed: number): Span[] {
  const isUpright = ({ tilt }: TrackNode) => cos(tilt * DEGREE) > cos(STEEPEST_BANK.pieceFree * DEGREE);
  const spans: Span[] = [];
  for (let index = from, length = 0; index < chain.spanCount && length < needed; index++) {
    const span = planSpan(chain, index, layout.sectionLength);
    if (span.isGap || span.length === 0 || isSteep(span) || ![span.from, span.to].every(isUpright)) break;
    spans.push(span);
    length += span.length;
    if (span.to.id === layout.start) break;
  }
  return spans;
}

type Corkscrew = Piece & { kind: 'corkscrew' };

const shortestOf = ({ length, turns }: Corkscrew) => Math.min(length, SHORTEST_CORKSCREW_TURN * turns);

function laidOnTrack(
  layout: Layout,
  chain: RouteChain,
  place: NodePlace,
  asked: Corkscrew,
): LaidPiece | null {
  const spans = spansAhead(layout, chain, place.nodeIndex, asked.length + RUN_OUT);
  const room = spans.reduce((sum, { length }) => sum + length, 0) - RUN_OUT;
  const piece = room < asked.length ? { ...asked, length: Math.floor(room) } : asked;
  if (piece.length < shortestOf(asked)) return null;
  const stations = stationsOf(piece, place.node, trackSpine(spans));
  return { piece, stations, passed: spans.slice(1).map(({ from }) => from), bent: true };
}

/**
 * A corkscrew that would overshoot the nodes beyond is shortened until the track runs on from it. If none of that will
 * do, it follows the track's own bends. Null if there is no room for that either.
 */
export function layPiece(layout: Layout, place: NodePlace, piece: Piece): LaidPiece | null {
  if (piece.kind !== 'corkscrew') return laidStraight(layout, place, piece);
  const chain = chainsOf(layout).get(place.route.id) as RouteChain;
  for (let step = 0; step <= FITTING_STEPS; step++) {
    const length = Math.round(lerp(piece.length, shortestOf(piece), step / FITTING_STEPS));
    const laid = laidStraight(layout, place, step === 0 ? piece : { ...piece, length });
    if (leadsOn(chain, place, laid)) return laid;
  }
  return laidOnTrack(layout, chain, place, piece);
}
