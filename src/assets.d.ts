// The build makes these modules, in scripts/shaders.mjs.
declare module '*.wgsl' {
  const source: string;
  export default source;
  /** In bytes. Only records.wgsl has them. */
  export const structs: Record<string, { size: number; offsets: Record<string, number> }>;
}
