// The project file's keys. Each object's schema names its keys once, for reading, writing and spotting strays.
import * as v from 'valibot';
import { DEFAULT_NODE, DEFAULT_ROUTE, DEFAULT_SHAPE, EMPTY_LAYOUT } from '../../layout/create.ts';
import {
  DEFAULT_PLAY_SETTINGS,
  PHYSICS_MODES,
  SPEED_CLASSES,
  SPEED_MODES,
} from '../../layout/play-settings.ts';
import { DEFAULT_SHIP, DEFAULT_SHIP_STATS } from '../../layout/ship.ts';
import { DEFAULT_ZONE } from '../../layout/zone.ts';
import { EASINGS } from '../../math/easing.ts';
import type { Triple } from '../../math/vector.ts';
import { NETWORKS } from '../../rules/networks.ts';
import { choiceNamed, listed } from '../io/text.ts';
import { ASSUMED_READING, DEFAULT_REFERENCE } from './defaults.ts';

const AN_OBJECT = 'an object';
const number = v.number('a number');
const text = v.string('text');
const flag = v.boolean('true or false');
const index = v.pipe(number, v.integer('a whole number'), v.minValue(0, '0 or more'));
const vector = v.custom<Triple>(
  (value) => Array.isArray(value) && value.length === 3 && value.every((part) => typeof part === 'number'),
  'a list of three numbers',
);
const colour = v.pipe(text, v.regex(/^#[0-9a-f]{6}$/i, 'a colour such as "#3fa0ff"'));

function object<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.object(entries, AN_OBJECT);
}

function list<const Item extends v.GenericSchema>(item: Item) {
  return v.array(item, 'a list');
}

function choice<const T extends string>(choices: readonly T[], fallback: T) {
  // The physics modes look like numbers, and get written as such.
  const spelled = v.transform((name: unknown) =>
    typeof name === 'object' ? name : (choiceNamed(choices, `${name}`) ?? name),
  );
  return v.optional(v.pipe(v.unknown(), spelled, v.picklist(choices, `one of ${listed(choices)}`)), fallback);
}

type Plain = number | boolean | string | Triple;

/** An optional key for each plain value of `defaults`, of that value's type. Other keys need their own. */
function keysLike<T extends object>(defaults: T) {
  const schemas: Record<string, v.GenericSchema> = { number, boolean: flag, string: text, object: vector };
  const entries = Object.entries(defaults).map(([key, value]) => [
    key,
    v.optional(schemas[typeof value], value),
  ]);
  return Object.fromEntries(entries) as {
    -readonly [K in keyof T as T[K] extends Plain ? K : never]: v.OptionalSchema<v.GenericSchema<T[K]>, T[K]>;
  };
}

const node = object({
  position: vector,
  ...keysLike(DEFAULT_NODE),
  shape: v.optional(object(keysLike(DEFAULT_SHAPE))),
  interpolation: choice(EASINGS, DEFAULT_NODE.interpolation),
});

const route = object({
  ...keysLike(DEFAULT_ROUTE),
  network: choice(NETWORKS, DEFAULT_ROUTE.network),
  entranceSmoothing: v.optional(index, DEFAULT_ROUTE.entranceSmoothing),
  exitSmoothing: v.optional(index, DEFAULT_ROUTE.exitSmoothing),
  link: v.nullish(index, null),
  colours: v.nullish(object({ floor: colour, walls: colour, supports: colour }), null),
  nodes: list(node),
});

const ship = object({
  name: v.optional(text, DEFAULT_SHIP.name),
  stats: v.optional(object(keysLike(DEFAULT_SHIP_STATS)), {}),
});

const play = object({
  ...keysLike(DEFAULT_PLAY_SETTINGS),
  speedClass: choice(SPEED_CLASSES, DEFAULT_PLAY_SETTINGS.speedClass),
  physics: choice(PHYSICS_MODES, DEFAULT_PLAY_SETTINGS.physics),
  speedMode: choice(SPEED_MODES, DEFAULT_PLAY_SETTINGS.speedMode),
  ship: v.optional(ship),
});

/** Only a picture that is in the file: a project never makes the page fetch an address. */
const picture = v.pipe(text, v.startsWith('data:image/', 'a data: URL of an image'));

const ctlSource = object({
  reading: v.optional(object(keysLike(ASSUMED_READING)), {}),
  base64: text,
});

export const PROJECT = object({
  format: text,
  version: number,
  ...keysLike(EMPTY_LAYOUT),
  start: v.nullish(object({ route: v.optional(index, 0), node: v.optional(index, 0) })),
  play: v.optional(play, {}),
  routes: list(route),
  zones: v.optional(list(object(keysLike(DEFAULT_ZONE))), []),
  reference: v.nullish(object({ ...keysLike(DEFAULT_REFERENCE), data: v.nullish(picture, null) }), null),
  rules: v.nullish(list(object({ name: text, text })), null),
  ctlSource: v.optional(ctlSource),
});

export type Project = v.InferOutput<typeof PROJECT>;

/** Where an issue lies, such as `routes[0].nodes[3].tilt`, and what is wrong there. */
export function describeIssue({ path, message, input }: v.BaseIssue<unknown>): string {
  const steps = (path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  const place = steps.join('').slice(1);
  return input === undefined ? `${place} is missing` : `${place} must be ${message}`;
}
