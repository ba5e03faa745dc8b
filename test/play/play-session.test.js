import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { changeZone } from '../../src/edits/changes.ts';
import { createLayout, createZone } from '../../src/layout/create.ts';
import { InputError } from '../../src/layout/input-error.ts';
import { headline } from '../../src/play/wording.ts';
import { Playback } from '../../src/sim/replay/replay.ts';
import { TICK } from '../../src/sim/tick.ts';
import { circuit, jump, ovalPoints, plain, straight } from '../sim/courses.js';
import { edit, flyTo, flyUntil, IDLE, moveNode, play, THRUST, withPlay } from './support.js';

const oval = circuit(ovalPoints());
const fromNode = (layout, index) => ({ origin: { node: layout.routes[0].nodes.at(index).id, along: 0 } });

function runFor(session, seconds, input = THRUST, rate = 60) {
  for (let frame = 0; frame < Math.round(seconds * rate); frame++) session.advance(1 / rate, input);
}

describe('the clock', () => {
  test('waits for the first touch of a control', () => {
    const session = play(oval);
    runFor(session, 2, IDLE);
    expect([session.phase, session.sim.time]).toEqual(['ready', 0]);
    session.advance(TICK, THRUST);
    runFor(session, 1, IDLE);
    expect([session.phase, session.sim.tally.ticks]).toEqual(['flying', 121]);
  });

  test('gives the same craft and camera at any refresh rate', () => {
    const [first, ...others] = [30, 60, 75, 144, 240].map((rate) => {
      const session = play(oval, { autopilot: true });
      runFor(session, 6, IDLE, rate);
      return { hash: session.sim.hash(), eye: session.chase.camera.position };
    });
    for (const { hash, eye } of others) {
      expect(hash).toBe(first.hash);
      expect(vec3d.distance(eye, first.eye)).toBeLessThan(1e-6);
    }
  });

  test.each([50, 75, 144, 165])(
    'moves the craft and the camera evenly at %i Hz, and in slow motion',
    (rate) => {
      for (const slowMotion of [false, true]) {
        const session = play(straight(2000));
        runFor(session, 12);
        session.slowMotion = slowMotion;
        const step = (session.sim.speed / rate) * (slowMotion ? 0.25 : 1);
        for (let frame = 0; frame < 40; frame++) {
          const before = [session.stage.craft.position[2], session.chase.camera.position[2]];
          session.advance(1 / rate, THRUST);
          expect((session.stage.craft.position[2] - before[0]) / step).toBeCloseTo(1, 2);
          expect((session.chase.camera.position[2] - before[1]) / step).toBeCloseTo(1, 2);
        }
      }
    },
  );

  test('does not race to catch up after a stall', () => {
    expect(play(oval).advance(2, THRUST)).toBeLessThanOrEqual(12);
  });

  test('a single tick pauses, and flies the held controls once', () => {
    const session = play(oval);
    runFor(session, 1);
    session.singleTick({ ...THRUST, steer: 1 });
    runFor(session, 1);
    expect([session.phase, session.sim.tally.ticks]).toEqual(['paused', 121]);
    expect(session.sim.craft.steer).toBeGreaterThan(0);
    expect(session.stage.craft.position[2]).toBeCloseTo(session.sim.craft.position.z, 9);
  });

  test('stops at the end of an open layout', () => {
    const session = play(straight(100));
    runFor(session, 10);
    expect(headline(session)).toBe('Finished');
    expect(session.sim.time - session.sim.lapTimes[0]).toBeLessThanOrEqual(TICK);
  });
});

describe('starting', () => {
  test('without a floor is refused in one line', () => {
    expect(() => play(createLayout())).toThrow(InputError);
  });

  test('from a node is at the speed with which the class arrives there', () => {
    const node = oval.routes[0].nodes[12];
    for (const speedClass of ['Toxic', 'Zen']) {
      const layout = withPlay(oval, { speedClass });
      const lap = play(layout);
      flyUntil(lap, (sim) => sim.place.span.from === node);
      const { sim } = play(layout, fromNode(oval, 12));
      expect(vec3d.distance(sim.craft.position.toArray(), node.position)).toBeLessThan(0.6);
      expect(sim.speed / lap.sim.speed).toBeCloseTo(1, 1);
    }
  });

  test('from the last node of an open route is at that node', () => {
    const layout = straight(100);
    expect(play(layout, fromNode(layout, -1)).sim.craft.position.z).toBeCloseTo(100, 1);
  });

  test('again repeats the first start, and unpauses', () => {
    const session = play(oval, fromNode(oval, 12));
    const first = session.sim.hash();
    runFor(session, 2);
    session.paused = true;
    session.retry();
    expect([session.phase, session.sim.hash()]).toEqual(['ready', first]);
  });
});

