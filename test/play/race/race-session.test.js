import { describe, expect, test } from 'vitest';
import { changeNodes } from '../../../src/edits/changes.ts';
import { createJumpZone, createLayout, createZone } from '../../../src/layout/create.ts';
import {
  commandOf,
  describeOutcome,
  describeRace,
  raceHeadline,
  resultRows,
} from '../../../src/play/race/race-wording.ts';
import { Race } from '../../../src/sim/field/race.ts';
import { TICK } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { jump, straight } from '../../sim/courses.js';
import { edit, IDLE, moveNode, THRUST, withPlay } from '../support.js';
import { race, raceTo, raceUntil, ring, watch } from './support.js';

const AUTOPILOT = { autopilot: true };
const classesOf = ({ field }) => field.racers.map(({ sim }) => sim.conditions.play.speedClass);
const toZen = (layout) => withPlay(layout, { speedClass: 'Zen' });

describe('the countdown', () => {
  test('shows 3, 2, 1 and go, calls each count, runs no tick, and stands still in a pause or under a dialog', () => {
    const session = race(ring);
    const [counts, headlines] = [[], new Set()];
    session.onCount = () => counts.push(Math.ceil(session.countdown));
    session.advance(0, THRUST);
    session.paused = true;
    session.advance(10, THRUST);
    session.paused = false;
    expect([counts, session.countdown]).toEqual([[], 3]);
    let frames = 0;
    for (; session.field.tick === 0; frames++) {
      headlines.add(raceHeadline(session));
      session.advance(1 / 16, THRUST);
    }
    expect([frames, ...headlines]).toEqual([3 * 16 + 1, '3', '2', '1', 'Go']);
    expect(counts).toEqual([3, 2, 1]);
  });

  test('loses no count to a stalled frame', () => {
    const session = race(ring);
    session.advance(5, IDLE);
    expect(raceHeadline(session)).toBe('3');
  });
});

describe('a watched race', () => {
  const order = { person: false, rivals: 3, skill: 'mixed', seed: 11 };

  test('is the race that its seed gives headless, however it is paced, followed or skipped', () => {
    const headless = new Race(new Track(ring), ring, { ...order, laps: 1 });
    while (!headless.done) headless.step();
    const session = race(ring, order);
    session.slowMotion = true;
    raceTo(session, 1).followNext(1);
    session.singleTick(IDLE);
    session.skip();
    expect(raceUntil(session).field.hash()).toBe(headless.field.hash());
    expect(commandOf(session)).toBe(
      'hoverline race FILE --rivals 3 --skill mixed --laps 1 --class Halberd --seed 11',
    );
    session.rewind();
    expect(commandOf(raceUntil(session))).toBe('');
  });

  test('follows each craft in turn by place, where a player who is flying keeps their own', () => {
    const session = race(ring, order);
    const places = [1, 1, -1, -1].map((step) => {
      session.followNext(step);
      const { x, z } = session.followed.sim.craft.position;
      const [eyeX, , eyeZ] = session.chase.camera.position;
      expect(Math.hypot(x - eyeX, z - eyeZ)).toBeLessThan(3);
      return session.field.order.indexOf(session.followed);
    });
    expect(places).toEqual([0, 1, 0, 3]);

    const own = race(ring, {}, AUTOPILOT);
    own.followNext(1);
    expect(own.followed.index).toBe(0);
    own.autopilot = false;
    own.followNext(1);
    own.skip();
    expect([own.followed, own.skipping]).toEqual([own.person, false]);
  });
});

describe('the results', () => {
  test('come up when the player is out, and a rewind from their end goes back to before that', () => {
    const session = race(ring, { laps: 12, rivals: 1 });
    raceUntil(session, ({ decided }) => decided, { ...THRUST, steer: 0.1 });
    const outAt = session.field.time;
    expect([describeOutcome(session), session.phase]).toEqual(['Out of energy', 'flying']);
    expect(resultRows(session)).toMatchObject([
      { Place: 1, Ship: 'Blue', Skill: 'expert', Time: expect.stringMatching(/^on lap \d+$/) },
      { Place: 2, Ship: 'Orange', Skill: 'you', Time: 'OUT', Energy: 0 },
    ]);
    expect(describeRace(session)).toBe('12 laps · Halberd · 2159 · seed 7');

    session.skip();
    raceUntil(session);
    // Longer ago than a time trial's checkpoints reach.
    expect(session.field.time).toBeGreaterThan(outAt + 60);
    session.rewind();
    expect(outAt - session.field.time).toBeGreaterThanOrEqual(2.5);
    expect(outAt - session.field.time).toBeLessThan(3.5);
    expect([session.decided, session.driving]).toEqual([false, true]);
  });

  test('give gaps that add up to the times, and keep the class that was raced when it is changed afterwards', () => {
    const session = raceUntil(race(ring, {}, AUTOPILOT));
    const hundredths = session.field.placings().map(({ time }) => Math.floor(100 * time));
    expect(
      resultRows(session)
        .map(({ Time }) => Time)
        .slice(1),
    ).toEqual(hundredths.slice(1).map((time) => `+${((time - hundredths[0]) / 100).toFixed(2)}`));
    expect(describeOutcome(session)).toMatch(/^Finished (1st|2nd|3rd) of 3$/);
    edit(session, toZen);
    expect([classesOf(session), session.meddled]).toEqual([Array(3).fill('Halberd'), false]);
    session.rewind();
    expect(classesOf(session)).toEqual(Array(3).fill('Zen'));
  });

  test('of a sprint are of one run, whatever the laps asked for', () => {
    const session = raceUntil(race({ ...straight(200), sprint: true }, { laps: 3 }, AUTOPILOT));
    expect(session.field.placings().map(({ finished }) => finished)).toEqual([true, true, true]);
    expect(describeRace(session)).toBe('Sprint · Halberd · 2159 · seed 7 · with the autopilot');
    expect(resultRows(session)[0]).not.toHaveProperty('Respawns');
    expect(resultRows(session)[0]).not.toHaveProperty('Best lap');
  });

  test('say that those who finished were carried over a jump that they missed', () => {
    const session = raceUntil(race({ ...jump(80, 0), sprint: true }, { person: false, rivals: 1 }));
    expect(resultRows(session).map(({ Respawns }) => Respawns)).toEqual([1, 1]);
  });
});

