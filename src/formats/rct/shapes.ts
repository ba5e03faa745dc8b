// The shapes of RollerCoaster Tycoon's track pieces: one of each family, turning left and climbing. The rest
// are these mirrored or travelled backwards. The figures were measured from the data tables of OpenRCT2
// (openrct2.io), and the curves through loops are fitted to its car paths.
//
// Vectors are (forward, right, up) in the game's units: a tile is 32 and a height step 8. A piece that begins
// on a diagonal travels along (1, 1, 0).
import type { Triple } from '../../math/vector.ts';

export const TILE = 32;

/** Slopes are the rise over one tile. */
const LEVEL = 0;
const GENTLE = 16;
const STEEP = 64;
export const VERTICAL = Infinity;

/** Lowest and highest forward, then lowest and highest right, of the centres of the tiles that are covered. */
export type Tiles = readonly [number, number, number, number];

/** A point that the curve passes, then its handle there. */
export type Knot = readonly [number, number, number, number, number, number];

export interface PieceShape {
  readonly move: Triple;
  /** These come as pairs, for the beginning and the end. */
  readonly slopes: readonly number[];
  readonly handles: readonly number[];
  readonly diagonal?: boolean;
  /** Eighths of a turn, positive to the right. */
  readonly turn?: number;
  readonly knots?: readonly Knot[];
  /** Left out where the tiles span no more than the first and the last. */
  readonly tiles?: Tiles;
  /** Roughly the degrees of twist, for a piece whose roll cannot be measured from the horizon. */
  readonly twist?: number;
  /** A helix meets the next on the slope; a switchback stops dead and leaves backwards. */
  readonly kind?: 'helix' | 'switchback';
}

type Extras = Omit<PieceShape, 'move' | 'slopes' | 'handles'>;

function shape(move: Triple, slopes: number[], handles: number[], extras: Extras = {}): PieceShape {
  const pair = (values: number[]) => [values[0], values[values.length - 1]];
  return { move, slopes: pair(slopes), handles: pair(handles), ...extras };
}

/** The handle of a quarter circle, as a share of its radius. */
const ARC = 0.5523;
const DIAGONAL = { diagonal: true };
const LEFT = { turn: -2 };

const level = (length: number, extras?: Extras) => shape([length, 0, 0], [LEVEL], [length / 3], extras);
const quarterTurn = (radius: number) => shape([radius, -radius, 0], [LEVEL], [ARC * radius], LEFT);
const upright = (rise: number, tiles: Tiles, extras?: Extras) =>
  shape([0, 0, rise], [VERTICAL], [rise / 3], { tiles, twist: 0, ...extras });

const quarterHelix = (radius: number) =>
  shape([radius, -radius, 16], [LEVEL], [ARC * radius], { turn: -2, kind: 'helix' });
const halfHelix = (radius: number) =>
  shape([0, -2 * radius, 16], [LEVEL], [ARC * radius], {
    turn: -4,
    kind: 'helix',
    knots: [[radius, -radius, 8, 0, -ARC * radius, 0]],
    tiles: [16, radius, -2 * radius, 0],
  });

