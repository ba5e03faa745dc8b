// Play mode's frames in the real page, with the autopilot flying alone, and in a race of eight.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { USUAL_RACE } from '../../src/sim/field/entrants.ts';
import { Track } from '../../src/track/track.ts';
import { check, row, scaleRow, tailOf } from '../measure.js';
import { STEP, totalsOf, traceSteps } from './main-thread.js';

const FRAME_RATE = 60;
/** Frames flown before any is timed, and frames timed where a whole lap is not. */
const WARM_UP = 180;
const SAMPLES = 420;
/** A user's lap is cut short here, as is one that the autopilot cannot finish. */
const LONGEST_LAP = 120 * FRAME_RATE;

const ALONE = { autopilot: true };
/** A model flies the person's craft, from the back of the grid. */
const RACE = { autopilot: true, order: { ...USUAL_RACE, person: true } };
const CRAFTS = 8;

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

/** Leaves it at the first tick, so after a race's countdown. */
function start(driver, programme) {
  return driver.read(async ({ features: { play } }, wanted) => {
    await play.start(wanted);
    while (play.mode.session.countdown > 0) await window.fly(1);
  }, programme);
}

async function startRun(driver, programme) {
  await start(driver, programme);
  await driver.read((_, frames) => window.fly(frames), WARM_UP);
}

async function startFlying(driver, programme) {
  await driver.read(takeOverFrames, STEP, FRAME_RATE);
  await startRun(driver, programme);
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
      await startFlying(driver, ALONE);
      return timeFrames(driver, SAMPLES);
    };
    samples.push(await site.withPage(circuitOf(sections), measure));
  }
  yield scaleRow('frame', 100_000, samples[0], '1,000 sections', samples[1], { target: 1.5 });
}

/** Times a whole lap from the start, which `checkLap` then looks at, and counts the garbage before and after. */
async function* lapRows(site, file, programme, [name, garbageName], checkLap) {
  const layout = file ?? circuitOf(550, 11);
  const size = sectionsOf(new Track(layout));
  const { early, times, steady } = await site.withPage(layout, async (driver) => {
    await startFlying(driver, programme);
    const early = await garbageOf(driver);
    await start(driver, programme);
    const times = await timeFrames(driver, LONGEST_LAP);
    await checkLap?.(driver);
    await startRun(driver, programme);
    return { early, times, steady: await garbageOf(driver) };
  });
  yield row(name, size, times, { under: 2, detail: file?.name, parts: tailOf(times), frames: times.length });
  // Until the engine has optimised the code, it puts every fractional number on the heap.
  yield row(garbageName, size, early, { unit: 'kB', detail: 'in the first seconds' });
  yield row(garbageName, size, steady, { unit: 'kB', detail: 'after a lap' });
}

export const frameLap = (site, file) => lapRows(site, file, ALONE, ['frame-lap', 'frame-garbage']);

async function checkRace(driver) {
  const counts = await driver.read(({ features, viewport }) => {
    const { racers, track } = features.race.session.field;
    const shown = (selector) =>
      [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    return {
      'racing, and half a lap on': racers.filter(
        ({ racing, card }) => racing && card.distance > track.lap.length / 2,
      ).length,
      'in the picture': viewport.scene.crafts.length,
      'in the standings': shown('.race-position').length,
      'on the map': shown('.hud-marker').length,
    };
  });
  for (const [what, count] of Object.entries(counts)) check(count === CRAFTS, `${count} craft are ${what}`);
}

export const frameRace = (site) =>
  lapRows(site, undefined, RACE, ['frame-race', 'frame-race-garbage'], checkRace);

/** Runs in the page: frames that only clear the view, and are waited for as the viewport's are. */
async function clearFrames({ viewport: { canvas, gpu } }, mark, frames) {
  const context = canvas.getContext('webgpu');
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    performance.mark(mark);
    const encoder = gpu.device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] }).end();
    gpu.device.queue.submit([encoder.finish()]);
    gpu.device.queue.onSubmittedWorkDone();
  }
}

/** What Chromium and the trace take of any frame, and so of the budgets of a play frame and a drag step. */
export async function* frameFloor(site) {
  const steps = await site.withPage(circuitOf(550, 11), (driver) =>
    traceSteps(driver.page, () => driver.read(clearFrames, STEP, WARM_UP + SAMPLES)),
  );
  yield row('frame-floor', 0, totalsOf(steps.slice(WARM_UP, -1)), { detail: 'only clearing the view' });
}
