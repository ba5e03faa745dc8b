// Whole verdicts. The tests bundle this module, as the test runner's own loader is slow in hot loops.
import { SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { conditionsFor, flyLap } from '../../../src/playtest/laps/lap.ts';
import { judge } from '../../../src/playtest/verdict/judge.ts';
import { runRace } from '../../../src/sim/race/race.ts';
import { Track } from '../../../src/track/track.ts';
import { damagedLayout } from './damaged-layouts.js';

/** The verdict, with the laps that it came from. */
export async function judgeLayout(layout) {
  const track = new Track(layout);
  const fly = (via) => SPEED_CLASSES.map((speedClass) => flyLap(track, { speedClass, via }));
  let laps;
  const verdict = await judge(track, async (detours) => {
    laps = { classes: fly(), detours: detours.map((detour) => ({ ...detour, classes: fly(detour.id) })) };
    return laps;
  });
  return { ...verdict, ...laps };
}

export const judgeUnflown = (layout) => judge(new Track(layout), null);

/** The classes that fail plain races, which share nothing with the playtest's watching and blaming. */
export function failingClasses(layout, options) {
  const track = new Track(layout);
  return SPEED_CLASSES.filter(
    (speedClass) => !runRace(track, conditionsFor(track, speedClass), options).finished,
  );
}

export async function judgeSeed(seed) {
  const drawn = damagedLayout(seed);
  return { seed, ...drawn, ...(await judgeLayout(drawn.layout)), failing: failingClasses(drawn.layout) };
}
