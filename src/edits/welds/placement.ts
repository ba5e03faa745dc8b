// Recognises a move, turn, scaling or mirroring of a host from its nodes alone, whichever tool made it.
import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../math/vector.ts';
import type { Spot } from './ties.ts';

/** More than the rounding of positions comes to along a lane. */
const FITS = 1e-3;

/** A turn about Y and a scaling, after a mirroring or not, and then a move. */
export interface Placement {
  readonly mirrored: boolean;
  place(point: Triple): Triple;
}

/** A node, before the edit and after it. */
export interface Shift {
  readonly was: Spot;
  readonly is: Spot;
}

type Pair = readonly [was: Triple, is: Triple];

function pairAt({ was, is }: Shift, step: number): Pair | undefined {
  const [old, node] = [was, is].map(({ chain, index }) => chain.nodeAt(index + step));
  return old && old.id === node?.id ? [old.position, node.position] : undefined;
}

/** Seen from above, it multiplies by the complex number that takes the one chord to the other. */
function placementOf([a, newA]: Pair, [b, newB]: Pair, mirrored: boolean): Placement {
  const hand = mirrored ? -1 : 1;
  const [x, z] = [hand * (b[0] - a[0]), b[2] - a[2]];
  const [newX, newZ] = [newB[0] - newA[0], newB[2] - newA[2]];
  const cosine = (x * newX + z * newZ) / (x * x + z * z);
  const sine = (x * newZ - z * newX) / (x * x + z * z);
  const scale = Math.sqrt(cosine * cosine + sine * sine);
  const place = (point: Triple): Triple => {
    const [across, along] = [hand * (point[0] - a[0]), point[2] - a[2]];
    return [
      newA[0] + cosine * across - sine * along,
      newA[1] + scale * (point[1] - a[1]),
      newA[2] + sine * across + cosine * along,
    ];
  };
  return { mirrored, place };
}

const fits = ({ place }: Placement, [was, is]: Pair) => vec3d.dist(place(was), is) < FITS;
const stays = ([was, is]: Pair) => vec3d.dist(was, is) < FITS;

/** A straight fits its mirror image too. The first node off its line tells, if the edit moved that as well. */
function showsMirror(shift: Shift, direct: Placement, mirror: Placement): boolean {
  return [1, -1].some((way) => {
    for (let step = 1; step < shift.was.chain.route.nodes.length; step++) {
      const pair = pairAt(shift, way * step);
      if (!pair || !fits(mirror, pair)) return false;
      if (!fits(direct, pair)) return !stays(pair);
    }
    return false;
  });
}

function coversRoute({ was, is }: Shift, placement: Placement): boolean {
  return was.chain.route.nodes.every((_, index) => {
    const pair = pairAt({ was, is }, index - was.index);
    return pair !== undefined && fits(placement, pair);
  });
}

/**
 * The one placement, if there is any, by which the spans that leave these nodes moved with their neighbours. One span
 * alone says too little, and its whole route must have moved.
 */
export function commonPlacement(shifts: readonly Shift[]): Placement | undefined {
  const [from, to] = [0, 1].map((step) => pairAt(shifts[0], step));
  if (!from || !to) return undefined;
  const pairs = shifts.flatMap((shift) => [-1, 0, 1, 2].map((step) => pairAt(shift, step)));
  const known = pairs.filter((pair) => pair !== undefined);
  if (known.every(stays)) return undefined;
  const [direct, mirror] = [false, true].map((mirrored) => placementOf(from, to, mirrored));
  const fitting = [direct, mirror].filter((placement) => known.every((pair) => fits(placement, pair)));
  const placement = fitting.length > 1 && showsMirror(shifts[0], direct, mirror) ? mirror : fitting[0];
  return placement && (shifts.length > 1 || coversRoute(shifts[0], placement)) ? placement : undefined;
}
