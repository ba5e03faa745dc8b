// The live playtest and the crowd in the real page, with their windows open.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { check, row, speedRow, tailOf } from '../measure.js';
import { memoryOf } from './footprint.js';
import { STEP, traceSteps } from './main-thread.js';

const SECTIONS = 550;
const EDITS = { playtest: { warmUp: 8, timed: 21 }, crowd: { warmUp: 2, timed: 5 } };
/** Long enough for the compositor to have begun on the panels. */
const REST_MS = 150;

/** In the page: lifts a node, and times the wait for all five laps of the new layout, or for its whole crowd. */
async function editAndWait({ session, features }, mark, awaited) {
  const { crowd } = features;
  const { live } = features.playtest;
  const [route] = session.layout.routes;
  const [x, y, z] = route.nodes[5].position;
  const nodes = route.nodes.with(5, { ...route.nodes[5], position: [x, y + 0.01, z] });
  session.edit('Lift', (layout) => ({ ...layout, routes: [{ ...route, nodes }] }));
  const start = performance.now();
  // The edit's own task ends here; the mark is made in the next.
  setTimeout(() => performance.mark(mark));
  if (awaited === 'crowd') {
    await new Promise((resolve) =>
      crowd.changed.on(() => crowd.current && crowd.report.complete && resolve()),
    );
    const { time, skills } = crowd.report;
    const finished = skills.every((skill) => skill.finished === 1);
    return { wait: performance.now() - start, flown: 1000 * time, finished };
  }
  await new Promise((resolve) => live.changed.on(() => live.current && resolve()));
  const { classes } = live.result;
  return {
    wait: performance.now() - start,
    flown: classes.reduce((sum, lap) => sum + 1000 * lap.time, 0),
    finished: classes.every((lap) => lap.finished),
  };
}

/**
 * In the page: waits until the last result is on the screen. A software adapter takes every core to composite
 * it, and would starve the next edit's workers. The queue answers only once that is done.
 */
async function rest({ viewport }, milliseconds) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  await viewport.gpu.device.queue.onSubmittedWorkDone();
}

/** The waits and the time flown in them, and then, under a trace, the longest task of each. */
async function timeEdits(driver, awaited) {
  const { warmUp, timed } = EDITS[awaited];
  const edit = async (count) => {
    const results = [];
    for (let i = 0; i < count; i++) {
      results.push(await driver.read(editAndWait, STEP, awaited));
      await driver.idle();
      await driver.read(rest, REST_MS);
    }
    return results;
  };
  await edit(warmUp);
  const runs = await edit(timed);
  check(
    runs.every(({ finished }) => finished),
    'a lap was not finished',
  );
  const [waits, flights] = ['wait', 'flown'].map((key) => runs.map((run) => run[key]));
  const steps = await traceSteps(driver.page, () => edit(timed));
  return { waits, flights, longest: steps.map((tasks) => Math.max(...tasks)) };
}

const longestRow = (name, longest, more) =>
  row(name, SECTIONS, longest, { detail: 'longest main-thread task', parts: tailOf(longest), ...more });

export async function* playtest(site) {
  const { waits, flights, longest } = await site.withPage(circuitOf(SECTIONS, 11), async (driver) => {
    await driver.press('F6', 'F8');
    await driver.read((app) => app.features.playtest.set({ colour: 'Speed', line: true }));
    return timeEdits(driver, 'playtest');
  });
  yield speedRow('playtest', SECTIONS, waits, 'flying five laps', flights, { target: 1000 });
  yield longestRow('playtest', longest, { under: 8 });
}

export async function* crowdInPage(site) {
  const { waits, flights, longest, memory } = await site.withPage(circuitOf(SECTIONS, 11), async (driver) => {
    await driver.read(({ commands }) => commands.run('window.corners'));
    await driver.until(({ features }) => 'crowd' in features);
    return { ...(await timeEdits(driver, 'crowd')), memory: await memoryOf(driver) };
  });
  yield speedRow('crowd-page', SECTIONS, waits, 'flying 96 laps', flights, { target: 2000 });
  yield longestRow('crowd-page', longest, { under: 16 });
  const { total, parts } = memory;
  yield row('crowd-page', SECTIONS, [total], { unit: 'MB', detail: 'memory', under: 150, parts });
}
