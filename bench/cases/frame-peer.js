// The same frames from behind a craft, drawn in turns by Hoverline and by three's WebGPURenderer on one device.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { Renderer } from '../../src/gpu/renderer.ts';
import { Track } from '../../src/track/track.ts';
import { check, race, speedRow } from '../measure.js';
import { CRAFT_COLOUR, FORMAT, sceneAt } from './offscreen.js';

export const FULL_HD = [1920, 1080];
/** Frames that are timed together, since one is only a few steps of the browser's clock. */
const BATCH = 10;
/** Places round the circuit, which the frames take in turn. */
const PLACES = 5;
const MOST_FRAMES = 200;
const BATCH_SAMPLING = { rounds: 100, warmUp: 100 };
/** No lap of waited frames starts after this many milliseconds. */
const FRAME_BUDGET = 6000;

/** Nothing else in either picture is green. */
const GREEN = { floor: '#3f7a48', walls: '#7fc288', supports: '#566078' };
const LEAST_COVER = 0.25;
/** Of the pixels that are track in either picture, the share that is in both. Markings differ, and are not green. */
const LEAST_OVERLAP = 0.85;

function createOurs(device, track) {
  const renderer = new Renderer(device, FORMAT, track);
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = device.createTexture({ size: FULL_HD, format: FORMAT, usage });
  return {
    name: 'Hoverline',
    draw: (scene) => renderer.draw(target, scene),
    picture: () => target,
    destroy() {
      renderer.destroy();
      target.destroy();
    },
  };
}

/** Hoverline's, three's, and three's with a cheaper ground. */
export async function renderersOf(device, track, createThreeRenderer) {
  const three = (litGround) =>
    createThreeRenderer(device, track, { size: FULL_HD, craftColour: CRAFT_COLOUR, litGround });
  return [createOurs(device, track), await three(true), await three(false)];
}

/** Red, green, blue and alpha, row by row. */
export async function readPixels(device, texture) {
  const { width, height } = texture;
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: 4 * width * height, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const pixels = new Uint8ClampedArray(buffer.getMappedRange().slice(0));
  buffer.destroy();
  return pixels;
}

function checkPictures(pictures) {
  const isTrack = (pixels, at) => pixels[at + 1] > Math.max(pixels[at], pixels[at + 2]);
  let [both, either] = [0, 0];
  for (let at = 0; at < pictures[0].length; at += 4) {
    const [ours, theirs] = [isTrack(pictures[0], at), isTrack(pictures[1], at)];
    if (ours && theirs) both++;
    if (ours || theirs) either++;
  }
  check(both > (LEAST_COVER * pictures[0].length) / 4, 'too little track is in view');
  check(
    both > LEAST_OVERLAP * either,
    `the two tracks share ${Math.round((100 * both) / either)}% of their pixels`,
  );
}

/** The thread's time for `count` frames in a row, and the time until the GPU is through with them, for each frame. */
async function timeFrames(device, draw, count) {
  const start = performance.now();
  for (let frame = 0; frame < count; frame++) draw();
  const submitted = performance.now();
  await device.queue.onSubmittedWorkDone();
  return { thread: (submitted - start) / count, waited: (performance.now() - start) / count };
}

/** Whole laps of the places, so that both renderers' samples are of the same frames. */
async function singleFrames(device, draws) {
  const contestants = draws.map((draw) => () => timeFrames(device, draw, 1));
  const samples = draws.map(() => []);
  const end = performance.now() + FRAME_BUDGET;
  while (performance.now() < end && samples[0].length < MOST_FRAMES) {
    const laps = await race(contestants, { rounds: PLACES, warmUp: 0 });
    for (const [i, lap] of laps.entries()) samples[i].push(...lap);
  }
  return samples;
}

/** A software adapter would occupy the cores that are being measured, so there the work is encoded and not sent. */
async function batchesOfFrames(device, draws) {
  const { queue, adapterInfo } = device;
  const { submit } = queue;
  if (adapterInfo.isFallbackAdapter) queue.submit = () => submit.call(queue, []);
  const samples = await race(
    draws.map((draw) => () => timeFrames(device, draw, BATCH)),
    BATCH_SAMPLING,
  );
  queue.submit = submit;
  return samples;
}

async function* compareOn(device, track, renderers) {
  const spans = track.spans();
  const scenes = Array.from({ length: PLACES }, (_, i) =>
    sceneAt(spans[Math.floor((i * spans.length) / PLACES)]),
  );
  const draws = renderers.map((renderer) => {
    let frames = 0;
    return () => renderer.draw(scenes[frames++ % PLACES]);
  });
  // A first frame also uploads and compiles, which must be sent.
  for (const draw of draws) await timeFrames(device, draw, 1);
  const batches = await batchesOfFrames(device, draws.slice(0, 2));
  const singles = await singleFrames(device, draws);
  const [ours, ...theirs] = await Promise.all(renderers.map(({ picture }) => readPixels(device, picture())));
  for (const picture of theirs) checkPictures([ours, picture]);
  const rowOf = (name, samples, time, more) => {
    const [own, peer] = samples.map((each) => each.map((sample) => sample[time]));
    return speedRow(name, sectionsOf(track), own, renderers[1].name, peer, more);
  };
  yield rowOf('frame-peer', singles, 'waited', { target: 2.5, detail: '1080p' });
  yield rowOf('frame-peer', [singles[0], singles[2]], 'waited', { detail: "1080p, three's ground unlit" });
  yield rowOf('frame-peer-thread', batches, 'thread', { target: 4, detail: 'in batches' });
  yield rowOf('frame-peer-thread', singles, 'thread', { detail: 'after a wait' });
}

export async function* framePeer({ device, createThreeRenderer }) {
  for (const circuit of [circuitOf(550), circuitOf(100_000)]) {
    const track = new Track({
      ...circuit,
      routes: circuit.routes.map((route) => ({ ...route, colours: GREEN })),
    });
    const renderers = await renderersOf(device, track, createThreeRenderer);
    yield* compareOn(device, track, renderers);
    for (const renderer of renderers) renderer.destroy();
  }
}
