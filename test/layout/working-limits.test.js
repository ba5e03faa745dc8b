import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extentValue } from '../../src/editor/node-drags.ts';
import { readShip, writeShip } from '../../src/formats/game-xml/ship-xml.ts';
import { readZones, writeZones } from '../../src/formats/game-xml/zone-xml.ts';
import { readLayout, writeLayout } from '../../src/formats/registry.ts';
import { SHIPS } from '../../src/layout/built-in-ships.ts';
import { createLayout, createZone, DEFAULT_PLAY_SETTINGS } from '../../src/layout/create.ts';
import { EXAMPLES } from '../../src/layout/examples.ts';
import { floorWidth, withFloorWidth } from '../../src/layout/shapes.ts';
import { pastWorkingLimits } from '../../src/layout/working-limits.ts';
import { hoverline } from '../support/command-line.js';
import { corpusBytes, corpusNames, describeCorpus } from '../support/corpus.js';
import { layoutOf, routeThrough, shapeOfWidth } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const routeOfWidths = (...widths) =>
  routeThrough(widths.map((width, index) => ({ position: [0, 0, 30 * index], shape: shapeOfWidth(width) })));
const ship = { name: 'Slippy', stats: { ...SHIPS[0].stats, Grip: -1 } };
const ODD = createLayout({
  routes: [routeOfWidths(4, 0, -4)],
  zones: [createZone({ scale: [20, -10, 20], drag: -5, gravity: -1 })],
  play: { ...DEFAULT_PLAY_SETTINGS, ship },
  reference: { path: 'a.png', data: null, position: [0, 0, 0], width: 0, opacity: 1, locked: false },
});
const GRIP = "the ship's Grip is -1, outside the working limits of 0 to 575";
const WIDTHS = [
  'route 0, node 1: the floor width is 0, outside the working limits of 0.1 to 2,000',
  'route 0, node 2: the floor width is -4, outside the working limits of 0.1 to 2,000',
];
const ZONE = [
  'zone 0: a size is -10, outside the working limits of 0.1 to 200,000',
  'zone 0: drag is -5, outside the working limits of 0 to 100',
];
const IMAGE = 'the width of the reference image is 0, outside the working limits of 0.1 to 200,000';
const ofLimits = ({ warnings }) => warnings.filter((line) => line.includes('working limits'));

test('a project with values past the working limits opens unchanged, and each is named', async () => {
  const { bytes } = await writeLayout('odd.json', ODD);
  const { layout, warnings } = await readLayout('odd.json', bytes);
  expect(warnings).toEqual([GRIP, ...WIDTHS, ...ZONE, IMAGE]);
  expect((await writeLayout('odd.json', layout)).bytes).toEqual(bytes);
});

test('so do a CTL, a zone file and a ship file', async () => {
  const { bytes } = await writeLayout('odd.ctl', ODD);
  expect(ofLimits(await readLayout('odd.ctl', bytes))).toEqual([...WIDTHS, IMAGE]);
  expect(readZones(writeZones(ODD).bytes)).toMatchObject({ zones: [{ drag: -5 }], warnings: ZONE });
  expect(readShip(writeShip(ship), ship.name)).toEqual({ ship, warnings: [GRIP] });
});

test('info, check and convert print the warnings', async () => {
  const [path] = temporaryFiles({ 'odd.json': (await writeLayout('odd.json', ODD)).bytes });
  for (const [command, ...rest] of [['info'], ['check', '--no-fly'], ['convert', `${path}.ctl`]])
    expect(hoverline(command, path, ...rest).stderr).toContain(`odd.json: ${ZONE[1]}`);
});

test('many of a kind are counted, and hide no other', () => {
  const layout = createLayout({ routes: [routeOfWidths(...Array(50).fill(0))], zones: ODD.zones });
  expect(pastWorkingLimits(layout).slice(3)).toEqual([
    ...ZONE,
    'the floor width is outside its working limits in 50 places in all',
  ]);
});

test('a floor that editing has taken to its least width raises no warning, even from a CTL', async () => {
  const [node] = routeOfWidths(7.3).nodes;
  const lopsided = withFloorWidth({ ...node.shape, leftFloor: [-0.7, 0, 0] }, 0.1);
  const { shape } = extentValue('rightFloor', 'width').write({ shape: lopsided }, 0);
  expect(floorWidth(shape)).toBeCloseTo(0.1, 9);
  const layout = layoutOf(routeThrough([{ position: [0, 0, 0], shape }, [0, 0, 30]]));
  expect(ofLimits(await readLayout('a.ctl', (await writeLayout('a.ctl', layout)).bytes))).toEqual([]);
});

test('nor do the examples and the built-in ships', async () => {
  for (const { file } of EXAMPLES)
    expect((await readLayout(file, readFileSync(`public/examples/${file}`))).warnings).toEqual([]);
  for (const each of SHIPS) expect(readShip(writeShip(each), each.name).warnings).toEqual([]);
});

describeCorpus('real files raise no warning of limits', () => {
  const filesIn = (folder) =>
    corpusNames('ballisticng', folder).map((name) => [name, corpusBytes('ballisticng', folder, name)]);

  test('ships and zones', () => {
    const ships = ['ship-stats', 'ship-stats-2023']
      .flatMap(filesIn)
      .map(([name, bytes]) => readShip(bytes, name));
    const zones = filesIn('zones').map(([, bytes]) => readZones(bytes));
    expect([ships.length, zones.length]).toEqual([52, 2]);
    expect([...ships, ...zones].flatMap(ofLimits)).toEqual([]);
  });
});