export const SHAPES = {
  level: level(32),
  twoTiles: level(64),
  reverser: level(96, { tiles: [16, 80, -32, 0] }),
  gentle: shape([32, 0, 16], [GENTLE], [11.9]),
  steep: shape([32, 0, 64], [STEEP], [23.9]),
  levelToGentle: shape([32, 0, 8], [LEVEL, GENTLE], [12.6]),
  gentleToLevel: shape([32, 0, 8], [GENTLE, LEVEL], [11.2]),
  gentleToSteep: shape([32, 0, 32], [GENTLE, STEEP], [16.2]),
  steepToGentle: shape([32, 0, 32], [STEEP, GENTLE], [13.8]),
  levelToSteep: shape([32, 0, 24], [LEVEL, STEEP], [14.4, 13.3]),
  steepToLevel: shape([32, 0, 24], [STEEP, LEVEL], [11.3, 11.8]),
  longLevelToSteep: shape([128, 0, 88], [LEVEL, STEEP], [58, 56]),
  longSteepToLevel: shape([128, 0, 88], [STEEP, LEVEL], [54, 55]),
  cableCrest: shape([128, 0, -96], [GENTLE, -STEEP], [81, 56]),
  splash: shape([160, 0, 0], [LEVEL], [26], { knots: [[80, 0, -9.3, 27, 0, 0]] }),
  sBend: shape([96, -32, 0], [LEVEL], [38]),

  diagonal: shape([32, 32, 0], [LEVEL], [15.1], DIAGONAL),
  diagonalGentle: shape([32, 32, 16], [GENTLE], [16], DIAGONAL),
  diagonalSteep: shape([32, 32, 64], [STEEP], [26.1], DIAGONAL),
  diagonalLevelToGentle: shape([32, 32, 8], [LEVEL, GENTLE], [16.5], DIAGONAL),
  diagonalGentleToLevel: shape([32, 32, 8], [GENTLE, LEVEL], [15.6], DIAGONAL),
  diagonalGentleToSteep: shape([32, 32, 32], [GENTLE, STEEP], [19], DIAGONAL),
  diagonalSteepToGentle: shape([32, 32, 32], [STEEP, GENTLE], [17.5], DIAGONAL),
  diagonalLevelToSteep: shape([32, 32, 24], [LEVEL, STEEP], [17.2], DIAGONAL),
  diagonalSteepToLevel: shape([32, 32, 24], [STEEP, LEVEL], [15.3], DIAGONAL),
  ontoDiagonal: shape([80, -32, 0], [LEVEL], [28.1], { turn: -1 }),

  tinyTurn: quarterTurn(16),
  smallTurn: quarterTurn(48),
  largeTurn: quarterTurn(80),
  tinyTurnSteep: shape([16, -16, 64], [STEEP], [19.8], LEFT),
  smallTurnGentle: shape([48, -48, 32], [GENTLE], [29.6], LEFT),
  largeTurnGentle: shape([80, -80, 64], [GENTLE], [49.4], LEFT),
  smallTurnToGentle: shape([48, -48, 24], [LEVEL, GENTLE], [26.5, 29.6], LEFT),
  smallQuarterHelix: quarterHelix(48),
  largeQuarterHelix: quarterHelix(80),
  smallHalfHelix: halfHelix(48),
  largeHalfHelix: halfHelix(80),

  towerBase: upright(96, [-32, 32, -32, 32]),
  vertical: upright(32, [-32, 0, 0, 0]),
  spike: upright(80, [-11, 21, 0, 0]),
  verticalTwist: upright(96, [0, 0, 0, 32], { turn: -2, twist: -90 }),
  steepToVertical: shape([16, 0, 56], [STEEP, VERTICAL], [19.5], { twist: 0, tiles: [-16, 16, 0, 0] }),
  verticalToSteep: shape([16, 0, 56], [VERTICAL, STEEP], [20], { twist: 0, tiles: [0, 0, 0, 0] }),
  launchRamp: shape([187, 0, 240], [LEVEL, VERTICAL], [124, 107], { twist: 0, tiles: [16, 208, 0, 0] }),
  pullOut: shape([187, 0, -240], [-VERTICAL, LEVEL], [173, 75], { twist: 0, tiles: [-21, 171, 0, 0] }),
  topHat: shape([74, 0, 0], [VERTICAL, -VERTICAL], [18], {
    knots: [[37, 0, 47, 18.5, 0, 0]],
    twist: 0,
    tiles: [-11, 85, 0, 0],
  }),

  halfTwist: level(96, { twist: 180 }),
  heartlineRoll: level(192, { twist: 360 }),
  halfBarrelRoll: shape([96, 0, 16], [LEVEL], [15], { knots: [[48, 7.9, 8, 16.5, 0, 4]], twist: 180 }),
  halfCorkscrew: shape([48, -48, 64], [LEVEL], [46.5], { turn: -2, twist: 120 }),
  quarterLoop: shape([-80, 0, 112], [VERTICAL, LEVEL], [46, 54], {
    turn: 4,
    twist: 0,
    tiles: [-64, 0, 0, 0],
  }),
  halfLoop: shape([32, 0, 136], [GENTLE, LEVEL], [38, 27], {
    turn: 4,
    knots: [[59, 0, 56, 13, 0, 35]],
    twist: 0,
    tiles: [16, 80, 0, 0],
  }),
  largeHalfLoop: shape([64, -32, 264], [GENTLE, LEVEL], [29, 41], {
    turn: 4,
    knots: [[119, -15, 120, 23, -6, 83]],
    twist: 0,
    tiles: [16, 144, -32, 0],
  }),
  loop: shape([64, -32, 0], [GENTLE, -GENTLE], [20], {
    knots: [
      [59, -9, 56, 14, -3, 38],
      [32, -16, 130, -24, -2, 0],
      [5, -23, 56, 14, -3, -38],
    ],
    twist: 0,
    tiles: [-16, 80, -32, 0],
  }),
  switchback: shape([0, 0, 32], [LEVEL], [26], {
    turn: 4,
    knots: [[80, 0, 16, -50, 0, 0]],
    kind: 'switchback',
    tiles: [16, 80, 0, 0],
  }),
};
