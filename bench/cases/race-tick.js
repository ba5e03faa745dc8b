// A tick of eight craft against one craft's, over the twenty seconds from the grid in which the field is a pack.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { median } from '../../src/app/benchmark/statistics.ts';
import { Player } from '../../src/sim/drivers/players/player.ts';
import { entrantsOf, USUAL_RACE } from '../../src/sim/field/entrants.ts';
import { Field } from '../../src/sim/field/field.ts';
import { Incidents } from '../../src/sim/field/incidents.ts';
import { Race } from '../../src/sim/field/race.ts';
import { RacePlayback, RaceRecorder } from '../../src/sim/field/race-replay.ts';
import { Playback, Recorder } from '../../src/sim/replay/replay.ts';
import { Simulation } from '../../src/sim/simulation.ts';
import { gridOf } from '../../src/track/fittings/grid.ts';
import { Track } from '../../src/track/track.ts';
import { check, race, row, scaleRow } from '../measure.js';
import { garbageOf } from './garbage.js';

const TICKS = 2400;
const SAMPLING = { rounds: 41, warmUp: 20 };
const TARGET = 12;
/** The share of the pack's ticks in which some craft must touch. */
const LEAST_TOUCHING = 0.1;
/** Ticks between two readings of the heap. */
const BATCH = 200;

// Each flight below is made afresh for each sample, outside the timing. It has a `step`, and the `hash` that it ends on.

function flyOut(flight) {
  for (let tick = 0; tick < TICKS; tick++) flight.step();
  return flight;
}

/** One player from the front of the grid, recorded as in play. */
function alone(track) {
  const sim = new Simulation(track);
  sim.start(gridOf(track).slots[0]);
  const player = new Player(sim, { skill: 'regular', seed: USUAL_RACE.seed, number: 0 });
  const recorder = new Recorder(sim);
  return { recorder, step: () => recorder.step(player.drive()), hash: () => sim.hash() };
}

/** All that `hoverline race` does in a tick. */
function withRivals(track) {
  const held = new Race(track, track.layout, USUAL_RACE);
  const incidents = new Incidents();
  const step = () => {
    held.step();
    incidents.observe(held.field);
  };
  return { step, hash: () => held.field.hash() };
}

/** Players who do not see each other, with less thrust the further forward they start: a harder case than rivals make. */
function recordPack(track) {
  const field = new Field(track, track.layout, entrantsOf(USUAL_RACE), USUAL_RACE.laps);
  const players = field.racers.map(
    ({ sim, entrant, index }) => new Player(sim, { skill: entrant, seed: USUAL_RACE.seed, number: index }),
  );
  const recorder = new RaceRecorder(field);
  let touching = 0;
  for (let tick = 0; tick < TICKS; tick++) {
    recorder.step(players.map((player, i) => ({ ...player.drive(), thrust: 0.79 + 0.03 * i })));
    if (field.racers.some((racer) => racer.touching)) touching += 1 / TICKS;
  }
  check(touching >= LEAST_TOUCHING, `craft touched in only ${touching.toFixed(2)} of the ticks`);
  check(
    field.racers.every(({ racing, card }) => racing && card.respawns === 0),
    'a craft left the race',
  );
  return { replay: recorder.replay(), touching };
}

function replayed(track, replay) {
  const playback = replay.field ? new RacePlayback(track, replay) : new Playback(track, replay);
  return { step: () => playback.step(), hash: () => (playback.field ?? playback.sim).hash() };
}

const contestant = (start, hash) => () => {
  const flight = start();
  const began = performance.now();
  flyOut(flight);
  const time = (performance.now() - began) / TICKS;
  check(flight.hash() === hash, 'a flight did not repeat');
  return time;
};

function garbageIn(flight) {
  const fly = () => {
    for (let tick = 0; tick < BATCH; tick++) flight.step();
  };
  return garbageOf(fly, BATCH, TICKS / BATCH);
}

async function* compare(track, detail, flights, more) {
  const size = sectionsOf(track);
  const [eight, one] = await race(
    flights.map(([start, hash]) => contestant(start, hash)),
    SAMPLING,
  );
  yield scaleRow('race-tick', size, eight, 'one craft', one, { target: TARGET, detail, ...more });
  const [ofEight, ofOne] = flights.map(([start]) => garbageIn(start()));
  yield row('race-tick-garbage', size, ofEight, { unit: 'B', detail, parts: { 'one craft': median(ofOne) } });
}

export async function* raceTick() {
  const track = new Track(circuitOf(1000));
  const pack = recordPack(track);
  const replays = [pack.replay, flyOut(alone(track)).recorder.replay()];
  const recorded = replays.map((replay) => [() => replayed(track, replay), replay.hash]);
  yield* compare(track, 'recorded controls', recorded, { touching: pack.touching });
  const driven = [withRivals, alone].map((start) => [() => start(track), flyOut(start(track)).hash()]);
  yield* compare(track, 'with drivers', driven);
}
