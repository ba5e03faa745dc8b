// What a crowd's report says. The players' own figures move as the model does, so none is pinned here.
import { expect, test } from 'vitest';
import { createZone } from '../../../src/layout/create.ts';
import { cornersOf } from '../../../src/playtest/corners/corners.ts';
import { stretchAt, stretchesOf } from '../../../src/playtest/corners/stretches.ts';
import { bearingsOf } from '../../../src/playtest/crowd/bearings.ts';
import { flyDriver } from '../../../src/playtest/crowd/flight.ts';
import { Splits } from '../../../src/playtest/crowd/splits.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { createDrawnPose } from '../../../src/sim/craft/drawn-pose.ts';
import { Autopilot } from '../../../src/sim/drivers/autopilot.ts';
import { Player } from '../../../src/sim/drivers/players/player.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { raceOn, runRace, untilDone } from '../../../src/sim/race/race.ts';
import { placeGhost, reachOf } from '../../../src/sim/replay/ghost.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough, shapeOfWidth } from '../../support/layouts.js';
import { levelRun, openCase } from '../jumps/support.js';
import { jumpCircuit } from '../support.js';
import { damagedLayout } from '../verdict/damaged-layouts.js';
import { oval, sum, watchCrowd } from './crowds.js';

const NOVICE = { speedClass: 'Halberd', skill: 'novice', seed: 1, number: 0, laps: 1 };
const NARROW = oval({ radius: 12, width: 1.6 });

/** The same player, flown with none of the crowd's code. */
function raceOf(track, order, observe) {
  const sim = new Simulation(track);
  return raceOn(sim, { driver: untilDone(sim, new Player(sim, order), order.laps), observe });
}

function expectAccounted({ skills, corners, elsewhere }) {
  for (const [i, skill] of skills.entries()) {
    for (const count of ['wallHits', 'respawns']) {
      const charged = sum(corners.map((corner) => corner.skills[i][count]));
      expect(elsewhere[i][count]).toBeGreaterThanOrEqual(0);
      expect(charged + elsewhere[i][count]).toBeCloseTo(skill[count], 9);
    }
  }
}

test("a skill's figures are those of its players' own races", async () => {
  const { report, footprints } = await watchCrowd(NARROW, { skills: ['novice'], drivers: 3, laps: 2 });
  const track = new Track(NARROW);
  const stretches = stretchesOf(cornersOf(track), track.lap);
  const charged = [0, 0];
  const charge = ({ events, distance }) => {
    const corner = events & EVENT.WALL_HIT ? stretchAt(stretches, track.lap, distance) : -1;
    if (corner >= 0) charged[corner]++;
  };
  const races = [0, 1, 2].map((number) => raceOf(track, { ...NOVICE, laps: 2, number }, charge));
  const times = races.flatMap(({ lapTimes }) => lapTimes).sort((a, b) => a - b);
  const hits = races.map(({ wallHits }) => wallHits);
  expect(sum(hits)).toBeGreaterThan(0);
  expect(report.skills[0]).toEqual({
    skill: 'novice',
    laps: 6,
    finished: 1,
    lapTimes: times,
    lapTime: {
      p10: expect.closeTo((times[0] + times[1]) / 2, 9),
      median: expect.closeTo((times[2] + times[3]) / 2, 9),
      p90: expect.closeTo((times[4] + times[5]) / 2, 9),
    },
    wallHits: expect.closeTo(sum(hits) / 6, 9),
    respawns: 0,
    gaveUp: 0,
  });
  expect(footprints.map((footprint) => footprint.hits.length)).toEqual(hits);
  // A stretch ends at the nearest whole unit.
  for (const [i, { wallHits }] of report.corners.entries())
    expect(Math.abs(6 * wallHits - charged[i])).toBeLessThan(1.5);
  expect(report.autopilotLap).toBe(runRace(track, NARROW).lapTimes[0]);
  expectAccounted(report);
});

test('hits on a long straight are charged to no corner, and lie on the wall that they name', async () => {
  const shape = shapeOfWidth(0.5);
  const alley = layoutOf(
    routeThrough(line([0, 0, 0], [0, 0, 300], 4).map((position) => ({ position, shape }))),
  );
  const { report, footprints } = await watchCrowd(alley, { skills: ['novice'], drivers: 4, laps: 3 });
  expect(report.skills[0].laps).toBe(4);
  expect(report.elsewhere[0].wallHits).toBe(report.skills[0].wallHits);
  const hits = footprints.flatMap((footprint) => footprint.hits);
  expect(new Set(hits.map(({ side }) => side)).size).toBe(2);
  for (const { position, side, node, at } of hits) {
    expect(position[0]).toBeCloseTo(side === 'left' ? -0.25 : 0.25, 1);
    const index = alley.routes[0].nodes.findIndex(({ id }) => id === node);
    expect(Math.abs(100 * (index + at) - position[2])).toBeLessThan(1);
  }
});

