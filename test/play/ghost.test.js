import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { readGhost, writeGhost } from '../../src/formats/recordings/ghost-file.ts';
import { SHIPS } from '../../src/layout/built-in-ships.ts';
import { InputError } from '../../src/layout/input-error.ts';
import { BestLaps } from '../../src/play/best-laps.ts';
import { describeRival, formatGap, formatTime } from '../../src/play/wording.ts';
import { createDrawnPose } from '../../src/sim/craft/drawn-pose.ts';
import { placeGhost } from '../../src/sim/replay/ghost.ts';
import { TICK } from '../../src/sim/tick.ts';
import { circuit, jump, ovalPoints, straight } from '../sim/courses.js';
import { circle } from '../support/layouts.js';
import { edit, example, flyLaps, flyTo, flyUntil, IDLE, moveNode, play, withPlay } from './support.js';

const oval = circuit(ovalPoints());

/** The ghosts after one lap from the grid. */
function afterALap(layout = oval) {
  const bests = new BestLaps();
  flyLaps(play(layout, {}, bests), 1);
  return bests;
}

const ghostDistance = ({ stage }) => vec3d.distance(stage.ghost.position, stage.craft.position);

describe('the best lap', () => {
  test('is stored when beaten, and only then', () => {
    const stored = [];
    const bests = new BestLaps([], (ghosts) => stored.push(ghosts.map(({ lapTime }) => lapTime)));
    const session = play(oval, {}, bests);
    flyLaps(session, 2);
    const [standing, flying] = session.sim.lapTimes;
    expect(session.timer.result).toEqual({ time: flying, gap: flying - standing, isBest: true });
    session.retry();
    flyLaps(session, 1);
    expect(session.timer.result.isBest).toBe(false);
    expect(stored).toEqual([[standing], [flying]]);
  });

  test('is not set by a lap that a respawn carried past its jump', () => {
    const bests = new BestLaps();
    const session = play(jump(90, 0), {}, bests);
    flyLaps(session, 1);
    expect([session.sim.tally.respawns, session.timer.result.isBest, bests.ghosts]).toEqual([1, false, []]);
  });

  test.each([
    ['rewound', (session) => session.rewind()],
    ['retuned', (session) => edit(session, (layout) => withPlay(layout, { ship: SHIPS[2] }))],
    [
      'shared with the autopilot',
      (session) => {
        session.autopilot = true;
      },
    ],
  ])('is not set by a lap that was %s, but is by the next', (blemish, meddle) => {
    const bests = new BestLaps();
    const session = play(oval, {}, bests);
    flyTo(session, 5);
    meddle(session);
    flyTo(session, 6);
    expect(session.timer.blemish).toBe(blemish);
    flyLaps(session, 1);
    expect(bests.ghosts).toEqual([]);
    flyLaps(session, 2);
    expect(bests.ghosts.map(({ lapTime }) => lapTime)).toEqual([session.sim.lapTimes[1]]);
  });

  test('is not set by a replay', () => {
    const flown = play(oval);
    flyLaps(flown, 2);
    const bests = new BestLaps();
    flyLaps(play(oval, { replay: flown.run.replay() }, bests), 2);
    expect(bests.ghosts).toEqual([]);
  });

  test('is kept for each class, and apart from the autopilot’s, which stands in for it', () => {
    const bests = new BestLaps();
    flyLaps(play(oval, { autopilot: true }, bests), 2);
    expect(play(withPlay(oval, { speedClass: 'Zen' }), {}, bests).timer.rival).toBeNull();
    const session = play(oval, {}, bests);
    expect(describeRival(session.timer.rival)).toBe('Ghost: autopilot');
    flyLaps(session, 1);
    expect([describeRival(session.timer.rival), bests.ghosts.length]).toEqual(['', 2]);
  });
});