test('incidents are noted while skipping too, and a rewind takes back those that it undoes', () => {
  const session = race(ring, { person: false, rivals: 7, skill: 'mixed' });
  const ticks = () => session.incidents.log().incidents.map(({ tick }) => tick);
  session.skip();
  raceUntil(session);
  const all = ticks();
  expect(all.length).toBeGreaterThan(0);
  while (session.field.tick >= Math.max(...all)) session.rewind();
  expect(ticks()).toEqual(all.filter((tick) => tick <= session.field.tick));
});

test('the last lap is called as it begins, and no other', () => {
  const session = race(ring, { laps: 3, rivals: 0 }, AUTOPILOT);
  raceUntil(session, () => raceHeadline(session) === 'Final lap');
  expect([session.followed.lap, session.sim.lapTime < 2 * TICK]).toEqual([3, true]);
});

describe('an edit', () => {
  test('of the class, the zones or the jump zones retunes the whole field in flight', () => {
    const session = raceTo(race(ring, {}, { ...AUTOPILOT, speedClass: 'Toxic' }), 1);
    expect(classesOf(session)).toEqual(Array(3).fill('Toxic'));
    edit(session, toZen);
    edit(session, (layout) => ({ ...layout, zones: [createZone()] }));
    edit(session, (layout) => ({ ...layout, jumpZones: [createJumpZone()] }));
    const { zones, jumpZones, play } = session.sim.track.layout;
    expect(session.field.racers.map(({ sim }) => sim.conditions)).toEqual(
      Array(3).fill({ play, zones, jumpZones }),
    );
    expect(session.field.tick).toBe(120);
  });

  test.each([
    ['node', (layout) => moveNode(layout, 3, [0, 1, 0])],
    [
      'pad',
      (layout) =>
        changeNodes(layout, [{ routeIndex: 0, nodeIndex: 3 }], () => ({
          pads: [{ at: 0.5, side: 'both', kind: 'speed' }],
        })),
    ],
    [
      'recharge flag',
      (layout) => changeNodes(layout, [{ routeIndex: 0, nodeIndex: 3 }], () => ({ recharge: true })),
    ],
  ])('of a %s starts afresh, and hands on nothing of the race on the old track', (_, change) => {
    const session = raceTo(race(ring), 1);
    const ended = [];
    session.onEnd = () => ended.push(session.field.tick);
    edit(session, change);
    expect([session.field.tick, session.countdown, ended]).toEqual([0, 3, []]);
    raceTo(session, 1).retry();
    expect(ended).toEqual([120]);
  });

  test('that shortens the grid leaves out rivals, and one that leaves no grid makes the race impossible', () => {
    const session = race(straight(200), { rivals: 7 });
    edit(session, () => straight(16));
    expect([session.possible, session.field.racers.length]).toEqual([true, 4]);
    session.sim.track.update(createLayout({ routes: [] }));
    expect(session.possible).toBe(false);
  });
});

describe('a replay', () => {
  test('of a race with a rewind, a retuning and both drivers ends on its hash, also when it is itself rewound', () => {
    const session = raceTo(race(ring), 1.5, THRUST);
    session.autopilot = true;
    raceTo(session, 6).rewind();
    raceTo(session, 5.5);
    edit(session, toZen);
    const replay = raceUntil(session).run.replay();

    const shown = raceTo(watch(replay), 7);
    expect(classesOf(shown)[0]).toBe('Zen');
    shown.rewind();
    expect([shown.field.time, classesOf(shown)[0], shown.seated]).toEqual([4, 'Halberd', false]);
    expect(raceUntil(shown).field.hash()).toBe(session.field.hash());
  });

  test('can be rewound further than its checkpoints reach', () => {
    const session = race(ring, { person: false, rivals: 0, laps: 10 });
    session.skip();
    const shown = watch(raceUntil(session).run.replay());
    shown.skip();
    expect(raceUntil(shown).field.time).toBeGreaterThan(70);
    for (let presses = 0; presses < 40; presses++) shown.rewind();
    expect([shown.field.tick, shown.phase]).toEqual([0, 'ready']);
    shown.skip();
    expect(raceUntil(shown).field.hash()).toBe(session.field.hash());
  });
});
