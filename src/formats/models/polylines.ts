// An OBJ's `l` statements, joined end to end. Blender writes one for each edge, in any order and either way round.
import { vec3d } from 'wgpu-matrix';
import { triple } from '../../math/vector.ts';
import type { Line } from '../lines/drawing.ts';
import { inOrderOf } from './file-order.ts';
import { type Chain, chainsOf } from './links.ts';
import type { ObjFile } from './obj-file.ts';

/** Where more ends than this meet, it is a wireframe's hub and no line goes through. */
const MOST_ENDS = 6;

type Run = readonly number[];

function withoutRepeats(runs: readonly Run[]): Run[] {
  const seen = new Set<string>();
  return runs
    .map((run) => run.filter((vertex, at) => vertex !== run[at - 1]))
    .filter((run) => {
      const key = (run[0] <= run[run.length - 1] ? run : run.toReversed()).join();
      return run.length > 1 && !seen.has(key) && seen.add(key);
    });
}

/** For each end (two a run), the end that it is joined to. At a fork or a crossing the straightest pairs are. */
function linksOf(runs: readonly Run[], positions: readonly number[]): Map<number, number> {
  const vertexAt = (end: number, depth: number) => runs[end >> 1].at(end % 2 ? -1 - depth : depth) as number;
  const headingOf = (end: number) =>
    vec3d.normalize(
      vec3d.subtract(triple(positions, 3 * vertexAt(end, 0)), triple(positions, 3 * vertexAt(end, 1))),
    );
  const endsAt = new Map<number, number[]>();
  for (let end = 0; end < 2 * runs.length; end++) {
    const ends = endsAt.get(vertexAt(end, 0)) ?? [];
    endsAt.set(vertexAt(end, 0), ends);
    ends.push(end);
  }
  const links = new Map<number, number>();
  for (const ends of endsAt.values()) {
    if (ends.length > MOST_ENDS) continue;
    const pairs = ends.flatMap((a, at) => ends.slice(at + 1).map((b) => [a, b]));
    const bend = ([a, b]: number[]) => vec3d.dot(headingOf(a), headingOf(b));
    for (const [a, b] of pairs.sort((one, other) => bend(one) - bend(other)))
      if (!links.has(a) && !links.has(b)) links.set(a, b).set(b, a);
  }
  return links;
}

function verticesOf({ steps, closed }: Chain, runs: readonly Run[]): number[] {
  const ways = steps.map(({ piece, reversed }) => (reversed ? runs[piece].toReversed() : runs[piece]));
  const vertices = ways.flatMap((run, at) => (closed || at < ways.length - 1 ? run.slice(0, -1) : run));
  // A longer statement gives a direction, but an edge's two ends are in no order.
  const onlyEdges = steps.length > 1 && ways.every((run) => run.length === 2);
  return (onlyEdges && inOrderOf(vertices, closed, [Number])) || vertices;
}

export function polylinesOf({ parts, positions }: ObjFile, places: Int32Array): Line[] {
  const byName = new Map<string, Run[]>();
  for (const { name, polylines } of parts) {
    const runs = byName.get(name) ?? [];
    byName.set(name, runs);
    for (const run of polylines) runs.push(run.map((vertex) => places[vertex]));
  }
  return [...byName].flatMap(([name, statements]) => {
    const runs = withoutRepeats(statements);
    return chainsOf(runs.length, linksOf(runs, positions)).map((chain) => ({
      name,
      points: verticesOf(chain, runs).map((vertex) => ({ position: triple(positions, 3 * vertex) })),
      closed: chain.closed,
    }));
  });
}
