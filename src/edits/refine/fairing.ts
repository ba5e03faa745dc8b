// The arithmetic of Smooth, for one of line, height and tilt at a time. It lessens the sum of the changes of curvature.
// An arc or a straight has none, and those that make a corner do not count, so that only wobbles go and nothing shrinks.

import { BandedLeastSquares } from '../../math/banded.ts';
import { smoothStep } from '../../math/scalar.ts';
import { flanksOf } from './flanks.ts';

/** Units: a swing this long or shorter is a wobble, and so is one between neighbouring nodes, however far apart. */
const WOBBLE = 20;
/** Nor does one have more spans than this, which keeps the equations sound where nodes crowd. */
const MOST_SPANS = 60;
/** Units: a bend this deep is a corner, and an edge that rises so far is banking, unless the tolerance is wider. */
const [CORNER, BANK] = [1.5, 0.6];
const ROUNDS = 24;
/** Of `Change.great`: less than this is as good as none. */
const NEGLIGIBLE = 0.003;
/** Of the tolerance. Line, height and tilt must share it. */
const ROOM = 0.9;
/** A tangent that turns by a radian moves its span by this share of its length. */
const SWING = 4 / 27;
/** Radians within which nodes are in line, but for the rounding of a file. */
const IN_LINE = 2e-4;

/** A change of curvature, or of the rate of roll, which the unknowns from `first` on add to by `terms`. */
interface Change {
  readonly first: number;
  readonly terms: readonly number[];
  readonly value: number;
  /** What a wobble as deep as the tolerance has. */
  readonly great: number;
  readonly strength: number;
}

/** `inertia` resists its change, and `room` limits it. With none it is held. */
interface Unknown {
  inertia: number;
  readonly room: number;
}

/** `meant` says, from the moves so far, what share of each change is the designer's if it is a rise (1) or a fall (−1). */
function lessen(
  changes: readonly Change[],
  unknowns: readonly Unknown[],
  meant: (moves: Float64Array) => ArrayLike<number>,
): Float64Array {
  let moves: Float64Array = new Float64Array(unknowns.length);
  if (unknowns.every(({ room }) => room === 0)) return moves;
  for (let round = 0; round < ROUNDS; round++) {
    const equations = new BandedLeastSquares(unknowns.length, 6);
    const shares = meant(moves);
    for (const [index, { first, terms, value, great, strength }] of changes.entries()) {
      let left = value;
      for (let i = 0; i < terms.length; i++) left += terms[i] * moves[first + i];
      // The first round takes all alike, so that jitter is not taken for corners.
      const size = round === 0 ? 0.5 : Math.abs(left) / great;
      const kept = round === 0 ? 0 : shares[index] * Math.abs(left);
      equations.add(first, terms, kept - value, strength / (great * (size + NEGLIGIBLE) * (1 + size)));
    }
    for (const [index, unknown] of unknowns.entries()) {
      const excess = unknown.room > 0 && round > 2 ? Math.abs(moves[index]) / unknown.room : 0;
      if (excess > 1) unknown.inertia *= excess * excess;
      equations.add(index, [1], 0, unknown.inertia);
    }
    moves = equations.solve((index) => unknowns[index].room === 0);
  }
  return moves;
}

const scaleOf = (length: number) => Math.max(length, Math.min(WOBBLE, MOST_SPANS * length));

/** A span as seen from above or from the side, with the radians from its chord to its tangents. */
export interface Bend {
  readonly length: number;
  readonly start: number;
  readonly end: number;
}

/** Whether a node may move, and whether it may turn. */
export interface Freedom {
  moves: boolean;
  turns: boolean;
}

/** Holds the nodes of straights, except round a kink, which has no other room to be rounded in. */
function keepStraights(bends: readonly Bend[], freedoms: readonly Freedom[]): Freedom[] {
  const turnAt = (node: number) => (bends[node - 1]?.end ?? Number.NaN) - bends[node]?.start;
  const inLine = (node: number) => Math.abs(turnAt(node)) < IN_LINE;
  const isStraight = (bend?: Bend) => !!bend && Math.abs(bend.start) + Math.abs(bend.end) < IN_LINE;
  const kept = freedoms.map(({ moves, turns }, node) => {
    const ends = isStraight(bends[node - 1]) || isStraight(bends[node]);
    return { moves: moves && !ends && ![node - 1, node, node + 1].some(inLine), turns: turns && !ends };
  });
  for (let first = 1; first < bends.length; first++) {
    if (!inLine(first - 1) || inLine(first)) continue;
    let [last, length, turn] = [first, bends[first - 1].length, 0];
    for (; last < bends.length && !inLine(last); last++) {
      length += bends[last].length;
      turn += turnAt(last);
    }
    if (Math.abs(turn) < 10 * IN_LINE) continue;
    const lone = last === first + 1;
    if (lone && isStraight(bends[first - 2]) && isStraight(bends[last])) kept[first] = freedoms[first];
    if (length > (lone ? WOBBLE : WOBBLE / 2)) continue;
    for (const way of [-1, 1]) {
      for (let node = first, run = 0; freedoms[node] && run < WOBBLE / 2; node += way) {
        kept[node] = freedoms[node];
        run += bends[way > 0 ? node : node - 1]?.length ?? 0;
      }
    }
  }
  return kept;
}

