// Copied into a project that has installed the package, beside the manual's program, and run in Chromium.
import { moveNodes, Race, RING, readLayout, ringValue } from 'hoverline';
import { cameraLookingAt, rgba, TrackRenderer, TrackTessellator } from 'hoverline/gpu';
import { Sound } from 'hoverline/sound';
import { drawFromAbove, highestPoint } from './manual.js';

const POINTS = [RING.LEFT_TOP, RING.LEFT, RING.CENTRE, RING.RIGHT, RING.RIGHT_TOP];
const SIDE = 64;

async function withDevice(project, work) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const { layout } = await readLayout('a.json', new TextEncoder().encode(project));
  device.pushErrorScope('validation');
  const result = await work(device, layout);
  return { ...result, error: (await device.popErrorScope())?.message ?? null };
}

async function compare(tessellator) {
  const read = await tessellator.read();
  const spans = tessellator.track.spans().filter((span) => !span.isGap);
  const onCpu = (span) =>
    Array.from({ length: span.sections + 1 }, (_, section) =>
      POINTS.map((point) => ringValue({ span, section }, point)),
    ).flat(2);
  const misses = spans.flatMap((span) =>
    onCpu(span).map((value, at) => Math.abs(value - read.get(span)[at])),
  );
  const heights = spans.flatMap((span) => onCpu(span).filter((_, at) => at % 3 === 1));
  return {
    numbers: misses.length,
    agree: misses.every((miss) => miss < 0.001),
    highest: Math.max(...heights),
  };
}

export const tessellate = (project) =>
  withDevice(project, async (device, layout) => {
    const tessellator = new TrackTessellator(device, layout);
    const fresh = await compare(tessellator);
    const highest = await highestPoint(device, layout);
    const { added } = tessellator.update(moveNodes(layout, [layout.routes[0].nodes[3].id], [0, 90, 0]));
    return { fresh, highest, added: added.length, edited: await compare(tessellator) };
  });

async function centreOf(device, texture) {
  const buffer = device.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture, origin: [SIDE / 2, SIDE / 2] }, { buffer }, [1, 1]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return [...new Uint8Array(buffer.getMappedRange(), 0, 3)];
}

/** The colour in the middle of a floor that is painted green, then red by an edit, and then has a blue craft on it. */
export const draw = (project) =>
  withDevice(project, async (device, layout) => {
    const painted = (floor) => ({
      ...layout,
      routes: layout.routes.map((route) => ({ ...route, colours: { floor, walls: floor, supports: floor } })),
    });
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const target = device.createTexture({ size: [SIDE, SIDE], format: 'rgba8unorm', usage });
    const { visibleSections } = drawFromAbove(device, target, layout).stats;

    const renderer = new TrackRenderer(device, target.format, painted('#00a000'));
    const [x, y, z] = ringValue({ span: renderer.track.spans()[1], section: 2 }, RING.CENTRE);
    const camera = cameraLookingAt([x + 0.7, y + 3, z - 0.1], [x + 0.7, y, z]);
    const colours = [];
    renderer.draw(target, { camera });
    colours.push(await centreOf(device, target));
    renderer.update(painted('#a00000'));
    renderer.draw(target, { camera });
    colours.push(await centreOf(device, target));
    const craft = {
      position: [x + 0.7, y + 1, z - 0.3],
      forward: [0, 0, 1],
      up: [0, 1, 0],
      colour: rgba('#0000ff'),
      thrust: 0,
      ghost: false,
    };
    renderer.draw(target, { camera, crafts: [craft] });
    colours.push(await centreOf(device, target));
    const mesh = {
      positions: Float32Array.of(-9, 0, -9, 9, 0, -9, 0, 0, 9),
      indices: Uint32Array.of(0, 1, 2),
    };
    const blockout = { name: 'Roof', mesh, position: [x, y + 2, z], turn: 0, scale: 1, opacity: 1 };
    renderer.update({ ...painted('#a00000'), blockout });
    renderer.draw(target, { camera });
    const roof = await centreOf(device, target);
    renderer.destroy();
    return { visibleSections, colours, roof };
  });

/** The peaks of a race at its start and after a pause, and what is said of a volume that is out of range. */
export async function hear(text) {
  const [seconds, rate] = [2, 24_000];
  const { layout } = await readLayout('a.json', new TextEncoder().encode(text));
  const race = new Race(layout);
  const context = new OfflineAudioContext(1, seconds * rate, rate);
  const sound = new Sound(context, race, { clock: () => race.time });
  while (race.time < seconds) {
    race.step();
    sound.tick();
    sound.frame(race.time < 0.5 ? 1 : 0);
  }
  const samples = (await context.startRendering()).getChannelData(0);
  const peaks = [0, 1.8].map((from) => Math.max(...samples.subarray(from * rate, (from + 0.2) * rate)));
  const refusal = await Promise.resolve(2)
    .then((volume) => sound.setVolume(volume))
    .catch(({ message }) => message);
  return { peaks, refusal };
}
