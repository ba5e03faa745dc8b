// Whatever is done to a valid file, the outcome is a sound result or a one-line InputError.
// HOVERLINE_FUZZ_CASES sets the cases a format, and prints how they ended.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readShip } from '../../src/formats/game-xml/ship-xml.ts';
import { readZones } from '../../src/formats/game-xml/zone-xml.ts';
import { decodeText } from '../../src/formats/io/text.ts';
import { readLink } from '../../src/formats/link/link.ts';
import { packGhost } from '../../src/formats/link/packed-ghost.ts';
import { guessObjUse } from '../../src/formats/models/obj-use.ts';
import { readBlockout } from '../../src/formats/models/read-blockout.ts';
import { readProject } from '../../src/formats/project/read-project.ts';
import { writeProject } from '../../src/formats/project/write-project.ts';
import { readGhost, writeGhost } from '../../src/formats/recordings/ghost-file.ts';
import { readInputs } from '../../src/formats/recordings/inputs-csv.ts';
import { readRaceReplay, writeRaceReplay } from '../../src/formats/recordings/race-file.ts';
import { readReplay, writeReplay } from '../../src/formats/recordings/replay-file.ts';
import { extensionsWith, readLayout, writeLayout } from '../../src/formats/registry.ts';
import { createBlockout } from '../../src/layout/create.ts';
import { InputError } from '../../src/layout/input-error.ts';
import { parseRules } from '../../src/rules/parse.ts';
import { createControls } from '../../src/sim/controls.ts';
import { USUAL_RACE } from '../../src/sim/field/entrants.ts';
import { Race } from '../../src/sim/field/race.ts';
import { RacePlayback } from '../../src/sim/field/race-replay.ts';
import { Playback, Recorder } from '../../src/sim/replay/replay.ts';
import { Simulation } from '../../src/sim/simulation.ts';
import { PLAN } from '../../src/track/plan/plan.ts';
import { Track } from '../../src/track/track.ts';
import { layoutOf, routeThrough } from '../support/layouts.js';
import { glbOf, objOf, terrain } from '../support/terrain.js';
import {
  circleVertices,
  nlElement,
  nlTrack,
  OVAL,
  packed,
  unpackedDesign,
  withChecksum,
} from './curves/files.js';
import { damaged, damages } from './damage.js';
import { linkHolding } from './link/support.js';
import { geoJsonOf, gpxOf, kmlOf, placeAt, tableOf } from './maps/files.js';
import { glbHolding, objText, ring, SCENE, stripOf } from './models/files.js';
import { bytesOf, fixture, setPieces } from './support.js';

const CASES = Number(process.env.HOVERLINE_FUZZ_CASES ?? 300);

const written = async (name, layout) => (await writeLayout(name, layout)).bytes;
const bend = () => layoutOf(routeThrough([[0, 0, 0], { position: [1, 0.5, 4], tilt: 20 }, [4, 1, 7]]));
const forkAndJump = () => ({
  ...layoutOf(
    routeThrough([
      [0, 0, 0],
      { position: [0, 0, 12], jump: true },
      [0, -1, 16],
      { position: [1, 0, 20], tilt: 40 },
    ]),
    routeThrough([
      [-2, 0, 4],
      [-7, 0, 8],
    ]),
  ),
  sectionLength: 3,
});

function hasOnlyFiniteNumbers(value) {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || value === null || Object.values(value).every(hasOnlyFiniteNumbers);
}

/** A layout that is accepted can be built, and can be saved and opened again. */
const asLayout = (extension) => async (bytes, options) => {
  const result = await readLayout(`file${extension}`, bytes, options);
  const plans = new Track(result.layout).spans().map(({ plan, at }) => plan.subarray(at, at + PLAN.SIZE));
  if (!plans.every((plan) => plan.every(Number.isFinite))) throw new Error('The track is not finite.');
  expect(() => readProject(writeProject(result.layout).bytes)).not.toThrow();
  return result;
};

const withBlockout = () =>
  written('a.json', {
    ...bend(),
    blockout: createBlockout(terrain({ triangles: 18 }), { turn: 30, scale: 2 }),
  });

/** A blockout that is accepted can be saved and opened again. */
const asBlockout = (extension) => async (bytes) => {
  const { blockout } = await readBlockout(`file${extension}`, bytes);
  expect(() => readProject(writeProject({ ...bend(), blockout }).bytes)).not.toThrow();
  return blockout;
};

