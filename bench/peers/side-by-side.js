// Runs in Chromium: a frame of `frame-peer` from each renderer, labelled, on one canvas.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { Track } from '../../src/track/track.ts';
import { FULL_HD, readPixels, renderersOf } from '../cases/frame-peer.js';
import { sceneAt } from '../cases/offscreen.js';
import { createThreeRenderer } from './three-renderer.js';

const [WIDTH, HEIGHT] = FULL_HD.map((pixels) => pixels / 2);
const GAP = 8;

export async function show() {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const track = new Track(circuitOf(550));
  const scene = sceneAt(track.spans()[3]);
  const canvas = Object.assign(document.createElement('canvas'), { width: 2 * WIDTH + GAP, height: HEIGHT });
  const context = Object.assign(canvas.getContext('2d'), { font: '28px sans-serif', fillStyle: 'white' });
  for (const [i, renderer] of (await renderersOf(device, track, createThreeRenderer)).slice(0, 2).entries()) {
    renderer.draw(scene);
    const picture = new ImageData(await readPixels(device, renderer.picture()), ...FULL_HD);
    const left = i * (WIDTH + GAP);
    context.drawImage(await createImageBitmap(picture), left, 0, WIDTH, HEIGHT);
    context.fillText(renderer.name, left + 20, 44);
  }
  document.body.append(canvas);
}
