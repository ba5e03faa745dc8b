// Where each field of the shaders' structs lies, read from the WGSL itself.
// webgpu-utils stays at 0.x: later versions cannot load in Node 20, and are three times the size.
import { makeShaderDataDefinitions } from 'webgpu-utils';
import source from '../../shaders/records.wgsl';

export const WORD_BYTES = 4;

const { structs } = makeShaderDataDefinitions(source);

/** Each field's offset, and the struct's length as `words`, in 32-bit words. */
export function recordOf<Field extends string>(
  name: string,
  fields: readonly Field[],
): Readonly<Record<Field | 'words', number>> {
  const struct = structs[name];
  const offsets = fields.map((field) => [field, struct.fields[field].offset / WORD_BYTES]);
  return Object.fromEntries([...offsets, ['words', struct.size / WORD_BYTES]]);
}

/** WGSL constants, for numbers that TypeScript decides. */
export function constantsOf(values: Readonly<Record<string, number>>): string {
  return Object.entries(values)
    .map(([name, value]) => `const ${name} = ${value >>> 0}u;\n`)
    .join('');
}

/** A module that knows the records. */
export function createShader(device: GPUDevice, label: string, ...parts: string[]): GPUShaderModule {
  return device.createShaderModule({ label, code: [source, ...parts].join('\n') });
}
