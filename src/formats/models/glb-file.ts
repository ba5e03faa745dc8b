// A GLB's scene description, checked, and its lists of numbers. glTF Transform trusts every size and index in a file,
// and refuses one with outside textures, so it is given only the lists that hold geometry.
import { Accessor, GLB_BUFFER, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import * as v from 'valibot';
import { InputError } from '../../layout/input-error.ts';
import { checkAtMost } from '../../layout/limits.ts';
import { ByteReader } from '../io/binary.ts';
import { quote } from '../io/text.ts';

const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
/** In all the lists that are decoded. Lists may overlap, so the file's size does not bound them. */
const MOST_ELEMENTS = 10_000_000;

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const optionalWhole = v.optional(whole);
const list = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), []);
const numbers = (length: number) => v.optional(v.pipe(v.array(v.number()), v.length(length)));
const place = { bufferView: whole, byteOffset: v.optional(whole, 0) };
const componentType = v.picklist([5120, 5121, 5122, 5123, 5125, 5126]);
const instances = v.object({
  attributes: v.object({ TRANSLATION: optionalWhole, ROTATION: optionalWhole, SCALE: optionalWhole }),
});

const GLTF_JSON = v.object({
  extensionsRequired: list(v.string()),
  scene: optionalWhole,
  scenes: list(v.object({ nodes: list(whole) })),
  nodes: list(
    v.object({
      children: list(whole),
      mesh: optionalWhole,
      matrix: numbers(16),
      translation: numbers(3),
      rotation: numbers(4),
      scale: numbers(3),
      extensions: v.optional(v.object({ EXT_mesh_gpu_instancing: v.optional(instances) })),
    }),
  ),
  meshes: list(
    v.object({
      primitives: list(
        v.object({
          attributes: v.object({ POSITION: optionalWhole }),
          indices: optionalWhole,
          mode: v.optional(whole, 4),
        }),
      ),
    }),
  ),
  accessors: list(
    v.object({
      ...place,
      bufferView: optionalWhole,
      componentType,
      normalized: v.optional(v.boolean()),
      count: whole,
      type: v.picklist(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
      sparse: v.optional(
        v.object({ count: whole, indices: v.object({ ...place, componentType }), values: v.object(place) }),
      ),
    }),
  ),
  bufferViews: list(
    v.object({
      buffer: whole,
      byteOffset: v.optional(whole, 0),
      byteLength: whole,
      byteStride: optionalWhole,
    }),
  ),
  buffers: list(v.object({ uri: v.optional(v.string()) })),
});

export type GltfJson = v.InferOutput<typeof GLTF_JSON>;
type AccessorJson = GltfJson['accessors'][number];

export interface GlbFile {
  readonly json: GltfJson;
  readonly binary: Uint8Array;
}

export const damaged = (how: string) => new InputError(`the GLB is damaged: ${how}`);

export function itemOf<Item>(items: readonly Item[], index: number, what: string): Item {
  if (index >= items.length) throw damaged(`it names ${what} ${index}, which is not there`);
  return items[index];
}

function jsonOf(text: string): GltfJson {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged('its scene is not valid JSON');
  }
  const { success, output, issues } = v.safeParse(GLTF_JSON, json, { abortEarly: true });
  if (!success) throw damaged(`${v.getDotPath(issues[0]) ?? 'its scene'} is not as glTF has it`);
  return output;
}

export function readGlbFile(bytes: Uint8Array): GlbFile {
  const reader = new ByteReader(bytes);
  reader.skip(4, 'the header');
  const version = reader.int32('the header');
  if (version !== 2) throw new InputError(`this is a GLB of version ${version}; export it as glTF 2.0`);
  reader.skip(4, 'the header');
  const chunk = (what: string) => {
    const [size, type] = [reader.count(`the size of ${what}`), reader.int32(what)];
    return { type, content: reader.bytes(size, what) };
  };
  const scene = chunk('the scene');
  if (scene.type !== JSON_CHUNK) throw damaged('it does not start with a scene');
  const json = jsonOf(new TextDecoder().decode(scene.content));
  const compression = /draco|meshopt/.exec(json.extensionsRequired.join())?.[0];
  if (compression) {
    throw new InputError(
      `its meshes have ${compression === 'draco' ? 'Draco' : 'meshopt'} compression; export it again with compression off`,
    );
  }
  const data = reader.remaining > 0 ? chunk('the meshes') : undefined;
  return { json, binary: data?.type === BINARY_CHUNK ? data.content : new Uint8Array() };
}

/** The runs of elements that an accessor reads from the file. */
function runsOf({ sparse, ...whole }: AccessorJson) {
  if (!sparse) return [whole];
  const { count, indices, values } = sparse;
  return [whole, { ...indices, count, type: 'SCALAR' as const }, { ...whole, ...values, count }];
}

function checkRun({ json, binary }: GlbFile, run: ReturnType<typeof runsOf>[number]): void {
  if (run.bufferView === undefined) return;
  const view = itemOf(json.bufferViews, run.bufferView, 'buffer view');
  const { uri } = itemOf(json.buffers, view.buffer, 'buffer');
  if (uri !== undefined) {
    throw new InputError(
      `its meshes are kept outside it, in ${quote(uri)}; export it again as one glTF Binary (.glb) file`,
    );
  }
  const size = Accessor.getElementSize(run.type) * Accessor.getComponentSize(run.componentType);
  const end = run.byteOffset + Math.max(0, run.count - 1) * (view.byteStride ?? size) + size;
  if (end > view.byteLength || view.byteOffset + view.byteLength > binary.length)
    throw damaged(`buffer view ${run.bufferView} is too short for its numbers`);
}

/** The accessors of those indices, decoded. */
export async function decodeAccessors(
  file: GlbFile,
  wanted: ReadonlySet<number>,
): Promise<Map<number, Accessor>> {
  const { json, binary } = file;
  const accessors = [...wanted].map((index) => itemOf(json.accessors, index, 'accessor'));
  const runs = accessors.flatMap(runsOf);
  const elements = runs.reduce((sum, { count }) => sum + count, 0);
  checkAtMost('vertices and indices', elements, MOST_ELEMENTS);
  for (const run of runs) checkRun(file, run);
  const used = new Set(runs.map(({ bufferView }) => bufferView));
  const bufferViews = json.bufferViews.map((view, index) =>
    used.has(index) ? { ...view, buffer: 0 } : { buffer: 0, byteLength: 0 },
  );
  const buffers = [{ byteLength: binary.length }];
  const gltf = await new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readJSON({
    json: { asset: { version: '2.0' }, buffers, bufferViews, accessors } satisfies GLTF.IGLTF,
    resources: { [GLB_BUFFER]: binary as Uint8Array<ArrayBuffer> },
  });
  const decoded = gltf.getRoot().listAccessors();
  return new Map([...wanted].map((index, at) => [index, decoded[at]]));
}
