// Exact pieces of track, made of ordinary nodes.

import { vec3d } from 'wgpu-matrix';
import type { Limits, Quantity } from '../layout/key-kinds.ts';
import type { Layout, NodeId, TrackNode } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { acos, cos, sin, TURN } from '../math/repeatable.ts';
import { DEGREE, nearestTurn, smoothStep } from '../math/scalar.ts';
import type { Triple, Vec3 } from '../math/vector.ts';
import type { Side } from '../track/span.ts';
import { STEEPEST_BANK } from '../track/steepness.ts';
import { nodeAfter } from './add-nodes.ts';
import { type Aim, aimNodes, framesOf, tidy } from './aim.ts';
import { changeRoute } from './changes.ts';
import type { Edited } from './edited.ts';
import { UP } from './group-edits.ts';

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

/** The later nodes, less those that a piece runs straight past: the track would double back to them. */
function nodesBeyond(
  { start }: Layout,
  { route, node: entry, nodeIndex }: NodePlace,
  piece: Piece,
  exit: Vec3,
): readonly TrackNode[] {
  const later = route.nodes.slice(nodeIndex + 1);
  if (!('length' in piece) || entry.jump || entry.teleporter) return later;
  const chord = vec3d.subtract(exit, entry.position);
  const isPassed = ({ id, position, jump, teleporter }: TrackNode) => {
    const along = vec3d.dot(vec3d.subtract(position, entry.position), chord) / vec3d.lengthSq(chord);
    const aside = vec3d.distance(position, vec3d.addScaled(entry.position, chord, along)) / piece.length;
    return along > 0 && along < 1 + ROOM_AFTER && aside < ROOM_BESIDE && !jump && !teleporter && id !== start;
  };
  const first = later.findIndex((node) => !isPassed(node));
  return first < 0 ? [] : later.slice(first);
}

/** Builds the piece on from a node, and selects its last node. No later node is moved. */
export function insertPiece(layout: Layout, place: NodePlace, piece: Piece): Edited {
  const { route, node: entry, nodeIndex } = place;
  const path = pathOf(piece);
  const stations = stationsOf(
    path,
    entry,
    framesOf(layout, [place])[0].levelRight,
    piece.side === 'left' ? -1 : 1,
  );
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
  const rest = nodesBeyond(layout, place, piece, nodes[path.spans].position).map((node) =>
    turns ? { ...node, tilt: node.tilt + turns } : node,
  );
  const longer = changeRoute(layout, route.id, {
    nodes: [...route.nodes.slice(0, nodeIndex), ...nodes, ...rest],
  });
  const aims = new Map<NodeId, Aim>(nodes.map(({ id }, index) => [id, stations[index]]));
  return { layout: aimNodes(longer, aims), select: { nodes: [nodes[path.spans].id] } };
}
