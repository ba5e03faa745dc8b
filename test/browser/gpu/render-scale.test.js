import { expect, test } from 'vitest';
import { usePage } from '../../support/page.js';

const site = usePage();

/**
 * Runs in the page, and keeps its view moving on a simulated display, GPU and clock. `machine.run` returns the scales
 * that were drawn at, and `machine.stop` gives the real ones back.
 */
function simulateMachine({ viewport }) {
  const { canvas, gpu } = viewport;
  const { queue } = gpu.device;
  const { requestAnimationFrame } = window;
  const scale = () => Math.round((20 * canvas.width) / canvas.clientWidth / devicePixelRatio) / 20;
  let [now, load, frames, onGpu] = [performance.now(), null, [], []];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => frames.push(callback);
  queue.submit = () => {};
  queue.onSubmittedWorkDone = () =>
    new Promise((finish) => onGpu.push({ finish, time: now + load.gpu * scale() ** 2 }));
  const advance = () => {
    now += load?.thread ?? 0;
    return load !== null;
  };
  viewport.addLayer({ advance });
  async function run(seconds, wanted) {
    load = wanted;
    const scales = [scale()];
    for (const end = now + 1000 * seconds; now < end; ) {
      const next = (Math.floor((now * load.hertz) / 1000 + 1e-6) + 1) * (1000 / load.hertz);
      while (onGpu[0]?.time <= next) {
        now = Math.max(now, onGpu[0].time);
        await onGpu.shift().finish();
      }
      now = next;
      for (const callback of frames.splice(0)) callback(next);
      if (scale() !== scales.at(-1)) scales.push(scale());
    }
    return scales;
  }
  function stop() {
    load = null;
    delete performance.now;
    delete queue.submit;
    delete queue.onSubmittedWorkDone;
    Object.assign(window, { requestAnimationFrame });
    // The simulated clock ran ahead.
    viewport.lastDrawn = -Infinity;
    for (const { finish } of onGpu) finish();
    for (const callback of frames) requestAnimationFrame(callback);
  }
  window.machine = { run, stop };
}

test('motion is drawn at the scale that the display needs, and a still picture with every pixel', async () => {
  const driver = await site.open({ viewport: { width: 720, height: 400, deviceScaleFactor: 2 } });
  await driver.until(
    ({ features: { playtest }, idle }) => idle && playtest.live.current && !playtest.live.busy,
  );
  // The simulation is one task, so nothing else of the page's can come between its frames.
  const scales = await driver.read(`async (app) => {
    while (!app.viewport.idle) await new Promise((resolve) => setTimeout(resolve));
    (${simulateMachine})(app);
    const seen = [];
    for (const load of [{ hertz: 30, gpu: 25 }, { hertz: 60, gpu: 5, thread: 40 }, { hertz: 144, gpu: 16 }])
      seen.push(await machine.run(4, load));
    machine.stop();
    return seen;
  }`);
  expect(scales).toEqual([[1], [1], [1, 0.7, 0.5]]);
  await driver.idle();
  const across = await driver.page.$$eval('#view > canvas', (all) => all.map((c) => c.width / c.clientWidth));
  expect(across).toEqual([2, 2]);
  expect(driver.errors).toEqual([]);
});
