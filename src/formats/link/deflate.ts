import { InputError } from '../../layout/input-error.ts';
import type { Bytes } from '../format.ts';
import { damagedLink, LINK_LIMITS, UNPACKED_LIMIT } from './limits.ts';

/** Its checksum reveals damage, and Node 20.3 has no `deflate-raw`. */
const FORMAT = 'deflate';
/** A browser unpacks all of what it is handed at once, and a byte can stand for a thousand. */
const BYTES_AT_A_TIME = 256;

const bytesIn = async (body: BodyInit) => new Uint8Array(await new Response(body).arrayBuffer());

export function deflate(bytes: Bytes): Promise<Bytes> {
  return bytesIn(new Blob([bytes]).stream().pipeThrough(new CompressionStream(FORMAT)));
}

function inSlices(bytes: Bytes): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at < bytes.length) controller.enqueue(bytes.subarray(at, at + BYTES_AT_A_TIME));
      else controller.close();
      at += BYTES_AT_A_TIME;
    },
  });
}

/** Stops at the limit, however much more there would be. */
export async function inflate(bytes: Bytes): Promise<Bytes> {
  const reader = inSlices(bytes).pipeThrough(new DecompressionStream(FORMAT)).getReader();
  const chunks: Bytes[] = [];
  for (let size = 0; size <= LINK_LIMITS.unpackedBytes; ) {
    const { done, value } = await reader.read().catch(() => Promise.reject(damagedLink()));
    if (done) return bytesIn(new Blob(chunks));
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel().catch(() => {});
  throw new InputError(`the link unpacks to more than ${UNPACKED_LIMIT}, which is the limit`);
}
