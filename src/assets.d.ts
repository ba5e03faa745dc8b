// The build inlines these as strings.
declare module '*.wgsl' {
  const source: string;
  export default source;
}
