// What each piece code means. TD4 and TD6 files share the codes.
import { mirrored, reversed } from './reshape.ts';
import { type PieceShape, SHAPES, type Tiles } from './shapes.ts';

export interface Piece {
  readonly shape: PieceShape;
  /** Degrees at the beginning and the end, positive raising the right edge. */
  readonly tilts: readonly number[];
}

/** A shape, its tilts, and the codes that have both. */
type Row = readonly [PieceShape, readonly number[], ...number[]];

/** The bank of a left turn. */
const BANK = 45;
const FLAT = [0, 0];
const BANKED = [BANK, BANK];
const INTO_BANK = [0, BANK];
const OUT_OF_BANK = [BANK, 0];
const OVER = [0, 180];
const BACK = [180, 0];

const S = SHAPES;
/** The piece that comes down, or comes back upright, and still turns the same way. */
const falling = (shape: PieceShape, tiles?: Tiles) => reversed(mirrored(shape), tiles);

const levelToDown = reversed(S.gentleToLevel);
const downToLevel = reversed(S.levelToGentle);
const diagonalLevelToDown = reversed(S.diagonalGentleToLevel);
const diagonalDownToLevel = reversed(S.diagonalLevelToGentle);
const quarterLoopDown = reversed(S.quarterLoop, [16, 112, 0, 0]);

const SINGLE: readonly Row[] = [
  [S.level, FLAT, 0, 1, 2, 3, 68, 99, 100, 112, 113, 114, 120, 172, 173, 216],
  [S.twoTiles, FLAT, 201, 202, 203],
  [S.gentle, FLAT, 4, 69, 182],
  [S.steep, FLAT, 5, 70],
  [S.levelToGentle, FLAT, 6, 71],
  [S.gentleToSteep, FLAT, 7, 72],
  [S.steepToGentle, FLAT, 8, 73],
  [S.gentleToLevel, FLAT, 9, 74],
  [reversed(S.gentle), FLAT, 10, 75],
  [reversed(S.steep), FLAT, 11, 76],
  [levelToDown, FLAT, 12, 77],
  [reversed(S.steepToGentle), FLAT, 13, 78],
  [reversed(S.gentleToSteep), FLAT, 14, 79],
  [downToLevel, FLAT, 15, 80],
  [S.halfLoop, OVER, 56, 191],
  [reversed(S.halfLoop), BACK, 57, 192],
  [S.levelToSteep, FLAT, 62],
  [S.steepToLevel, FLAT, 63],
  [reversed(S.steepToLevel), FLAT, 64, 132],
  [reversed(S.levelToSteep), FLAT, 65],
  [S.towerBase, FLAT, 66],
  [S.splash, FLAT, 117],
  [S.longLevelToSteep, FLAT, 118],
  [S.longSteepToLevel, FLAT, 119],
  [reversed(S.longLevelToSteep), FLAT, 121],
  [reversed(S.longSteepToLevel), FLAT, 122],
  [S.cableCrest, FLAT, 123],
  [S.launchRamp, FLAT, 124],
  [S.spike, FLAT, 125],
  [S.vertical, FLAT, 67, 126],
  [reversed(S.vertical, S.vertical.tiles), FLAT, 127],
  [S.steepToVertical, FLAT, 128],
  [reversed(S.steepToVertical, S.verticalToSteep.tiles), FLAT, 129],
  [S.verticalToSteep, FLAT, 130],
  [reversed(S.verticalToSteep, S.steepToVertical.tiles), FLAT, 131],
  [S.diagonal, FLAT, 141],
  [S.diagonalGentle, FLAT, 142],
  [S.diagonalSteep, FLAT, 143],
  [S.diagonalLevelToGentle, FLAT, 144],
  [S.diagonalGentleToSteep, FLAT, 145],
  [S.diagonalSteepToGentle, FLAT, 146],
  [S.diagonalGentleToLevel, FLAT, 147],
  [reversed(S.diagonalGentle), FLAT, 148],
  [reversed(S.diagonalSteep), FLAT, 149],
  [diagonalLevelToDown, FLAT, 150],
  [reversed(S.diagonalSteepToGentle), FLAT, 151],
  [reversed(S.diagonalGentleToSteep), FLAT, 152],
  [diagonalDownToLevel, FLAT, 153],
  [S.diagonalLevelToSteep, FLAT, 154],
  [S.diagonalSteepToLevel, FLAT, 155],
  [reversed(S.diagonalSteepToLevel), FLAT, 156],
  [reversed(S.diagonalLevelToSteep), FLAT, 157],
  [S.switchback, FLAT, 197],
  [reversed(S.switchback), FLAT, 198],
  [quarterLoopDown, BACK, 206, 208],
  [S.quarterLoop, OVER, 207, 253],
  [S.topHat, FLAT, 213],
  [reversed(S.spike), FLAT, 214],
  [S.pullOut, FLAT, 215],
  [quarterLoopDown, OVER, 254],
  // 255 ends a file's list of pieces, so there the piece is written as 101.
  [S.quarterLoop, BACK, 101, 255],
];

