// Play mode's frames in the real page, with the autopilot flying.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { Track } from '../../src/track/track.ts';
import { check, row, scaleRow, tailOf } from '../measure.js';
import { STEP, totalsOf, traceSteps } from './main-thread.js';

const FRAME_RATE = 60;
/** Frames flown before any is timed, and frames timed where a whole lap is not. */
const WARM_UP = 180;
const SAMPLES = 420;
/** A user's lap is cut short here, as is one that the autopilot cannot finish. */
const LONGEST_LAP = 120 * FRAME_RATE;

/**
 * Runs in the page. However slowly the machine presents, each frame is told that 1/60 s has passed and is
 * drawn. `window.fly(frames)` lets that many go by, or fewer if the lap ends, and then holds the next.
 */
function takeOverFrames({ viewport, features }, mark, rate) {
  const request = requestAnimationFrame.bind(window);
  let [waiting, time, left, done] = [[], performance.now(), 0, null];
  const laps = () => features.play.mode.session.sim.lapTimes.length;
  const run = () => {
    performance.mark(mark);
    time += 1000 / rate;
    const callbacks = waiting;
    waiting = [];
    for (const callback of callbacks) callback(time);
    if (--left > 0 && laps() === 0) request(run);
    else done();
  };
  Object.defineProperty(viewport.gpu, 'canDraw', { value: true });
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.fly = (frames) =>
    new Promise((resolve) => {
      [left, done] = [frames, resolve];
      request(run);
    });
}

async function startRun(driver) {
  await driver.read((app) => app.features.play.start({ autopilot: true }));
  await driver.read((_, frames) => window.fly(frames), WARM_UP);
}

async function startFlying(driver) {
  await driver.read(takeOverFrames, STEP, FRAME_RATE);
  await startRun(driver);
}

async function timeFrames(driver, frames) {
  const drawn = () => driver.read((app) => app.viewport.framesDrawn);
  const before = await drawn();
  const steps = await traceSteps(driver.page, () => driver.read((_, count) => window.fly(count), frames));
  check((await drawn()) - before === steps.length, 'a frame was not drawn');
  check(
    await driver.read((app) => app.features.play.mode.session.sim.progress > 10),
    'the craft stood still',
  );
  // The last step holds the end of the trace as well.
  return totalsOf(steps.slice(0, -1));
}

/** Kilobytes of JavaScript heap that a frame leaves behind. Where it shrank, a collection ran. */
async function garbageOf(driver) {
  const sizes = await driver.read(async () => {
    const used = [];
    for (let i = 0; i < 10; i++) {
      await window.fly(6);
      used.push(performance.memory.usedJSHeapSize / 1000);
    }
    return used;
  });
  return sizes
    .slice(1)
    .map((size, i) => (size - sizes[i]) / 6)
    .filter((growth) => growth >= 0);
}

export async function* frame(site) {
  const samples = [];
  for (const sections of [100_000, 1000]) {
    const measure = async (driver) => {
      await startFlying(driver);
      return timeFrames(driver, SAMPLES);
    };
    samples.push(await site.withPage(circuitOf(sections), measure));
  }
  yield scaleRow('frame', 100_000, samples[0], '1,000 sections', samples[1], { target: 1.5 });
}

export async function* frameLap(site, file) {
  const layout = file ?? circuitOf(550, 11);
  const size = sectionsOf(new Track(layout));
  const { early, times, steady } = await site.withPage(layout, async (driver) => {
    await startFlying(driver);
    const early = await garbageOf(driver);
    await driver.read((app) => app.features.play.start({ autopilot: true }));
    const times = await timeFrames(driver, LONGEST_LAP);
    await startRun(driver);
    return { early, times, steady: await garbageOf(driver) };
  });
  yield row('frame-lap', size, times, {
    under: 2,
    detail: file?.name,
    parts: tailOf(times),
    frames: times.length,
  });
  // Until the engine has optimised the code, it puts every fractional number on the heap.
  yield row('frame-garbage', size, early, { unit: 'kB', detail: 'in the first seconds' });
  yield row('frame-garbage', size, steady, { unit: 'kB', detail: 'after a lap' });
}
