import { expect, test, vi } from 'vitest';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { readLayout } from '../../../src/formats/registry.ts';
import { writeTrm } from '../../../src/formats/trm/write-trm.ts';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import { geoJsonOf, gpxOf, placeAt } from '../maps/files.js';
import { bytesOf, fixture } from '../support.js';
import * as files from './files.js';

const smallTrack = () =>
  layoutOf(
    routeThrough([
      [0, 0, 0],
      { position: [0, 0, 14], jump: true },
      [0, -1, 18],
      { position: [2, 0, 24], tilt: 80 },
    ]),
    routeThrough([
      [-2, 0, 4],
      [-8, 0, 8],
    ]),
  );
const hill = [
  [0, 0, 0],
  [0, 2, -6],
  [2, 4, -12, true],
  [4, 2, -18],
  [4, 0, -24],
];

const places = Array.from({ length: 80 }, (_, at) =>
  placeAt([300 * Math.cos(at / 12.6), 150 * Math.sin(at / 12.6) + (at % 3), 100 + (at % 2)]),
);

const SAMPLES = [
  ['a.trm', writeTrm(smallTrack()).bytes],
  ['a.td4', files.designFile(files.THRILLS, { version: 0 })],
  ['a.td6', files.designFile(files.OVAL)],
  ['a.nltrack', files.nlTrack(files.circleVertices(6, 0.3), true)],
  ['a.nlelem', files.nlElement(files.circleVertices(6, 0.3))],
  ['a.nl2elem', bytesOf(files.nl2Element(hill, [[0.8, 0.6, 0, 0.5]]))],
  ['a.csv', bytesOf(files.csvOf([files.CSV_HEADER, ...files.circleRows(6, 16, 16)]))],
  ['points.csv', fixture('cases/points-xyz.csv')],
  ['a.obj', fixture('cases/blender-ribbon.obj')],
  ['a.geojson', bytesOf(geoJsonOf([places]))],
  ['a.gpx', bytesOf(gpxOf([places]))],
  // Arcs and rotations do take the engine's sines, and are rounded for it.
  ['a.svg', bytesOf('<svg><path d="M0 0H90Q150 40 90 80C60 99 20 50 0 80Z"/></svg>')],
];

const UNREPEATABLE = [
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'atan2',
  'exp',
  'log',
  'pow',
  'hypot',
  'cbrt',
  'random',
];

test.each(SAMPLES)(
  '%s is read without the Math functions that differ between engines',
  async (name, bytes) => {
    const read = async () => projectText((await readLayout(name, bytes)).layout);
    const expected = await read();
    for (const unrepeatable of UNREPEATABLE) {
      vi.spyOn(Math, unrepeatable).mockImplementation((...given) => {
        // Papa Parse works out a bound for its own reading of numbers, which is not used.
        if (unrepeatable === 'pow' && `${given}` === '2,53') return 2 ** 53;
        throw new Error(`Math.${unrepeatable} was called`);
      });
    }
    const found = await read().finally(() => vi.restoreAllMocks());
    expect(found).toBe(expected);
  },
);
