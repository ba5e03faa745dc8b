// Whole frames at 1080p from behind a craft, drawn to a texture and waited for.
import { vec3d } from 'wgpu-matrix';
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { cameraLookingAt } from '../../src/gpu/camera.ts';
import { rgba } from '../../src/gpu/colour.ts';
import { Renderer } from '../../src/gpu/renderer.ts';
import { createScene } from '../../src/gpu/scene.ts';
import { RING } from '../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../src/track/rings/rings.ts';
import { Track } from '../../src/track/track.ts';
import { check, race, row, timed } from '../measure.js';

export const FORMAT = 'rgba8unorm';
export const CRAFT_COLOUR = rgba('#ff5a36');
const SAMPLING = { rounds: 200, warmUp: 2, fewest: 7, budget: 3000 };

export function sceneAt(span) {
  const [centre, forward, up] = [RING.CENTRE, RING.FORWARD, RING.UP].map((value) =>
    ringValue({ span, section: 0 }, value),
  );
  const at = (ahead, height) => vec3d.addScaled(vec3d.addScaled(centre, forward, ahead), up, height);
  return createScene({
    camera: cameraLookingAt(at(-2.5, 1.1), at(4, 0.3), { up, fieldOfView: 70 }),
    crafts: [{ position: at(0, 0.3), forward, up, colour: CRAFT_COLOUR, thrust: 1, ghost: false }],
  });
}

export async function* offscreenFrame({ device, file }) {
  const target = device.createTexture({
    size: [1920, 1080],
    format: FORMAT,
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  for (const layout of file ? [file] : [circuitOf(550), circuitOf(100_000)]) {
    const track = new Track(layout);
    const renderer = new Renderer(device, FORMAT, track);
    const spans = track.spans();
    const draw = (span) => {
      renderer.draw(target, sceneAt(span));
      return device.queue.onSubmittedWorkDone();
    };
    let frames = 0;
    const [samples] = await race([() => timed(() => draw(spans[frames++ % spans.length]))], SAMPLING);
    // The last frame timed may be anywhere, and a row's detail must be the same in every report.
    await draw(spans[spans.length >> 1]);
    const { visibleSections, drawCalls } = renderer.stats;
    check(visibleSections > 0, 'no track was in view');
    renderer.destroy();
    yield row('offscreen-frame', sectionsOf(track), samples, { detail: `1080p, ${drawCalls} draws` });
  }
  target.destroy();
}
