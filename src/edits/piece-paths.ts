// The kinds of set piece, their numbers and their exact shapes.
import type { Limits, Quantity } from '../layout/key-kinds.ts';
import { cos, sin, TURN } from '../math/repeatable.ts';
import { DEGREE, smoothStep } from '../math/scalar.ts';
import type { Triple } from '../math/vector.ts';
import type { Side } from '../track/span.ts';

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
export interface Path {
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

export function pathOf(piece: Piece): Path {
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
