// RUL1 knows a square grid and multiples of 45°. A spline crossing gets one tile of its own, whose north is the
// direction of the network that comes first in title order, so turning the layout changes no answer.
import { connects, edgesOf, wordOf } from './flags.ts';
import { type Network, WIDE_NETWORKS } from './networks.ts';

export interface TileDirection {
  readonly east: number;
  readonly north: number;
}

/** By the angle of the axis from north, in steps of 45°: north–south, `/`, east–west, `\`. */
const WORDS = [0x02000200, 0x00000301, 0x00020002, 0x00030100];
const WIDE_WORDS = [0x02040200, 0x00000301, 0x04020002, 0x00030100];

/** Rounded first, so that rounding errors cannot tip an angle that lies on a boundary. */
const stepOf = (angle: number) => Math.round(Math.round(angle * 1e6) / 45e6) % 4;

export function isParallel(angle: number): boolean {
  return stepOf(angle) === 0;
}

/** Keeps only the connection that lies most nearly in `direction`. */
function stub(word: number, { east, north }: TileDirection): number {
  const edges = edgesOf(word);
  const towards = [-east, north, east, -north].map((amount, i) => (connects(edges[i]) ? amount : -Infinity));
  const kept = towards.indexOf(Math.max(...towards));
  return wordOf(edges.map((edge, i) => (connects(edge) && i !== kept ? 0 : edge)));
}

/**
 * The flag words of two networks in title order, the second `angle` degrees clockwise from the first.
 * A route that ends on the tile has a stub: the direction in which the rest of it lies.
 */
export function crossingFlags(
  networks: readonly [Network, Network],
  angle: number,
  stubs: readonly (TileDirection | null)[] = [],
): [number, number] {
  const [first, second] = [0, stepOf(angle)].map((step, i) => {
    const word = (WIDE_NETWORKS.includes(networks[i]) ? WIDE_WORDS : WORDS)[step];
    const direction = stubs[i];
    return direction && !isParallel(angle) ? stub(word, direction) : word;
  });
  return [first, second];
}
