import { type Face, MOST_AT_A_VERTEX, type Vertex } from './patches.ts';

/** Finds triangles and quads by their edges. */
export class Neighbours {
  private readonly facesAt = new Map<Vertex, Face[]>();

  constructor(faces: readonly Face[]) {
    for (const face of faces.filter(({ vertices }) => vertices.length <= 4)) {
      for (const vertex of face.vertices) {
        const known = this.facesAt.get(vertex);
        if (!known) this.facesAt.set(vertex, [face]);
        else if (known.length < MOST_AT_A_VERTEX) known.push(face);
      }
    }
  }

  /** Those that have this edge, in the file's order. */
  along(a: Vertex, b: Vertex): Face[] {
    return (this.facesAt.get(a) ?? []).filter((face) => besides(face, a).includes(b));
  }
}

/** The two vertices that share an edge of the face with this one. */
function besides({ vertices }: Face, vertex: Vertex): Vertex[] {
  const at = vertices.indexOf(vertex);
  return [vertices[(at + 1) % vertices.length], vertices.at(at - 1) as Vertex];
}

/** From `vertex`, the next round the face, going away from `from`. */
export function onward(face: Face, from: Vertex, vertex: Vertex): Vertex {
  const [next, previous] = besides(face, vertex);
  return next === from ? previous : next;
}