/** Not at all up to half of `enough`. */
const sureOf = (size: number, enough: number) => smoothStep((2 * size) / enough - 1);

function cornersIn(bends: readonly Bend[], moves: Float64Array, tolerance: number): Float64Array {
  const curvatures = bends.flatMap(({ length, start, end }, node) => {
    const swing = (moves[2 * node] - moves[2 * node + 2]) / length;
    const [a, b] = [start + swing + moves[2 * node + 1], end + swing + moves[2 * node + 3]];
    return [-(4 * a + 2 * b) / length, (2 * a + 4 * b) / length];
  });
  const lengths = bends.flatMap(({ length }) => [length / 2, length / 2]);
  // An arc stands this far from its chord.
  const depthOf = (turn: number, curvature: number) => (turn * turn) / (8 * curvature);
  return flanksOf(curvatures, lengths, (turn, level) =>
    sureOf(depthOf(turn, level), Math.max(CORNER, tolerance)),
  );
}

/** For each node in turn, the units by which to move it and the radians by which to turn it. */
export function fairCurve(
  bends: readonly Bend[],
  freedoms: readonly Freedom[],
  tolerance: number,
): Float64Array {
  const changes: Change[] = [];
  const add = (node: number, length: number, value: number, terms: number[]) => {
    const scale = scaleOf(length);
    const great = (24 * tolerance) / (scale * scale);
    changes.push({
      first: 2 * node,
      terms,
      value,
      great,
      strength: (tolerance * scale * scale * scale) / 24,
    });
  };
  // A cubic's curvature is −(4·start + 2·end) / length where it starts, and (2·start + 4·end) / length where it ends.
  for (const [node, { length, start, end }] of bends.entries()) {
    const [a, aa] = [1 / length, 1 / (length * length)];
    add(node, length, 6 * a * (start + end), [12 * aa, 6 * a, -12 * aa, 6 * a]);
    const next = bends[node + 1];
    if (!next) continue;
    const [b, bb] = [1 / next.length, 1 / (next.length * next.length)];
    const jump = a * (2 * start + 4 * end) + b * (4 * next.start + 2 * next.end);
    const terms = [6 * aa, 2 * a, 6 * (bb - aa), 4 * (a + b), -6 * bb, 2 * b];
    add(
      node,
      Math.min(length, next.length),
      -jump,
      terms.map((term) => -term),
    );
  }
  const unknowns = keepStraights(bends, freedoms).flatMap(({ moves, turns }, node) => {
    const [before, after] = [bends[node - 1]?.length ?? 0, bends[node]?.length ?? 0];
    const room = ROOM * tolerance;
    return [
      { inertia: (before + after) / 2, room: moves ? room : 0 },
      {
        inertia: (before * before * before + after * after * after) / 50,
        room: turns ? room / (SWING * Math.max(before, after)) : 0,
      },
    ];
  });
  return lessen(changes, unknowns, (moves) => cornersIn(bends, moves, tolerance));
}

/** A span, with the units by which its roll raises its edge. That is null where tilts say little of the floor. */
export interface Roll {
  readonly length: number;
  readonly rise: number | null;
}

/** For each node, the units by which to raise its edge. An even bank stays even. */
export function fairRoll(
  rolls: readonly Roll[],
  freedoms: readonly Freedom[],
  tolerance: number,
): Float64Array {
  const changes: Change[] = [];
  const unknowns = freedoms.map(({ moves }, node): Unknown => {
    const [before, after] = [rolls[node - 1], rolls[node]];
    if (!before || !after || before.rise === null || after.rise === null) return { inertia: 1, room: 0 };
    const [a, b, scale] = [
      1 / before.length,
      1 / after.length,
      scaleOf(Math.min(before.length, after.length)),
    ];
    const [value, great] = [b * after.rise - a * before.rise, (2 * tolerance) / scale];
    changes.push({
      first: node - 1,
      terms: [a, -a - b, b],
      value,
      great,
      strength: (tolerance * scale * scale) / 8,
    });
    const even = before.rise === 0 || after.rise === 0;
    return { inertia: (before.length + after.length) / 2, room: moves && !even ? ROOM * tolerance : 0 };
  });
  const lengths = rolls.map(({ length }) => length);
  return lessen(changes, unknowns, (moves) => {
    const rates = rolls.map(({ length, rise }, node) =>
      rise === null ? 0 : (rise + moves[node + 1] - moves[node]) / length,
    );
    const flanks = flanksOf(rates, lengths, (rise) => sureOf(rise, Math.max(BANK, tolerance)));
    return changes.map(({ first }) => flanks[first]);
  });
}
