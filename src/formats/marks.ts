// What a file is, by the marks that its format puts in it. A CTL has none, nor does a rules file without a title.
import { DEFAULT_SHIP_STATS } from '../layout/ship.ts';
import { hasChecksum } from './rct/decode.ts';

/** The extension of a format, or a word for one that shares its extension with another. */
export type Mark =
  | `.${'json' | 'trm' | 'td6' | 'nltrack' | 'nlelem' | 'nl2elem' | 'csv' | 'png' | 'jpg' | 'webp'}`
  | `.${'glb' | 'obj' | 'svg'}`
  | `.${'geojson' | 'gpx' | 'kml'}`
  | 'replay'
  | 'race'
  | 'ghost'
  | 'zones'
  | 'ship'
  | 'rules';

/** Bytes in which a signature, a title or the names of columns are looked for. */
const HEAD = 64 * 1024;

const SIGNATURES: readonly (readonly [Mark, RegExp])[] = [
  ['.trm', /^\nTrack Mesh/],
  ['.nltrack', /^NLIM\0/],
  ['.nlelem', /^MELE\0/],
  ['.glb', /^glTF/],
  ['.png', /^\x89PNG\r\n/],
  ['.jpg', /^\xff\xd8\xff/],
  ['.webp', /^RIFF.{4}WEBP/s],
];

const JSON_FORMATS = new Map<string | undefined, Mark>([
  ['hoverline', '.json'],
  ['hoverline-replay', 'replay'],
  ['hoverline-race', 'race'],
  ['hoverline-ghost', 'ghost'],
]);

/** The outermost object's word for `name`, wherever it stands among the keys, and even if the text is cut short after it. */
function wordOf(name: string, json: string): string | undefined {
  const key = new RegExp(`"${name}"\\s*:\\s*"([\\w-]+)"`, 'y');
  for (let at = 0, depth = 0, quoted = false; at < json.length; at++) {
    const character = json[at];
    if (quoted) {
      if (character === '\\') at++;
      quoted = character !== '"';
    } else if (character === '"') {
      key.lastIndex = at;
      const word = depth === 1 && key.exec(json)?.[1];
      if (word) return word;
      quoted = true;
    } else if (character === '{') depth++;
    else if (character === '}') depth--;
  }
  return undefined;
}

const GEOJSON_TYPE = /^((Feature|Geometry)(Collection)?|(Multi)?(Point|LineString|Polygon))$/i;

function markOfJson(json: string): Mark | undefined {
  const ours = JSON_FORMATS.get(wordOf('format', json));
  return ours ?? (GEOJSON_TYPE.test(wordOf('type', json) ?? '') ? '.geojson' : undefined);
}

function markOfXml(xml: string): Mark | undefined {
  const names = new Set(
    xml
      .replace(/<!--.*?(-->|$)/gs, '')
      .toLowerCase()
      .match(/(?<=<)[\w:.-]+/g),
  );
  if (names.has('svg') || names.has('svg:svg')) return '.svg';
  if (names.has('zone')) return 'zones';
  if (names.has('element') && names.has('vertex')) return '.nl2elem';
  return Object.keys(DEFAULT_SHIP_STATS).some((stat) => names.has(stat.toLowerCase())) ? 'ship' : undefined;
}

const MAP_ROOT = /^(?:<[?!][^>]*>\s*)*<(gpx|kml)[\s>]/;
const RULE_TITLE = /^[ \t]*\[ *(\w+IntersectionSolutions|AllowedOverrides) *\]/im;
const SPLINE_COLUMNS = [/\bpos[ _-]?x\b/i, /\bfront[ _-]?x\b/i, /\bleft[ _-]?x\b/i];
/** A statement of three numbers. Nothing else that is read starts a line with a lone v. */
const OBJ_VERTEX = /^[ \t]*v([ \t]+[-+]?[\d.][\d.,e+-]*){3}/m;

function markOfText(bytes: Uint8Array): Mark | undefined {
  const decoder = new TextDecoder();
  const head = decoder.decode(bytes.subarray(0, HEAD)).trimStart();
  if (head.startsWith('{')) return markOfJson(decoder.decode(bytes));
  const map = MAP_ROOT.exec(head)?.[1];
  if (map) return map === 'gpx' ? '.gpx' : '.kml';
  if (head.startsWith('<')) return markOfXml(decoder.decode(bytes));
  if (RULE_TITLE.test(head)) return 'rules';
  if (OBJ_VERTEX.test(head)) return '.obj';
  return SPLINE_COLUMNS.every((column) => column.test(head)) ? '.csv' : undefined;
}

/** A file that has a mark may still be damaged: its reader says how. */
export function markOf(bytes: Uint8Array): Mark | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const signed = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  return signed ?? markOfText(bytes) ?? (hasChecksum(bytes) ? '.td6' : undefined);
}
