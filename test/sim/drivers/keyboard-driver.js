import { placeAtDistance } from '../../../src/sim/race/respawn.ts';
import { TICK_RATE } from '../../../src/sim/tick.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { held } from '../fly.js';

/** A key stays up or down for at least this many ticks: 50 ms. */
const QUICKEST_TAP = 6;
/** Seconds of track that the driver looks ahead. */
const LOOK_AHEAD = 0.75;

/**
 * A stand-in for a person: keys that are on or off, and a view that is `delay` seconds old. It knows no stats and
 * has no racing line. It aims at the middle of the track ahead, and remembers which keys it has pressed since.
 */
export function keyboardDriver(delay) {
  const [seen, pressed] = [[], []];
  return (sim) => {
    const { position, nose, steer: turning } = sim.craft;
    const [x, , z] = ringValue(
      placeAtDistance(sim.track.lap, sim.progress + 4 + LOOK_AHEAD * sim.speed),
      RING.CENTRE,
    );
    const [dx, dz] = [x - position.x, z - position.z];
    seen.push({ bearing: Math.atan2(dx * nose.z - dz * nose.x, dx * nose.x + dz * nose.z), turning });
    const { bearing, turning: wasTurning } =
      seen.length > delay * TICK_RATE ? seen.shift() : { bearing: 0, turning: 0 };
    if (pressed.length > delay * TICK_RATE) pressed.shift();
    const owed = bearing - 0.15 * wasTurning - pressed.reduce((sum, key) => sum + key, 0) / TICK_RATE;
    const steer =
      sim.tally.ticks % QUICKEST_TAP === 0 ? Math.sign(owed) * (Math.abs(owed) > 0.04) : pressed.at(-1);
    pressed.push(steer);
    return sim.lapTimes.length > 1 || sim.time > 100 ? null : held({ thrust: 1, steer });
  };
}
