// Exact pieces of track, made of ordinary nodes.

import { vec3d } from 'wgpu-matrix';
import { InputError } from '../layout/input-error.ts';
import type { Limits, Quantity } from '../layout/key-kinds.ts';
import type { Layout, NodeId, TrackNode } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { floorWidth } from '../layout/shapes.ts';
import { acos, cos, sin, TURN } from '../math/repeatable.ts';
import { DEGREE, lerp, nearestTurn, smoothStep } from '../math/scalar.ts';
import { degreesBetween, type Triple, type Vec3 } from '../math/vector.ts';
import { chainsOf, type RouteChain } from '../track/plan/route-chain.ts';
import type { Side } from '../track/span.ts';
import { STEEPEST_BANK } from '../track/steepness.ts';
import { nodeAfter } from './add-nodes.ts';
import { type Aim, aimNodes, framesOf, tidy } from './aim.ts';
import { changeRoute } from './changes.ts';
import type { Edited } from './edited.ts';
import { UP } from './group-edits.ts';
import { nodesThatStay } from './whole-turns.ts';

export const PIECE_KINDS = ['straight', 'arc', 'helix', 'loop', 'corkscrew'] as const;
export type PieceKind = (typeof PIECE_KINDS)[number];

/** Each kind's numbers, with values that make a good piece. Lengths are units and angles degrees. */
export const DEFAULT_PIECES = {
  straight: { length: 40, rise: 0 },
  arc: { radius: 25, angle: 90, rise: 0, bank: 15 },
  helix: { radius: 20, turns: 1, rise: 8, bank: 20 },
  loop: { radius: 14, offset: 7 },
  corkscrew: { length: 80, radius: 3, turns: 1 },
} satisfies Record<PieceKind, Record<string, number>>;

const RANGES: Readonly<Record<string, Limits>> = {
  length: [1, 10_000],
  radius: [0, 10_000],
  angle: [1, 360],
  turns: [0.25, 50],
  bank: [-180, 180],
};

/** The least and greatest of one of a piece's numbers. */
export const limitsOfPiece = (key: string): Limits => RANGES[key] ?? [-10_000, 10_000];

/** Half the usual floor: any tighter, and its inner edge would run backwards. */
const TIGHTEST_RADIUS = 2;

/** The same for a field, which stops short of a turn with no radius. A corkscrew with none is a roll on the spot. */
export function quantityOfPiece(kind: PieceKind, key: string): Quantity {
  const [least, most] = limitsOfPiece(key);
  return {
    limits: [key === 'radius' && kind !== 'corkscrew' ? TIGHTEST_RADIUS : least, most],
    unit: key === 'turns' ? 'factor' : key === 'angle' || key === 'bank' ? 'angle' : 'length',
  };
}

export type Piece = {
  [Kind in PieceKind]: { readonly kind: Kind; readonly side: Side } & (typeof DEFAULT_PIECES)[Kind];
}[PieceKind];

/** A piece that turns right, from the origin along +Z, by the fraction `s` of it. */
interface Path {
  readonly spans: number;
  position(s: number): Triple;
  /** With `up`, only the whole turn of the tilt is taken from this. Without it, null keeps the entry's tilt. */
  tilt(s: number): number | null;
  up?(s: number): Triple;
}

const DEGREES_A_SPAN = 30;
/** No node of a loop is then vertical, where tilt would have no level to count from. */
const LOOP_SPANS = 10;
const CORKSCREW_SPANS_A_TURN = 12;
/** The room that a straight or a corkscrew clears of nodes, in shares of its length. */
const ROOM_AFTER = 0.05;
const ROOM_BESIDE = 0.2;
/** Degrees off a corkscrew's heading, and floor widths of radius, within which the track runs on to the next node. */
const SHARPEST_WAY_ON = 75;
const TIGHTEST_WAY_ON = 2;
/** Units for each turn. A corkscrew that is shortened further rolls abruptly. */
const SHORTEST_CORKSCREW_TURN = 46;
const FITTING_STEPS = 16;
/** Half the step with which a path's direction is measured. */
const NUDGE = 1e-7;

function spiral(radius: number, degrees: number, rise: number, bank: number): Path {
  return {
    spans: Math.max(2, Math.ceil(degrees / DEGREES_A_SPAN)),
    position: (s) => [
      radius - radius * cos(s * degrees * DEGREE),
      rise * s,
      radius * sin(s * degrees * DEGREE),
    ],
    tilt: (s) => (s === 0 ? null : s === 1 ? 0 : -bank),
  };
}

function pathOf(piece: Piece): Path {
  switch (piece.kind) {
    case 'straight':
      return { spans: 1, position: (s) => [0, piece.rise * s, piece.length * s], tilt: () => null };
    case 'arc':
      return spiral(piece.radius, piece.angle, piece.rise, piece.bank);
    case 'helix':
      return spiral(piece.radius, 360 * piece.turns, piece.rise * piece.turns, piece.bank);
    case 'loop': {
      const { radius, offset } = piece;
      return {
        spans: LOOP_SPANS,
        position: (s) => [offset * smoothStep(s), radius - radius * cos(s * TURN), radius * sin(s * TURN)],
        tilt: (s) => (cos(s * TURN) < 0 ? 180 : 0),
        up: (s) => [0, cos(s * TURN), -sin(s * TURN)],
      };
    }
    case 'corkscrew': {
      const { length, radius, turns } = piece;
      const roll = (s: number) => -TURN * turns * smoothStep(s);
      return {
        spans: Math.ceil(CORKSCREW_SPANS_A_TURN * Math.max(0.25, turns)),
        position: (s) => [radius * sin(roll(s)), radius - radius * cos(roll(s)), length * s],
        tilt: (s) => roll(s) / DEGREE,
        up: (s) => [-sin(roll(s)), cos(roll(s)), 0],
      };
    }
  }
}

