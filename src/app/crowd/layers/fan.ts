// The lines that the crowd flew, and where it came down.
import { type Colour, rgba } from '../../../gpu/colour.ts';
import type { DrawList } from '../../../gpu/draw-list.ts';
import { zeroVector } from '../../../math/vector.ts';
import type { Footprint } from '../../../playtest/crowd/reports.ts';
import type { Trace } from '../../../playtest/laps/trace.ts';
import { type GhostLap, ROW, ROW_SIZE } from '../../../sim/replay/ghost.ts';
import { COLOURS } from '../../editing/colours.ts';
import { MARK_SCALE, stridesOf } from '../../playtest/layers/marks.ts';
import { TONES } from '../../playtest/look.ts';
import { OWN_COLOUR, SKILL_COLOURS } from './palette.ts';

/** Units by which a line may stray from the flight. It leaves out most of the poses. */
const TOLERANCE = 0.1;
/** Poses that are read for one fan: all of a crowd's on a lap of a minute and a half. */
const MOST_POSES = 130_000;
const OPACITY = 0.42;

/** The last row to which one straight piece can follow the flight from `first`. */
function endOfPiece(rows: Float32Array, first: number): number {
  const from = first + ROW.POSITION;
  let [headingX, headingY, headingZ, reach] = [0, 0, 0, 0];
  let row = first + ROW_SIZE;
  for (; row < rows.length && !rows[row + ROW.CUT]; row += ROW_SIZE) {
    const x = rows[row + ROW.POSITION] - rows[from];
    const y = rows[row + ROW.POSITION + 1] - rows[from + 1];
    const z = rows[row + ROW.POSITION + 2] - rows[from + 2];
    const squared = x * x + y * y + z * z;
    if (reach === 0) {
      reach = Math.sqrt(squared);
      headingX = x / reach;
      headingY = y / reach;
      headingZ = z / reach;
      continue;
    }
    const ahead = x * headingX + y * headingY + z * headingZ;
    if (ahead < reach - TOLERANCE || squared - ahead * ahead > TOLERANCE * TOLERANCE) break;
    reach = Math.max(reach, ahead);
  }
  return row - ROW_SIZE;
}

const [start, end] = [zeroVector(), zeroVector()];

/** Broken at teleporters and respawns. */
function drawFlight(list: DrawList, { rows }: GhostLap, colour: Colour): void {
  for (let row = 0; row < rows.length; ) {
    const last = endOfPiece(rows, row);
    for (let axis = 0; axis < 3; axis++) {
      start[axis] = rows[row + ROW.POSITION + axis];
      end[axis] = rows[last + ROW.POSITION + axis];
    }
    if (last > row) list.line(start, end, colour, 1.25);
    row = Math.max(last, row + ROW_SIZE);
  }
}

/** On a very long lap it draws only the first drivers of each skill. Returns how many it left out. */
export function drawFan(list: DrawList, footprints: readonly Footprint[]): number {
  let [poses, leftOut] = [0, 0];
  // In this order no skill lies on top of the others.
  for (const { lap, skill, number } of footprints.toSorted((a, b) => a.number - b.number)) {
    if (!lap) continue;
    poses += lap.rows.length / ROW_SIZE;
    if (poses > MOST_POSES && number > 0) leftOut++;
    else drawFlight(list, lap, rgba(SKILL_COLOURS[skill], OPACITY));
  }
  return leftOut;
}

/** With a dark edge, so that it stands out from the fan. */
export function drawOwnLap(list: DrawList, trace: Trace): void {
  const strides = stridesOf(trace);
  for (const { from, to } of strides) list.line(from, to, rgba(COLOURS.outline), 4);
  for (const { from, to } of strides) list.line(from, to, rgba(OWN_COLOUR), 2);
}

/** Detours add only their own jumps. Returns how many craft were lost. */
export function drawLandings(list: DrawList, footprints: readonly Footprint[]): number {
  const laps = footprints.filter(({ via }) => via === null);
  const lapJumps = new Set(laps.flatMap(({ landings }) => landings.map(({ jump }) => jump)));
  const landings = footprints.flatMap(({ landings, via, skill }) =>
    landings
      .filter(({ jump }) => via === null || !lapJumps.has(jump))
      .map((landing) => ({ ...landing, skill })),
  );
  for (const { position, lost, skill } of landings)
    if (!lost) list.marker(position, rgba(SKILL_COLOURS[skill]), 7, 'disc', MARK_SCALE);
  const losses = landings.filter(({ lost }) => lost);
  for (const { position } of losses) list.marker(position, rgba(TONES.error), 10, 'cross');
  return losses.length;
}
