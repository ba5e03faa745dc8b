// A TD4 or TD6 file is a run-length stream and a checksum. It has no signature, so the checksum serves as one.
import { InputError } from '../../layout/input-error.ts';

const CHECKSUM_SIZE = 4;
/** What the games subtract from the checksum of a track design. */
const SALTS = [108_112, 108_156, 120_001];
/** Forty times the largest design that the games write. */
const LARGEST_DESIGN = 1024 * 1024;
/** A control byte from here up repeats the next byte; one below it counts the bytes to copy. */
const REPEAT = 128;

export function hasChecksum(bytes: Uint8Array): boolean {
  const end = bytes.length - CHECKSUM_SIZE;
  if (end <= 0) return false;
  let sum = 0;
  for (let at = 0; at < end; at++) {
    sum = (sum & ~0xff) | ((sum + bytes[at]) & 0xff);
    sum = (sum << 3) | (sum >>> 29);
  }
  const stored = new DataView(bytes.buffer, bytes.byteOffset).getUint32(end, true);
  return SALTS.includes((sum - stored) >>> 0);
}

export function decodeDesign(bytes: Uint8Array): Uint8Array {
  const end = bytes.length - CHECKSUM_SIZE;
  if (end <= 0) throw new InputError(`the file is cut short: it ends at byte ${bytes.length}`);
  if (!hasChecksum(bytes)) {
    throw new InputError(
      `byte ${end}: the checksum is wrong, so the file is damaged, cut short or not a RollerCoaster Tycoon track design`,
    );
  }
  const decoded: number[] = [];
  for (let at = 0; at < end; ) {
    const control = bytes[at];
    const next = at + (control < REPEAT ? control + 2 : 2);
    if (next > end) throw new InputError(`byte ${at}: a run of bytes passes the end of the file`);
    if (control < REPEAT) decoded.push(...bytes.subarray(at + 1, next));
    else for (let count = 257 - control; count > 0; count--) decoded.push(bytes[at + 1]);
    if (decoded.length > LARGEST_DESIGN) {
      throw new InputError(`byte ${at}: the design unpacks to over 1 MB, far more than the games write`);
    }
    at = next;
  }
  return Uint8Array.from(decoded);
}
