// The live playtest in the real page, with its windows open.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { check, row, speedRow, tailOf } from '../measure.js';
import { STEP, traceSteps } from './main-thread.js';

const SECTIONS = 550;
const EDITS = { warmUp: 8, timed: 21 };
/** Long enough for the compositor to have begun on the panels. */
const REST_MS = 150;

/** In the page: lifts a node, and times the wait for all five laps of the new layout. */
async function editAndWait({ session, features }, mark) {
  const { live } = features.playtest;
  const [route] = session.layout.routes;
  const [x, y, z] = route.nodes[5].position;
  const nodes = route.nodes.with(5, { ...route.nodes[5], position: [x, y + 0.01, z] });
  session.edit('Lift', (layout) => ({ ...layout, routes: [{ ...route, nodes }] }));
  const start = performance.now();
  // The edit's own task ends here; the mark is made in the next.
  setTimeout(() => performance.mark(mark));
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

export async function* playtest(site) {
  const [runs, steps] = await site.withPage(circuitOf(SECTIONS, 11), async (driver) => {
    const edit = async (count) => {
      const results = [];
      for (let i = 0; i < count; i++) {
        results.push(await driver.read(editAndWait, STEP));
        await driver.idle();
        await driver.read(rest, REST_MS);
      }
      return results;
    };
    await driver.press('F6', 'F8');
    await driver.read((app) => app.features.playtest.set({ colour: 'Speed', line: true }));
    await edit(EDITS.warmUp);
    return [await edit(EDITS.timed), await traceSteps(driver.page, () => edit(EDITS.timed))];
  });
  check(
    runs.every(({ finished }) => finished),
    'a class did not finish',
  );
  const [waits, flights] = ['wait', 'flown'].map((key) => runs.map((run) => run[key]));
  yield speedRow('playtest', SECTIONS, waits, 'flying five laps', flights, { target: 1000 });
  const longest = steps.map((tasks) => Math.max(...tasks));
  yield row('playtest', SECTIONS, longest, {
    under: 8,
    detail: 'longest main-thread task',
    parts: tailOf(longest),
  });
}
