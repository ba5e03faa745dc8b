// Lays the pieces end to end, in the game's whole units, so that closure is exact.
import { vec3d } from 'wgpu-matrix';
import { type Triple, triple } from '../../math/vector.ts';
import type { Piece } from './pieces.ts';
import { beginHeading, endHeading, headingAfter, laid, tileCorners } from './reshape.ts';
import { TILE } from './shapes.ts';

export interface LaidPiece extends Piece {
  readonly origin: Triple;
  readonly heading: number;
}

export interface Walk {
  readonly pieces: readonly LaidPiece[];
  /** From the first piece's entry to the last one's exit, and the eighths of a turn between their headings. */
  readonly end: Triple;
  readonly turn: number;
  readonly closed: boolean;
  /** Tiles forward and right. */
  readonly footprint: readonly number[];
  /** The pieces that do not carry on from the one before, which only a trainer or a hex editor can build. */
  readonly misfits: readonly number[];
}

function meets(a: Piece, b: Piece): boolean {
  return (
    a.shape.slopes[1] === b.shape.slopes[0] &&
    (a.tilts[1] - b.tilts[0]) % 360 === 0 &&
    endHeading(a.shape) % 2 === beginHeading(b.shape)
  );
}

function footprintOf(pieces: readonly LaidPiece[]): number[] {
  const corners = pieces.flatMap(({ shape, origin, heading }) =>
    tileCorners(shape).map((corner) => vec3d.add(origin, laid(corner, heading))),
  );
  return [0, 1].map((axis) => {
    const sorted = Float64Array.from(corners, (corner) => corner[axis]).sort();
    return (sorted[sorted.length - 1] - sorted[0]) / TILE + 1;
  });
}

/** There must be at least one piece. */
export function walk(design: readonly Piece[]): Walk {
  const first = beginHeading(design[0].shape);
  let end: Triple = [0, 0, 0];
  let heading = first;
  const pieces = design.map((piece) => {
    const placed = { ...piece, origin: end, heading };
    end = triple(vec3d.add(end, laid(piece.shape.move, heading)));
    heading = headingAfter(heading, piece.shape.turn);
    return placed;
  });
  const turn = headingAfter(heading, -first);
  return {
    pieces,
    end,
    turn,
    closed: turn === 0 && end.every((value) => value === 0) && meets(design[design.length - 1], design[0]),
    footprint: footprintOf(pieces),
    misfits: [...design.keys()].filter((index) => index > 0 && !meets(design[index - 1], design[index])),
  };
}
