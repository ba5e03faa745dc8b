// Many whole crowds. The tests bundle this module, as the test runner's own loader is slow in hot loops.
import { flyCrowd, flyReading } from '../../../src/playtest/crowd/crowd.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { Track } from '../../../src/track/track.ts';
import { randomCircuit } from '../../sim/courses.js';
import { mirrored, openCase, turned } from '../../support/compass.js';
import { localPool } from '../support.js';
import { narrowed, tightening, windingRoad } from './roads.js';

const pool = localPool();

export const crowdOn = (name, order) => flyCrowd(pool, openCase(name), order);
export const readingOn = (name, order) => flyReading(pool, openCase(name), order);

/** The first `count` random circuits that have no geometric problem. */
function soundCircuits(count) {
  const circuits = [];
  for (let seed = 0; circuits.length < count; seed++) {
    const layout = randomCircuit(seed);
    if (geometricProblems(new Track(layout)).length === 0) circuits.push(layout);
  }
  return circuits;
}

/** How far each edit moves the reading of one of those circuits. */
export async function changesOn(circuit, order) {
  const layout = soundCircuits(circuit + 1).at(-1);
  const edited = [layout, narrowed(layout, 2 / 3), turned(layout, 37 + 61 * circuit), mirrored(layout)];
  const [before, ...after] = await Promise.all(edited.map((each) => flyReading(pool, each, order)));
  const [narrower, turn, mirror] = after.map(({ difficulty }) => difficulty - before.difficulty);
  return { narrower, turn, mirror };
}

/** How far halving a corner's radius moves its hits and time lost. */
export async function tighteningOn(seed, order) {
  const { before, after, tip } = tightening(seed);
  const apart = ({ position }) => Math.hypot(...position.map((part, axis) => part - tip[axis]));
  const [was, is] = await Promise.all(
    [before, after].map(async (layout) => {
      const [corner] = (await flyCrowd(pool, layout, order)).corners.toSorted((a, b) => apart(a) - apart(b));
      const timeLost = corner.skills.reduce((sum, skill) => sum + skill.timeLost, 0) / corner.skills.length;
      return { wallHits: corner.wallHits, timeLost };
    }),
  );
  return { wallHits: is.wallHits - was.wallHits, timeLost: is.timeLost - was.timeLost };
}

/** The lap's length over its width, and the regulars' median lap. */
export async function steeringLawAt(width) {
  const layout = windingRoad(width);
  const { skills } = await flyReading(pool, layout, { skills: ['regular'] });
  return [new Track(layout).lap.length / width, skills[0].lapTime.median];
}