const ARC = { closed: false, points: ring(12, 12).points.slice(0, 5) };
const STRIP_AND_LINE = `${objText(stripOf(ARC, { width: 2, triangles: true }))}o Line\nl 1 3 5\nl 7 5\n`;
const guessAndRead = async (bytes) => [guessObjUse(bytes), await asLayout('.obj')(bytes, { scale: 1 })];

/** Fitting a lap of the usual length would take most of the time, and is the same for every reader of lines. */
const asShortLine = (extension) => (bytes) => asLayout(extension)(bytes, { length: 50 });

const straight = new Track(
  layoutOf(
    routeThrough([
      [0, 0, 0],
      [0, 0, 50],
    ]),
  ),
);

function replay() {
  const recorder = new Recorder(new Simulation(straight));
  for (let tick = 0; tick < 6; tick++) recorder.step({ ...createControls(), thrust: 1, steer: tick / 10 });
  return bytesOf(writeReplay(recorder.replay()));
}

function flyReplay(bytes) {
  const playback = new Playback(straight, readReplay(bytes));
  for (let tick = 0; tick < 6 && !playback.done; tick++) playback.step();
  return playback.sim.snapshot();
}

function raceReplay() {
  const race = new Race(straight, straight.layout, { ...USUAL_RACE, rivals: 1 });
  for (let tick = 0; tick < 6; tick++) race.step();
  return bytesOf(writeRaceReplay(race.replay()));
}

function flyRaceReplay(bytes) {
  const playback = new RacePlayback(straight, readRaceReplay(bytes));
  for (let tick = 0; tick < 6; tick++) playback.step();
  return playback.field.snapshot();
}

const ghostRows = Float32Array.from(
  [0, 1, 2].flatMap((time) => [time, time, 0, 0, time, 0, 0, 1, 0, 1, 0, 0]),
);
const GHOST = { contest: 'Zen', layout: 'a', ship: 'b', lapTime: 2, lapLength: 2, rows: ghostRows };

function unpackedLink() {
  const project = JSON.parse(decodeText(writeProject(bend()).bytes));
  const extras = { without: ['reference'], ghost: packGhost(GHOST) };
  return bytesOf([project, extras].map((line) => JSON.stringify(line)).join('\n'));
}

async function openLink(bytes) {
  const shared = await readLink(Buffer.from(bytes).toString());
  await asLayout('.json')(writeProject(shared.layout).bytes);
  return shared;
}

const SHIP =
  '<Grip Type="System.Single" Value="5.5" />\n<CannonType Value="Light" />\n<ModernUseManualTurnStats Value="True" />';
const SVG =
  '<svg viewBox="0 0 90 60">\n<g transform="rotate(10) scale(2)">\n<path id="a" d="M10 5h20a9 9 0 0 1 0 18q-9 3-20 0C0 20 0 5 10 5z"/>\n</g>\n<use href="#a" x="3"/>\n</svg>';
const RULES =
  '; Level crossings\n[RoadRailIntersectionSolutions]\n1=0x00020002,0x02000200,0x03010100,0,0\n[AllowedOverrides]\n1=Road,Street\n';

const BEND = [0, 1, 2, 3, 4].map((step) => [10.5 * step, step * step, step / 4]);
const RACE_TRACK = `# x_m,y_m,z_m,w_tr_right_m,w_tr_left_m,banking_rad\n${tableOf(BEND.map((place) => [...place, 3, 4.5, 0.1]))}`;
const PLACES = BEND.map((point) => placeAt(point));

