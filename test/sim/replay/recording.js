import { readProject } from '../../../src/formats/project/read-project.ts';
import { writeReplay } from '../../../src/formats/recordings/replay-file.ts';
import { Autopilot } from '../../../src/sim/drivers/autopilot.ts';
import { Recorder } from '../../../src/sim/replay/replay.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { Track } from '../../../src/track/track.ts';

/** The replay file of one lap of a project, with a brush along the wall and a change of class on the way. */
export function recordLap(project) {
  const { layout } = readProject(new TextEncoder().encode(project));
  const sim = new Simulation(new Track(layout));
  const [autopilot, recorder] = [new Autopilot(sim), new Recorder(sim)];
  for (let tick = 0; sim.lapTimes.length === 0 && tick < 20_000; tick++) {
    if (tick === 900) sim.retune({ ...layout, play: { ...layout.play, speedClass: 'Zen', physics: '2280' } });
    const controls = autopilot.drive();
    recorder.step(tick > 200 && tick < 280 ? { ...controls, steer: 1 } : controls);
  }
  return writeReplay(recorder.replay());
}
