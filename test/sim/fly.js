// Flies layouts by hand, and keeps what happened.
import { createZone } from '../../src/layout/create.ts';
import { DEFAULT_SHIP_STATS } from '../../src/layout/ship.ts';
import { createControls } from '../../src/sim/controls.ts';
import { createPose, rollOf } from '../../src/sim/craft/pose.ts';
import { runRace } from '../../src/sim/race/race.ts';
import { placeAtDistance } from '../../src/sim/race/respawn.ts';
import { Simulation } from '../../src/sim/simulation.ts';
import { TICK_RATE } from '../../src/sim/tick.ts';
import { Track } from '../../src/track/track.ts';

export const held = (controls) => ({ ...createControls(), ...controls });
export const THRUST = held({ thrust: 1 });
export const COAST = held({});

export const playing = (layout, play) => ({ ...layout, play: { ...layout.play, ...play } });
export const shipWith = (stats) => ({ name: 'Test', stats: { ...DEFAULT_SHIP_STATS, ...stats } });
export const withZones = (layout, ...zones) => ({ ...layout, zones: zones.map((zone) => createZone(zone)) });
export const everywhere = (settings) => ({ scale: [10_000, 10_000, 10_000], ...settings });

/** `start` is a Start with `distance` along the lap in place of `place`. */
export function launch(layout, start) {
  const sim = new Simulation(new Track(layout));
  if (start) sim.start({ place: placeAtDistance(sim.track.lap, start.distance ?? 0), ...start });
  return sim;
}

export function readingOf(sim) {
  const pose = sim.pose(1, createPose());
  const { position, velocity, nose, up } = sim.craft;
  const { time, speed, height, airborne, maglocked, events, zone } = sim;
  return {
    ...{ time, speed, height, airborne, maglocked, events, zone, pose },
    ...{ x: position.x, y: position.y, z: position.z, velocity: velocity.toArray() },
    roll: rollOf(pose),
    heading: (Math.atan2(nose.x, nose.z) * 180) / Math.PI,
    slip: (Math.atan2(-velocity.dot(up.cross(nose)), velocity.dot(nose)) * 180) / Math.PI,
  };
}

/** A reading a tick. `controls` may be a function of the simulation. */
export function fly(sim, seconds, controls = THRUST) {
  const readings = [];
  for (let tick = 0; tick < Math.round(seconds * TICK_RATE) && !sim.ended; tick++) {
    sim.step(typeof controls === 'function' ? controls(sim) : controls);
    readings.push(readingOf(sim));
  }
  return readings;
}

/** The last reading of a flight from `start`. */
export const endOf = (layout, seconds, controls, start) =>
  fly(launch(layout, start), seconds, controls).at(-1);

export const race = (layout, options) => runRace(new Track(layout), layout, options);

export const most = (readings, read) =>
  readings.reduce((high, reading) => Math.max(high, read(reading)), -Infinity);
export const least = (readings, read) => -most(readings, (reading) => -read(reading));
export const withEvent = (readings, event) => readings.filter(({ events }) => events & event);

/** The largest change of a reading from one tick to the next. */
export const roughness = (readings, read) =>
  most(
    readings.slice(1).map((reading, i) => read(reading) - read(readings[i])),
    Math.abs,
  );
