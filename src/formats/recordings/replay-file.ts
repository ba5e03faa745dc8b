// A replay as JSON. Ships and zones are stored whole, so the file flies the same whatever the defaults become.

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

const FORMAT = 'hoverline-replay';
const MIGRATIONS = FILE_MIGRATIONS.replay;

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

const REPLAY = v.object({
  layoutHash: v.string(),
  hash: v.string(),
  corrections: v.optional(v.array(v.string())),
  start: v.object({
    tick: count,
    floor: v.strictTuple([count, count, count]),
    height: v.number(),
    values: v.pipe(stateNumbers, v.length(SNAPSHOT_SIZE)),
    named: v.optional(v.record(v.string(), stateNumbers)),
    lapTimes: v.array(setting),
  }),
  conditions: v.pipe(
    v.array(
      v.object({
        tick: count,
        play: storedWhole(PLAY_KEYS),
        zones: v.pipe(v.array(storedWhole(ZONE_KEYS)), v.maxLength(LIMITS.zones)),
        jumpZones: v.optional(v.pipe(v.array(storedWhole(JUMP_ZONE_KEYS)), v.maxLength(LIMITS.zones)), []),
      }),
    ),
    v.minLength(1),
  ),
  layout: v.optional(v.unknown()),
  inputs: v.custom<number[]>(
    (value) => Array.isArray(value) && value.length % ROW_SIZE === 0 && value.every(isInput),
  ),
});

function isInput(value: number, at: number): boolean {
  return Number.isInteger(value) && (at % ROW_SIZE === 0 ? value > 0 : Math.abs(value) <= CONTROL_STEPS);
}

/** A project, without the picture and the imported file, which no run needs and either of which can outweigh it. */
const carried = (layout: Layout): unknown =>
  JSON.parse(projectText({ ...layout, reference: null, ctlSource: undefined }));

function readCarried(project: unknown, replay: Replay): Layout {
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

export function writeReplay(replay: Replay): string {
  const layout = replay.layout && carried(replay.layout);
  const conditions = replay.conditions.map((entry) => ({
    ...entry,
    zones: entry.zones.map(withoutId),
    jumpZones: entry.jumpZones?.length ? entry.jumpZones.map(withoutId) : undefined,
  }));
  return `${JSON.stringify({ format: FORMAT, version: MIGRATIONS.version, ...replay, conditions, layout })}\n`;
}

function parse(bytes: Uint8Array): { format?: unknown; version?: unknown } | null {
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError('this is not a Hoverline replay, or it is cut short: it is not valid JSON');
  }
}

export function readReplay(bytes: Uint8Array): Replay {
  const json = parse(bytes);
  if (json?.format !== FORMAT) throw new InputError('this is not a Hoverline replay');
  if (typeof json.version !== 'number') throw new InputError('this replay is damaged at version');
  if (!MIGRATIONS.knows(json.version)) {
    throw new InputError(
      `this replay is of version ${json.version}, and Hoverline flies version ${MIGRATIONS.version}`,
    );
  }
  const result = v.safeParse(REPLAY, MIGRATIONS.upgrade(json, json.version), { abortEarly: true });
  if (!result.success) throw new InputError(`this replay is damaged at ${v.getDotPath(result.issues[0])}`);
  const { layout, ...run } = result.output;
  const { conditions, inputs } = run;
  const seconds = inputs.reduce((sum, value, at) => (at % ROW_SIZE === 0 ? sum + value : sum), 0) / TICK_RATE;
  if (seconds > LONGEST_RUN)
    throw new InputError(`this replay lasts over ${LONGEST_RUN} seconds, which is the limit`);
  const replay = {
    ...run,
    conditions: conditions.map((entry) => ({
      ...entry,
      zones: entry.zones.map((zone) => createZone(zone)),
      jumpZones: entry.jumpZones.map((zone) => createJumpZone(zone)),
    })),
  };
  return layout === undefined ? replay : { ...replay, layout: readCarried(layout, replay) };
}
