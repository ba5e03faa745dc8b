// Wavefront OBJ: the floor and the walls as two objects of welded quads.
import type { Layout } from '../../layout/layout.ts';
import { droppedBy } from '../dropped.ts';
import type { WriteResult } from '../format.ts';
import { ByteWriter } from '../io/binary.ts';
import { encodeText, oneLine } from '../io/text.ts';
import { trackToExport } from './tiles.ts';
import { NO_VERTEX, WeldedMesh } from './welded-mesh.ts';

/** Five decimals, and so never an exponent, which some importers cannot read. */
function* listLines(key: string, values: readonly number[], size: number): Generator<string> {
  for (let at = 0; at < values.length; ) {
    let line = key;
    for (const end = at + size; at < end; at++) line += ` ${Math.round(values[at] * 1e5) / 1e5}`;
    yield line;
  }
}

/** OBJ numbers each list from 1, through the whole file. */
interface Counts {
  positions: number;
  normals: number;
  uvs: number;
}

function* objectLines(name: string, mesh: WeldedMesh, first: Counts): Generator<string> {
  if (mesh.routes.length === 0) return;
  const { position, normal, uv } = mesh.vertices;
  const reference = (vertex: number) =>
    vertex === NO_VERTEX
      ? ''
      : ` ${first.positions + position[vertex]}/${first.uvs + vertex}/${first.normals + normal[vertex]}`;
  yield `o ${name}`;
  yield* listLines('v', mesh.positions, 3);
  yield* listLines('vt', uv, 2);
  yield* listLines('vn', mesh.normals, 3);
  yield 's 1';
  for (const { faces } of mesh.routes) {
    for (let at = 0; at < faces.length; at += 4)
      yield `f${faces
        .slice(at, at + 4)
        .map(reference)
        .join('')}`;
  }
  first.positions += mesh.positions.length / 3;
  first.normals += mesh.normals.length / 3;
  first.uvs += position.length;
}

/** The whole text can be longer than a string may be. */
const LINES_A_BLOCK = 4096;

export function writeObj(layout: Layout): WriteResult {
  const track = trackToExport(layout);
  const writer = new ByteWriter();
  const first = { positions: 1, normals: 1, uvs: 1 };
  // The name is quoted, since a backslash at the end of a line would continue it.
  const block = [`# "${oneLine(layout.name)}", from Hoverline. Y is up; v is the distance along the route.`];
  const flush = () => writer.bytes(encodeText([...block.splice(0), ''].join('\n')));
  for (const [name, part] of [
    ['Floor', 'floor'],
    ['Walls', 'wall'],
  ] as const) {
    for (const line of objectLines(name, new WeldedMesh(track, part), first)) {
      if (block.push(line) === LINES_A_BLOCK) flush();
    }
  }
  flush();
  return { bytes: writer.finish(), dropped: droppedBy('obj', layout), notes: [] };
}
