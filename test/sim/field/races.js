// Holds races, and watches them for what must never happen. Tests bundle it, as the runner's loader is slow in hot loops.
import { readFileSync } from 'node:fs';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { EXAMPLES } from '../../../src/layout/examples.ts';
import { PHYSICS_MODES, SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { USUAL_RACE } from '../../../src/sim/field/entrants.ts';
import { Race } from '../../../src/sim/field/race.ts';
import { TICK_RATE } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';
import { DrawnTrack } from '../collision/drawn-track.js';
import { playing } from '../fly.js';

export const example = (file) => readProject(readFileSync(`public/examples/${file}`)).layout;
export const raceOn = (layout, order) => new Race(new Track(layout), layout, { ...USUAL_RACE, ...order });

export function finish(race, observe) {
  while (!race.done) {
    race.step();
    observe?.(race.field);
  }
  return race.field.placings();
}

/** How far two hulls overlap, from points along each: an opinion apart from the contacts' own. */
export function overlapOf(a, b) {
  if (a.position.distanceTo(b.position) > 1) return 0;
  const spine = ({ position, nose }) =>
    [-0.3, -0.15, 0, 0.15, 0.3].map((at) => position.addScaledVector(at, nose));
  const others = spine(b);
  return Math.max(
    0,
    0.4 - Math.min(...spine(a).flatMap((point) => others.map((other) => point.distanceTo(other)))),
  );
}

export function deepestOverlap({ racers }) {
  let deepest = 0;
  for (const a of racers) {
    for (const b of racers)
      if (a.index < b.index && a.solid && b.solid)
        deepest = Math.max(deepest, overlapOf(a.sim.craft, b.sim.craft));
  }
  return deepest;
}

/** Nearer an edge than this, or off the floor, a craft's step is tried against the drawn walls. */
const NEAR_A_WALL = 0.15;

function watchedRace(layout, drawn, seed) {
  const race = raceOn(layout, { seed });
  const seen = { overlap: 0, escapes: 0, notFinite: 0, longestStall: 0 };
  const before = race.field.racers.map(({ sim }) => ({
    at: sim.craft.position.clone(),
    moves: sim.relocations,
  }));
  const placings = finish(race, (field) => {
    seen.overlap = Math.max(seen.overlap, deepestOverlap(field));
    for (const { sim, index, card, racing } of field.racers) {
      const { position, velocity } = sim.craft;
      const { left, right } = sim.flight.floor;
      const { at, moves } = before[index];
      if (!Number.isFinite(position.length() + velocity.length() + sim.tally.energy)) seen.notFinite++;
      const near = Math.min(left.clearance, right.clearance) < NEAR_A_WALL;
      if (near && moves === sim.relocations && drawn.isEscape(at.toArray(), position.toArray()))
        seen.escapes++;
      if (racing) seen.longestStall = Math.max(seen.longestStall, (field.tick - card.gainedAt) / TICK_RATE);
      at.copy(position);
      before[index].moves = sim.relocations;
    }
  });
  return { ...seen, placings };
}

/** Three laps with a mixed field. The counts of examples, classes and modes share no factor, so all are paired in turn. */
export function surveyRaces(count) {
  const layouts = EXAMPLES.map(({ file }) => example(file));
  const drawn = layouts.map((layout) => new DrawnTrack(new Track(layout)));
  return Array.from({ length: count }, (_, seed) => {
    const which = seed % layouts.length;
    const play = { speedClass: SPEED_CLASSES[seed % 5], physics: PHYSICS_MODES[seed % 3] };
    return {
      name: layouts[which].name,
      ...play,
      seed,
      ...watchedRace(playing(layouts[which], play), drawn[which], seed),
    };
  });
}

export { playing };
