import type { Bytes } from '../format.ts';
import { encodeText } from './text.ts';

const SIGNATURE = [0x89, ...encodeText('PNG\r\n\x1a\n')];
/** Eight bits of grey, compressed and filtered in the only way, and not interlaced. */
const GREY = [8, 0, 0, 0, 0];

const bigEndian = (word: number) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);

function crc32(bytes: readonly number[]): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

function chunk(type: string, data: Iterable<number>): number[] {
  const body = [...encodeText(type), ...data];
  return [...bigEndian(body.length - type.length), ...body, ...bigEndian(crc32(body))];
}

/** A square picture. `shadeAt` gives 0 to 255, with y from the top. */
export async function greyPng(size: number, shadeAt: (x: number, y: number) => number): Promise<Bytes> {
  // Each row begins with its filter, which is none.
  const rows = Array.from({ length: size }, (_, y) =>
    new Uint8Array(size + 1).map((_, at) => at && shadeAt(at - 1, y)),
  );
  const packed = new Response(new Blob(rows).stream().pipeThrough(new CompressionStream('deflate')));
  return new Uint8Array([
    ...SIGNATURE,
    ...chunk('IHDR', [...bigEndian(size), ...bigEndian(size), ...GREY]),
    ...chunk('IDAT', new Uint8Array(await packed.arrayBuffer())),
    ...chunk('IEND', []),
  ]);
}