/** `seal` makes damaged content into a file again, to get past a checksum. */
const FORMATS = [
  { name: '.json', text: true, valid: () => fixture('format-1.json') },
  { name: 'project with a blockout', text: true, valid: withBlockout, read: asLayout('.json') },
  { name: '.ctl', valid: () => written('a.ctl', setPieces()) },
  { name: '.trm', valid: () => written('a.trm', forkAndJump()) },
  {
    name: '.td4',
    valid: () => packed(unpackedDesign(OVAL.slice(0, 3), { version: 0 })).slice(0, -4),
    seal: withChecksum,
  },
  { name: '.td6', valid: () => unpackedDesign(OVAL.slice(0, 3)), seal: packed },
  { name: '.nltrack', valid: () => nlTrack(circleVertices(3, 0.3), true) },
  { name: '.nlelem', valid: () => nlElement(circleVertices(3, 0.3)) },
  { name: '.csv', text: true, valid: () => written('a.csv', bend()) },
  { name: '.nl2elem', text: true, valid: () => written('a.nl2elem', bend()) },
  { name: '.svg', text: true, valid: () => bytesOf(SVG) },
  { name: 'points CSV', text: true, valid: () => bytesOf(RACE_TRACK), read: asShortLine('.csv') },
  { name: '.tsv', text: true, valid: () => bytesOf(tableOf(BEND, '\t')), read: asShortLine('.tsv') },
  { name: '.geojson', text: true, valid: () => bytesOf(geoJsonOf([PLACES.slice(0, 3), PLACES.slice(2)])) },
  { name: '.gpx', text: true, valid: () => bytesOf(gpxOf([PLACES])), read: asShortLine('.gpx') },
  { name: '.kml', text: true, valid: () => bytesOf(kmlOf(PLACES)), read: asShortLine('.kml') },
  { name: '.obj', text: true, valid: () => bytesOf(STRIP_AND_LINE), read: guessAndRead },
  { name: 'our own OBJ', text: true, valid: () => written('a.obj', forkAndJump()), read: guessAndRead },
  {
    name: 'OBJ blockout',
    text: true,
    valid: () => objOf(terrain({ triangles: 18 })),
    read: asBlockout('.obj'),
  },
  { name: 'GLB blockout', valid: () => glbOf(terrain({ triangles: 18 })), read: asBlockout('.glb') },
  {
    name: 'GLB blockout, its scene',
    text: true,
    valid: () => bytesOf(JSON.stringify(SCENE)),
    seal: glbHolding,
    read: asBlockout('.glb'),
  },
  { name: 'zone XML', text: true, valid: () => written('a.xml', setPieces()), read: readZones },
  { name: 'ship XML', text: true, valid: () => bytesOf(SHIP), read: (bytes) => readShip(bytes, 'Ship') },
  {
    name: 'RUL1',
    text: true,
    valid: () => bytesOf(RULES),
    read: (bytes) => parseRules([{ name: 'a', text: decodeText(bytes) }]),
  },
  {
    name: 'inputs CSV',
    text: true,
    valid: () =>
      bytesOf('time,thrust,steer,pitch,leftBrake,rightBrake\n0,1,0,0,0,0\n1.5,1,-0.5,0,1,0\n3,0,0,0,0,0\n'),
    read: readInputs,
  },
  { name: 'replay', text: true, valid: replay, read: flyReplay },
  { name: 'race replay', text: true, valid: raceReplay, read: flyRaceReplay },
  {
    name: 'ghost',
    text: true,
    valid: () => writeGhost(GHOST),
    read: readGhost,
  },
  { name: 'link', text: true, valid: () => bytesOf(linkHolding(unpackedLink())), read: openLink },
  {
    name: 'link, within',
    text: true,
    valid: unpackedLink,
    seal: (bytes) => bytesOf(linkHolding(bytes)),
    read: openLink,
  },
];

test('every format that is read is damaged here', () => {
  expect(FORMATS.map(({ name }) => name)).toEqual(expect.arrayContaining(extensionsWith('reader')));
});

test.each(FORMATS)('damaged $name', { timeout: 180_000 + 100 * CASES }, async (format) => {
  const { name, text, read = asLayout(name), seal = (bytes) => bytes } = format;
  const valid = await format.valid();
  await read(seal(valid));
  const tally = { opened: 0, refused: 0, slowestMs: 0 };
  const property = fc.asyncProperty(damages(text), async (list) => {
    const bytes = seal(damaged(valid, list));
    const start = process.cpuUsage();
    try {
      expect(hasOnlyFiniteNumbers(await read(bytes))).toBe(true);
      tally.opened++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toMatch(/^\P{Cc}{10,400}$/u);
      expect(error.message).not.toMatch(/is undefined;|\[object /);
      tally.refused++;
    }
    const ms = Math.round(process.cpuUsage(start).user / 1000);
    if (ms > tally.slowestMs) Object.assign(tally, { slowestMs: ms, slowest: JSON.stringify(list) });
  });
  await fc.assert(property, { numRuns: CASES, endOnFailure: true });
  if (process.env.HOVERLINE_FUZZ_CASES) console.log(name, JSON.stringify(tally));
  expect(tally.opened).toBeGreaterThan(0);
  expect(tally.refused).toBeGreaterThan(0);
});
