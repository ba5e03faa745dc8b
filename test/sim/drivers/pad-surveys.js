// What going for pads is worth: seeded random pads on varied circuits, flown with and without seeking them.
import { PHYSICS_MODES, SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { meanOf, uncertaintyOf } from '../../../src/math/statistics.ts';
import { handlingOf } from '../../../src/sim/craft/handling.ts';
import { Autopilot } from '../../../src/sim/drivers/autopilot.ts';
import { marginFor } from '../../../src/sim/drivers/players/intent.ts';
import { ownLine } from '../../../src/sim/drivers/players/own-line.ts';
import { Player } from '../../../src/sim/drivers/players/player.ts';
import { traitsOf } from '../../../src/sim/drivers/players/traits.ts';
import { racingLine } from '../../../src/sim/drivers/racing-line.ts';
import { untilDone } from '../../../src/sim/race/race.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { Track } from '../../../src/track/track.ts';
import { randomCircuit, randomFrom } from '../courses.js';
import { playing } from '../fly.js';

/** About a pad in 35 units, as on the game's example track, and most of them on one side. */
export function withRandomPads(layout, seed) {
  const random = randomFrom(seed);
  const [route, ...others] = layout.routes;
  const nodes = route.nodes.map((node, i) => {
    const next = route.nodes[(i + 1) % route.nodes.length];
    const length = Math.hypot(...node.position.map((value, axis) => value - next.position[axis]));
    const pads = Array.from({ length: Math.floor(length / 35 + random()) }, () => ({
      at: random(),
      side: ['left', 'right', 'left', 'right', 'both'][Math.floor(5 * random())],
    }));
    return { ...node, pads };
  });
  return { ...layout, routes: [{ ...route, nodes }, ...others] };
}

export function paddedCircuit(seed) {
  const play = { physics: PHYSICS_MODES[seed % 3], speedClass: SPEED_CLASSES[seed % 5] };
  return playing(withRandomPads(randomCircuit(seed), seed), play);
}

/** A track whose plain lines have forgotten their pads, so that a driver takes only those that lie in the way. */
function unmarked(layout, player) {
  const track = new Track(layout);
  const line = player
    ? ownLine(track, undefined, marginFor(traitsOf(player), handlingOf(layout.play)))
    : racingLine(track);
  line.pads.length = 0;
  return track;
}

/** By a player of that identity, or with none the autopilot. */
export function lapsOn(track, player, laps) {
  const sim = new Simulation(track);
  const drive = untilDone(sim, player ? new Player(sim, player) : new Autopilot(sim), laps);
  for (let controls = drive(); controls; controls = drive()) sim.step(controls);
  const { wallHits, respawns, pads } = sim.tally;
  return { time: sim.time / laps, wallHits: wallHits / laps, pads: pads / laps, respawns };
}

/** Means a lap, from rest. */
export const bothWays = (layout, player, laps = 2) => ({
  seeking: lapsOn(new Track(layout), player, laps),
  ignoring: lapsOn(unmarked(layout, player), player, laps),
});

/** Of so many circuits, with `each` players of a skill or else the autopilot. Runs with a respawn are counted apart. */
export function padSurvey(circuits, skill, each = 1) {
  const runs = Array.from({ length: circuits * each }, (_, i) => {
    const seed = Math.floor(i / each);
    return bothWays(paddedCircuit(seed), skill && { skill, seed, number: i % each });
  });
  const whole = runs.filter(({ seeking, ignoring }) => seeking.respawns + ignoring.respawns === 0);
  const changeIn = (key) => {
    const changes = whole.map(({ seeking, ignoring }) => seeking[key] - ignoring[key]);
    return {
      from: meanOf(whole, ({ ignoring }) => ignoring[key]),
      mean: meanOf(changes),
      uncertainty: uncertaintyOf(changes),
      most: Math.max(...changes),
    };
  };
  return {
    respawns: ['seeking', 'ignoring'].map((way) => runs.filter((run) => run[way].respawns > 0).length),
    time: changeIn('time'),
    pads: changeIn('pads'),
    wallHits: changeIn('wallHits'),
  };
}
