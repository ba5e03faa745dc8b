// The autopilot's lap as a ghost, so that the page can show a craft circulating without simulating it.
import type { RouteId } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import { EVENT } from '../../sim/events.ts';
import { canFly } from '../../sim/race/flyable.ts';
import { runRace } from '../../sim/race/race.ts';
import type { PoweredLap } from '../../sim/replay/ghost.ts';
import { GhostRecorder } from '../../sim/replay/ghost-recorder.ts';
import type { Track } from '../../track/track.ts';
import { conditionsFor } from './lap.ts';

/** Seconds. */
const LONGEST_LAP = 600;
const LAPS = 2;

/** A circuit's second lap, which ends as it begins and so can be shown over and over. */
export function flyGhost(track: Track, speedClass: SpeedClass, via?: RouteId): PoweredLap | null {
  if (!canFly(track)) return null;
  const recorder = new GhostRecorder();
  const throttles: number[] = [];
  runRace(track, conditionsFor(track, speedClass), {
    laps: LAPS,
    via,
    observe(sim) {
      const atLine = sim.events & EVENT.LINE;
      const done = sim.ended || sim.lapTimes.length === LAPS;
      if (throttles.length === 0 || (atLine && !done)) recorder.begin(sim);
      else if (atLine) recorder.finish(sim, sim.lapTimes[sim.lapTimes.length - 1]);
      else recorder.observe(sim);
      throttles[recorder.rowCount - 1] = sim.craft.throttle;
      return (sim.lapTime ?? sim.time) >= LONGEST_LAP;
    },
  });
  if (recorder.rowCount < 2) return null;
  return {
    lapLength: track.lap.length,
    rows: recorder.rowsSoFar(),
    throttles: Float32Array.from(throttles.slice(0, recorder.rowCount)),
  };
}
