// A node's move in the real page, with all that the editor then does about it, on a large track and a small one.
import { BUSY_NODE, circuitOf, withJunctionAndCrossing } from '../../src/app/benchmark/circuits.ts';
import { check, race, scaleRow } from '../measure.js';
import { STEP, totalsOf, traceSteps } from './main-thread.js';

const SIZES = [100_000, 1000];
/** The pages take turns of so many moves. */
const SAMPLING = { rounds: 3, warmUp: 1 };
const MOVES = 8;
/** Units each way: little enough that the junction and the crossing stay. */
const NUDGE = 0.3;
const FIELD = '[data-field="X"] input[type=text]';

/**
 * In the page: enters each X in the Node window, and waits until it is drawn, autosaved and judged. It waits for
 * signals, since polling would add to the thread's time. Returns how long each verdict took.
 */
async function enter(app, selector, mark, values) {
  const { live } = app.features.playtest;
  const { workspace } = app.features.files;
  const when = (signal, holds) =>
    new Promise((resolve) => {
      const stop = signal.on(() => holds() && resolve(stop()));
    });
  const field = document.querySelector(selector);
  const waits = [];
  for (const value of values) {
    await new Promise((resolve) => setTimeout(resolve));
    performance.mark(mark);
    const start = performance.now();
    field.value = value;
    field.dispatchEvent(new Event('input'));
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    const stored = when(workspace.stored, () => workspace.autosave.current);
    await when(live.changed, () => !live.outdated && !live.busy);
    waits.push(performance.now() - start);
    await stored;
    do await new Promise((resolve) => setTimeout(resolve, 20));
    while (!app.idle);
  }
  return waits;
}

class Editor {
  moves = 0;

  constructor(driver, layout) {
    this.driver = driver;
    this.home = layout.routes[0].nodes[BUSY_NODE].position;
  }

  async prepare() {
    await this.driver.read(
      ({ session, viewport, features }, index) => {
        // A track this large is only surveyed, so the small one must not have its laps flown either.
        features.playtest.set({ automatic: false });
        const node = session.layout.routes[0].nodes[index];
        session.select({ nodes: [node.id] });
        viewport.frame([node.position], 80, 'jump');
      },
      BUSY_NODE,
    );
    await this.driver.centreOf(FIELD);
    await this.driver.until((app) => app.idle && !app.features.playtest.live.busy);
  }

  xAfter(moves) {
    return Number((this.home[0] + NUDGE * Math.sin(moves)).toFixed(2));
  }

  async turn() {
    const { driver } = this;
    const values = Array.from({ length: MOVES }, () => this.xAfter(++this.moves));
    let waits;
    const steps = await traceSteps(driver.page, async () => {
      waits = await driver.read(enter, FIELD, STEP, values);
    });
    const totals = totalsOf(steps);
    return steps.map(([edit], move) => ({ edit, thread: totals[move], wait: waits[move] }));
  }
}

export async function* editSession(site) {
  const [largeLayout, smallLayout] = SIZES.map((sections) => ({
    ...withJunctionAndCrossing(circuitOf(sections)),
    supports: true,
  }));
  const [large, small] = await site.withPage(largeLayout, (first) =>
    site.withPage(smallLayout, async (second) => {
      const editors = [new Editor(first, largeLayout), new Editor(second, smallLayout)];
      for (const editor of editors) await editor.prepare();
      const turns = await race(
        editors.map((editor) => () => editor.turn()),
        SAMPLING,
      );
      return turns.map((each) => each.flat());
    }),
  );
  const rowOf = (name, key, more) =>
    scaleRow(
      name,
      SIZES[0],
      large.map((move) => move[key]),
      '1,000 sections',
      small.map((move) => move[key]),
      more,
    );
  yield rowOf('edit-session', 'thread', { target: 1.5 });
  yield rowOf('edit-session-task', 'edit', { detail: 'the first task alone' });
  yield rowOf('edit-session-verdict', 'wait', { detail: "the wait for the workers' checks" });
}
