// What every driver of a crowd is measured by: the lap's corners, and the autopilot's pace through them.
import type { Layout } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import { DEGREE } from '../../math/scalar.ts';
import { Autopilot } from '../../sim/drivers/autopilot.ts';
import { firstSeenFrom } from '../../sim/drivers/sight/sight.ts';
import { untilDone } from '../../sim/race/race.ts';
import { Simulation } from '../../sim/simulation.ts';
import type { Track } from '../../track/track.ts';
import type { Corner, CornerGround } from '../corners/corner.ts';
import { cornersOf } from '../corners/corners.ts';
import { type CornerStretch, stretchesOf } from '../corners/stretches.ts';
import { conditionsFor } from '../laps/lap.ts';
import { groundsOf } from './ground.ts';
import { Splits } from './splits.ts';

/** Once this much of a corner is in view, a driver can tell how it turns. Its inner wall may hide the rest. */
const TELLING_TURN = 30 * DEGREE;

/** Lap distances: a place, and that from which it stays in view. */
export interface Sighting {
  readonly at: number;
  readonly seenFrom: number;
}

export interface CornerBearing extends CornerStretch {
  readonly corner: Corner;
  readonly apex: Sighting;
  readonly turnIn: Sighting;
}

export interface Bearings {
  readonly corners: readonly CornerBearing[];
  readonly grounds: readonly CornerGround[];
  /** The seconds that each cell of the lap should take, and the speed there. */
  readonly pace: Float64Array;
  readonly speeds: Float64Array;
  /** From rest, or null unless the autopilot laps without a respawn. */
  readonly autopilotLap: number | null;
}

/** Where the autopilot is lost, or never gets to, the pace is flat out. */
function paceOf(sim: Simulation): Omit<Bearings, 'corners' | 'grounds'> {
  const splits = new Splits(sim, 1);
  const drive = untilDone(sim, new Autopilot(sim), Infinity);
  let autopilotLap: number | null = null;
  for (let controls = drive(); controls && !splits.complete; controls = drive()) {
    sim.step(controls);
    splits.observe(controls);
    if (sim.tally.respawns === 0) autopilotLap ??= sim.lapTimes[0] ?? null;
  }
  const { passes, seconds, speeds, cells } = splits;
  const { topSpeed } = sim.handling;
  return {
    pace: seconds.map((time, i) => (passes[i] > 0 ? time : cells.length / topSpeed)),
    speeds: speeds.map((speed, i) => (passes[i] > 0 ? speed : topSpeed)),
    autopilotLap,
  };
}

function takeBearings(track: Track, speedClass: SpeedClass): Bearings {
  const corners = cornersOf(track);
  const stretches = stretchesOf(corners, track.lap);
  const sim = new Simulation(track, conditionsFor(track, speedClass));
  const sightingOf = (at: number) => ({ at, seenFrom: at - firstSeenFrom(track, at) });
  return {
    corners: corners.map((corner, i) => ({
      ...stretches[i],
      corner,
      apex: sightingOf(corner.apex),
      turnIn: sightingOf(Math.min(corner.apex, corner.start + TELLING_TURN * corner.radii[0])),
    })),
    grounds: groundsOf(sim, corners, stretches),
    ...paceOf(sim),
  };
}

/** A history keeps its layouts alive, so only a track's latest has its bearings kept. */
const known = new WeakMap<Track, { layout: Layout; byClass: Map<SpeedClass, Bearings> }>();

export function bearingsOf(track: Track, speedClass: SpeedClass): Bearings {
  let kept = known.get(track);
  if (kept?.layout !== track.layout) {
    kept = { layout: track.layout, byClass: new Map() };
    known.set(track, kept);
  }
  const bearings = kept.byClass.get(speedClass) ?? takeBearings(track, speedClass);
  kept.byClass.set(speedClass, bearings);
  return bearings;
}
