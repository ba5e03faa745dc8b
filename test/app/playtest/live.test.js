import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { ownMarks } from '../../../src/app/playtest/detour-marks.ts';
import { LivePlaytest } from '../../../src/app/playtest/live.ts';
import { standingOf } from '../../../src/app/playtest/standing.ts';
import { Session } from '../../../src/editor/session.ts';
import { changeRoute } from '../../../src/edits/changes.ts';
import { createLayout, createZone } from '../../../src/layout/create.ts';
import { jumpCircuit, localPool } from '../../playtest/support.js';
import { circuit } from '../../sim/courses.js';
import { circle } from '../../support/layouts.js';

beforeAll(() => vi.stubGlobal('window', globalThis));
afterAll(() => vi.unstubAllGlobals());

/** A live playtest whose laps can be held back, or made to fail. */
async function open(layout = circuit(circle(40))) {
  const [session, workers] = [new Session(), localPool()];
  const laps = { gate: null };
  const pool = {
    async run(flown, job, options) {
      if (job.kind === 'lap') await laps.gate?.();
      return workers.run(flown, job, options);
    },
  };
  const live = new LivePlaytest(session, pool);
  const until = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 2 });
  const standing = () => standingOf(session, live);
  const rest = () => until(() => !live.busy).then(standing);
  const hold = () => {
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    laps.gate = () => held;
    return release;
  };
  session.replace(layout);
  await rest();
  return { session, live, laps, until, standing, rest, hold };
}

const widened = (by) => (layout) => {
  const [{ id, nodes }] = layout.routes;
  const position = nodes[6].position.with(0, nodes[6].position[0] + by);
  return changeRoute(layout, id, { nodes: nodes.with(6, { ...nodes[6], position }) });
};

const timesOf = ({ classes }) => classes.map(({ lapTime }) => lapTime);
const NOT_FLOWN = { tone: 'unflown', headline: 'Not flown since the last edit' };

test('green goes with the edit itself, and the words follow only if the wait is long', async () => {
  const { session, live, until, standing, rest, hold } = await open();
  expect(standing()).toMatchObject({ tone: 'good', headline: 'No problems', oldLaps: false });
  const release = hold();
  session.edit('Widen', widened(2));
  expect(standing()).toMatchObject({ tone: 'unflown', headline: 'No problems', oldLaps: false });
  await until(() => live.slow);
  expect(standing()).toMatchObject({ ...NOT_FLOWN, unflown: 'flying', oldLaps: true });
  release();
  expect(await rest()).toMatchObject({ tone: 'good', oldLaps: false });
});

test('a drag is never green, so that its steps do not blink', async () => {
  const { session, rest } = await open();
  session.preview('Widen', widened(2));
  expect(await rest()).toMatchObject({ tone: 'unflown', headline: 'No problems' });
  session.commit();
  expect(await rest()).toMatchObject({ tone: 'good' });
});

test('a failing jump is not forgotten for green when edits are not flown', async () => {
  const { session, live, rest } = await open({ ...jumpCircuit({ gap: 25 }), zones: [createZone()] });
  expect(live.verdict.tone).toBe('error');
  live.automatic = false;
  session.edit('Rename', (layout) => ({ ...layout, zones: [{ ...layout.zones[0], name: 'Other' }] }));
  expect(await rest()).toMatchObject({ ...NOT_FLOWN, unflown: 'off' });
  await live.flyNow();
  expect(await rest()).toMatchObject({ tone: 'error', unflown: null });
});

test("a worker's trouble leaves no old result, and another try clears it", async () => {
  const { session, live, laps, rest } = await open();
  laps.gate = () => Promise.reject(new Error('Out of memory'));
  session.edit('Widen', widened(2));
  expect(await rest()).toMatchObject({ ...NOT_FLOWN, unflown: 'trouble' });
  expect(live).toMatchObject({ result: null, trouble: 'Out of memory' });
  laps.gate = null;
  await live.flyNow();
  expect(await rest()).toMatchObject({ tone: 'good' });
});

test('a layout too large to be flown unasked is not green, and an empty one has no problem', async () => {
  const { session, live, standing, rest } = await open({ ...circuit(circle(900, 40)), sectionLength: 0.1 });
  expect(standing()).toMatchObject({ tone: 'unflown', headline: 'Not flown yet', unflown: 'too-large' });
  session.replace(createLayout());
  expect(await rest()).toMatchObject({ tone: 'unflown', unflown: 'empty' });
  expect(live.verdict.problems).toEqual([]);
});

test("a baseline that is pinned before its laps are in is this layout's, even if they never come", async () => {
  const { session, live, rest, hold } = await open();
  const first = timesOf(live.result);
  const release = hold();
  session.edit('Widen', widened(10));
  live.pin(session.layout);
  expect(live.reference).toBeNull();
  session.edit('Widen', widened(10));
  release();
  await rest();
  const pinned = timesOf(live.reference);
  session.undo();
  await rest();
  expect(pinned).toEqual(timesOf(live.result));
  expect(pinned).not.toEqual(first);
});

test('a new start line is no gain on the last edit either', async () => {
  const { session, live, rest } = await open(widened(20)(circuit(circle(40))));
  session.edit('Start', (layout) => ({ ...layout, start: layout.routes[0].nodes[5].id }));
  await rest();
  expect(timesOf(live.reference)).toEqual(timesOf(live.result));
  expect(live.comparison.caveat).toBe('start');
});

test('opening a circuit is no gain on it', async () => {
  const { session, live, rest } = await open();
  session.edit('Open', (layout) => changeRoute(layout, layout.routes[0].id, { closed: false }));
  await rest();
  expect([live.reference, live.comparison.caveat]).toEqual([null, 'open']);
});

test('a detour is pinned only with the hits that the usual lap does not share', () => {
  const hit = (z) => ({ kind: 'wall-hit', position: [0, 0, z] });
  const usual = { classes: [{ marks: [hit(10)] }] };
  expect(ownMarks(usual, { classes: [{ marks: [hit(11), hit(60)] }] })).toEqual([{ marks: [hit(60)] }]);
});
