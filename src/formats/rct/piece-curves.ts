// The centre line of laid pieces, in metres, in Hoverline's axes.
import { vec3d } from 'wgpu-matrix';
import { type Triple, triple } from '../../math/vector.ts';
import type { Bezier } from '../curves/curve.ts';
import { directionOf } from '../fit/sample.ts';
import { beginHeading, endHeading, laid } from './reshape.ts';
import { TILE, VERTICAL } from './shapes.ts';
import type { LaidPiece, Walk } from './walk.ts';

/** This fits the ride lengths that the game stores. */
const METRES_ACROSS = 0.133;
/** The game's heights are stretched by its isometric view. */
const METRES_UP = METRES_ACROSS * Math.sqrt(2 / 3);

export function inMetres([forward, right, up]: Triple): Triple {
  return [right * METRES_ACROSS, up * METRES_UP, forward * METRES_ACROSS];
}

/** The direction of travel at a heading and a slope, in the game's units. */
export function travelAt(heading: number, slope: number): Triple {
  if (Math.abs(slope) === VERTICAL) return [0, 0, Math.sign(slope)];
  return directionOf(laid([TILE, heading % 2 ? TILE : 0, slope], heading));
}

/** The steady rise of a helix for each unit that it runs; 0 for any other piece. */
function gradientOf(piece: LaidPiece | undefined): number {
  if (piece?.shape.kind !== 'helix') return 0;
  const { move, turn = 0 } = piece.shape;
  const quarters = Math.abs(turn) / 2;
  const radius = Math.abs(move[1]) / quarters;
  return move[2] / ((quarters * radius * Math.PI) / 2);
}

/** The game's helices are level at both ends, so a stack of them ripples. Here they meet on the slope. */
function gradientBetween(a: LaidPiece | undefined, b: LaidPiece | undefined): number {
  const [before, after] = [gradientOf(a), gradientOf(b)];
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

/** Each point that the piece passes, with its handle, before it is laid. */
function knotsOf(piece: LaidPiece, gradients: readonly number[]): Triple[][] {
  const { shape } = piece;
  const climbing = ([f, r, u]: Triple, gradient: number): Triple => [
    f,
    r,
    u + gradient * Math.sqrt(f * f + r * r),
  ];
  const [begin, end] = [beginHeading(shape), endHeading(shape)].map((heading, at) =>
    climbing(triple(vec3d.mulScalar(travelAt(heading, shape.slopes[at]), shape.handles[at])), gradients[at]),
  );
  const inner = (shape.knots ?? []).map(([f, r, u, ...handle]): Triple[] => [
    [f, r, u],
    climbing(handle, gradientOf(piece)),
  ]);
  return [[[0, 0, 0], begin], ...inner, [shape.move, end]];
}

export function curvesOf({ pieces, closed }: Walk, index: number): Bezier[] {
  const at = (place: number) => (closed ? pieces.at(place % pieces.length) : pieces[place]);
  const piece = pieces[index];
  const knots = knotsOf(piece, [
    gradientBetween(at(index - 1), piece),
    gradientBetween(piece, at(index + 1)),
  ]);
  const place = ([point, handle]: Triple[], along: number) =>
    inMetres(
      triple(vec3d.add(piece.origin, laid(triple(vec3d.addScaled(point, handle, along)), piece.heading))),
    );
  return knots.slice(1).map((to, i) => [place(knots[i], 0), place(knots[i], 1), place(to, -1), place(to, 0)]);
}