describe('the ghost', () => {
  test.each([
    ['a circuit', oval],
    ['an open layout', straight()],
  ])('flies with a craft that repeats its lap of %s, at no gap', (_, layout) => {
    const session = play(layout, {}, afterALap(layout));
    flyUntil(session, (sim) => {
      if (sim.lapTimes.length > 0) return true;
      expect(ghostDistance(session)).toBeLessThan(0.02);
      if (sim.time > 0.5) expect(Math.abs(session.timer.gap(sim))).toBeLessThan(TICK);
      return false;
    });
    expect(session.timer.result.gap).toBe(0);
  });

  test('is a second ahead of a craft that waited a second', () => {
    const session = play(oval, {}, afterALap());
    for (let tick = 0; tick < 120; tick++) session.advance(TICK, { ...IDLE, leftBrake: 0.001 });
    flyTo(session, 10);
    expect(session.timer.gap(session.sim)).toBeCloseTo(1, 1);
    expect(session.stage.crafts.map(({ ghost }) => ghost)).toEqual([false, true]);
  });

  test('is never drawn between the ends of a teleporter', () => {
    const [ghost] = afterALap(example('vertigo.json')).ghosts;
    const [before, now] = [createDrawnPose(), createDrawnPose()];
    let leaps = 0;
    for (let time = TICK; time < ghost.lapTime; time += TICK) {
      placeGhost(ghost, time - TICK, before);
      placeGhost(ghost, time, now);
      if (vec3d.distance(before.position, now.position) > 1) leaps++;
    }
    expect(leaps).toBe(1);
  });

  test('sets off beside a craft that starts from a node', () => {
    const session = play(oval, { origin: { node: oval.routes[0].nodes[12].id, along: 0 } }, afterALap());
    flyTo(session, 1);
    expect(ghostDistance(session)).toBeLessThan(2);
    expect(Math.abs(session.timer.gap(session.sim))).toBeLessThan(0.05);
  });

  test('survives an edit, marked, and shows what the edit cost all the way to the line', () => {
    const bests = afterALap();
    const longer = [4, 5, 6, 7, 8].reduce((layout, node) => moveNode(layout, node, [0, 0, 25]), oval);
    const session = play(longer, {}, bests);
    expect(describeRival(session.timer.rival)).toBe('Ghost: earlier layout');
    flyUntil(session, (sim) => sim.craft.position.z > 60);
    expect(Math.abs(session.timer.gap(session.sim))).toBeLessThan(0.05);
    flyUntil(session, (sim) => sim.craft.position.z < 0);
    const gap = session.timer.gap(session.sim);
    flyLaps(session, 1);
    expect(gap).toBeGreaterThan(1.5);
    expect(session.timer.result.gap).toBeCloseTo(gap, 1);
    expect([session.timer.result.isBest, session.timer.rival.outdated]).toEqual([true, null]);
  });

  test('is marked when the ship is another, and absent on another track', () => {
    const bests = afterALap();
    expect(play(withPlay(oval, { ship: SHIPS[1] }), {}, bests).timer.rival.outdated).toBe('other ship');
    expect(play(circuit(circle(-150)), {}, bests).timer.rival).toBeNull();
  });

  test('of a retry from a node is the last attempt, as far as that got', () => {
    const bests = new BestLaps();
    const programme = { origin: { node: oval.routes[0].nodes[3].id, along: 0 } };
    const session = play(oval, programme, bests);
    flyTo(session, 4);
    session.retry();
    flyTo(session, 3);
    expect(describeRival(session.timer.rival)).toBe('Ghost: last attempt');
    expect(Math.abs(session.timer.gap(session.sim))).toBeLessThan(0.03);
    flyTo(session, 5);
    expect([session.timer.gap(session.sim), session.stage.crafts.length]).toEqual([null, 1]);
    session.end();
    const afterEdit = play(moveNode(oval, 6, [0, 0, 3]), programme, bests);
    expect(describeRival(afterEdit.timer.rival)).toBe('Ghost: last attempt, earlier layout');
    expect(play(oval, {}, bests).timer.rival).toBeNull();
  });
});

describe('a ghost file', () => {
  const [ghost] = afterALap(straight(60)).ghosts;
  const bytes = writeGhost(ghost);

  test('holds the whole ghost', () => {
    const { rows, ...facts } = readGhost(bytes);
    expect(ghost).toMatchObject(facts);
    expect(Math.max(...ghost.rows.map((value, i) => Math.abs(value - rows[i])))).toBeLessThan(1e-4);
  });

  test('that is cut or damaged gives a ghost with finite poses, or one line', () => {
    const at = fc.nat(bytes.length - 1);
    const damaged = fc.oneof(
      at.map((end) => bytes.slice(0, end)),
      fc.tuple(at, fc.nat(255)).map(([index, byte]) => bytes.with(index, byte)),
    );
    fc.assert(
      fc.property(damaged, (file) => {
        const drawn = createDrawnPose();
        try {
          placeGhost(readGhost(file), 1, drawn);
        } catch (error) {
          return error instanceof InputError && !error.message.includes('\n');
        }
        return Object.values(drawn).flat().every(Number.isFinite);
      }),
    );
  });
});

test('times read as on a stopwatch', () => {
  expect([0, 9.07, 59.999, 61.5].map(formatTime)).toEqual(['0:00.00', '0:09.07', '0:59.99', '1:01.50']);
  expect([-0.126, -0.001, 2].map(formatGap)).toEqual(['−0.12', '+0.00', '+2.00']);
});
