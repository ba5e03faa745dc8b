// Small OBJ and GLB files, made without the readers' libraries. All are right-handed, with Y up.
import { Chance } from '../../../src/math/chance.ts';

/** Anticlockwise from above, from +X. */
export const ring = (radius, count) => ({
  closed: true,
  points: Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return [radius * Math.cos(angle), 0, -radius * Math.sin(angle)];
  }),
});

/** From the origin along +X. */
export const straight = (length, steps) => ({
  closed: false,
  points: Array.from({ length: steps + 1 }, (_, i) => [(length * i) / steps, 0, 0]),
});

/**
 * A mesh swept along a level line. `profile` is of `[right, up]` pairs; without one it is flat, of `width` and `columns`.
 * `triangles` is true, or a function that says for a quad's number which diagonal cuts it.
 */
export function stripOf(
  { points, closed },
  { width = 6, columns = 1, profile, solid = false, triangles = false } = {},
) {
  const cut = profile ?? Array.from({ length: columns + 1 }, (_, i) => [width * (i / columns - 0.5), 0]);
  const vertices = points.flatMap(([x, y, z], i) => {
    const near = (step) => (closed ? points.at((i + step) % points.length) : (points[i + step] ?? points[i]));
    const [dx, dz] = [0, 2].map((axis) => near(1)[axis] - near(-1)[axis]);
    const size = Math.hypot(dx, dz);
    return cut.map(([right, up]) => [x - (right * dz) / size, y + up, z + (right * dx) / size]);
  });
  const at = (row, column) => (row % points.length) * cut.length + (column % cut.length);
  const quads = [];
  for (let row = 0; row < points.length - Number(!closed); row++) {
    for (let column = 0; column < cut.length - Number(!solid); column++)
      quads.push([at(row, column), at(row, column + 1), at(row + 1, column + 1), at(row + 1, column)]);
  }
  const halves = ([a, b, c, d], i) =>
    triangles === true || triangles(i)
      ? [
          [a, b, c],
          [a, c, d],
        ]
      : [
          [a, b, d],
          [b, c, d],
        ];
  return { vertices, faces: triangles ? quads.flatMap(halves) : quads };
}

export function shuffled(items, seed = 1) {
  const chance = new Chance(seed);
  return items
    .map((item) => [chance.share(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** Each face with vertices of its own, as a flat-shaded export has them. */
export function unwelded({ vertices, faces }) {
  let count = 0;
  return {
    vertices: faces.flat().map((vertex) => vertices[vertex]),
    faces: faces.map((face) => face.map(() => count++)),
  };
}

/** Meshes as objects. A mesh's `uvs` are one for each vertex. */
export function objText(...meshes) {
  let first = 1;
  const lines = meshes.flatMap(({ name = 'Road', vertices, uvs, faces = [], lines = [] }) => {
    const offset = first;
    first += vertices.length;
    const corner = (vertex) => (uvs ? `${vertex + offset}/${vertex + 1}` : vertex + offset);
    return [
      `o ${name}`,
      ...vertices.map((vertex) => `v ${vertex.map((value) => value.toFixed(6)).join(' ')}`),
      ...(uvs ?? []).map((uv) => `vt ${uv.join(' ')}`),
      ...faces.map((face) => `f ${face.map(corner).join(' ')}`),
      ...lines.map((line) => `l ${line.map(corner).join(' ')}`),
    ];
  });
  return `${lines.join('\n')}\n`;
}

/** A unit square on the ground as floats, as shorts in steps of 8 bytes, its indices, and two places for copies. */
const LISTS = [
  new Float32Array([0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1]),
  new Int16Array([0, 0, 0, 0, 0, 0, 32767, 0, 32767, 0, 0, 0, 32767, 0, 32767, 0]),
  new Uint16Array([0, 1, 2, 2, 1, 3, 0, 1, 3, 2]),
  new Float32Array([10, 0, 0, 20, 0, 0]),
];

export const SCENE = {
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ children: [1] }, { mesh: 0, scale: [1, 1, 1] }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 2 }] }],
  accessors: [
    { bufferView: 0, componentType: 5126, type: 'VEC3', count: 4 },
    { bufferView: 1, componentType: 5122, type: 'VEC3', count: 4, normalized: true },
    { bufferView: 2, componentType: 5123, type: 'SCALAR', count: 6 },
    { bufferView: 2, componentType: 5123, type: 'SCALAR', count: 4, byteOffset: 12 },
    { bufferView: 3, componentType: 5126, type: 'VEC3', count: 2 },
  ],
  bufferViews: [
    { buffer: 0, byteOffset: 0, byteLength: 48 },
    { buffer: 0, byteOffset: 48, byteLength: 32, byteStride: 8 },
    { buffer: 0, byteOffset: 80, byteLength: 20 },
    { buffer: 0, byteOffset: 100, byteLength: 24 },
  ],
  buffers: [{ byteLength: 124 }],
};

/** A GLB of a scene's text, with the lists that SCENE describes. */
export function glbHolding(scene) {
  const json = Buffer.concat([Buffer.from(scene), Buffer.alloc(-scene.length & 3, ' ')]);
  const binary = Buffer.concat(LISTS.map(({ buffer }) => Buffer.from(buffer)));
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const header = [Buffer.from('glTF'), words(2, 28 + json.length + binary.length)];
  const chunks = [
    words(json.length),
    Buffer.from('JSON'),
    json,
    words(binary.length),
    Buffer.from('BIN\0'),
    binary,
  ];
  return new Uint8Array(Buffer.concat([...header, ...chunks]));
}

export const glbWith = (changes) => glbHolding(JSON.stringify({ ...SCENE, ...changes }));
