import { createBlockout } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Blockout } from '../../layout/layout.ts';
import { checkChoice, LIMITS, withCommas } from '../../layout/limits.ts';
import { complaintAboutMesh } from '../../layout/triangles.ts';
import { type Triple, triple } from '../../math/vector.ts';
import type { ReadOptions } from '../format.ts';
import { markOf } from '../marks.ts';
import { aboutFile, checkFileSize, extensionOf } from '../registry.ts';
import { readObjFile, WITHOUT_NURBS } from './obj-file.ts';
import { areaNormal, looseTrianglesOf } from './triangulate.ts';
import { weld } from './weld.ts';

export interface BlockoutResult {
  /** At the origin, at scale 1, and named after the file. */
  readonly blockout: Blockout;
  readonly warnings: readonly string[];
  /** The axis that was taken as up. Absent for a GLB, whose format settles it. */
  readonly up?: 'y' | 'z';
  /** A line that says why, if the options did not give `up`. */
  readonly upGuess?: string;
}

interface Bounds {
  readonly size: readonly number[];
  readonly middle: readonly number[];
}

function boundsOf(loose: Float64Array): Bounds {
  const [low, high] = [triple(loose), triple(loose)];
  for (let at = 0; at < loose.length; at++) {
    if (!Number.isFinite(Math.fround(loose[at])))
      throw new InputError(`a vertex has a coordinate of ${loose[at]}`);
    low[at % 3] = Math.min(low[at % 3], loose[at]);
    high[at % 3] = Math.max(high[at % 3], loose[at]);
  }
  return {
    size: low.map((_, axis) => high[axis] - low[axis]),
    middle: low.map((_, axis) => (low[axis] + high[axis]) / 2),
  };
}

/** With fewer triangles, or a longer outline, a surface that faces along Z is as likely to be a wall. */
const TERRAIN = { fewestTriangles: 18, longestOutline: 3 };

/** A solid's faces cancel out along every axis, and a terrain's add up to its outline. */
function isTerrainWithZUp(loose: Float64Array, { size: [x, y, z] }: Bounds): boolean {
  const [short, long] = [Math.min(x, y), Math.max(x, y)];
  if (loose.length < 9 * TERRAIN.fewestTriangles || z >= short || long > TERRAIN.longestOutline * short)
    return false;
  const facing: Triple = [0, 0, 0];
  let area = 0;
  for (let at = 0; at < loose.length; at += 9) {
    const normal = areaNormal([triple(loose, at), triple(loose, at + 3), triple(loose, at + 6)]);
    for (const axis of [0, 1, 2]) facing[axis] += normal[axis] / 2;
    area += Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2) / 2;
  }
  return Math.abs(facing[2]) > Math.max(Math.min(x * y, area) / 2, 2 * Math.abs(facing[1]));
}

/** The inverse of the exports' `toRightHanded`. Either turn is a mirroring, so each triangle's corners are reversed. */
function inOurAxes(loose: Float64Array, up: 'y' | 'z', origin: readonly number[]): Float32Array {
  const turned = new Float32Array(loose.length);
  for (let at = 0; at < loose.length; at += 3) {
    const from = at + [0, 3, -3][(at / 3) % 3];
    const [x, y, z] = [loose[from] - origin[0], loose[from + 1] - origin[1], loose[from + 2] - origin[2]];
    // Adding 0 turns -0 into 0.
    turned[at] = Math.fround(up === 'y' ? -x : x) + 0;
    turned[at + 1] = Math.fround(up === 'y' ? y : z) + 0;
    turned[at + 2] = Math.fround(up === 'y' ? z : y) + 0;
  }
  return turned;
}

/** A surveyed terrain keeps its map coordinates, where it could be neither reached nor held in 32 bits. */
function originOf({ size, middle }: Bounds): number[] {
  const distance = Math.max(...middle.map(Math.abs));
  return distance > Math.max(LIMITS.coordinate / 2, ...size) ? middle.map(Math.round) : [0, 0, 0];
}

async function readGlb(bytes: Uint8Array): Promise<Float64Array> {
  const [{ readGlbFile }, { looseTrianglesOfScene }] = await Promise.all([
    import('./glb-file.ts'),
    import('./glb-scene.ts'),
  ]);
  return looseTrianglesOfScene(readGlbFile(bytes));
}

function formatOf(name: string, bytes: Uint8Array): '.glb' | '.obj' {
  const kind = markOf(bytes) ?? extensionOf(name);
  if (kind === '.gltf') throw new InputError('this is glTF as text; export it again as glTF Binary (.glb)');
  if (kind === '.obj' || markOf(bytes) === '.glb') return kind as '.glb' | '.obj';
  throw new InputError(
    kind === '.glb'
      ? 'this is not a GLB: it does not start with "glTF"'
      : 'a blockout is read from a .glb or an .obj file',
  );
}

const UP_GUESSES = {
  y: 'Y is taken as up, as is usual in an OBJ',
  z: 'Z is taken as up, since the model is a terrain that faces that way',
};

/** Reads a GLB or an OBJ, by its content. It fetches nothing that the file points to. */
export function readBlockout(
  name: string,
  bytes: Uint8Array,
  options: Pick<ReadOptions, 'up'> = {},
): Promise<BlockoutResult> {
  return aboutFile(name, async () => {
    checkChoice('up', options.up ?? 'y', ['y', 'z']);
    checkFileSize(bytes.length);
    const obj = formatOf(name, bytes) === '.obj' ? readObjFile(bytes) : undefined;
    const loose = obj ? looseTrianglesOf(obj) : await readGlb(bytes);
    const bounds = boundsOf(loose);
    const up = obj && (options.up ?? (!obj.fromHoverline && isTerrainWithZUp(loose, bounds) ? 'z' : 'y'));
    const origin = originOf(bounds);
    const mesh = weld(inOurAxes(loose, up ?? 'y', origin));
    if (mesh.indices.length === 0) throw new InputError('it has no faces, and a blockout is made of them');
    const complaint = complaintAboutMesh(mesh);
    if (complaint) throw new InputError(complaint);
    const warnings = [
      origin.some(Boolean) &&
        `the model lies far from its origin, so its middle, at ${origin.map(withCommas).join(' / ')}, was moved there`,
      obj?.freeForm && WITHOUT_NURBS,
    ].filter((warning) => typeof warning === 'string');
    return {
      blockout: createBlockout(mesh, { name: name.replace(/^.*[/\\]/s, '') }),
      warnings,
      ...(up && { up }),
      ...(up && !options.up && { upGuess: UP_GUESSES[up] }),
    };
  });
}
