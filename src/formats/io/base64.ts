import { InputError } from '../../layout/input-error.ts';
import type { Bytes } from '../format.ts';

/** Few enough to pass as arguments. */
const BYTES_A_CALL = 0x4000;

export function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += BYTES_A_CALL) {
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_A_CALL));
  }
  return btoa(text);
}

export function fromBase64(text: string): Bytes {
  try {
    const binary = atob(text);
    return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  } catch {
    throw new InputError('the text is not valid base64');
  }
}
