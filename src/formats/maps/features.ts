// The lines among GeoJSON's features. GPX and KML come this way too.
import { InputError } from '../../layout/input-error.ts';
import { counted, quote, toNumber } from '../io/text.ts';
import { MOST_POINTS } from '../lines/drawing.ts';
import type { Place } from './projection.ts';
import type { Way } from './ways.ts';

export const TOO_MANY = `the limit is ${counted(MOST_POINTS, 'point')}; cut the file down to the track`;
const DEEPEST = 8;

const COLLECTIONS = new Map([
  ['featurecollection', 'features'],
  ['geometrycollection', 'geometries'],
]);
const LISTS_ABOVE_LINES = new Map([
  ['linestring', 0],
  ['multilinestring', 1],
  ['polygon', 1],
  ['multipolygon', 2],
]);

/** A key's value, in any letter case, of what may not be an object. */
export function memberOf(json: unknown, key: string): unknown {
  if (typeof json !== 'object' || json === null) return undefined;
  return Object.entries(json).find(([name]) => name.toLowerCase() === key)?.[1];
}

export function textOf(json: unknown, key: string): string {
  const value = memberOf(json, key);
  return typeof value === 'string' ? value.trim() : '';
}

/** Scripts that convert a table often leave its numbers as text. */
const unquoted = <T>(value: T) => (typeof value === 'string' ? toNumber(value) : value);

const PIT_LANE = /\bpit|\bbox(es|engasse)?\b|\bstands\b/i;

/** Makes a place of a file's coordinates, or refuses them. */
type Locate = (coordinates: Place, where: string) => Place;
type Label = Pick<Way, 'name' | 'isSideRoad'>;

function labelOf(feature: unknown): Label {
  const properties = memberOf(feature, 'properties');
  const tags = memberOf(properties, 'tags') ?? properties;
  const name = textOf(tags, 'name') || textOf(tags, 'title');
  return {
    name,
    isSideRoad: [name, textOf(tags, 'raceway'), textOf(tags, 'service')].some((tag) => PIT_LANE.test(tag)),
  };
}

export class Features {
  readonly ways: Way[] = [];
  /** Points that stand alone, in the file's order. */
  readonly marks: Place[] = [];
  private count = 0;

  constructor(
    json: unknown,
    private readonly locate: Locate,
  ) {
    this.add(json, '', { name: '' }, 0);
  }

  private list(json: unknown, path: string): unknown[] {
    if (Array.isArray(json)) return json;
    throw new InputError(`${path} must be a list`);
  }

  private place(json: unknown, path: string): Place {
    if (++this.count > MOST_POINTS) throw new InputError(TOO_MANY);
    const [x, y, height = null] = Array.isArray(json) ? json.slice(0, 3).map(unquoted) : [];
    if (Number.isFinite(x) && Number.isFinite(y) && (height === null || Number.isFinite(height)))
      return this.locate([x, y, height ?? Number.NaN], path);
    throw new InputError(`${path} must be two or three numbers: a longitude, a latitude and a height`);
  }

  /** `depth` lists stand between `json` and a line. */
  private addLines(json: unknown, path: string, depth: number, label: Label & Pick<Way, 'closed'>): void {
    const items = this.list(json, path);
    if (depth > 0) {
      for (const [index, item] of items.entries()) this.addLines(item, `${path}[${index}]`, depth - 1, label);
      return;
    }
    const places = items.map((item, index) => this.place(item, `${path}[${index}]`));
    if (places.length > 1) this.ways.push({ ...label, places });
  }

  private add(json: unknown, path: string, label: Label, depth: number): void {
    if (depth > DEEPEST) throw new InputError(`collections lie more than ${DEEPEST} deep within each other`);
    const at = (key: string) => [memberOf(json, key), path ? `${path}.${key}` : key] as const;
    const type = textOf(json, 'type');
    const kind = type.toLowerCase();
    const [members, lists] = [COLLECTIONS.get(kind), LISTS_ABOVE_LINES.get(kind)];
    const [coordinates, where] = at('coordinates');
    if (members) {
      const [list, within] = at(members);
      for (const [index, member] of this.list(list, within).entries())
        this.add(member, `${within}[${index}]`, label, depth + 1);
    } else if (kind === 'feature') {
      if (memberOf(json, 'geometry') !== null) this.add(...at('geometry'), labelOf(json), depth + 1);
    } else if (lists !== undefined) {
      this.addLines(coordinates, where, lists, kind.endsWith('polygon') ? { ...label, closed: true } : label);
    } else if (kind === 'multipoint') {
      for (const [index, item] of this.list(coordinates, where).entries())
        this.marks.push(this.place(item, `${where}[${index}]`));
    } else if (kind === 'point') {
      this.marks.push(this.place(coordinates, where));
    } else {
      const found = type ? `its type is ${quote(type)}` : 'it has no "type"';
      throw new InputError(`${path || 'this'} is not GeoJSON: ${found}`);
    }
  }
}
