// The road as a player believes it to be: what they have had time to read, and what they remember.
import type { ZoneSettings } from '../../../layout/zone.ts';
import { clamp, lerp, smoothStep } from '../../../math/scalar.ts';
import { GOING } from '../racing-line.ts';
import type { Glance } from './glance.ts';
import type { OwnLine } from './own-line.ts';
import type { Traits } from './traits.ts';

/** Seconds of road that a player attends to, and the most points that this may take. */
const ATTENTION = 1.6;
const MOST_POINTS = 96;
const SLOWEST_READING = 6;

/** Points of the line from the one that was behind the craft at a glance, with distances from that. */
export class RoadAhead {
  count = 0;
  readonly distances = new Float64Array(MOST_POINTS);
  readonly curvatures = new Float64Array(MOST_POINTS);
  readonly widths = new Float64Array(MOST_POINTS);
  /** Multiples of the craft's own. A zone cannot be seen, only felt or remembered. */
  readonly grips = new Float64Array(MOST_POINTS);
  /** To the lip of a jump that the player knows is coming; Infinity if there is none. */
  toJump = Infinity;
  /** At the place last moved to, in radians a unit. */
  curvature = 0;
  twist = 0;
  private readonly twists = new Float64Array(MOST_POINTS);
  private zones: readonly ZoneSettings[] = [];
  private cursor = 1;

  constructor(private readonly traits: Traits) {}

  /** Takes the settings that govern each point of a new line. */
  learn(zones: readonly ZoneSettings[]): void {
    this.zones = zones;
  }

  /** An unread road seems to go on as it is here. */
  read(line: OwnLine, glance: Readonly<Glance>): void {
    const { knowledge, reading } = this.traits;
    const speed = Math.max(SLOWEST_READING, glance.speed);
    const curvature = line.curvatures[glance.point];
    const width = line.widths[glance.point];
    this.toJump = Infinity;
    this.cursor = 1;
    const { distances, curvatures, twists, grips, widths, zones } = this;
    const { past, bends, grip } = glance;
    let count = 0;
    for (let point = glance.point, distance = 0; count < MOST_POINTS; point = line.after(point)) {
      const read = smoothStep((line.warningOf(point) - distance + past) / (speed * reading));
      const known = lerp(knowledge, 1, read);
      distances[count] = distance;
      curvatures[count] = bends * lerp(curvature, line.curvatures[point], known);
      twists[count] = known * line.twists[point];
      grips[count] = lerp(grip, zones[point].grip, knowledge);
      widths[count++] = lerp(width, line.widths[point], known);
      if (line.goings[point] === GOING.JUMP && known > 0) this.toJump = Math.min(this.toJump, distance);
      if (distance > ATTENTION * speed) break;
      distance += line.lengths[point];
    }
    this.count = count;
  }

  /** One who is stuck on a wall steers for the line where it is, and not for a bend that they are not reaching. */
  ignoreBends(): void {
    this.curvatures.fill(0);
  }

  /** Only ever further on, until the next reading. */
  moveTo(distance: number): void {
    const { distances, curvatures, twists } = this;
    while (this.cursor < this.count - 1 && distances[this.cursor] < distance) this.cursor++;
    const i = this.cursor;
    const share = clamp((distance - distances[i - 1]) / (distances[i] - distances[i - 1]), 0, 1);
    this.curvature = lerp(curvatures[i - 1], curvatures[i], share);
    this.twist = lerp(twists[i - 1], twists[i], share);
  }
}
