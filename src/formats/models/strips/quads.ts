// Puts triangles back together into the quads that they were cut from.
import { vec3d } from 'wgpu-matrix';
import { Neighbours, onward } from './neighbours.ts';
import type { Face, Vertex } from './patches.ts';

/** The cosine of the sharpest corner that a quad may have. Two triangles of a fan make a sharper one. */
const SHARPEST = 0.9;

interface Pair {
  readonly halves: readonly [Face, Face];
  readonly vertices: readonly Vertex[];
  /** 0 for a rectangle. */
  readonly skew: number;
}

function pairOf(first: Face, second: Face, a: Vertex, b: Vertex): Pair | undefined {
  const vertices = [a, onward(second, b, a), b, onward(first, a, b)];
  const sides = vertices.map(({ position }, at) =>
    vec3d.normalize(vec3d.subtract(vertices[(at + 1) % 4].position, position)),
  );
  const cosines = sides.map((side, at) => Math.abs(vec3d.dot(side, sides[(at + 1) % 4])));
  if (Math.max(...cosines) > SHARPEST) return undefined;
  // Two triangles on either side of a crease can have square corners too, but opposite sides that are not parallel.
  const fold = 2 + vec3d.dot(sides[0], sides[2]) + vec3d.dot(sides[1], sides[3]);
  return { halves: [first, second], vertices, skew: cosines.reduce((sum, cosine) => sum + cosine, fold) };
}

/** Each triangle's possible pairs. */
function pairsOf(triangles: readonly Face[]): Map<Face, Pair[]> {
  const neighbours = new Neighbours(triangles);
  const pairs = new Map<Face, Pair[]>();
  for (const face of triangles) {
    const own: Pair[] = [];
    for (const [at, a] of face.vertices.entries()) {
      const b = face.vertices[(at + 1) % 3];
      const other = neighbours.along(a, b).find((it) => it.name === face.name && pairs.has(it));
      const pair = other && pairOf(other, face, a, b);
      if (pair) for (const list of [own, pairs.get(other)]) list?.push(pair);
    }
    pairs.set(face, own);
  }
  return pairs;
}

/** The squarest pairs are made first, and after each, those of triangles that it leaves with no other choice. */
export function withQuads(faces: readonly Face[]): Face[] {
  const triangles = faces.filter(({ vertices }) => vertices.length === 3);
  const pairs = pairsOf(triangles);
  const made = new Map<Face, Pair>();
  const isFree = ({ halves }: Pair) => !halves.some((half) => made.has(half));
  const choicesOf = (face: Face) => (pairs.get(face) as Pair[]).filter(isFree);
  const waiting = [...triangles];
  const make = (pair: Pair) => {
    for (const half of pair.halves) {
      for (const { halves } of pairs.get(half) as Pair[]) waiting.push(...halves);
      made.set(half, pair);
    }
  };
  for (const best of [...new Set([...pairs.values()].flat())].sort((a, b) => a.skew - b.skew)) {
    for (let face = waiting.pop(); face; face = waiting.pop()) {
      const choices = choicesOf(face);
      if (choices.length === 1) make(choices[0]);
    }
    if (isFree(best)) make(best);
  }
  return faces.flatMap((face) => {
    const pair = made.get(face);
    if (!pair) return [face];
    const [first, second] = pair.halves;
    return face === first ? [{ ...face, vertices: pair.vertices, area: first.area + second.area }] : [];
  });
}
