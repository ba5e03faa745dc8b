// From a plan's doubles to a record's floats. Loops this short cost more than their work.

export function copyVector(source: Float64Array, from: number, out: Float32Array, to: number): void {
  out[to] = source[from];
  out[to + 1] = source[from + 1];
  out[to + 2] = source[from + 2];
}

export function copyFour(source: Float64Array, from: number, out: Float32Array, to: number): void {
  copyVector(source, from, out, to);
  out[to + 3] = source[from + 3];
}
