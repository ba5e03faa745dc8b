// Where each field of the shaders' structs lies, which the build reads from the WGSL itself.
import recordsSource, { structs } from '../../shaders/records.wgsl';

export const WORD_BYTES = 4;

/** Each field's offset, and the struct's length as `words`, in 32-bit words. */
export function recordOf<Field extends string>(
  name: string,
  fields: readonly Field[],
): Readonly<Record<Field | 'words', number>> {
  const struct = structs[name];
  const offsets = fields.map((field) => [field, struct.offsets[field] / WORD_BYTES]);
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
  return device.createShaderModule({ label, code: [recordsSource, ...parts].join('\n') });
}
