// The lines that the crowd flew, and where it came down.
import { vec3d } from 'wgpu-matrix';
import { type Colour, rgba } from '../../../gpu/colour.ts';
import type { DrawList } from '../../../gpu/draw-list.ts';
import { type Triple, zeroVector } from '../../../math/vector.ts';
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
const MOST_POSES = 260_000;
const OPACITY = 0.42;

function readPosition(rows: Float32Array, row: number, out: Triple): Triple {
  for (let axis = 0; axis < 3; axis++) out[axis] = rows[row + ROW.POSITION + axis];
  return out;
}

/** Broken at teleporters and respawns. */
function drawFlight(list: DrawList, { rows }: GhostLap, colour: Colour): void {
  const [from, last, next, heading, offset] = Array.from({ length: 5 }, zeroVector);
  /** Poses since `from`, where the piece that is being drawn out began, and how far ahead of it they have come. */
  let covered = 0;
  let reach = 0;
  const endPiece = () => {
    if (covered > 0) list.line(from, last, colour, 1.25);
    vec3d.copy(last, from);
    covered = 0;
  };
  for (let row = 0; row < rows.length; row += ROW_SIZE) {
    readPosition(rows, row, next);
    if (row === 0 || rows[row + ROW.CUT]) {
      endPiece();
      vec3d.copy(next, from);
    } else {
      const ahead = vec3d.dot(vec3d.subtract(next, from, offset), heading);
      const strays =
        ahead < reach - TOLERANCE || vec3d.lengthSq(offset) - ahead * ahead > TOLERANCE * TOLERANCE;
      if (covered > 0 && strays) endPiece();
      if (covered++ === 0) vec3d.normalize(vec3d.subtract(next, from, heading), heading);
      reach = covered === 1 ? 0 : Math.max(reach, ahead);
    }
    vec3d.copy(next, last);
  }
  endPiece();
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
