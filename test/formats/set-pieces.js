// The layout that every export is tested on, and ways to look at a mesh of it.
import { expect } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { RING } from '../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../src/track/rings/rings.ts';
import { Track } from '../../src/track/track.ts';
import { setPieces } from './support.js';

export const layout = setPieces();
export const track = new Track(layout);
export const sections = track
  .spans()
  .flatMap((span) => Array.from({ length: span.sections }, (_, section) => ({ span, section })));
export const firstOf = (route, node) =>
  sections.findIndex(({ span }) => span === track.spansOf(layout.routes[route].id)[node]);

export const chunked = (values, size) =>
  Array.from({ length: values.length / size }, (_, at) => [...values.slice(at * size, (at + 1) * size)]);
export const faceNormal = ([a, b, c]) =>
  vec3d.normalize(vec3d.cross(vec3d.subtract(b, a), vec3d.subtract(c, a)));
/** Where a shallow branch's edge runs along its host's, a triangle can have no area. */
export const isSliver = (corners) => vec3d.length(faceNormal(corners)) === 0;
export const near = (point) => [...point].map((value) => expect.closeTo(value, 3));
export const mirrored = ([x, y, z]) => [-x, y, z];
export const holds = (points, point) => points.some((other) => vec3d.distance(other, point) < 1e-3);

/** The three points at each end of the pit lane, which lie on the main route's edge. */
export const weldPoints = () =>
  track.junctions.flatMap(({ branch }) =>
    [RING.LEFT, RING.CENTRE, RING.RIGHT].map((point) => ringValue(branch, point)),
  );