/** The code after each of these is its mirror image. */
const PAIRED: readonly Row[] = [
  [S.level, INTO_BANK, 18],
  [S.level, OUT_OF_BANK, 20],
  [S.level, BANKED, 32],
  [S.reverser, FLAT, 211],
  [S.sBend, FLAT, 38, 83],
  [S.gentle, BANKED, 110],
  [S.gentle, INTO_BANK, 225],
  [S.gentle, OUT_OF_BANK, 227],
  [reversed(S.gentle), BANKED, 115],
  [reversed(S.gentle), INTO_BANK, 229],
  [reversed(S.gentle), OUT_OF_BANK, 231],
  [S.levelToGentle, OUT_OF_BANK, 24],
  [S.levelToGentle, BANKED, 233],
  [S.levelToGentle, INTO_BANK, 241],
  [S.gentleToLevel, INTO_BANK, 26],
  [S.gentleToLevel, BANKED, 235],
  [S.gentleToLevel, OUT_OF_BANK, 243],
  [levelToDown, OUT_OF_BANK, 28],
  [levelToDown, BANKED, 237],
  [levelToDown, INTO_BANK, 245],
  [downToLevel, INTO_BANK, 30],
  [downToLevel, BANKED, 239],
  [downToLevel, OUT_OF_BANK, 247],

  [S.diagonal, INTO_BANK, 158],
  [S.diagonal, OUT_OF_BANK, 160],
  [S.diagonal, BANKED, 170],
  [S.diagonalLevelToGentle, OUT_OF_BANK, 162],
  [S.diagonalGentleToLevel, INTO_BANK, 164],
  [diagonalLevelToDown, OUT_OF_BANK, 166],
  [diagonalDownToLevel, INTO_BANK, 168],
  [S.ontoDiagonal, FLAT, 133],
  [S.ontoDiagonal, BANKED, 137],
  [falling(S.ontoDiagonal), FLAT, 135],
  [falling(S.ontoDiagonal), BANKED, 139],

  [S.tinyTurn, FLAT, 50],
  [S.tinyTurnSteep, FLAT, 95],
  [falling(S.tinyTurnSteep), FLAT, 97],
  [S.smallTurn, FLAT, 42, 85],
  [mirrored(S.smallTurn), FLAT, 204],
  [S.smallTurn, BANKED, 44],
  [S.smallTurnGentle, FLAT, 46],
  [S.smallTurnGentle, BANKED, 217],
  [falling(S.smallTurnGentle), FLAT, 48],
  [falling(S.smallTurnGentle), BANKED, 219],
  [S.smallTurnToGentle, OUT_OF_BANK, 178],
  [falling(S.smallTurnToGentle), INTO_BANK, 180],
  [S.largeTurn, FLAT, 16, 81],
  [S.largeTurn, BANKED, 22],
  [S.largeTurnGentle, FLAT, 34],
  [S.largeTurnGentle, BANKED, 221],
  [falling(S.largeTurnGentle), FLAT, 36],
  [falling(S.largeTurnGentle), BANKED, 223],

  [S.smallHalfHelix, BANKED, 87],
  [falling(S.smallHalfHelix), BANKED, 89],
  [S.largeHalfHelix, BANKED, 91],
  [falling(S.largeHalfHelix), BANKED, 93],
  [S.largeQuarterHelix, BANKED, 102],
  [falling(S.largeQuarterHelix), BANKED, 104],
  [S.largeQuarterHelix, FLAT, 106],
  [falling(S.largeQuarterHelix), FLAT, 108],
  [S.smallQuarterHelix, FLAT, 209],

  [S.loop, FLAT, 40],
  [S.largeHalfLoop, OVER, 183],
  [falling(S.largeHalfLoop), BACK, 185],
  [S.halfTwist, OVER, 52, 187],
  [S.halfTwist, BACK, 54, 189],
  [S.heartlineRoll, FLAT, 199],
  [S.halfBarrelRoll, OVER, 174],
  [reversed(S.halfBarrelRoll), BACK, 176],
  [S.halfCorkscrew, OVER, 58, 193],
  [falling(S.halfCorkscrew), BACK, 60, 195],
  [S.verticalTwist, FLAT, 249],
  [falling(S.verticalTwist, S.verticalTwist.tiles), FLAT, 251],
];

/** On flying coasters these enter or leave the hanging state, and their tilts say so already. */
const TURN_RIDERS_OVER = [101, 187, 188, 189, 190, 191, 192, 193, 194, 195, 196, 206, 253, 254, 255];

const PIECES: Piece[] = [];
for (const [shape, tilts, ...codes] of [...SINGLE, ...PAIRED]) {
  for (const code of codes) PIECES[code] = { shape, tilts };
}
for (const [shape, tilts, ...codes] of PAIRED) {
  for (const code of codes)
    PIECES[code + 1] = { shape: mirrored(shape), tilts: tilts.map((tilt) => 0 - tilt) };
}

/** A piece that is ridden `hanging` is upside down. */
export function pieceOf(code: number, hanging: boolean): Piece {
  const { shape, tilts } = PIECES[code];
  return {
    shape,
    tilts: hanging && !TURN_RIDERS_OVER.includes(code) ? tilts.map((tilt) => tilt + 180) : tilts,
  };
}
