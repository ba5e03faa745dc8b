// Verdicts on seeded layouts. The test bundles this module, as the test runner's own loader is slow in hot loops.
import { SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { conditionsFor, flyLap } from '../../../src/playtest/laps/lap.ts';
import { judge } from '../../../src/playtest/verdict/judge.ts';
import { runRace } from '../../../src/sim/race/race.ts';
import { Track } from '../../../src/track/track.ts';
import { damagedLayout } from './damaged-layouts.js';

export async function judgeSeed(seed) {
  const { layout, damage, features } = damagedLayout(seed);
  const track = new Track(layout);
  const fly = (via) => SPEED_CLASSES.map((speedClass) => flyLap(track, { speedClass, via }));
  let laps;
  const verdict = await judge(track, async (detours) => {
    laps = { classes: fly(), detours: detours.map((detour) => ({ ...detour, classes: fly(detour.id) })) };
    return laps;
  });
  // Plain races, which share nothing with the playtest's watching and blaming.
  const failing = SPEED_CLASSES.filter(
    (speedClass) => !runRace(track, conditionsFor(track, speedClass)).finished,
  );
  return { seed, layout, damage, features, verdict, laps, failing };
}
