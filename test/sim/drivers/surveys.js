// Many whole runs at once. The tests bundle this module, as the test runner's own loader is slow in hot loops.
import { vec3d } from 'wgpu-matrix';
import { readShip } from '../../../src/formats/game-xml/ship-xml.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { readRct } from '../../../src/formats/rct/read-rct.ts';
import { SHIPS } from '../../../src/layout/built-in-ships.ts';
import { PHYSICS_MODES, SPEED_CLASSES, SPEED_MODES } from '../../../src/layout/modes.ts';
import { runRace } from '../../../src/sim/race/race.ts';
import { placeAtDistance } from '../../../src/sim/race/respawn.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { TICK_RATE } from '../../../src/sim/tick.ts';
import { geometricProblems } from '../../../src/track/checks/geometric-problems.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';
import {
  brokenCircuits,
  figureOfEight,
  ovalWithLane,
  ovalWithOverlap,
  ovalWithPit,
  randomCircuit,
  randomFrom,
} from '../courses.js';
import { everywhere, playing, shipWith, withZones } from '../fly.js';

const raceOn = (track, play, options) => runRace(track, playing(track.layout, play), options);

/** One race for each mode and class, slowest class first. */
const inEveryPair = (track) =>
  PHYSICS_MODES.map((physics) =>
    SPEED_CLASSES.map((speedClass) => ({ physics, speedClass, ...raceOn(track, { physics, speedClass }) })),
  );

export const flyProject = (bytes) => inEveryPair(new Track(readProject(bytes).layout));

/** Races on the first `count` random circuits that have no geometric problem. */
export function flyRandomCircuits(count) {
  const circuits = [];
  for (let seed = 0; circuits.length < count; seed++) {
    const track = new Track(randomCircuit(seed));
    if (geometricProblems(track).length === 0) circuits.push(inEveryPair(track).flat());
  }
  return circuits.flat();
}

/** Our own craft, and one for each ship file, at Zen in both handling models. */
export function flyShips(project, files) {
  const track = new Track(readProject(project).layout);
  const ships = [...SHIPS, ...files.map(([name, bytes]) => readShip(bytes, name).ship)];
  return ships.flatMap((ship) =>
    ['2159', '2280'].map((physics) => ({
      ship: ship.name,
      physics,
      ...raceOn(track, { ship, physics, speedClass: 'Zen' }),
    })),
  );
}

/** Null for a design that is not a circuit. */
export function flyCoaster(bytes) {
  const track = new Track(readRct(bytes).layout);
  return track.lap.closed ? raceOn(track, { speedClass: 'Toxic', physics: 'Floorhugger' }) : null;
}

/** Whether a point is over some section's outline, by brute force: an opinion apart from the craft's own. */
export function isOverFloor(track, { x, y, z }) {
  const isOver = (span, section) => {
    const at = (step, value) => ringValue({ span, section: section + step }, value);
    const corners = [at(0, RING.LEFT), at(0, RING.RIGHT), at(1, RING.RIGHT), at(1, RING.LEFT)];
    const up = vec3d.normalize(at(0.5, RING.UP));
    const rise = vec3d.dot(vec3d.sub([x, y, z], at(0.5, RING.CENTRE)), up);
    // A twisted section has no one up, which matters more the higher the point is.
    const tolerance = 0.05 + 0.3 * Math.abs(rise);
    const isWithin = (corner, i) => {
      const inward = vec3d.normalize(vec3d.cross(vec3d.sub(corners[(i + 1) % 4], corner), up));
      return vec3d.dot(vec3d.sub([x, y, z], corner), inward) > -tolerance;
    };
    return rise > -0.3 && corners.every(isWithin);
  };
  return track.spans().some((span) => Array.from({ length: span.sections }).some((_, i) => isOver(span, i)));
}

function randomRun(track, random, wild) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const extreme = () => pick([0, 1, -1, 1e-6, 1e6, -1e6, 5]);
  const play = {
    physics: pick(PHYSICS_MODES),
    speedClass: pick(SPEED_CLASSES),
    speedMode: pick(SPEED_MODES),
    hyperspeed: random() < 0.3,
    meshFloor: random() < 0.3,
    ship: pick(SHIPS),
  };
  let layout = playing(track.layout, play);
  if (wild) {
    const scramble = (values) =>
      Object.fromEntries(
        Object.entries(values).flatMap(([key, value]) =>
          typeof value === 'number' && key !== 'id' && random() < 0.3 ? [[key, extreme()]] : [],
        ),
      );
    const zone = withZones(layout, {}).zones[0];
    layout = withZones(
      playing(layout, { ship: shipWith(scramble(play.ship.stats)) }),
      everywhere({ ...scramble(zone), zeroG: random() < 0.5, spring: random() < 0.5 }),
    );
  }
  const sim = new Simulation(track, layout);
  const spans = track.spansOf(track.layout.routes[0].id);
  const place = placeAtDistance(track.lap, random() * track.lap.length);
  sim.start({
    place: random() < 0.3 ? { span: spans.at(-3) ?? spans[0], section: 0 } : place,
    speed: pick([0, 15, 30, 30, 60, 150]),
    offset: 4 * random() - 2,
    heading: pick([10, 10, 360]) * (random() - 0.5),
  });
  let controls;
  for (let tick = 0; tick < 6 * TICK_RATE; tick++) {
    if (tick === 0 || random() < 0.03)
      controls = {
        thrust: pick([0, 1, 1, 1]),
        steer: pick([-1, 0, 1, 2 * random() - 1]),
        pitch: pick([-1, 0, 0, 1]),
        leftBrake: pick([0, 0, 0, 1]),
        rightBrake: pick([0, 0, 0, 1]),
      };
    sim.step(controls);
    if (!wild && tick % 360 === 359 && !isOverFloor(track, sim.craft.position)) return { sim, escaped: true };
  }
  return { sim, escaped: !wild && sim.tally.respawns > 0 };
}

/**
 * Six seconds of random controls, `count` times. Two runs in three are on sound circuits with no way off them.
 * The rest are on broken ones, with absurd stats and zones, where only staying finite is asked.
 */
export function flyAtRandom(count) {
  const hilly = [1, 6, 50].map(randomCircuit);
  const sound = [
    ...hilly,
    ovalWithPit(8),
    ovalWithPit(20),
    ovalWithPit(50),
    figureOfEight(0),
    figureOfEight(5),
  ].map((layout) => new Track(layout));
  const broken = [...Object.values(brokenCircuits()), ovalWithLane(), ovalWithOverlap('Rail')].map(
    (layout) => new Track(layout),
  );
  const survey = { runs: { sound: 0, broken: 0 }, wallHits: 0, notFinite: [], escaped: [] };
  for (let seed = 0; seed < count; seed++) {
    const random = randomFrom(seed);
    const wild = seed % 3 === 2;
    const tracks = wild ? broken : sound;
    const { sim, escaped } = randomRun(tracks[Math.floor(random() * tracks.length)], random, wild);
    survey.runs[wild ? 'broken' : 'sound']++;
    survey.wallHits += sim.tally.wallHits;
    if (!sim.snapshot().values.every(Number.isFinite)) survey.notFinite.push(seed);
    if (escaped) survey.escaped.push(seed);
  }
  return survey;
}
