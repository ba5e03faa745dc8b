// A node's move in the real page, with all that the editor then does about it, on a large track and a small one.
import { BUSY_NODE, circuitOf, withJunctionAndCrossing } from '../../src/app/benchmark/circuits.ts';
import { BEAM, SUPPORT_BEAMS } from '../../src/gpu/track/beams.ts';
import { supportsOf } from '../../src/track/supports.ts';
import { Track } from '../../src/track/track.ts';
import { check, race, scaleRow } from '../measure.js';
import { STEP, totalsOf, traceSteps } from './main-thread.js';

const SIZES = [100_000, 1000];
/** The pages take turns of `MOVES` moves. */
const SAMPLING = { rounds: 3, warmUp: 0 };
const MOVES = 5;
/** Until the edit's code is optimised its cost is so large that it would hide the track's. */
const WARM_UP_MOVES = 80;
/** Units each way: little enough that the junction and the crossing stay. */
const NUDGE = 0.3;
const FIELD = '[data-field="X"] input[type=text]';

/**
 * In the page: enters each X in the Node window, and waits until it is drawn, autosaved and judged, unless it is
 * `hurried`. It waits for signals, since polling would add to the thread's time. Returns how long each verdict took.
 */
async function enter(app, selector, mark, values, hurried) {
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
    if (hurried) {
      await new Promise(requestAnimationFrame);
      continue;
    }
    const stored = when(workspace.stored, () => workspace.autosave.current);
    await when(live.changed, () => !live.outdated && !live.busy);
    waits.push(performance.now() - start);
    await stored;
    do await new Promise((resolve) => setTimeout(resolve, 20));
    while (!app.idle);
  }
  return waits;
}

const atRest = (app) =>
  app.idle && !app.features.playtest.live.busy && app.features.files.workspace.autosave.current;

/** In the page: the foot of every post that is drawn. */
function drawnPosts({ viewport }, { start }, beams) {
  const { floats, count, size } = viewport.gpu.renderer.structures.posts.rows;
  const posts = [];
  for (let at = 0; at < count * size; at += beams * size)
    posts.push([...floats.subarray(at + start, at + start + 3)]);
  return posts;
}

class Editor {
  moves = 0;

  constructor(driver, layout) {
    this.driver = driver;
    this.nodes = layout.routes[0].nodes;
  }

  async choose(index) {
    this.index = index;
    await this.driver.read(({ session, viewport, features }, at) => {
      // A track this large is only surveyed, so the small one must not have its laps flown either.
      features.playtest.set({ automatic: false });
      const node = session.layout.routes[0].nodes[at];
      session.select({ nodes: [node.id] });
      viewport.frame([node.position], 80, 'jump');
    }, index);
    await this.driver.centreOf(FIELD);
    await this.driver.read(enter, FIELD, STEP, this.nextValues(WARM_UP_MOVES), true);
    await this.driver.until(atRest);
  }

  xAfter(moves) {
    return Number((this.nodes[this.index].position[0] + NUDGE * Math.sin(2 * moves)).toFixed(2));
  }

  nextValues(count) {
    return Array.from({ length: count }, () => this.xAfter(++this.moves));
  }

  async turn() {
    let waits;
    const steps = await traceSteps(this.driver.page, async () => {
      waits = await this.driver.read(enter, FIELD, STEP, this.nextValues(MOVES));
    });
    const totals = totalsOf(steps);
    return waits.map((wait, move) => ({ thread: totals[move], task: steps[move][0], wait }));
  }

  async checkX(moves, complaint) {
    const x = await this.driver.read(
      ({ session }, at) => session.layout.routes[0].nodes[at].position[0],
      this.index,
    );
    check(Math.abs(x - this.xAfter(moves)) < 1e-3, complaint);
  }

  async checkAll() {
    const { driver, moves } = this;
    await this.checkX(moves, 'the node did not move');
    const afresh = new Track(await driver.layout());
    const { lapLength } = await driver.read(({ session, features }) =>
      features.playtest.pool.run(session.layout, { kind: 'survey' }),
    );
    check(lapLength === afresh.lap.length, 'the workers have another layout');
    const placed = supportsOf(afresh).map(({ foot }) => foot.map(Math.fround));
    const drawn = await driver.read(drawnPosts, BEAM, SUPPORT_BEAMS);
    check(
      placed.length > 0 && `${placed.sort()}` === `${drawn.sort()}`,
      'the posts are not those placed afresh',
    );
    await driver.read(({ session }) => session.undo());
    await this.checkX(moves - 1, 'undo does not have the move');
    await driver.until(atRest);
    await driver.page.reload();
    await driver.until((app) => app.features.files.started);
    await this.checkX(moves - 1, 'the autosave does not have the move');
  }
}

/** Each editor's moves of one node. */
async function timeMoves(editors, indexIn) {
  for (const editor of editors) await editor.choose(indexIn(editor.nodes));
  const turns = await race(
    editors.map((editor) => () => editor.turn()),
    SAMPLING,
  );
  return turns.map((each) => each.flat());
}

function rowOf(name, [large, small], key, more) {
  const samples = (moves) => moves.map((move) => move[key]);
  return scaleRow(name, SIZES[0], samples(large), '1,000 sections', samples(small), more);
}

export async function* editSession(site) {
  const [large, small] = SIZES.map((sections) => ({
    ...withJunctionAndCrossing(circuitOf(sections)),
    supports: true,
  }));
  const [busy, plain] = await site.withPage(large, (first) =>
    site.withPage(small, async (second) => {
      const editors = [new Editor(first, large), new Editor(second, small)];
      const moves = [
        await timeMoves(editors, () => BUSY_NODE),
        await timeMoves(editors, (nodes) => nodes.length >> 1),
      ];
      for (const editor of editors) await editor.checkAll();
      return moves;
    }),
  );
  yield rowOf('edit-session', plain, 'thread', { target: 1.5 });
  yield rowOf('edit-session', busy, 'thread', { target: 1.5, detail: 'at a junction and a crossing' });
  yield rowOf('edit-session-task', plain, 'task', { detail: "the edit's own task" });
  yield rowOf('edit-session-verdict', plain, 'wait', { detail: "the wait for the workers' checks" });
}
