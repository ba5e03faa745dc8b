// Runs in the browser, for the tests beside it. Layouts come as plain data.
import { BlockoutDrawing } from '../../../src/gpu/blockout/blockout-drawing.ts';
import { cameraLookingAt, View } from '../../../src/gpu/camera.ts';
import { DrawList } from '../../../src/gpu/draw-list.ts';
import { Renderer } from '../../../src/gpu/renderer.ts';
import { createScene } from '../../../src/gpu/scene.ts';
import { Track } from '../../../src/track/track.ts';
import { compareMesh } from '../../support/mesh-parity.js';

const [WIDTH, HEIGHT] = [320, 200];
const FORMAT = 'rgba8unorm';

let device;
let target;
let track;
let renderer;
let scene;
let lastMesh;
let errors = [];
let calls = {};

function count(object, names) {
  for (const name of names) {
    const original = object[name].bind(object);
    object[name] = (...args) => {
      calls[name] = (calls[name] ?? 0) + 1;
      if (name === 'writeBuffer') calls.written = (calls.written ?? 0) + args[4];
      return original(...args);
    };
  }
}

const { destroy } = GPUBuffer.prototype;
GPUBuffer.prototype.destroy = function () {
  calls.destroyBuffer = (calls.destroyBuffer ?? 0) + 1;
  destroy.call(this);
};

/** Replaces the device, and draws the same track on the new one. `poolBytes` pretends to a small adapter. */
export async function newDevice(poolBytes) {
  device?.destroy();
  device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.addEventListener('uncapturederror', ({ error }) => errors.push(error.message));
  const limits = { maxStorageBufferBindingSize: poolBytes, maxBufferSize: poolBytes };
  if (poolBytes) Object.defineProperty(device, 'limits', { value: limits });
  count(device, ['createBuffer', 'createTexture', 'createBindGroup', 'createRenderPipeline']);
  count(device.queue, ['writeBuffer']);
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  target = device.createTexture({ size: [WIDTH, HEIGHT], format: FORMAT, usage });
  track ??= new Track();
  renderer = new Renderer(device, FORMAT, track);
}

/** Gives back the objects that the page already has, so that an edit looks like one. */
function sharing(value, old) {
  if (typeof value !== 'object' || value === null || !old) return value;
  if (JSON.stringify(value) === JSON.stringify(old)) return old;
  const counterpart = (key) =>
    value[key]?.id && Array.isArray(old) ? old.find(({ id }) => id === value[key].id) : old[key];
  for (const key of Object.keys(value)) value[key] = sharing(value[key], counterpart(key));
  return value;
}

/** A blockout's mesh comes as plain lists. One like the last is the last. */
function meshOf(lists) {
  const text = JSON.stringify(lists);
  const mesh = { positions: Float32Array.from(lists.positions), indices: Uint32Array.from(lists.indices) };
  if (text !== lastMesh?.text) lastMesh = { text, mesh };
  return lastMesh.mesh;
}

export function edit({ blockout, ...layout }) {
  const placed = blockout && { ...blockout, mesh: meshOf(blockout.mesh) };
  const next = { ...sharing(layout, track.layout), blockout: placed };
  renderer.mesh.expect(track, next);
  const changes = track.update(next);
  renderer.update(changes);
  return { added: changes.added.length, modified: changes.modified.length };
}

export async function compare() {
  const worst = await compareMesh(device, renderer.mesh, track);
  const { pools, capacity } = renderer.mesh.pages;
  // JSON would turn NaN into null, which is less than any tolerance.
  const finite = Object.values(worst).every(Number.isFinite);
  return { ...worst, finite, pools: pools.length, capacity };
}

/** A picture whose quarters are, from the top left, red, green, blue and white. */
function quarters([resizeWidth, resizeHeight] = [64, 64]) {
  const pixels = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255];
  const image = new ImageData(new Uint8ClampedArray(pixels), 2, 2);
  return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: 'pixelated' });
}

/** `lists` are `[layer, [method, ...arguments], …]`, and `colouring` paints by a span's index. */
export async function setScene({ from, at, camera, lists = [], colouring, reference, highlight, ...rest }) {
  scene = createScene({
    gridSize: 0,
    blockout: BlockoutDrawing,
    ...rest,
    camera: cameraLookingAt(from, at, camera),
  });
  scene.lists = lists.map(([layer, ...items]) => {
    const list = new DrawList(layer);
    for (const [method, ...args] of items) list[method](...args);
    return list;
  });
  if (colouring)
    scene.colouring = { ...colouring, valueAt: (span) => colouring.values[span.index] ?? Number.NaN };
  if (reference) scene.reference = { ...reference, image: await quarters(reference.pixels) };
  if (highlight) scene.highlight = { route: null, nodes: new Set(highlight) };
}

/** Draws a frame, and says what that asked of the device. */
export async function draw() {
  calls = {};
  renderer.draw(target, scene);
  await device.queue.onSubmittedWorkDone();
  return { calls, ...renderer.stats };
}

/** The colours at pixels `[x, y]`, or at world points `[x, y, z]`. */
export async function coloursAt(points) {
  await draw();
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: 4 * WIDTH * HEIGHT, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture: target }, { buffer, bytesPerRow: 4 * WIDTH }, [WIDTH, HEIGHT]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = new Uint8Array(buffer.getMappedRange());
  const view = new View(scene.camera, WIDTH, HEIGHT);
  const colours = points.map((point) => {
    const pixel = [...point];
    if (point.length === 3) view.project(point, pixel);
    const at = 4 * (Math.floor(pixel[1]) * WIDTH + Math.floor(pixel[0]));
    return [...bytes.subarray(at, at + 3)];
  });
  buffer.destroy();
  return colours;
}

export function takeErrors() {
  const taken = errors;
  errors = [];
  return taken;
}
