// A circuit of two straights and two half circles, at any heading and slope, as other programs would write it.
import fc from 'fast-check';
import { vec3d } from 'wgpu-matrix';
import { writeTrmMeshes } from '../../../src/formats/trm/container.ts';
import { CSV_HEADER, csvOf } from './files.js';

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);

/** For a property test, the settings of `stadium`. */
export const STADIUMS = {
  straight: between(15, 250),
  radius: between(15, 50),
  heading: between(0, 6),
  slope: between(-0.4, 0.4),
  hand: fc.constantFrom(1, -1),
};

/** It starts at the origin, on a straight. `hand` is 1 to turn right, and the whole plane climbs by `slope`. */
export function stadium({ straight = 60, radius = 25, heading = 0, slope = 0, hand = 1 } = {}) {
  const half = straight + Math.PI * radius;
  const turned = ([x, y, z]) => {
    const [high, ahead] = [
      y * Math.cos(slope) + z * Math.sin(slope),
      z * Math.cos(slope) - y * Math.sin(slope),
    ];
    return [
      x * Math.cos(heading) + ahead * Math.sin(heading),
      high,
      ahead * Math.cos(heading) - x * Math.sin(heading),
    ];
  };
  /** In Hoverline's axes, at a distance that may go round more than once. */
  const at = (distance) => {
    const [along, way] = [distance % half, Math.floor(distance / half) % 2 ? -1 : 1];
    const angle = Math.max(0, along - straight) / radius;
    const [x, z] = [-radius * Math.cos(angle), Math.min(along, straight) + radius * Math.sin(angle)];
    const position = turned([hand * (radius + way * x), 0, straight / 2 + way * (z - straight / 2)]);
    const [forward, up] = [
      turned([hand * way * Math.sin(angle), 0, way * Math.cos(angle)]),
      turned([0, 1, 0]),
    ];
    return { position, forward, up, right: [...vec3d.cross(up, forward)] };
  };
  const steps = (from, length, count) => Array.from({ length: count }, (_, i) => from + (length * i) / count);
  return {
    length: 2 * half,
    at,
    /** Points along both straights. */
    straights: [0, half].flatMap((from) =>
      steps(from, straight, 16).map((distance) => at(distance).position),
    ),
    /** Distances about `spacing` apart from the start to `end`, with both. */
    evenly: (spacing, end) => [...steps(0, end, Math.round(end / spacing)), end],
    /** Distances about `spacing` apart on the curves, and only those that cut each straight into `parts`. */
    byEnds: (spacing, parts = 1) =>
      [0, half].flatMap((from) => [
        ...steps(from, straight, parts),
        ...steps(from + straight, half - straight, Math.ceil((half - straight) / spacing)),
      ]),
  };
}

/** A NoLimits 2 track spline through frames in Hoverline's axes. */
export function splineOf(frames) {
  const rows = frames.map(({ position, forward, right, up }, index) => [
    index + 1,
    ...[position, forward, [...vec3d.negate(right)], up].flatMap(([x, y, z]) =>
      [x, y, -z].map((v) => v.toFixed(6)),
    ),
  ]);
  return csvOf([CSV_HEADER, ...rows]);
}

function floorThrough(frames) {
  const rings = frames.map(({ position, right, width = 4 }) =>
    [-0.5, 0, 0.5].map((side) => [...vec3d.addScaled(position, right, side * width)]),
  );
  return rings.slice(1).flatMap(([l1, c1, r1], index) => {
    const [l0, c0, r0] = rings[index];
    return [r0, c0, c1, r0, c1, r1, c0, l0, l1, c0, l1, c1];
  });
}

/** A TRM file with a floor section from each frame of a route to the next, in the game's vertex order. */
export function meshOf(...routes) {
  const mesh = (vertices) => ({
    positions: Float32Array.from(vertices.flat()),
    normals: new Float32Array(3 * vertices.length),
    indices: Int32Array.from(vertices.keys()),
  });
  return writeTrmMeshes({ floor: mesh(routes.flatMap(floorThrough)), wall: mesh([]) });
}
