// Which laps are kept, raced and inherited.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SHIPS } from '../../src/layout/built-in-ships.ts';
import { EXAMPLES } from '../../src/layout/examples.ts';
import { BestLaps } from '../../src/play/best-laps.ts';
import { belongsOn } from '../../src/play/ghost-fit.ts';
import { inheritedGhosts } from '../../src/play/inheritance.ts';
import { MOST_BESTS, merged, surplusOf } from '../../src/play/kept-ghosts.ts';
import { describeRival } from '../../src/play/wording.ts';
import { Track } from '../../src/track/track.ts';
import { circuit } from '../sim/courses.js';
import { circle } from '../support/layouts.js';
import { example, flyLaps, flyTo, moveNode, play, withPlay } from './support.js';

function ghostOf(layout) {
  const bests = new BestLaps();
  flyLaps(play(layout, {}, bests), 1);
  return bests.ghosts[0];
}

const ring = circuit(circle(40));
const nudged = moveNode(ring, 3, [0, 1, 0]);
const lap = ghostOf(ring);
const entry = (layout) => [new Track(layout), layout.play, 'player'];
const offer = (bests, layout, time) => bests.offer(new Track(layout), 'player', time, lap.rows);
const timesOf = ({ ghosts }) => ghosts.map(({ lapTime }) => lapTime).sort((a, b) => a - b);

describe('a best lap', () => {
  test('outlasts slower ones on other states of the track, in other ships and from files', () => {
    const layouts = [ring, nudged].flatMap((layout) => [layout, withPlay(layout, { ship: SHIPS[1] })]);
    const step = fc.record({ layout: fc.nat(3), time: fc.integer({ min: 5, max: 20 }), opens: fc.boolean() });
    const keepsTheLeast = (steps) => {
      const [bests, least] = [new BestLaps(), new Map()];
      for (const { layout, time, opens } of steps) {
        const isBest = time < (least.get(layout) ?? Infinity);
        if (opens) bests.open({ ...lap, lapTime: time }, 'friend.json');
        else expect(offer(bests, layouts[layout], time)).toBe(isBest);
        if (isBest && !opens) least.set(layout, time);
      }
      for (const [layout, time] of least) expect(bests.bestTime(...entry(layouts[layout]))).toBe(time);
    };
    fc.assert(fc.property(fc.array(step, { maxLength: 20 }), keepsTheLeast), { numRuns: 30 });
  });

  test('is the time to beat on a run from a node, which races the last attempt', () => {
    const session = play(
      ring,
      { origin: { node: ring.routes[0].nodes[2].id, along: 0 } },
      new BestLaps([lap]),
    );
    flyTo(session, 1.5);
    session.retry();
    expect([session.timer.rival.source, session.timer.best]).toEqual(['last attempt', lap.lapTime]);
  });

  test('in another ship is raced, but is not the time to beat', () => {
    const { timer } = play(withPlay(ring, { ship: SHIPS[1] }), {}, new BestLaps([lap]));
    expect([timer.rival.outdated, timer.best]).toEqual(['other ship', null]);
  });

  test('that is forgotten comes back by Undo, unless a faster one has been flown', () => {
    const bests = new BestLaps([lap]);
    bests.forget(lap);
    offer(bests, ring, 99);
    expect([bests.recall(lap), timesOf(bests)]).toEqual([true, [lap.lapTime]]);
    bests.forget(lap);
    offer(bests, ring, 1);
    expect([bests.recall(lap), timesOf(bests)]).toEqual([false, [1]]);
  });
});

describe('a ghost from a file', () => {
  test('is raced and named until one’s own best is chosen, which then follows each edit', () => {
    const bests = new BestLaps([lap]);
    bests.open({ ...lap, lapTime: 1 }, 'friend.json');
    const { timer } = play(ring, {}, bests);
    expect([describeRival(timer.rival), timer.best]).toEqual(['Ghost: friend.json', lap.lapTime]);
    bests.choose(lap, ...entry(ring));
    expect(bests.rival(...entry(ring)).ghost).toBe(lap);
    offer(bests, nudged, 50);
    expect(bests.rival(...entry(nudged)).ghost.lapTime).toBe(50);
  });

  test('belongs on its own example and no other, though they share a start straight', () => {
    const layouts = EXAMPLES.map(({ file }) => example(file));
    for (const flown of layouts) {
      const ghost = ghostOf(flown);
      const homes = layouts.filter((layout) => belongsOn(ghost, new Track(layout), layout.name));
      expect(homes.map(({ name }) => name)).toEqual([flown.name]);
    }
  });

  test('does not belong on its track flown the other way', () => {
    expect(belongsOn(lap, new Track(nudged), 'id')).toBe(true);
    expect(belongsOn(lap, new Track(circuit(circle(40).toReversed())), 'id')).toBe(false);
  });
});

test('tabs that have not heard from each other lose no best, and bring back no forgotten one', () => {
  const stored = { ghosts: [lap] };
  const tab = () =>
    new BestLaps(stored.ghosts, (kept, dropped) => {
      stored.ghosts = merged(stored.ghosts, { kept, dropped });
    });
  const [a, b, c] = [tab(), tab(), tab()];
  offer(a, ring, 2);
  offer(b, ring, 3);
  c.forget(lap);
  expect(timesOf(stored)).toEqual([2]);
  a.forget(a.ghosts[0]);
  offer(b, nudged, 7);
  expect(timesOf(stored)).toEqual([7]);
});

test('a full store gives up the autopilot’s laps and then the oldest, but not the first track’s or a file’s', () => {
  const laps = Array.from({ length: MOST_BESTS + 2 }, (_, order) => ({ ...lap, order, layout: `${order}` }));
  laps[500].contest = lap.contest.replace('player', 'autopilot');
  const ghosts = [{ ...lap, order: -1, file: 'friend.json' }, ...laps];
  expect(surplusOf(ghosts, '1').map(({ order }) => order)).toEqual([500, 2]);
  expect(surplusOf(ghosts.slice(0, -2), '1')).toEqual([]);
});

describe('of the ghosts that the first release kept by name, a layout', () => {
  const named = (layout, name) => ({ ...layout, name });
  const wider = circuit(circle(41));
  const widerLap = ghostOf(withPlay(wider, { speedClass: 'Zen' }));
  const inherit = (byName, own, ...others) =>
    inheritedGhosts(new Map(Object.entries(byName)), own, async () => others);

  test('takes its own, and not those of a namesake that is much like it', async () => {
    const stored = { [ring.name]: [lap, widerLap] };
    expect(await inherit(stored, [ring], [wider])).toEqual([lap]);
    expect(await inherit(stored, [wider], [nudged, ring])).toEqual([widerLap]);
    expect(await inherit(stored, [circuit(circle(-150))])).toEqual([]);
  });

  test('takes one of an earlier state, also after it is renamed, even to another’s name', async () => {
    const stored = { Mine: [lap], Other: [ghostOf(circuit(circle(-60)))] };
    expect(await inherit(stored, [named(nudged, 'Other'), named(nudged, 'Mine')])).toEqual([lap]);
  });

  test('takes none from a copy under another name, nor one that was forgotten after renaming', async () => {
    expect(await inherit({ Copy: [lap] }, [named(ring, 'Mine')])).toEqual([]);
    expect(await inherit({ Old: [lap], New: [] }, [named(ring, 'New'), named(ring, 'Old')])).toEqual([]);
  });
});
