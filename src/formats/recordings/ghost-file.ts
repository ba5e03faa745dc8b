// A ghost as JSON, to keep beside a layout or to send to someone.

import * as v from 'valibot';
import { InputError } from '../../layout/input-error.ts';
import { type Ghost, ROW, ROW_SIZE } from '../../sim/replay/ghost.ts';
import type { Bytes } from '../format.ts';
import { decodeText, encodeText } from '../io/text.ts';
import { FILE_MIGRATIONS } from '../migrations.ts';

const FORMAT = 'hoverline-ghost';
const MIGRATIONS = FILE_MIGRATIONS.ghost;
/** Far beyond any coordinate, time or distance, and well within a 32-bit float. */
export const LARGEST = 1e9;

const value = v.pipe(v.number(), v.minValue(-LARGEST), v.maxValue(LARGEST));
const positive = v.pipe(value, v.gtValue(0));
const neverFalls = (rows: number[][], column: number) =>
  rows.every((row, i) => i === 0 || row[column] >= rows[i - 1][column]);

const IN_PRESENT_VERSION = v.pipe(
  v.looseObject({
    format: v.literal(FORMAT),
    version: v.custom<number>(
      (version) => MIGRATIONS.knows(version),
      `this Hoverline reads ghosts up to version ${MIGRATIONS.version}`,
    ),
  }),
  v.transform((json) => MIGRATIONS.upgrade(json, json.version)),
);

/** @internal All of a ghost but its rows. */
export const GHOST_FACTS = {
  contest: v.string(),
  layout: v.string(),
  ship: v.string(),
  layoutName: v.optional(v.string()),
  layoutId: v.optional(v.string()),
  shipName: v.optional(v.string()),
  lapTime: positive,
  lapLength: positive,
};

const GHOST = v.object({
  ...GHOST_FACTS,
  rows: v.pipe(
    v.array(v.pipe(v.array(value), v.length(ROW_SIZE))),
    v.minLength(2),
    v.check(
      (rows) => neverFalls(rows, ROW.TIME) && neverFalls(rows, ROW.DISTANCE),
      'times and distances must not fall',
    ),
  ),
});

export function writeGhost(ghost: Ghost): Bytes {
  const { contest, layout, ship, layoutName, layoutId, shipName, lapTime, lapLength, rows } = ghost;
  const facts = { contest, layout, ship, layoutName, layoutId, shipName, lapTime, lapLength };
  const listed = Array.from({ length: rows.length / ROW_SIZE }, (_, row) =>
    Array.from(rows.subarray(row * ROW_SIZE, (row + 1) * ROW_SIZE), (each) => Number(each.toFixed(4))),
  );
  return encodeText(JSON.stringify({ format: FORMAT, version: MIGRATIONS.version, ...facts, rows: listed }));
}

export function readGhost(bytes: Uint8Array): Ghost {
  const result = v.safeParse(
    v.pipe(v.string(), v.parseJson(), IN_PRESENT_VERSION, GHOST),
    decodeText(bytes),
    {
      abortEarly: true,
    },
  );
  if (!result.success) {
    const [issue] = result.issues;
    const where = v.getDotPath(issue);
    const foreign = where === null || where === 'format';
    throw new InputError(
      foreign ? 'this is not a Hoverline ghost, or it is cut short' : `${where}: ${issue.message}`,
    );
  }
  const { rows, ...facts } = result.output;
  return { ...facts, rows: Float32Array.from(rows.flat()) };
}
