// What a decoded TD4 or TD6 file says: its ride, pieces, colours and the statistics of its test run.
import { InputError } from '../../layout/input-error.ts';
import type { RouteColours } from '../../layout/layout.ts';
import { rounded } from '../fit/sample.ts';
import { type Piece, pieceOf } from './pieces.ts';
import { TD4_PALETTE, TD4_RIDES, TD6_PALETTE, TD6_RIDES } from './rides.ts';

const RIDE_TYPE = 0;
const VERSION = 7;
const END_OF_PIECES = 0xff;
const HANGING = 0x40;
const MAZE = 20;
const TOWER_PIECES = [66, 67];
/** On a ride without track these codes are base plates. */
const BASE_PLATES = [95, 110, 111, 115, 116, 118, 119, 121, 122, 123];
/** The longest list that fits the second game's files is about 12,000. */
const MOST_PIECES = 16_000;

const FIRST_GAME = { rides: TD4_RIDES, palette: TD4_PALETTE, statistics: 0x29, dropMetres: 3 / 8 };

/**
 * By version number. `colours` are the offsets of the spine's, the rails' and the supports'. `dropMetres` is what the game
 * shows for each stored step of a drop, which is less than the track is built to.
 */
const VERSIONS = [
  { ...FIRST_GAME, game: 'RollerCoaster Tycoon', pieces: 0x38, colours: [0x20, 0x21, 0x22] },
  { ...FIRST_GAME, game: 'RollerCoaster Tycoon with expansions', pieces: 0xc4, colours: [0x38, 0x3c, 0x40] },
  {
    game: 'RollerCoaster Tycoon 2',
    rides: TD6_RIDES,
    palette: TD6_PALETTE,
    statistics: 0x51,
    dropMetres: 3 / 4,
    pieces: 0xa3,
    colours: [0x60, 0x64, 0x68],
  },
];
type Version = (typeof VERSIONS)[number];

/** The game's units of speed, in km/h, and of acceleration, in g. */
const SPEED_UNIT = 2.25 * 1.609344;
const G_UNIT = 0.32;
const GREY = 1;

export interface Design {
  readonly game: string;
  readonly ride: string;
  readonly pieces: readonly Piece[];
  readonly colours: RouteColours;
  /** All zero if the ride was saved without a test run. */
  readonly stored: ReturnType<typeof storedStatistics>;
}

function storedStatistics(bytes: Uint8Array, { statistics, dropMetres }: Version) {
  const view = new DataView(bytes.buffer, bytes.byteOffset + statistics);
  const g = (value: number) => rounded(value * G_UNIT, 100);
  return {
    topSpeedKmh: Math.round(view.getUint8(0) * SPEED_UNIT),
    averageSpeedKmh: Math.round(view.getUint8(1) * SPEED_UNIT),
    lengthM: view.getUint16(2, true),
    positiveG: g(view.getUint8(4)),
    negativeG: g(view.getInt8(5)),
    lateralG: g(view.getUint8(6)),
    inversions: view.getUint8(7) & 0x1f,
    drops: view.getUint8(8) & 0x3f,
    highestDropM: rounded(view.getUint8(9) * dropMetres, 10),
    excitement: view.getUint8(10) / 10,
    intensity: view.getUint8(11) / 10,
    nausea: view.getUint8(12) / 10,
  };
}

function versionOf(bytes: Uint8Array): Version {
  const number = (bytes[VERSION] ?? 0) >> 2;
  const version = VERSIONS[number];
  if (!version) {
    const what = number === VERSIONS.length ? 'an OpenRCT2 .td7 design' : `a design of version ${number}`;
    throw new InputError(`unpacked byte ${VERSION}: this is ${what}; only .td4 and .td6 designs are read`);
  }
  if (bytes.length > version.pieces) return version;
  throw new InputError(
    `the design is cut short: it unpacks to ${bytes.length} bytes, which end in its header`,
  );
}

/** Pairs of a code and its flags. */
function readElements(bytes: Uint8Array, start: number): number[][] {
  const elements: number[][] = [];
  for (let at = start; bytes[at] !== END_OF_PIECES; at += 2) {
    if (at + 2 >= bytes.length) {
      throw new InputError(
        `the design is cut short: its pieces run to its last unpacked byte, ${bytes.length}`,
      );
    }
    if (elements.push([bytes[at], bytes[at + 1]]) > MOST_PIECES) {
      throw new InputError(
        `the design has over ${MOST_PIECES.toLocaleString('en-US')} pieces, which is the limit`,
      );
    }
  }
  if (elements.length === 0) throw new InputError(`unpacked byte ${start}: the design has no pieces`);
  return elements;
}

function refuseRide(what: string): never {
  throw new InputError(
    `this is ${what}, which has no track to fly; coasters and other tracked rides are read`,
  );
}

export function readDesign(bytes: Uint8Array): Design {
  const version = versionOf(bytes);
  const type = bytes[RIDE_TYPE];
  if (type === MAZE) refuseRide('a maze');
  const elements = readElements(bytes, version.pieces);
  const ride = version.rides[type];
  if (!ride && elements.every(([code]) => BASE_PLATES.includes(code))) refuseRide('a flat ride');
  if (elements.every(([code]) => TOWER_PIECES.includes(code)))
    refuseRide(`a tower${ride ? ` (${ride})` : ''}`);
  const [floor, walls, supports] = version.colours.map(
    (at) => version.palette[bytes[at]] ?? version.palette[GREY],
  );
  return {
    game: version.game,
    ride: ride ?? `ride type ${type}`,
    pieces: elements.map(([code, flags]) => pieceOf(code, (flags & HANGING) !== 0)),
    colours: { floor, walls, supports },
    stored: storedStatistics(bytes, version),
  };
}
