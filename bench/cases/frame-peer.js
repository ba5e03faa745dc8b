// The same frames from behind a craft, drawn in turns by Hoverline and by three's WebGPURenderer on one device.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { Renderer } from '../../src/gpu/renderer.ts';
import { Track } from '../../src/track/track.ts';
import { check, race, speedRow, timed } from '../measure.js';
import { CRAFT_COLOUR, FORMAT, sceneAt } from './offscreen.js';

export const FULL_HD = [1920, 1080];
/**
 * The thread does the same for a picture of any size. With a small one, a software adapter keeps up with a batch
 * of frames, and leaves the thread its core.
 */
const THUMBNAIL = [64, 36];
const BATCH = 10;
/** Places round the circuit, which the frames take in turn. */
const PLACES = 5;
const MOST_FRAMES = 200;
const THREAD_SAMPLING = { rounds: 25, warmUp: 25 };
/** Rounds of waited frames stop at about this many milliseconds, which on a software adapter is one lap. */
const FRAME_BUDGET = 6000;

/** Nothing else in either picture is green. */
const GREEN = { floor: '#3f7a48', walls: '#7fc288', supports: '#566078' };
const LEAST_COVER = 0.25;
/** Of the pixels that are track in either picture, the share that is in both. Markings differ, and are not green. */
const LEAST_OVERLAP = 0.85;

function createOurs(device, track) {
  const renderer = new Renderer(device, FORMAT, track);
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  return {
    name: 'Hoverline',
    createTarget: (...size) => device.createTexture({ size, format: FORMAT, usage }),
    draw: (target, scene) => renderer.draw(target, scene),
    destroyTarget: (target) => target.destroy(),
    textureOf: (target) => target,
    destroy: () => renderer.destroy(),
  };
}

export async function renderersOf(device, track, createThreeRenderer) {
  return [createOurs(device, track), await createThreeRenderer(device, track, CRAFT_COLOUR)];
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

/** Gives `measure` a function for each renderer, which draws its next frame. The last ones are checked. */
async function withTargets(device, renderers, size, scenes, measure) {
  const targets = renderers.map((renderer) => renderer.createTarget(...size));
  const samples = await measure(
    renderers.map((renderer, i) => {
      let frames = 0;
      return () => renderer.draw(targets[i], scenes[frames++ % scenes.length]);
    }),
  );
  const pictures = await Promise.all(
    renderers.map((each, i) => readPixels(device, each.textureOf(targets[i]))),
  );
  for (const [i, renderer] of renderers.entries()) renderer.destroyTarget(targets[i]);
  checkPictures(pictures);
  return samples;
}

/** Whole laps of the places, so that both renderers' samples are of the same frames. */
async function waitedFrames(device, draws) {
  const waited = draws.map(
    (draw) => () =>
      timed(() => {
        draw();
        return device.queue.onSubmittedWorkDone();
      }),
  );
  await race(waited, { rounds: 0, warmUp: 1 });
  const samples = draws.map(() => []);
  const end = performance.now() + FRAME_BUDGET;
  while (performance.now() < end && samples[0].length < MOST_FRAMES)
    for (const [i, lap] of (await race(waited, { rounds: PLACES, warmUp: 0 })).entries())
      samples[i].push(...lap);
  return samples;
}

/** A sample is the mean of a batch, since one frame is only a few steps of the browser's clock. */
function submittedFrames(device, draws) {
  const batches = draws.map((draw) => async () => {
    let total = 0;
    for (let frame = 0; frame < BATCH; frame++) {
      const start = performance.now();
      draw();
      total += performance.now() - start;
      await device.queue.onSubmittedWorkDone();
    }
    return total / BATCH;
  });
  return race(batches, THREAD_SAMPLING);
}

export async function* framePeer({ device, createThreeRenderer }) {
  for (const circuit of [circuitOf(550), circuitOf(100_000)]) {
    const track = new Track({
      ...circuit,
      routes: circuit.routes.map((route) => ({ ...route, colours: GREEN })),
    });
    const spans = track.spans();
    const scenes = Array.from({ length: PLACES }, (_, i) =>
      sceneAt(spans[Math.floor((i * spans.length) / PLACES)]),
    );
    const renderers = await renderersOf(device, track, createThreeRenderer);
    for (const [name, size, sample, more] of [
      ['frame-peer', FULL_HD, waitedFrames, { target: 2.5, detail: '1080p, waited for' }],
      ['frame-peer-thread', THUMBNAIL, submittedFrames, { target: 4, detail: 'to encode and submit' }],
    ]) {
      const [ours, peer] = await withTargets(device, renderers, size, scenes, (draws) =>
        sample(device, draws),
      );
      yield speedRow(name, sectionsOf(track), ours, renderers[1].name, peer, more);
    }
    for (const renderer of renderers) renderer.destroy();
  }
}
