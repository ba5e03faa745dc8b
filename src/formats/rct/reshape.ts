// Turning, mirroring and reversing the shapes of pieces.
import type { Triple } from '../../math/vector.ts';
import { type Knot, type PieceShape, TILE, type Tiles } from './shapes.ts';

/** Eighths of a turn, clockwise from above; the odd ones are diagonal. */
export const headingAfter = (heading: number, turn = 0) => (heading + turn + 8) % 8;

/** A piece's vector when it is laid at `heading`. Diagonal pieces hold their own eighth of a turn. */
export function laid([forward, right, up]: Triple, heading: number): Triple {
  return heading < 2 ? [forward, right, up] : laid([0 - right, forward, up], heading - 2);
}

export const beginHeading = (shape: PieceShape) => (shape.diagonal ? 1 : 0);
export const endHeading = (shape: PieceShape) => headingAfter(beginHeading(shape), shape.turn);

/** The corners of the box round the centres of a piece's tiles. */
export function tileCorners(shape: PieceShape): Triple[] {
  const { tiles, move } = shape;
  if (tiles) return [0, 1].map((corner) => [tiles[corner], tiles[2 + corner], 0]);
  // A straight piece starts on its tile's edge, and a diagonal one at a tile's centre.
  const inwards = (heading: number) => laid([heading % 2 ? 0 : TILE / 2, 0, 0], heading);
  const last = inwards(endHeading(shape));
  return [inwards(beginHeading(shape)), [move[0] - last[0], move[1] - last[1], 0]];
}

function tilesRound([a, b]: Triple[]): Tiles {
  return [Math.min(a[0], b[0]), Math.max(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[1], b[1])];
}

type Mapping = (vector: Triple) => Triple;

function mapped(shape: PieceShape, point: Mapping, handle: Mapping): Pick<PieceShape, 'knots' | 'tiles'> {
  return {
    knots: shape.knots?.map(([f, r, u, ...along]): Knot => [...point([f, r, u]), ...handle(along)]),
    tiles: tilesRound(tileCorners(shape).map(point)),
  };
}

export function mirrored(shape: PieceShape): PieceShape {
  const mirror: Mapping = ([f, r, u]) => (shape.diagonal ? [r, f, u] : [f, 0 - r, u]);
  return {
    ...shape,
    ...mapped(shape, mirror, mirror),
    move: mirror(shape.move),
    turn: -(shape.turn ?? 0),
    twist: shape.twist && -shape.twist,
  };
}

/** The same track travelled the other way. The game lays out a few such pieces on other `tiles`. */
export function reversed(shape: PieceShape, tiles?: Tiles): PieceShape {
  const heading = headingAfter(endHeading(shape), 4);
  const unlaid: Mapping = (vector) => laid(vector, headingAfter(0, (heading % 2) - heading));
  const [forward, right, up] = shape.move;
  const point: Mapping = ([f, r, u]) => unlaid([f - forward, r - right, u - up]);
  const turned = mapped(shape, point, ([f, r, u]) => unlaid([-f, -r, -u]));
  return {
    ...shape,
    move: point([0, 0, 0]),
    slopes: shape.slopes.map((slope) => 0 - slope).reverse(),
    handles: shape.handles.toReversed(),
    diagonal: heading % 2 === 1,
    turn: -(shape.turn ?? 0),
    knots: turned.knots?.toReversed(),
    tiles: tiles ?? turned.tiles,
  };
}
