import { expect, test, vi } from 'vitest';
import {
  circuitOf,
  withBranchesAndExtents,
  withJunctionAndCrossing,
} from '../../../src/app/benchmark/circuits.ts';
import { pagesOf } from '../../../src/gpu/mesh/mesh-page.ts';
import { TrackMesh } from '../../../src/gpu/mesh/track-mesh.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf } from '../../support/layouts.js';
import { mixedRoutes } from '../../track/plan/mixed-routes.js';

vi.stubGlobal('GPUBufferUsage', {});

/** A mesh on a device that does nothing but count the bytes that it is sent. */
function countingMesh() {
  const sent = { bytes: 0 };
  const anything = new Proxy(() => {}, { get: () => anything, apply: () => anything });
  const own = {
    limits: { maxStorageBufferBindingSize: 2 ** 27, maxBufferSize: 2 ** 28 },
    createBuffer: ({ size }) => ({ size, destroy() {} }),
    queue: { submit() {}, writeBuffer: (...args) => (sent.bytes += args[4]) },
  };
  return { sent, mesh: new TrackMesh(new Proxy(own, { get: (known, key) => known[key] ?? anything })) };
}

function follow(mesh, track, layout) {
  mesh.expect(track, layout);
  mesh.update(track.update(layout));
}

test('a plain circuit is on its way before its track is built, at 80 bytes a span', () => {
  const { mesh, sent } = countingMesh();
  const layout = circuitOf(16_000);
  mesh.begin(layout);
  const begun = sent.bytes;
  mesh.load(new Track(layout));
  expect(sent.bytes).toBe(begun);
  expect(begun).toBe(80 * 1000 + 64);
});

test('so is one with eased shapes and junctions, and only the rings that its welds change follow', () => {
  const { mesh, sent } = countingMesh();
  const layout = withBranchesAndExtents(circuitOf(4096));
  mesh.begin(layout);
  const begun = sent.bytes;
  const track = new Track(layout);
  mesh.load(track);
  const rings = (sent.bytes - begun) / 112 / track.junctions.length;
  expect(rings).toBeGreaterThan(5);
  expect(rings).toBeLessThan(25);
});

test('no two spans share a page, and none is lost, as layouts replace one another', () => {
  const { mesh } = countingMesh();
  const track = new Track();
  const busy = withJunctionAndCrossing(circuitOf(1200, 20));
  const mixed = layoutOf(...mixedRoutes(1));
  const layouts = [
    busy,
    { ...busy, sectionLength: 0.9 },
    mixed,
    { ...mixed, routes: [mixed.routes[0]] },
    layoutOf(),
  ];
  let capacity;
  for (let round = 0; round < 6; round++) {
    for (const layout of layouts) {
      follow(mesh, track, layout);
      const offsets = track.spans().flatMap((span) => pagesOf(span, mesh.pages).map(({ offset }) => offset));
      expect(new Set(offsets).size).toBe(offsets.length);
      expect(offsets.every((offset) => offset >= 0 && offset < mesh.pages.pools[0].size)).toBe(true);
    }
    capacity ??= mesh.pages.capacity;
    expect(mesh.pages.capacity).toBe(capacity);
  }
});