test.each([3, 5])('a corner that the line is at node %i of is read as if met at speed', async (first) => {
  const { corners } = (await watchCrowd(oval({ first, radius: 60, width: 8 }), { drivers: 3 })).report;
  const [one, twin] = corners;
  expect(corners).toHaveLength(2);
  for (const figure of ['entrySpeed', 'leastSpeed']) expect(one[figure] / twin[figure]).toBeCloseTo(1, 1);
  expect(Math.abs(one.sightSeconds - twin.sightSeconds)).toBeLessThan(0.2);
  expect(Math.abs(one.skills[2].timeLost - twin.skills[2].timeLost)).toBeLessThan(0.2);
});

test('a sprint that is all one corner has it in sight from the start, and figures to its end', () => {
  const track = new Track(layoutOf(routeThrough(circle(60, 24).slice(0, 4))));
  const [{ apex }] = cornersOf(track);
  const [{ sightSeconds, leastSpeed }] = flyDriver(track, NOVICE).corners;
  const { time } = raceOf(track, NOVICE, (sim) => sim.distance >= apex);
  expect(Math.abs(sightSeconds - time)).toBeLessThan(0.1);
  expect(leastSpeed).not.toBeNull();
});

/** The autopilot's splits against its own pace, with `meddle` changing its controls. */
function splitsOf(layout, meddle = (controls) => controls) {
  const track = new Track(layout);
  const sim = new Simulation(track);
  const splits = new Splits(sim, 1, bearingsOf(track, 'Halberd').pace);
  const autopilot = new Autopilot(sim);
  while (!splits.complete) {
    const controls = meddle(autopilot.drive(), sim);
    sim.step(controls);
    splits.countMishaps();
    splits.observe(controls);
  }
  const within = (sums, from, to) => sum(splits.cells.between(from, to).map((cell) => sums[cell]));
  return { splits, sim, within };
}

test('time lost is what a lift costs, and braking is as long as the lift', () => {
  const run = layoutOf(routeThrough(line([0, 0, 0], [0, 0, 400], 5)));
  const flatOut = splitsOf(run);
  expect(sum(flatOut.splits.lost.map(Math.abs))).toBe(0);
  const lift = (controls, { distance }) => ({
    ...controls,
    thrust: distance > 150 && distance < 170 ? 0 : 1,
  });
  const { splits, sim, within } = splitsOf(run, lift);
  const cost = sim.lapTimes[0] - flatOut.sim.lapTimes[0];
  expect(cost).toBeGreaterThan(0.1);
  expect(within(splits.lost, 0, 150)).toBeCloseTo(0, 6);
  expect(Math.abs(within(splits.lost, 150, 400) - cost)).toBeLessThan(0.01);
  expect(Math.abs(sum(splits.braking) - 20)).toBeLessThanOrEqual(1);
});

test('a fall and the start from rest that follows are charged to the jump, and give no speeds', () => {
  const run = layoutOf(levelRun([15, 4], 100, 100));
  const crawl = (controls, { distance }) => ({ ...controls, thrust: distance < 110 ? 0.15 : 1 });
  const { splits, sim, within } = splitsOf(run, (controls, at) =>
    at.tally.respawns > 0 ? controls : crawl(controls, at),
  );
  expect([sim.tally.respawns, within(splits.respawns, 100, 117)]).toEqual([1, 1]);
  expect(within(splits.lost, 100, 117)).toBeGreaterThan(1.5);
  expect([within(splits.passes, 118, 190), within(splits.lost, 118, 190)]).toEqual([0, 0]);
  expect(Math.abs(within(splits.lost, 190, 435))).toBeLessThan(0.2);
});

test('a jump that nobody makes finishes no lap, and gains nobody time at the next corner', async () => {
  const layout = jumpCircuit({ gap: 60, drop: 0, runway: 40 });
  const { report, footprints } = await watchCrowd(layout, { drivers: 2, laps: 2 });
  expect(report.autopilotLap).toBeNull();
  for (const skill of report.skills)
    expect(skill).toMatchObject({ laps: 4, finished: 0, lapTime: null, respawns: 1 });
  const next = report.corners.find(({ start }) => start > 210);
  expect(next).toMatchObject({ entrySpeed: null, leastSpeed: null });
  for (const { timeLost } of next.skills) expect(timeLost).toBeGreaterThan(-0.05);
  for (const { jump, position, lost } of footprints.flatMap(({ landings }) => landings)) {
    expect([jump, lost]).toEqual([layout.routes[0].nodes[4].id, true]);
    expect(position[1]).toBeCloseTo(0, 0);
  }
  expect(footprints.map(({ landings }) => landings.length)).toEqual([2, 2, 2, 2, 2, 2]);
  expectAccounted(report);
});

