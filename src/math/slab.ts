/** Numbers in a slab. One array that lives on keeps its whole slab, so they are small. */
const SLAB = 4096;

let slab = new ArrayBuffer(0);
let used = SLAB;

/** An array of zeros. Short ones share a buffer, which costs far less to make and to collect than one each. */
export function zeros(length: number): Float64Array {
  if (length > SLAB / 4) return new Float64Array(length);
  if (used + length > SLAB) {
    slab = new ArrayBuffer(SLAB * Float64Array.BYTES_PER_ELEMENT);
    used = 0;
  }
  used += length;
  return new Float64Array(slab, (used - length) * Float64Array.BYTES_PER_ELEMENT, length);
}