/** With this, the Bézier between two nodes that face `a` and `b` is as near a circular arc as can be. */
function arcHandle(a: Vec3, b: Vec3): number {
  const cosine = cos(acos(vec3d.dot(a, b)) / 4);
  return tidy(1 / (cosine * cosine));
}

interface Station extends Aim {
  readonly position: Vec3;
  readonly tilt: number;
}

/** Lays the path from a node, along its heading. */
function stationsOf(path: Path, entry: TrackNode, levelRight: Vec3, hand: number): Station[] {
  const heading = vec3d.cross(levelRight, UP);
  const toWorld = ([x, y, z]: Triple) =>
    vec3d.addScaled(vec3d.addScaled([0, y, 0], levelRight, hand * x), heading, z);
  return Array.from({ length: path.spans + 1 }, (_, index) => {
    const s = index / path.spans;
    const forward = vec3d.normalize(
      vec3d.subtract(toWorld(path.position(s + NUDGE)), toWorld(path.position(s - NUDGE))),
    );
    const tilt = path.tilt(s);
    return {
      position: vec3d.add(entry.position, toWorld(path.position(s))),
      forward,
      right: path.up && vec3d.normalize(vec3d.cross(toWorld(path.up(s)), forward)),
      tilt: tilt === null ? entry.tilt : tidy(nearestTurn(0, entry.tilt) + hand * tilt),
    };
  });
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

function stationsFrom(layout: Layout, place: NodePlace, piece: Piece): Station[] {
  const hand = piece.side === 'left' ? -1 : 1;
  return stationsOf(pathOf(piece), place.node, framesOf(layout, [place])[0].levelRight, hand);
}

/** Whether the track can run on from the piece's exit to the next node that stays, without a hook. */
function leadsOn(layout: Layout, place: NodePlace, piece: Piece): boolean {
  const { position, forward } = stationsFrom(layout, place, piece).at(-1) as Station;
  const chain = chainsOf(layout).get(place.route.id) as RouteChain;
  const next = chain.nodeAt(place.nodeIndex + 1 + nodesPassed(layout, place, piece, position).length);
  if (!next || place.node.teleporter) return true;
  const onward = vec3d.subtract(next.position, position);
  const turn = degreesBetween(forward, onward);
  // The radius of the arc that leaves along the piece and reaches the node.
  const radius = vec3d.length(onward) / (2 * sin(turn * DEGREE));
  return turn < SHARPEST_WAY_ON && radius > TIGHTEST_WAY_ON * floorWidth(next.shape);
}

/** The piece as it can be built there: a corkscrew is shortened until the track runs on from it. Null if none will do. */
export function fitPiece(layout: Layout, place: NodePlace, piece: Piece): Piece | null {
  if (piece.kind !== 'corkscrew' || leadsOn(layout, place, piece)) return piece;
  const shortest = Math.min(piece.length, SHORTEST_CORKSCREW_TURN * piece.turns);
  for (let step = 1; step <= FITTING_STEPS; step++) {
    const length = Math.round(lerp(piece.length, shortest, step / FITTING_STEPS));
    if (leadsOn(layout, place, { ...piece, length })) return { ...piece, length };
  }
  return null;
}

/** Builds the piece on from a node, and selects its last node. No later node is moved. */
export function insertPiece(layout: Layout, place: NodePlace, asked: Piece): Edited {
  const { route, node: entry, nodeIndex } = place;
  const piece = fitPiece(layout, place, asked);
  if (!piece) {
    throw new InputError(
      `there is no room for a ${asked.kind} after node ${nodeIndex}: the track would double back to the nodes beyond; begin it on a longer straight, or move them on`,
    );
  }
  const path = pathOf(piece);
  const stations = stationsFrom(layout, place, piece);
  const steep = stations.some(({ tilt }) => cos(tilt * DEGREE) < cos(STEEPEST_BANK.pieceFree * DEGREE));
  const held = steep || path.up !== undefined;
  const nodes = stations.map(({ position, forward, tilt }, index) => {
    const isExit = index === path.spans;
    const node = nodeAfter(entry, position, {
      tilt,
      tangentDistance: arcHandle(forward, stations[isExit ? index - 1 : index + 1].forward),
      // The span that left the entry now leaves the exit.
      ...(isExit ? { jump: entry.jump, teleporter: entry.teleporter } : { maglock: entry.maglock || held }),
    });
    return index === 0 ? { ...node, id: entry.id } : node;
  });
  const turns = 360 * Math.round((nodes[path.spans].tilt - entry.tilt) / 360);
  const passed = new Set(nodesPassed(layout, place, piece, nodes[path.spans].position));
  const beyond = nodesThatStay(route.nodes.slice(nodeIndex), (node) => !passed.has(node)).slice(1);
  const rest = beyond.map((node) => (turns ? { ...node, tilt: node.tilt + turns } : node));
  const longer = changeRoute(layout, route.id, {
    nodes: [...route.nodes.slice(0, nodeIndex), ...nodes, ...rest],
  });
  const aims = new Map<NodeId, Aim>(nodes.map(({ id }, index) => [id, stations[index]]));
  return { layout: aimNodes(longer, aims), select: { nodes: [nodes[path.spans].id] } };
}
