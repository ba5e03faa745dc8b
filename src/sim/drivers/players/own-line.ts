// The line that a player chooses: the racing line, kept as far from the walls as their own scatter needs.
import type { RouteId } from '../../../layout/layout.ts';
import { blockoutKey } from '../../../layout/triangles.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Track } from '../../../track/track.ts';
import { courseOf } from '../../course.ts';
import type { Simulation } from '../../simulation.ts';
import type { GateRow, Room } from '../gate-row.ts';
import { gatesOf, WALL_MARGIN } from '../gates.ts';
import { KeptLines } from '../kept-lines.ts';
import { LinesByFlight } from '../pads/lines-by-flight.ts';
import { gatesForPads } from '../pads/seeking.ts';
import { pathOf } from '../path.ts';
import { RacingLine } from '../racing-line.ts';
import { type Sight, sightOf } from '../sight/sight.ts';
import type { Lane } from './orders.ts';
import type { Skill } from './skills.ts';
import { PAD_HABITS } from './traits.ts';

/** Margins come in these steps, so that a crowd shares a few lines. */
const MARGIN_STEP = 0.25;
/** The share of a gate that any margin leaves open, or the line would follow every ripple of the floor's middle. */
const LEAST_OPENING = 0.3;
/** Between the two lanes. Every player has the same margin in them, or a timid one's would cross a bold one's. */
const [LANES_APART, LANE_MARGIN] = [1.4, 1.25];

/** It has a point for each of the racing line's. */
export class OwnLine extends RacingLine {
  /** Of the floor. */
  readonly widths: Float32Array;
  /** 1 or −1, and the other for the layout's mirror image. */
  readonly hand: number;
  private readonly sight: Sight | null;
  private readonly warnings: Float32Array;

  constructor(track: Track, via: RouteId | undefined, choose: (gates: GateRow) => GateRow) {
    const [course, path] = [courseOf(track), pathOf(track, via)];
    const gates = choose(gatesOf(course, path));
    super(course, path, gates);
    this.widths = new Float32Array(gates.widths.subarray(0, gates.count));
    // Early bends count for more, which settles a figure of eight.
    const turning = this.curvatures.reduce(
      (sum, bend, i) => sum + bend * this.lengths[i] * (this.count - i),
      0,
    );
    this.hand = turning < 0 ? -1 : 1;
    this.sight = sightOf(track, via);
    this.warnings = new Float32Array(this.count).fill(Number.NaN);
  }

  /** How far before a point its floor comes into view. */
  warningOf(point: number): number {
    if (Number.isNaN(this.warnings[point])) this.warnings[point] = this.sight?.warningOf(point) ?? 0;
    return this.warnings[point];
  }
}

function narrowed({ low, high }: Room, extra: number): Room {
  const taken = clamp(extra, 0, ((1 - LEAST_OPENING) * (high - low)) / 2);
  return { low: low + taken, high: high - taken };
}

/** The floor less room for another craft on one side, so that the two lanes are one line, shifted. */
function inLane({ low, high }: Room, extra: number, lane: Lane): Room {
  const apart = Math.min(LANES_APART, (1 - LEAST_OPENING / 2) * (high - low));
  return narrowed(lane < 0 ? { low, high: high - apart } : { low: low + apart, high }, extra);
}

/** The gates with about `margin` between the craft's centre and the walls, and a name for that choice and what is seen. */
function keptIn({ layout }: Track, margin: number, lane: Lane) {
  const steps = Math.max(0, Math.round(((lane === 0 ? margin : LANE_MARGIN) - WALL_MARGIN) / MARGIN_STEP));
  const extra = steps * MARGIN_STEP;
  return {
    key: `${steps} ${lane} ${blockoutKey(layout.blockout)}`,
    choose(gates: GateRow) {
      for (let i = 0; i < gates.count; i++) {
        const room = gates.roomAt(i);
        gates.setRoom(i, lane === 0 ? narrowed(room, extra) : inLane(room, extra, lane));
      }
      return gates;
    },
  };
}

/** Room for a crowd's margins, on one way round and the next. */
const lines = new KeptLines<string, OwnLine>(24);
const linesToPads = new LinesByFlight<OwnLine>(24);

/** It takes no notice of pads, and is kept until the track or the blockout changes. */
export function ownLine(track: Track, via: RouteId | undefined, margin: number, lane: Lane = 0): OwnLine {
  const { key, choose } = keptIn(track, margin, lane);
  return lines.get(track, `${via} ${key}`, () => new OwnLine(track, via, choose));
}

/** Their own line, bent to the pads that pay and that they see or know of. In a lane there is no room to. */
export function playersLine(
  sim: Simulation,
  skill: Skill,
  via: RouteId | undefined,
  margin: number,
  lane: Lane = 0,
): OwnLine {
  const { track, handling } = sim;
  const plain = ownLine(track, via, margin, lane);
  if (plain.pads.length === 0 || lane !== 0) return plain;
  const { key, choose } = keptIn(track, margin, lane);
  return linesToPads.get(sim, `${via} ${key} ${skill}`, () => {
    const habit = PAD_HABITS[skill];
    const noticed = plain.pads.filter(
      ({ point }) => plain.warningOf(point) >= habit.notice * handling.topSpeed,
    );
    return new OwnLine(track, via, (gates) => gatesForPads(plain, choose(gates), noticed, sim, habit));
  });
}
