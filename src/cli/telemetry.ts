import { asin, atan2 } from '../math/repeatable.ts';
import { DEGREE } from '../math/scalar.ts';
import { CONTROL_NAMES } from '../sim/controls.ts';
import { padForce } from '../sim/craft/pads.ts';
import { createPose, type Pose, rollOf } from '../sim/craft/pose.ts';
import type { Simulation } from '../sim/simulation.ts';

type Reading = (sim: Simulation, pose: Pose) => number | boolean;

/** Degrees from the velocity to the nose, positive when the nose points to the right of it. */
function slipOf({ craft: { velocity, nose, up } }: Simulation): number {
  return atan2(-velocity.dot(up.cross(nose)), Math.abs(velocity.dot(nose)) + 1e-3) / DEGREE;
}

const COLUMNS: Record<string, Reading> = {
  time: (sim) => sim.time,
  x: (_, { position }) => position[0],
  y: (_, { position }) => position[1],
  z: (_, { position }) => position[2],
  speed: (sim) => sim.speed,
  roll: (_, pose) => rollOf(pose),
  heading: (_, { forward }) => atan2(forward[0], forward[2]) / DEGREE,
  climb: (_, { forward }) => asin(forward[1]) / DEGREE,
  slip: slipOf,
  height: (sim) => sim.height,
  load: (sim) => sim.load,
  distance: (sim) => sim.distance,
  laps: (sim) => sim.lapTimes.length,
  ...Object.fromEntries(
    CONTROL_NAMES.map((name): [string, Reading] => [name, (sim) => sim.flight.controls[name]]),
  ),
  airborne: (sim) => sim.airborne,
  maglock: (sim) => sim.maglocked,
  scraping: (sim) => sim.scraping,
  zone: ({ zone, conditions }) => (zone ? conditions.zones.indexOf(zone) : -1),
  energy: (sim) => sim.tally.energy,
  boost: (sim) => padForce(sim.craft),
};

const DECIMALS = 6;
/** Rows are turned into bytes in batches, as a long run's would not fit in one string. */
const BATCH = 4096;

/** A CSV row for every tick. */
export class Telemetry {
  private readonly batches: Buffer[] = [];
  private rows = [Object.keys(COLUMNS).join(',')];
  private readonly pose = createPose();

  record(sim: Simulation): void {
    if (this.rows.length === BATCH) this.flush();
    sim.pose(1, this.pose);
    const cells = Object.values(COLUMNS).map((read) =>
      Number(Number(read(sim, this.pose)).toFixed(DECIMALS)),
    );
    this.rows.push(cells.join(','));
  }

  bytes(): Uint8Array {
    this.flush();
    return Buffer.concat(this.batches);
  }

  private flush(): void {
    this.batches.push(Buffer.from(`${this.rows.join('\n')}\n`));
    this.rows = [];
  }
}
