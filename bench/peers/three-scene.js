// The track and its surroundings as three's meshes. Its world is right-handed, so X is negated on the way in.
import * as THREE from 'three/webgpu';
import { buildCraftModel } from '../../src/gpu/craft/craft-model.ts';
import { lookOf } from '../../src/gpu/track/network-looks.ts';
import { RING } from '../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../src/track/rings/rings.ts';

/** Spans that are merged into one mesh: few enough to be culled well, and enough for few draws. */
const CHUNK_SPANS = 32;
const TILE_LENGTH = 4;
const TEXELS = 256;
/** Units across one repeat of the ground's texture. */
export const GROUND_TILE = 10;
/** Each face's points, and where they lie across the markings' texture. */
const FACES = [
  { points: [RING.LEFT_TOP, RING.LEFT], across: [0, 0.125] },
  { points: [RING.LEFT, RING.CENTRE, RING.RIGHT], across: [0.125, 0.5, 0.875] },
  { points: [RING.RIGHT, RING.RIGHT_TOP], across: [0.875, 1] },
];

export const vectorOf = ([x, y, z]) => new THREE.Vector3(-x, y, z);
const bytesOf = (colour) => [0, 8, 16].map((shift) => (colour >> shift) & 255);

/** `colourAt` is given shares of the way across and along, and returns three bytes. */
function textureOf(colourAt) {
  const bytes = new Uint8Array(4 * TEXELS * TEXELS);
  for (let i = 0; i < TEXELS * TEXELS; i++)
    bytes.set([...colourAt((i % TEXELS) / TEXELS, Math.floor(i / TEXELS) / TEXELS), 255], 4 * i);
  return Object.assign(new THREE.DataTexture(bytes, TEXELS, TEXELS), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

/** Rails, kerbs and dashed lanes. */
function markingsOf({ floor, walls, accent }) {
  return textureOf((across, along) => {
    const out = Math.abs(2 * across - 1);
    if (out > 0.98 || Math.abs(out - 0.7) < 0.015) return bytesOf(accent);
    if (Math.abs(out - 0.375) < 0.008 && along < 0.5) return [170, 180, 200];
    return bytesOf(out > 0.75 ? walls : floor);
  });
}

function chunkOf(spans, material) {
  const origin = vectorOf(spans[0].from.position);
  const [positions, texels, indices] = [[], [], []];
  for (const span of spans) {
    const tiles = Math.round(span.length / TILE_LENGTH);
    for (const { points, across } of FACES) {
      for (let section = 0; section <= span.sections; section++) {
        points.forEach((point, i) => {
          const [own, behind] = [positions.length / 3, positions.length / 3 - points.length];
          positions.push(...vectorOf(ringValue({ span, section }, point)).sub(origin));
          texels.push(across[i], (tiles * section) / span.sections);
          if (section > 0 && i > 0) indices.push(behind - 1, behind, own - 1, behind, own, own - 1);
        });
      }
    }
  }
  const geometry = new THREE.BufferGeometry().setIndex(indices);
  geometry.setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
  geometry.setAttribute('uv', new THREE.Float32BufferAttribute(texels, 2));
  geometry.computeVertexNormals();
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.copy(origin);
  mesh.updateMatrixWorld();
  return Object.assign(mesh, { matrixAutoUpdate: false, matrixWorldAutoUpdate: false });
}

/** Of a circuit with one route, and walls all the way. */
export function trackMeshes(track) {
  const spans = track.spans();
  const map = markingsOf(lookOf(track.layout.routes[0]));
  const material = new THREE.MeshStandardMaterial({ map, side: THREE.DoubleSide });
  return Array.from({ length: Math.ceil(spans.length / CHUNK_SPANS) }, (_, chunk) =>
    chunkOf(spans.slice(chunk * CHUNK_SPANS, (chunk + 1) * CHUNK_SPANS), material),
  );
}

export function groundMesh(reach, lit) {
  const geometry = new THREE.PlaneGeometry(2 * reach, 2 * reach).rotateX(-Math.PI / 2);
  const texels = geometry.getAttribute('uv').array;
  texels.set(texels.map((share) => (share * 2 * reach) / GROUND_TILE));
  const map = textureOf((across, along) => {
    const onLine = (cells) => Math.min((across * cells) % 1, (along * cells) % 1) < cells / TEXELS;
    if (onLine(1)) return [60, 95, 135];
    return onLine(GROUND_TILE) ? [36, 53, 78] : [19, 24, 38];
  });
  return new THREE.Mesh(geometry, new (lit ? THREE.MeshStandardMaterial : THREE.MeshBasicMaterial)({ map }));
}

/** Unlit, and coloured at its vertices. */
export function skyMesh(radius, sun) {
  const geometry = new THREE.SphereGeometry(radius, 48, 24, 0, 2 * Math.PI, 0, 0.51 * Math.PI);
  const normals = geometry.getAttribute('normal');
  const colours = Array.from({ length: normals.count }, (_, i) => {
    const direction = new THREE.Vector3().fromBufferAttribute(normals, i);
    const height = Math.max(0, direction.y);
    const sunward = (direction.dot(sun) / 2 + 0.5) ** 4;
    const horizon = new THREE.Color(0.42, 0.4, 0.58).lerp(new THREE.Color(1, 0.62, 0.4), sunward);
    const middle = new THREE.Color(0.13, 0.2, 0.42).lerp(new THREE.Color(0.33, 0.3, 0.53), sunward);
    const low = middle.lerp(horizon, Math.exp(-7 * height));
    return new THREE.Color(0.03, 0.06, 0.17).lerp(low, Math.exp(-2.2 * height ** 2)).toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours.flat(), 3));
  const settings = { vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false };
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(settings));
}

/** The same hull, in one colour. */
export function craftMesh(colour) {
  const { rows, sharedCorners, bladeCorners } = buildCraftModel();
  const corners = Array.from({ length: sharedCorners + bladeCorners }, (_, i) =>
    vectorOf(rows.floats.subarray(i * rows.size)),
  );
  const geometry = new THREE.BufferGeometry().setFromPoints(corners);
  geometry.computeVertexNormals();
  const color = new THREE.Color(...bytesOf(colour).map((byte) => byte / 255));
  return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, side: THREE.DoubleSide }));
}
