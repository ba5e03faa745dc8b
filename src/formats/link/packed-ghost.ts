// A ghost, small enough for a link. It stays poses, since inputs would not outlive an edit or a correction.
import * as v from 'valibot';
import { InputError } from '../../layout/input-error.ts';
import { type Ghost, ROW, ROW_SIZE } from '../../sim/replay/ghost.ts';
import { GHOST_FACTS, LARGEST } from '../recordings/ghost-file.ts';
import { damagedLink, LINK_LIMITS } from './limits.ts';
import { correctionsOf, seriesFrom } from './series.ts';

const inThree = (first: number, step: number) => [0, 1, 2].map((axis) => ({ column: first + axis, step }));

/** How near each column is kept. Links that were sent depend on these, and on their order. */
const COLUMNS = [
  { column: ROW.TIME, step: 1 / 240 },
  { column: ROW.DISTANCE, step: 1 / 8 },
  ...inThree(ROW.POSITION, 1 / 8),
  ...inThree(ROW.FORWARD, 1 / 16),
  ...inThree(ROW.UP, 1 / 16),
];

const integer = v.pipe(v.number(), v.safeInteger());

export const PACKED_GHOST = v.object({
  ...GHOST_FACTS,
  rows: v.pipe(integer, v.minValue(2), v.maxValue(LINK_LIMITS.ghostRows)),
  /** The rows that were reached by a teleporter or a respawn. */
  cuts: v.array(integer),
  columns: v.pipe(v.array(v.string()), v.length(COLUMNS.length)),
});

type PackedGhost = v.InferOutput<typeof PACKED_GHOST>;

export function packGhost({ contest, layout, ship, shipName, lapTime, lapLength, rows }: Ghost): PackedGhost {
  const count = rows.length / ROW_SIZE;
  if (count > LINK_LIMITS.ghostRows) throw new InputError("the ghost's lap is too long for a link");
  const valuesIn = (column: number) =>
    Array.from({ length: count }, (_, row) => rows[row * ROW_SIZE + column]);
  return {
    contest,
    layout,
    ship,
    shipName,
    lapTime,
    lapLength,
    rows: count,
    cuts: valuesIn(ROW.CUT).flatMap((cut, row) => (cut ? row : [])),
    columns: COLUMNS.map(({ column, step }) => correctionsOf(valuesIn(column), step)),
  };
}

export function unpackGhost({ rows: count, cuts, columns, ...facts }: PackedGhost): Ghost {
  const rows = new Float32Array(count * ROW_SIZE);
  for (const [index, { column, step }] of COLUMNS.entries()) {
    const neverFalls = column === ROW.TIME || column === ROW.DISTANCE;
    seriesFrom(columns[index], count, step).forEach((value, row) => {
      const at = row * ROW_SIZE + column;
      rows[at] = neverFalls && row > 0 ? Math.max(value, rows[at - ROW_SIZE]) : value;
    });
  }
  for (const row of cuts) rows[row * ROW_SIZE + ROW.CUT] = 1;
  if (!rows.every((value) => Math.abs(value) <= LARGEST)) throw damagedLink("its ghost's lap is no lap");
  return { ...facts, rows };
}
