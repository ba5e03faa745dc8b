// A replay as JSON. Ships and zones are stored whole, so the file flies the same whatever the defaults become.
import * as v from 'valibot';
import { createZone } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import { LIMITS } from '../../layout/limits.ts';
import { PHYSICS_MODES, SPEED_CLASSES, SPEED_MODES } from '../../layout/play-settings.ts';
import { DEFAULT_SHIP_STATS } from '../../layout/ship.ts';
import { DEFAULT_ZONE } from '../../layout/zone.ts';
import { CONTROL_STEPS } from '../../sim/controls.ts';
import { type Replay, ROW_SIZE } from '../../sim/replay/replay.ts';
import { SNAPSHOT_SIZE } from '../../sim/simulation.ts';
import { LONGEST_RUN, TICK_RATE } from '../../sim/tick.ts';

const FORMAT = 'hoverline-replay';
/** A change to the flight model or the snapshot needs a new version, and a way to go on opening this one. */
const VERSION = 1;

const within = (limit: number) => v.pipe(v.number(), v.minValue(-limit), v.maxValue(limit));
const setting = within(LIMITS.setting);
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** An object with the keys of `model`, and values of the same types. */
function shapedLike<T extends object>(model: T): v.GenericSchema<T> {
  const schemas: Record<string, v.GenericSchema> = {
    number: setting,
    boolean: v.boolean(),
    string: v.string(),
    object: v.strictTuple([setting, setting, setting]),
  };
  const entries = Object.entries(model).map(([key, value]) => [key, schemas[typeof value]]);
  return v.object(Object.fromEntries(entries)) as v.GenericSchema as v.GenericSchema<T>;
}

const REPLAY = v.object({
  layoutHash: v.string(),
  hash: v.string(),
  start: v.object({
    tick: count,
    floor: v.strictTuple([count, count, count]),
    height: v.number(),
    values: v.pipe(v.array(within(1e12)), v.length(SNAPSHOT_SIZE)),
    lapTimes: v.array(setting),
  }),
  conditions: v.pipe(
    v.array(
      v.object({
        tick: count,
        play: v.object({
          speedClass: v.picklist(SPEED_CLASSES),
          physics: v.picklist(PHYSICS_MODES),
          speedMode: v.picklist(SPEED_MODES),
          hyperspeed: v.boolean(),
          meshFloor: v.boolean(),
          ship: v.object({ name: v.string(), stats: shapedLike(DEFAULT_SHIP_STATS) }),
        }),
        zones: v.pipe(v.array(shapedLike(DEFAULT_ZONE)), v.maxLength(LIMITS.zones)),
      }),
    ),
    v.minLength(1),
  ),
  inputs: v.custom<number[]>(
    (value) => Array.isArray(value) && value.length % ROW_SIZE === 0 && value.every(isInput),
  ),
});

function isInput(value: number, at: number): boolean {
  return Number.isInteger(value) && (at % ROW_SIZE === 0 ? value > 0 : Math.abs(value) <= CONTROL_STEPS);
}

export function writeReplay(replay: Replay): string {
  const withoutIds = (key: string, value: unknown) => (key === 'id' ? undefined : value);
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...replay }, withoutIds)}\n`;
}

function parse(bytes: Uint8Array): { format?: unknown; version?: unknown } | null {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError('this is not a Hoverline replay, or it is cut short: it is not valid JSON');
  }
}

export function readReplay(bytes: Uint8Array): Replay {
  const json = parse(bytes);
  if (json?.format !== FORMAT) throw new InputError('this is not a Hoverline replay');
  if (json.version !== VERSION) {
    throw new InputError(
      `this replay is of version ${Number(json.version)}, and Hoverline flies version ${VERSION}`,
    );
  }
  const result = v.safeParse(REPLAY, json, { abortEarly: true });
  if (!result.success) throw new InputError(`this replay is damaged at ${v.getDotPath(result.issues[0])}`);
  const { conditions, inputs } = result.output;
  const seconds = inputs.reduce((sum, value, at) => (at % ROW_SIZE === 0 ? sum + value : sum), 0) / TICK_RATE;
  if (seconds > LONGEST_RUN)
    throw new InputError(`this replay lasts over ${LONGEST_RUN} seconds, which is the limit`);
  return {
    ...result.output,
    conditions: conditions.map((entry) => ({ ...entry, zones: entry.zones.map((zone) => createZone(zone)) })),
  };
}