test('a landing is on the floor, where the jump’s arc ends, and the corner after it knows', () => {
  const track = new Track(jumpCircuit({ gap: 12, runway: 30 }));
  const order = { ...NOVICE, skill: 'expert' };
  let [down, flew] = [null, false];
  raceOf(track, order, (sim) => {
    if (flew && !sim.airborne) down ??= { time: sim.time };
    flew ||= sim.airborne && sim.distance > 155;
  });
  const { footprint, corners } = flyDriver(track, order);
  const [{ flight }] = flyLap(track, { speedClass: 'Halberd', detailed: true }).jumps;
  expect(footprint.landings).toMatchObject([{ lost: false }]);
  const [along, height] = [2, 1].map(
    (axis) => footprint.landings[0].position[axis] - flight.arc.at(-1)[axis],
  );
  expect(Math.abs(along)).toBeLessThan(0.6);
  expect(height).toBeCloseTo(0, 1);
  const index = bearingsOf(track, 'Halberd').corners.findIndex(({ corner }) => corner.start > 160);
  const { start } = bearingsOf(track, 'Halberd').corners[index].corner;
  const { time } = raceOf(track, order, (sim) => sim.distance >= start);
  expect(Math.abs(corners[index].secondsSinceLanding - (time - down.time))).toBeLessThan(0.1);
});

test('drivers who are stuck count against the track, and the corners beyond say that nobody came', async () => {
  // A hill on the second straight, too heavy to climb.
  const [route] = oval({ first: 2 }).routes;
  const hill = { ...route, nodes: route.nodes.with(7, { ...route.nodes[7], position: [25, 25, -25] }) };
  const zones = [createZone({ position: [25, 0, 0], scale: [20, 80, 100], gravity: 100 })];
  const free = (await watchCrowd(oval(), { drivers: 2 })).report;
  const { report } = await watchCrowd({ ...layoutOf(hill), zones }, { drivers: 2, laps: 3 });
  for (const skill of report.skills) expect(skill).toMatchObject({ laps: 6, finished: 0, gaveUp: 1 });
  expect(report.difficulty).toBeGreaterThan(free.difficulty + 3);
  const [before, beyond] = report.corners;
  expect(before.skills.map(({ reached }) => reached)).toEqual([1, 1, 1]);
  expect(beyond.skills.map(({ reached }) => reached)).toEqual([0, 0, 0]);
  expect(beyond).toMatchObject({ entrySpeed: null, braking: null, sightSeconds: null, reason: null });
});

test('a footprint follows the first lap closely, in a few kilobytes for each ten seconds', async () => {
  const track = new Track(await openCase('cinder-pass.json'));
  const order = { ...NOVICE, skill: 'expert', laps: 2 };
  const { lap } = flyDriver(track, order).footprint;
  const pose = createDrawnPose();
  let furthest = 0;
  const { time } = raceOf(track, { ...order, laps: 1 }, ({ craft: { position }, time }) => {
    placeGhost(lap, time, pose);
    furthest = Math.max(furthest, Math.hypot(...position.toArray().map((v, i) => v - pose.position[i])));
  });
  expect(furthest).toBeLessThan(0.3);
  expect(reachOf(lap)).toBeCloseTo(1, 3);
  expect(lap.rows.byteLength + lap.throttles.byteLength).toBeLessThan(800 * time);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('damaged layout %i gives finite figures that add up', async (seed) => {
  const { report, footprints } = await watchCrowd(damagedLayout(seed).layout, { drivers: 1 });
  JSON.stringify([report, footprints], (key, value) => {
    if (typeof value === 'number' && !Number.isFinite(value)) expect.fail(`${key} is ${value}`);
    return value;
  });
  expectAccounted(report);
});

test('a corner whose stretch spans the line is not reached by merely starting in it', async () => {
  const { report } = await watchCrowd(await openCase('no-grip-no-walls.json'), {
    drivers: 2,
    skills: ['regular'],
  });
  expect(report.skills[0].gaveUp).toBe(1);
  expect(report.corners.map(({ skills }) => skills[0].reached)).toEqual([1, 0]);
});
