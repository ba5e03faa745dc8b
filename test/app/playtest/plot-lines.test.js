import { expect, test } from 'vitest';
import { PlayerLaps } from '../../../src/app/playtest/player-lap.ts';
import { linesOf, samplesOf, speedRange } from '../../../src/app/playtest/windows/plot-lines.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { createControls } from '../../../src/sim/controls.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { placeOnLap } from '../../../src/track/lap.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit, ovalPoints } from '../../sim/courses.js';

test("the scale leaves out the autopilot's launch, but none of a player's flight", () => {
  const trace = { channels: { time: Float32Array.of(0, 3, 6, 7), speed: Float32Array.of(0, 12, 20, 21) } };
  expect(speedRange(trace, 0, 21, false)).toEqual([18, 22]);
  expect(speedRange(trace, 0, 21, true)).toEqual([0, 22]);
});

test.each([
  ['up to the line', -90],
  ['across the line', -30],
  ['after the line', 10],
])('a few seconds of flight %s are plotted whole, beside the autopilot', (_, from) => {
  const layout = circuit(ovalPoints());
  const track = new Track(layout);
  const { length } = track.lap;
  const sim = new Simulation(track);
  sim.start({ place: placeOnLap(track.lap, (length + from) % length) });
  const [laps, controls] = [new PlayerLaps(), { ...createControls(), thrust: 1 }];
  while (sim.craft.position.z < from + 60) {
    sim.step(controls);
    laps.watch(sim, controls);
  }
  laps.finish();
  const outline = { lapLength: length, landmarks: { nodes: [], distances: [] } };
  const lap = { ...laps.latest, outline };
  const autopilot = { trace: flyLap(track, { speedClass: lap.speedClass, detailed: true }).trace, outline };
  const [gain, theirs, own] = linesOf('Speed', lap, autopilot, samplesOf(lap)).map(({ values }) => values);
  expect(Math.abs(own.length - 60)).toBeLessThan(3);
  expect([...gain, ...theirs, ...own].every(Number.isFinite)).toBe(true);
  expect(own).toEqual(own.toSorted((a, b) => a - b));
  expect(Math.max(...gain.map(Math.abs))).toBeLessThan(2);
});
