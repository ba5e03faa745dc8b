// The main thread's own CPU time, from Chromium's trace: script, style, layout, paint and garbage collection.
import { check } from '../measure.js';

/** The page calls `performance.mark(STEP)` as each frame or input that is to be timed begins. */
export const STEP = 'step';

/** Runs `action`. For each mark made meanwhile, returns the milliseconds of each task until the next. */
export async function traceSteps(page, action) {
  await page.tracing.start({ categories: ['-*', 'toplevel', 'blink.user_timing'] });
  await action();
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
  const marks = traceEvents.filter(({ name }) => name === STEP).sort((a, b) => a.ts - b.ts);
  check(marks.length > 0, 'the page did nothing that could be timed');
  const [{ pid, tid }] = marks;
  const tasks = traceEvents
    .filter(
      (event) => event.pid === pid && event.tid === tid && event.name.endsWith('::RunTask') && event.dur,
    )
    .sort((a, b) => a.ts - b.ts);
  const steps = marks.map(() => []);
  let step = -1;
  for (const { ts, dur, tdur = dur } of tasks) {
    while (marks[step + 1]?.ts <= ts + dur) step++;
    steps[step]?.push(tdur / 1000);
  }
  return steps;
}

export const totalsOf = (steps) => steps.map((tasks) => tasks.reduce((sum, time) => sum + time, 0));

/** Makes a step of every event of a type. */
export function markEvents(driver, type) {
  return driver.read(
    (_, name, mark) => addEventListener(name, () => performance.mark(mark), true),
    type,
    STEP,
  );
}
