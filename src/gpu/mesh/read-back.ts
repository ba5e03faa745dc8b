// Brings a mesh back from the GPU, for programs that want its numbers. No frame ever does.
import type { Span } from '../../track/span.ts';
import { recordOf } from '../records.ts';
import type { MeshPage } from './mesh-page.ts';

const MESH_RING = recordOf('Ring', ['points']);
const POINT = recordOf('RingPoint', ['position']);
const POINTS_A_RING = 5;

export async function readBuffer(device: GPUDevice, source: GPUBuffer): Promise<ArrayBuffer> {
  const copy = device.createBuffer({
    size: source.size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  try {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(source, 0, copy, 0, source.size);
    device.queue.submit([encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    return copy.getMappedRange().slice(0);
  } finally {
    copy.destroy();
  }
}

/** Each span's points in the world: three numbers a point, and five points a ring. */
export async function readPoints(
  device: GPUDevice,
  pages: readonly MeshPage[],
): Promise<Map<Span, Float64Array>> {
  const buffers = [...new Set(pages.map(({ buffer }) => buffer))];
  const contents = await Promise.all(buffers.map((buffer) => readBuffer(device, buffer)));
  const points = new Map<Span, Float64Array>();
  for (const { span, firstRing, rings, origin, buffer, offset } of pages) {
    const floats = new Float32Array(contents[buffers.indexOf(buffer)], offset);
    const out = points.get(span) ?? new Float64Array(3 * POINTS_A_RING * (span.sections + 1));
    points.set(span, out);
    let to = 3 * POINTS_A_RING * firstRing;
    for (let ring = 0; ring < rings; ring++) {
      for (let point = 0; point < POINTS_A_RING; point++) {
        const at = ring * MESH_RING.words + MESH_RING.points + point * POINT.words + POINT.position;
        for (let axis = 0; axis < 3; axis++) out[to++] = origin[axis] + floats[at + axis];
      }
    }
  }
  return points;
}
