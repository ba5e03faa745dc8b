import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LiveCrowd } from '../../../src/app/crowd/live-crowd.ts';
import { progressOf } from '../../../src/app/crowd/wording.ts';
import { LivePlaytest } from '../../../src/app/playtest/live.ts';
import { Session } from '../../../src/editor/session.ts';
import { Signal } from '../../../src/editor/signal.ts';
import { changeRoute } from '../../../src/edits/changes.ts';
import { createLayout } from '../../../src/layout/create.ts';
import { cornersOf } from '../../../src/playtest/corners/corners.ts';
import * as labels from '../../../src/playtest/corners/labels.ts';
import { Track } from '../../../src/track/track.ts';
import { localPool } from '../../playtest/support.js';
import { circuit, ovalPoints } from '../../sim/courses.js';
import { circle } from '../../support/layouts.js';

beforeEach(() => {
  vi.stubGlobal('window', globalThis);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const moved = (by) => (layout) => {
  const [{ id, nodes }] = layout.routes;
  const position = nodes[6].position.with(0, nodes[6].position[0] + by);
  return changeRoute(layout, id, { nodes: nodes.with(6, { ...nodes[6], position }) });
};

/** A real session and playtest, and a crowd whose flights go as far as the test says. */
async function open({ layout = circuit(circle(20)), viewer, sections } = {}) {
  const [session, workers] = [new Session(), localPool()];
  const pool = {
    async run(flown, job, options) {
      const result = await workers.run(flown, job, options);
      return sections && job.kind === 'survey' ? { ...result, sections } : result;
    },
  };
  const live = new LivePlaytest(session, pool);
  const host = { live, focus: 'Halberd', settings: { crowdUnseen: true }, changed: new Signal() };
  live.changed.on(() => host.changed.emit());
  const errands = [];
  const fly = (errand) =>
    new Promise((resolve, reject) => {
      const corners = cornersOf(new Track(errand.layout));
      const advance = async (drivers, bytes = 8) => {
        const complete = drivers === 96;
        const report = { drivers, driversOrdered: 96, complete, corners, detours: [] };
        const footprints = [{ lap: { rows: { byteLength: bytes } } }];
        errand.onProgress({ layout: errand.layout, speedClass: errand.speedClass, report, footprints });
        if (complete) resolve();
        await vi.advanceTimersByTimeAsync(0);
      };
      errands.push({ ...errand, advance, reject });
    });
  const crowd = new LiveCrowd(session, host, async () => ({ ...labels, fly }));
  const playtested = async () => {
    do await vi.advanceTimersByTimeAsync(0);
    while (live.busy);
  };
  /** Until the playtest is in, and then for longer than any pause. */
  const rest = async () => {
    await playtested();
    await vi.advanceTimersByTimeAsync(5000);
  };
  /** Completes every flight that is asked for, and gives them. */
  const flyAll = async (bytes) => {
    const from = errands.length;
    await rest();
    const flown = [];
    for (let at = Math.max(0, from - 1); at < errands.length; at++) {
      if (errands[at].signal.aborted || errands[at].done) continue;
      errands[at].done = true;
      flown.push(errands[at]);
      await errands[at].advance(96, bytes);
    }
    return flown;
  };
  const focusOn = (speedClass) => {
    host.focus = speedClass;
    host.changed.emit();
  };
  if (viewer) crowd.showIn(viewer, true);
  session.replace(layout);
  await playtested();
  return { session, live, host, crowd, errands, playtested, rest, flyAll, focusOn };
}

const classesOf = (errands) => errands.map(({ speedClass }) => speedClass);

test('unseen, it waits longer, and flies only the class in focus', async () => {
  const { session, crowd, errands, flyAll } = await open();
  await vi.advanceTimersByTimeAsync(1000);
  expect([errands, crowd.busy]).toEqual([[], true]);
  expect(await flyAll()).toMatchObject([{ speedClass: 'Halberd', unseen: true }]);
  session.edit('Move', moved(1));
  expect(classesOf(await flyAll())).toEqual(['Halberd']);
  expect([crowd.busy, crowd.current, crowd.baselineOf('Halberd') !== undefined]).toEqual([false, true, true]);
});

test('for its window it flies the focus, its baseline, the other classes and then theirs', async () => {
  const { session, crowd, flyAll, playtested } = await open({ viewer: 'crowd' });
  const before = session.layout;
  session.edit('Move', moved(1));
  await playtested();
  const others = ['Toxic', 'Apex', 'Spectre', 'Zen'];
  expect(
    (await flyAll()).map(({ layout, speedClass }) => (layout === before ? `old ${speedClass}` : speedClass)),
  ).toEqual(['Halberd', 'old Halberd', ...others, ...others.map((name) => `old ${name}`)]);
  expect(crowd.baselineOf('Zen').layout).toBe(before);
});

test('an edit cancels it at once, outdates its figures, and is not overwritten by a late result', async () => {
  const { session, live, crowd, errands, rest } = await open({ viewer: 'track' });
  await rest();
  await errands[0].advance(12);
  expect([crowd.current, crowd.report.drivers]).toEqual([true, 12]);
  session.edit('Move', moved(1));
  expect([errands[0].signal.aborted, crowd.current, crowd.report.drivers]).toEqual([true, false, 12]);
  await rest();
  await errands[1].advance(24);
  await errands[0].advance(96);
  expect([crowd.layout, crowd.report.drivers, live.busy]).toEqual([session.layout, 24, false]);
});

test('nothing flies during a drag, or while it is held, and a flight that begins again shows no less', async () => {
  const { session, crowd, errands, rest } = await open({ viewer: 'track' });
  session.preview('Move', moved(1));
  await rest();
  expect(errands).toEqual([]);
  session.commit();
  await rest();
  await errands[0].advance(48);
  crowd.hold(true);
  await rest();
  expect([errands.length, errands[0].signal.aborted, crowd.excuse]).toEqual([1, true, 'held']);
  crowd.hold(false);
  await rest();
  await errands[1].advance(12);
  expect(crowd.report.drivers).toBe(48);
});

test('undo, a rename and a class that has flown fly nothing', async () => {
  const { session, crowd, errands, flyAll, focusOn, rest } = await open({ viewer: 'track' });
  await flyAll();
  const { report } = crowd;
  focusOn('Zen');
  expect(crowd.current).toBe(false);
  await rest();
  session.edit('Rename', (layout) => ({ ...layout, name: 'Other' }));
  expect(await flyAll()).toEqual([errands[1]]);
  focusOn('Halberd');
  expect(crowd.report).toBe(report);
  session.edit('Move', moved(1));
  await flyAll();
  session.undo();
  expect(await flyAll()).toEqual([]);
  expect([crowd.report === report, crowd.current]).toEqual([true, true]);
});

test('footprints make room for newer ones, and are flown again only for the track', async () => {
  const { crowd, flyAll, focusOn } = await open({ viewer: 'crowd' });
  await flyAll(20e6);
  expect(crowd.footprints).toHaveLength(1);
  focusOn('Toxic');
  expect([await flyAll(), crowd.footprints, crowd.report.complete]).toEqual([[], [], true]);
  crowd.showIn('track', true);
  expect(classesOf(await flyAll(20e6))).toEqual(['Toxic']);
  expect(crowd.footprints).toHaveLength(1);
});

test('opening another layout forgets everything, even of the same track', async () => {
  const { session, crowd, errands, flyAll, rest } = await open({ viewer: 'crowd' });
  await rest();
  await errands[0].advance(96);
  session.replace(session.layout);
  expect(errands[1].signal.aborted).toBe(true);
  expect([crowd.report, crowd.labels, crowd.lastReportOf('Halberd')]).toEqual([null, [], undefined]);
  await errands[1].advance(96);
  expect(await flyAll()).toHaveLength(5);
  session.replace(createLayout());
  expect([await flyAll(), crowd.excuse, crowd.awaitsAsking]).toEqual([[], 'no-track', false]);
});

test('a track that is deleted leaves nothing on show, and undo brings its crowd back', async () => {
  const { session, crowd, flyAll } = await open({ layout: circuit(ovalPoints()) });
  await flyAll();
  const { report } = crowd;
  session.edit('Delete', (layout) => ({ ...layout, routes: [], start: null }));
  expect([await flyAll(), crowd.report, crowd.labels]).toEqual([[], null, []]);
  session.undo();
  expect(crowd.excuse, 'the last playtest, of no track, is outdated').toBeNull();
  expect([await flyAll(), crowd.report === report, crowd.labels]).toEqual([[], true, ['1', '2']]);
});

test.each([
  ['off', {}, ({ live }) => Object.assign(live, { automatic: false })],
  ['too-large', { sections: 6000 }, () => {}],
  ['too-large', { sections: 60_000 }, () => {}],
  ['unseen', {}, ({ host }) => Object.assign(host.settings, { crowdUnseen: false })],
])(
  'with the excuse %s (%o) it flies only the layout that it is asked to',
  async (excuse, options, arrange) => {
    const opened = await open(options);
    const { session, crowd, flyAll } = opened;
    arrange(opened);
    for (const by of [1, 2]) {
      session.edit('Move', moved(by));
      expect([await flyAll(), crowd.excuse, crowd.awaitsAsking]).toEqual([[], excuse, true]);
      const asking = crowd.flyNow();
      expect(await flyAll()).toMatchObject([{ layout: session.layout, unseen: false }]);
      await asking;
      expect([crowd.current, crowd.awaitsAsking]).toEqual([true, false]);
    }
  },
);

test('a flight that was asked for stops, keeps its drivers as unsettled, and flies again when asked', async () => {
  const { session, crowd, live, errands, flyAll, rest } = await open({ viewer: 'track', sections: 6000 });
  expect(crowd.canStop).toBe(false);
  await crowd.flyNow();
  await rest();
  await errands[0].advance(12);
  expect(crowd.canStop).toBe(true);
  crowd.stop();
  expect([errands[0].signal.aborted, await flyAll()]).toEqual([true, []]);
  expect(crowd).toMatchObject({ canStop: false, awaitsAsking: true, current: true, settled: false });
  expect(progressOf(crowd, live)).toBe('Stopped at 12 of 96 drivers.');
  await crowd.flyNow();
  await flyAll();
  expect(crowd).toMatchObject({ canStop: false, settled: true });
  crowd.stop();
  session.edit('Move', moved(1));
  await rest();
  expect(crowd.excuse).toBe('too-large');
});

test('a flight that fails is told of, and tried again only when asked', async () => {
  const { crowd, errands, flyAll, rest } = await open({ viewer: 'track' });
  await rest();
  errands[0].reject(new Error('out of memory'));
  errands[0].done = true;
  expect([await flyAll(), crowd.excuse, crowd.trouble]).toEqual([[], 'trouble', 'out of memory']);
  await crowd.flyNow();
  expect([(await flyAll()).length, crowd.trouble]).toEqual([1, null]);
});

test('corners keep their numbers when the start moves, until they are renumbered', async () => {
  const { session, crowd, flyAll } = await open({ layout: circuit(ovalPoints()) });
  await flyAll();
  expect([crowd.labels, crowd.canRenumber]).toEqual([['1', '2'], false]);
  session.edit('Start', (layout) => ({ ...layout, start: layout.routes[0].nodes[12].id }));
  await flyAll();
  expect([crowd.labels, crowd.canRenumber]).toEqual([['2', '1'], true]);
  crowd.renumber();
  expect(crowd.labels).toEqual(['1', '2']);
});
