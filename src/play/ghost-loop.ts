import { createDrawnPose } from '../sim/craft/drawn-pose.ts';
import {
  type PoweredLap,
  placeGhost,
  ROW,
  ROW_SIZE,
  shareAt,
  splitTime,
  throttleAt,
} from '../sim/replay/ghost.ts';

/** Plays a lap round and round. */
export class GhostLoop {
  readonly pose = createDrawnPose();
  thrust = 0;
  private time = 0;

  constructor(private lap: PoweredLap) {}

  /** Carries on from the same lap distance in the lap of an edited layout. */
  load(lap: PoweredLap): void {
    const distance = shareAt(this.lap, this.time) * this.lap.lapLength;
    this.time = splitTime(lap, distance / lap.lapLength);
    this.lap = lap;
  }

  advance(seconds: number): void {
    const { rows } = this.lap;
    const [first, last] = [rows[ROW.TIME], rows[rows.length - ROW_SIZE + ROW.TIME]];
    this.time = first + ((Math.max(0, this.time - first) + seconds) % (last - first));
    placeGhost(this.lap, this.time, this.pose);
    this.thrust = throttleAt(this.lap, this.time);
  }
}
