import { expect, test } from 'vitest';
import { STANCE } from '../../../src/sim/craft/craft.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { TICK } from '../../../src/sim/tick.ts';
import { launch } from '../fly.js';
import { branchingLayout } from './branching.js';
import { apart, DRIVERS, FloorMap, seededDriver, turnsAbout } from './floor-map.js';

const FIRST = Number(process.env.HOVERLINE_SEED ?? 0);
const COUNT = Number(process.env.HOVERLINE_RUNS ?? 20);
const SECONDS = 75;
/** What one flight off the floor may save, where the layout allows it: see "Laps" in docs/simulation.md. */
const CUT = 20;
/** On a lane that passes the line, the lap may end this many turns round the pole before the line does. */
const LINE_WIDTH = 0.3;

/** Flies a seeded driver on a seeded layout. For each lap that is counted: its travel, and the turns made by then. */
function flyCase(seed) {
  const { layout, pole, mirror, name } = branchingLayout(seed);
  const sim = launch(layout);
  const map = new FloorMap(sim.track);
  const kind = DRIVERS[seed % DRIVERS.length];
  const drive = seededDriver(kind, sim.track, map, seed);
  const laps = [];
  let [travel, turns, mostTurns, flights] = [0, 0, 0, 0];
  while (sim.time < SECONDS) {
    const [from, stance] = [sim.craft.position.toArray(), sim.craft.stance];
    sim.step(drive(sim));
    const to = sim.craft.position.toArray();
    travel += sim.events & EVENT.TELEPORT ? sim.speed * TICK : apart(from, to);
    turns += mirror * turnsAbout(pole, from, to);
    mostTurns = Math.max(mostTurns, turns);
    if (stance !== STANCE.OVER && sim.craft.stance === STANCE.OVER) flights++;
    if (sim.events & EVENT.LAP) laps.push({ travel: travel + CUT * flights, turns });
    if (sim.events & EVENT.LINE) [travel, flights] = [0, 0];
  }
  // Only with no gravity can a craft cross the infield, and so pass the pole on either side.
  const onFloor = layout.zones.length === 0;
  return {
    about: `seed ${seed}, ${kind}: ${name}`,
    shortest: map.shortestWayRound(pole),
    laps,
    mostTurns,
    onFloor,
  };
}

test(
  'no lap is counted for less travel than the shortest way round, and every way round is counted',
  () => {
    const faults = [];
    let counted = 0;
    for (let seed = FIRST; seed < FIRST + COUNT; seed++) {
      const { about, shortest, laps, mostTurns, onFloor } = flyCase(seed);
      counted += laps.length;
      for (const [lap, { travel, turns }] of laps.entries()) {
        if (!(travel >= shortest)) faults.push(`${about}: a lap for ${travel} units of ${shortest}`);
        if (onFloor && turns < lap + 1 - LINE_WIDTH)
          faults.push(`${about}: lap ${lap + 1} after ${turns} turns`);
      }
      if (onFloor && mostTurns > laps.length + 1 + LINE_WIDTH)
        faults.push(`${about}: ${laps.length} laps for ${mostTurns} turns`);
    }
    expect(faults).toEqual([]);
    expect(counted).toBeGreaterThan(COUNT / 5);
  },
  COUNT * 3000,
);