describe('rewinding', () => {
  test('returns to a state of a few seconds before, again and again, as far as the start', () => {
    const session = play(oval);
    const hashes = [];
    flyUntil(session, (sim) => hashes.push(sim.hash()) > 1000);
    session.rewind();
    expect(1000 * TICK - session.sim.time).toBeGreaterThanOrEqual(2.5);
    expect(1000 * TICK - session.sim.time).toBeLessThan(3.5);
    expect(session.sim.hash()).toBe(hashes[session.sim.tally.ticks]);
    for (let again = 0; again < 5; again++) session.rewind();
    expect(session.sim.hash()).toBe(hashes[0]);
  });

  test('holds the picture for a moment before flying on', () => {
    const session = play(oval);
    flyTo(session, 5);
    session.rewind();
    const { time } = session.sim;
    runFor(session, 0.4);
    expect(session.sim.time).toBe(time);
    runFor(session, 0.4);
    expect(session.sim.time).toBeGreaterThan(time);
  });
});

describe('an edit in mid-flight', () => {
  const zoned = { ...plain(), zones: [createZone({ scale: [4000, 100, 4000] })] };

  test.each([
    ['of the class', (layout) => withPlay(layout, { speedClass: 'Zen' })],
    ['of a zone', (layout) => changeZone(layout, layout.zones[0].id, { drag: 0.5 })],
  ])('%s acts without a restart', (_, change) => {
    const session = play(zoned);
    runFor(session, 10);
    const { speed } = session.sim;
    edit(session, change);
    runFor(session, 6);
    expect(session.sim.time).toBeCloseTo(16);
    expect(session.sim.speed).toBeGreaterThan(1.1 * speed);
  });

  test('of the track starts the run again', () => {
    const session = play(oval, fromNode(oval, 12));
    runFor(session, 1);
    edit(session, (layout) => moveNode(layout, 12, [3, 0, 0]));
    expect(session.phase).toBe('ready');
    expect(session.sim.craft.position.x).toBeCloseTo(83, 1);
  });
});

describe('a replay', () => {
  function eventfulRun() {
    const session = play(oval, fromNode(oval, 2));
    runFor(session, 3, { ...THRUST, steer: 0.123456 });
    edit(session, (layout) => withPlay(layout, { physics: '2280' }));
    session.autopilot = true;
    runFor(session, 2);
    session.rewind();
    runFor(session, 4);
    return session;
  }

  test('of a run that was retuned, rewound and handed over flies to the same hash', () => {
    const { run, sim } = eventfulRun();
    const playback = new Playback(sim.track, run.replay());
    while (!playback.done) playback.step();
    expect(playback.sim.hash()).toBe(sim.hash());
  });

  test('can be watched, rewound and watched to the same end, whatever keys are down', () => {
    const { run, sim } = eventfulRun();
    const watcher = play(oval, { replay: run.replay() });
    runFor(watcher, 4, { ...IDLE, steer: -1 });
    watcher.rewind();
    expect(watcher.sim.time).toBeCloseTo(1.5);
    runFor(watcher, 10, IDLE);
    expect([headline(watcher), watcher.sim.hash()]).toEqual(['End of replay', sim.hash()]);
  });
});

test('the HUD warns a craft that has turned round', () => {
  const session = play(plain());
  runFor(session, 3);
  expect(headline(session)).toBe('');
  runFor(session, 1.7, { ...THRUST, steer: 1 });
  expect(headline(session)).toBe('Wrong way');
});

test('a respawn is announced for a moment, with the camera already behind the craft', () => {
  const session = play(jump(200, 0));
  flyUntil(session, (sim) => sim.tally.respawns > 0);
  expect(headline(session)).toBe('Respawned');
  expect(vec3d.distance(session.chase.camera.position, session.sim.craft.position.toArray())).toBeLessThan(3);
  runFor(session, 1.1);
  expect(headline(session)).toBe('');
});

test('sparks fly from a wall and die away, and trails follow the engines', () => {
  const session = play(straight(2000));
  const lines = () => session.stage.lists.map((list) => list.lines.count > 0);
  runFor(session, 3);
  expect(lines()).toEqual([true, false]);
  runFor(session, 0.8, { ...THRUST, steer: 0.4 });
  expect(lines()).toEqual([true, true]);
  session.autopilot = true;
  runFor(session, 4);
  expect(lines()).toEqual([true, false]);
});
