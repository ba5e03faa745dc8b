// Runs in a page: flies a real simulation, and renders what is heard of it offline.
import { Soundscape } from '../../../src/play/sound/soundscape.ts';
import { createControls } from '../../../src/sim/controls.ts';
import { createPose } from '../../../src/sim/craft/pose.ts';
import { Field } from '../../../src/sim/field/field.ts';
import { Race } from '../../../src/sim/field/race.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { FixedStep } from '../../../src/sim/tick.ts';
import { Track } from '../../../src/track/track.ts';

/** The value that a list of `[from, value]` has at a time. */
const during = (timeline, time) => timeline.findLast(([from]) => from <= time)?.[1];
const controlsAt = (timeline, time) => ({ ...createControls(), ...during(timeline, time) });

function begin(sim, { leg = 0, section = 0, energy = 100, speed, offset, heading }) {
  sim.start({ place: { span: sim.track.lap.legs[leg].span, section }, speed, offset, heading });
  sim.tally.countEnergy(energy - 100);
}

/** A modelled `race`, or `crafts` with a start and controls each. More than one are a field, and the first listens. */
function stage(track, { race: order, crafts }) {
  if (order) {
    const race = new Race(track, track.layout, order);
    return { sim: race.field.racers[4].sim, field: race.field, step: () => race.step() };
  }
  const entrants = crafts.map(() => 'person');
  const field = crafts.length > 1 ? new Field(track, track.layout, entrants, 1) : undefined;
  const sims = field?.racers.map(({ sim }) => sim) ?? [new Simulation(track)];
  for (const [i, sim] of sims.entries()) begin(sim, crafts[i]);
  const [sim] = sims;
  const step = () => {
    const controls = crafts.map(({ controls = [] }) => controlsAt(controls, sim.time));
    if (field) field.step(controls);
    else sim.step(controls[0]);
  };
  return { sim, field, step };
}

function encode(samples) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([samples]));
  return new Promise((resolve) => {
    reader.onload = () => resolve(reader.result.split(',')[1]);
  });
}

/** Counts the sources that are started, and those that are also given an end. */
function countSources() {
  const counts = { started: 0, stopped: 0 };
  const spies = [
    [AudioScheduledSourceNode, 'start', 'started'],
    [AudioBufferSourceNode, 'start', 'started'],
    [AudioScheduledSourceNode, 'stop', 'stopped'],
  ].map(([{ prototype }, method, count]) => {
    const real = prototype[method];
    prototype[method] = function (...args) {
      counts[count]++;
      return real.apply(this, args);
    };
    return () => Object.assign(prototype, { [method]: real });
  });
  return () => {
    for (const restore of spies) restore();
    return counts;
  };
}

/** `paces` and `volumes` are timelines, and `counts` are times. A `deaf` soundscape is told of no tick. */
export async function record(scene) {
  const { layout, seconds, rate, frameRate = 60, paces = [], volumes = [], counts = [], deaf } = scene;
  const { sim, field, step } = stage(new Track(layout), scene);
  const own = field?.racers.find((racer) => racer.sim === sim);
  const context = new OfflineAudioContext(2, seconds * rate, rate);
  const [clock, pose, frames] = [new FixedStep(), createPose(), []];
  let time = 0;
  const sound = new Soundscape(context, { clock: () => time, volume: during(volumes, 0) });
  const endCount = countSources();
  for (let frame = 0; frame < seconds * frameRate; frame++) {
    time = frame / frameRate;
    const pace = during(paces, time) ?? 1;
    let [events, touching] = [0, false];
    for (let ticks = clock.advance(pace / frameRate); ticks > 0; ticks--) {
      step();
      events |= sim.events;
      touching ||= own?.touching;
      if (!deaf) sound.tick(sim, field);
    }
    if (!deaf && counts.includes(time)) sound.count();
    sound.setVolume(during(volumes, time) ?? 1);
    sim.pose(1, pose);

    const forward = pose.forward.map((value) => (scene.lookingBack ? -value : value));
    sound.frame(sim, { forward, up: pose.up }, pace, field);
    frames.push({ time, speed: sim.speed, events, touching, status: own?.card.status });
  }
  const sources = endCount();
  const buffer = await context.startRendering();
  const channels = await Promise.all([0, 1].map((channel) => encode(buffer.getChannelData(channel))));
  return { channels, frames, sources };
}
