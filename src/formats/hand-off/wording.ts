// The list for Unity, as a person reads it.
import type { Route } from '../../layout/layout.ts';
import { SPEED_CLASSES } from '../../layout/modes.ts';
import type { Triple } from '../../math/vector.ts';
import { shownName } from '../../track/route-names.ts';
import { table } from '../io/table.ts';
import { oneLine } from '../io/text.ts';
import type { FloorPlace, HandedJumpZone, HandOffList } from './list.ts';

const TRM_NUMBERS = [
  "Set these in Unity's Track Editor. Numbers are this TRM's, and count from 0:",
  'section s has floor tiles 2s, on the right, and 2s + 1, on the left.',
];
const CTL_NUMBERS = [
  "Set these in Unity's Track Editor. The Layout Creator cuts its own sections, so",
  'with its mesh go by the positions. Tile and section numbers hold only for a TRM',
  "exported from Hoverline, and route and node numbers are the open layout's.",
];

/** "3, 8–11, 14", from numbers that rise. */
export function rangesOf(numbers: readonly number[]): string {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}–${lasts[at]}`)).join(', ');
}

const vector = (values: Triple, digits = 2) =>
  `(${values.map((value) => Number(value.toFixed(digits))).join(', ')})`;
const where = ({ route, node, at }: FloorPlace) =>
  `route ${route}, node ${node}${at > 0 ? ` + ${Math.round(100 * at)}%` : ''}`;
const inFull = (place: FloorPlace) =>
  `section ${place.section}: ${where(place)}, at ${vector(place.position)}`;

/** Nothing, if it has no rows. */
function block(title: string, heads: readonly string[], rows: readonly (string | number)[][]): string[] {
  return rows.length > 0 ? ['', title, ...table([heads, ...rows])] : [];
}

function summaryOf({ startLine, tiles, recharge, pitEntrances }: HandOffList): string[] {
  const painted = { Spawn: tiles.spawn, Speed: tiles.speed, Weapon: tiles.weapon, Recharge: tiles.recharge };
  return table([
    ...Object.entries(painted).flatMap(([type, numbers]) =>
      numbers.length > 0 ? [[`${type} tiles`, rangesOf(numbers)]] : [],
    ),
    ...(startLine ? [['Start line', inFull(startLine)]] : []),
    ...pitEntrances.map((entrance) => ['Pit entrance', inFull(entrance)]),
    ...recharge.flatMap(({ from, to }) => [
      ['Recharge from', inFull(from)],
      ['Recharge to', inFull(to)],
    ]),
  ]);
}

function jumpZoneLines({
  name,
  position,
  rotation,
  scale,
  direction,
  engine,
  push,
}: HandedJumpZone): string[] {
  return [
    '',
    `Jump zone "${oneLine(name)}"`,
    ...table([
      ['Position', vector(position, 3)],
      ['Rotation', vector(rotation, 3)],
      ['Scale', vector(scale, 3)],
      ['Push direction', vector(direction, 3)],
    ]),
    '',
    ...table([
      ['Class', ...SPEED_CLASSES],
      ['Acceleration Multiplier', ...engine],
      ['Push Speed', ...push],
    ]),
  ];
}

/** Names have a table of their own, to keep the others narrow. */
export function linesOf(list: HandOffList, routes: readonly Route[]): string[] {
  const { numbersAreTheFiles, cautions, places, pads3d, jumpZones } = list;
  const paragraphs = [summaryOf(list), cautions].filter((lines) => lines.length > 0);
  return [
    ...(numbersAreTheFiles ? TRM_NUMBERS : CTL_NUMBERS),
    ...paragraphs.flatMap((lines) => ['', ...lines]),
    ...block(
      'The routes that have names:',
      ['Route', 'Name'],
      routes.map((route, index) => [index, shownName(route)]).filter(([, name]) => name),
    ),
    ...block(
      'Where the tiles are, from the front of the grid:',
      ['Type', 'Tile', 'Section', 'Side', 'Place', 'Middle'],
      places.map((place) => [
        place.type,
        place.tile,
        place.section,
        place.side,
        where(place),
        vector(place.position),
      ]),
    ),
    ...block(
      "3D pads, which 2280 uses in place of tiles. A rotation's Y is the heading:",
      ['Type', 'Section', 'Position', 'Rotation'],
      pads3d.map(({ kind, section, position, rotation }) => [
        kind,
        section,
        vector(position),
        vector(rotation, 1),
      ]),
    ),
    ...jumpZones.flatMap(jumpZoneLines),
  ];
}

/** A CTL's says nothing in numbers that are not its own. */
export function briefOf({ numbersAreTheFiles, startLine, tiles, places }: HandOffList): string {
  const { section, position } = startLine as FloorPlace;
  const line = `In Unity, the start line is ${numbersAreTheFiles ? `section ${section}` : `at ${vector(position)}`}`;
  if (places.length === 0) return `${line}. The lap has no room for a grid.`;
  const [front, back] = [0, places.length - 1].map((slot) => vector(places[slot].position));
  return `${line}, and the spawn tiles ${numbersAreTheFiles ? `are ${rangesOf(tiles.spawn)}` : `run from ${front} back to ${back}`}.`;
}
