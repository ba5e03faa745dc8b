// The autopilot's flight as poses, so that the page can show a craft circulating without simulating it.
import type { SpeedClass } from '../../layout/modes.ts';
import { turnAbout } from '../../math/vector.ts';
import { type Film, FRAME_RATE, TICKS_A_FRAME } from '../../play/ghost-loop.ts';
import { createPose } from '../../sim/craft/pose.ts';
import { EVENT } from '../../sim/events.ts';
import { runRace } from '../../sim/race/race.ts';
import { canFly } from '../../sim/simulation.ts';
import type { Track } from '../../track/track.ts';
import { conditionsFor } from './lap.ts';

/** Ten minutes. */
const MOST_FRAMES = 600 * FRAME_RATE;

/** A circuit's second lap, which ends as it begins and so can be shown over and over. */
export function filmLap(track: Track, speedClass: SpeedClass): Film | null {
  if (!canFly(track)) return null;
  const pose = createPose();
  let frames: number[][] = [];
  let ticks = 0;
  runRace(track, conditionsFor(track, speedClass), {
    laps: 2,
    observe(sim) {
      if (sim.events & EVENT.LINE && sim.lapTimes.length === 1 && !sim.ended) [frames, ticks] = [[], 0];
      if (ticks++ % TICKS_A_FRAME !== 0) return false;
      const { position, forward, up, lean } = sim.pose(1, pose);
      const leaning = turnAbout(up, forward, lean);
      frames.push([...position, ...forward, ...leaning, sim.craft.throttle, sim.distance, sim.relocations]);
      return frames.length >= MOST_FRAMES;
    },
  });
  return Float32Array.from(frames.flat());
}
