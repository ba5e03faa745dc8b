// What the files of one craft's replay and a race's share. Ships and zones are stored whole, so a file flies the same
// whatever the defaults become.

import * as v from 'valibot';
import { checkLimits } from '../../layout/check-limits.ts';
import { createJumpZone, createZone } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import { type KeyTable, type Row, TUPLES, withDefaults } from '../../layout/key-kinds.ts';
import { JUMP_ZONE_KEYS, PLAY_KEYS, ZONE_KEYS } from '../../layout/keys.ts';
import type { Layout } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import type { ZoneFrame } from '../../layout/zone.ts';
import { CONTROL_STEPS } from '../../sim/controls.ts';
import { isTrackOf } from '../../sim/replay/comparison.ts';
import { type Replay, ROW_SIZE } from '../../sim/replay/replay.ts';
import { SNAPSHOT_SIZE } from '../../sim/replay/snapshot.ts';
import { LONGEST_RUN, TICK_RATE } from '../../sim/tick.ts';
import { decodeText, encodeText } from '../io/text.ts';
import { FILE_MIGRATIONS } from '../migrations.ts';
import { readProject } from '../project/read-project.ts';
import { projectText } from '../project/write-project.ts';

const KINDS = {
  replay: { format: 'hoverline-replay', of: 'one craft' },
  race: { format: 'hoverline-race', of: 'a race' },
};

type Kind = keyof typeof KINDS;
type Flown = Pick<Replay, 'layoutHash' | 'conditions' | 'layout'>;

const within = (limit: number) => v.pipe(v.number(), v.minValue(-limit), v.maxValue(limit));
const setting = within(LIMITS.setting);
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

function schemaOf(row: Row): v.GenericSchema {
  switch (row.kind) {
    case 'flag':
      return v.boolean();
    case 'text':
      return v.string();
    case 'choice':
      return v.picklist(row.choices);
    case 'vector':
    case 'byClass':
      return v.pipe(v.array(setting), v.length(TUPLES[row.kind].size));
    case 'group':
      return storedWhole(row.table);
    case 'list':
      return v.array(storedWhole(row.table));
    default:
      return setting;
  }
}

/** Only a key that came after version 1 may be missing. */
function storedWhole<Values extends object>(table: KeyTable<Values>): v.GenericSchema<unknown, Values> {
  const entries = table.rows.map((row) => [row.key, row.later ? v.optional(schemaOf(row)) : schemaOf(row)]);
  return v.pipe(
    v.object(Object.fromEntries(entries)),
    v.transform((given) => withDefaults(table, given)),
  );
}

const stateNumbers = v.array(within(1e12));

export const START = v.object({
  tick: count,
  floor: v.strictTuple([count, count, count]),
  height: v.number(),
  values: v.pipe(stateNumbers, v.length(SNAPSHOT_SIZE)),
  named: v.optional(v.record(v.string(), stateNumbers)),
  lapTimes: v.array(setting),
});

const zonesOf = <Values extends object, Made>(table: KeyTable<Values>, create: (values: Values) => Made) =>
  v.pipe(
    v.array(storedWhole(table)),
    v.maxLength(LIMITS.zones),
    v.mapItems((values) => create(values)),
  );

const CONDITIONS = v.pipe(
  v.array(
    v.object({
      tick: count,
      play: storedWhole(PLAY_KEYS),
      zones: zonesOf(ZONE_KEYS, createZone),
      jumpZones: v.optional(zonesOf(JUMP_ZONE_KEYS, createJumpZone), []),
    }),
  ),
  v.minLength(1),
);

/** The entries that both kinds of file have. */
export const FLOWN = { layoutHash: v.string(), hash: v.string(), conditions: CONDITIONS };

export const INPUTS = v.custom<number[]>(
  (value) => Array.isArray(value) && value.length % ROW_SIZE === 0 && value.every(isInput),
);

function isInput(value: number, at: number): boolean {
  return Number.isInteger(value) && (at % ROW_SIZE === 0 ? value > 0 : Math.abs(value) <= CONTROL_STEPS);
}

/** Inputs that last too long are refused. */
export function checkedTicks(inputs: readonly number[]): number {
  const ticks = inputs.reduce((sum, value, at) => (at % ROW_SIZE === 0 ? sum + value : sum), 0);
  if (ticks > LONGEST_RUN * TICK_RATE)
    throw new InputError(`this replay lasts over ${LONGEST_RUN} seconds, which is the limit`);
  return ticks;
}

/** A project, without the picture, the blockout and the imported file, which no replay needs and any of which can outweigh it. */
const carried = (layout: Layout): unknown =>
  JSON.parse(projectText({ ...layout, reference: null, blockout: undefined, ctlSource: undefined }));

export function readCarried(project: unknown, replay: Flown): Layout {
  try {
    const { layout } = readProject(encodeText(JSON.stringify(project)));
    checkLimits(layout);
    if (!isTrackOf(replay, layout)) throw new InputError('it is not the one that was flown');
    return layout;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`this replay's layout: ${error.message}`) : error;
  }
}

const withoutId = ({ id: _id, ...zone }: ZoneFrame) => zone;

export function replayText(kind: Kind, replay: Flown): string {
  const layout = replay.layout && carried(replay.layout);
  const conditions = replay.conditions.map((entry) => ({
    ...entry,
    zones: entry.zones.map(withoutId),
    jumpZones: entry.jumpZones?.length ? entry.jumpZones.map(withoutId) : undefined,
  }));
  const head = { format: KINDS[kind].format, version: FILE_MIGRATIONS[kind].version };
  return `${JSON.stringify({ ...head, ...replay, conditions, layout })}\n`;
}

function parse(bytes: Uint8Array): { format?: unknown; version?: unknown } | null {
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError('this is not a Hoverline replay, or it is cut short: it is not valid JSON');
  }
}

/** A file of that kind and of any known version, as the present version's schema gives it. */
export function parseReplay<Output>(
  kind: Kind,
  schema: v.GenericSchema<unknown, Output>,
  bytes: Uint8Array,
): Output {
  const json = parse(bytes);
  const found = Object.values(KINDS).find(({ format }) => format === json?.format);
  if (!json || !found) throw new InputError('this is not a Hoverline replay');
  if (found !== KINDS[kind])
    throw new InputError(`this is a replay of ${found.of}, not of ${KINDS[kind].of}`);
  if (typeof json.version !== 'number') throw new InputError('this replay is damaged at version');
  const migrations = FILE_MIGRATIONS[kind];
  if (!migrations.knows(json.version)) {
    throw new InputError(
      `this replay is of version ${json.version}, and Hoverline flies version ${migrations.version}`,
    );
  }
  const result = v.safeParse(schema, migrations.upgrade(json, json.version), { abortEarly: true });
  if (!result.success) throw new InputError(`this replay is damaged at ${v.getDotPath(result.issues[0])}`);
  return result.output;
}
