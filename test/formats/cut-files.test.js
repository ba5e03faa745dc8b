// A download that stopped part of the way is never plain success, where the file can show it.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readZones } from '../../src/formats/game-xml/zone-xml.ts';
import { readInputs } from '../../src/formats/recordings/inputs-csv.ts';
import { readLayout, writeLayout } from '../../src/formats/registry.ts';
import { InputError } from '../../src/layout/input-error.ts';
import { parseRules } from '../../src/rules/parse.ts';
import { corpusBytes, corpusPath, describeCorpus } from '../support/corpus.js';
import { layoutOf, routeThrough } from '../support/layouts.js';
import * as files from './curves/files.js';
import { geoJsonOf, gpxOf, kmlOf, placeAt, tableOf } from './maps/files.js';

const asLayout = (name) => (bytes) => readLayout(name, bytes);
const asRules = (bytes) => ({
  warnings: parseRules([{ name: 'rules', text: Buffer.from(bytes).toString() }]).warnings.map(
    ({ message }) => message,
  ),
});

async function saysCut(read, content) {
  try {
    return /cut short/.test((await read(Buffer.from(content))).warnings.join());
  } catch (error) {
    if (error instanceof InputError) return /cut short/.test(error.message);
    throw error;
  }
}

/** The lengths, from `from` up to the whole, at which nothing is said of a cut. */
async function silentLengths(read, content, from) {
  const silent = [];
  for (let length = from; length <= content.length; length++)
    if (!(await saysCut(read, content.slice(0, length)))) silent.push(length);
  return silent;
}

const straight = layoutOf(routeThrough([0, 2, 4].map((z) => [0, 0, z])));
const written = async (name) => (await writeLayout(name, straight)).bytes;

test.each([
  ['a.nltrack', () => files.nlTrack(files.circleVertices(20), true)],
  ['a.nlelem', () => files.nlElement(files.circleVertices(20).slice(0, 2))],
  ['a.td6', () => files.designFile(files.OVAL)],
  ['a.trm', written],
  ['a.ctl', written],
])('%s is known to be cut at every length', async (name, make) => {
  const bytes = await make(name);
  expect(await silentLengths(asLayout(name), bytes, 1)).toEqual([bytes.length]);
});

test('XML is known to be cut at every length after its first tag', async () => {
  const element = files.nl2Element([0, 9, 18, 27].map((z) => [0, 0, z]));
  const zone = '<Zone Name="a"><General GripMultiplier="2" /></Zone>';
  expect(await silentLengths(asLayout('a.nl2elem'), element, 23)).toEqual([element.length]);
  expect(await silentLengths(readZones, zone, 1)).toEqual([zone.length]);
});

const BEND = [0, 1, 2, 3].map((step) => [20 * step, step * step]);

test.each([
  ['a.geojson', (places) => geoJsonOf([places])],
  ['a.gpx', (places) => gpxOf([places])],
  ['a.kml', kmlOf],
])('%s is known to be cut at every length', async (name, make) => {
  const text = make(BEND.map((point) => placeAt(point)));
  // A GPX starts with a declaration, which is whole by itself.
  expect(await silentLengths(asLayout(name), text, text.indexOf('<gpx') + 2)).toEqual([text.length]);
});

describe('a table', () => {
  test.each(['x,y,z\n', ''])('of plain points is known to be cut within a row, under %j', async (header) => {
    const text = header + tableOf(BEND.map((point) => [...point, 1].map((value) => value.toFixed(3))));
    const lastRow = text.lastIndexOf('\n', text.length - 2) + 1;
    expect(await silentLengths(asLayout('a.csv'), text, lastRow)).toEqual([
      lastRow,
      text.length - 1,
      text.length,
    ]);
  });

  const rows = [files.CSV_HEADER, ...files.circleRows(20, 8, 60)];

  test.each(['\t', ';'])('of points is known to be cut anywhere within a row, with %j', async (separator) => {
    const text = files.csvOf(rows, separator);
    const lastRow = text.lastIndexOf('\n', text.length - 2) + 1;
    expect(await silentLengths(asLayout('a.csv'), text, lastRow)).toEqual([
      lastRow,
      text.length - 1,
      text.length,
    ]);
  });

  test('is whole without its last line break, with trimmed zeros or remarks', async () => {
    const trimmed = rows.map((cells, row) => (row > 0 ? cells.map(Number) : cells));
    const remarked = rows.map((cells, row) => (row < 8 ? [...cells, 'Remark'] : cells));
    for (const table of [trimmed, remarked])
      expect(await saysCut(asLayout('a.csv'), files.csvOf(table).trimEnd())).toBe(false);
  });

  test('of inputs is known to be cut among its controls, or by a time that goes back', async () => {
    const start = 'time,thrust,steer,pitch,leftBrake,rightBrake\n0,1,0,0,0,0\n8,1,0,0,0,0\n';
    const ends = {
      1: true,
      '12,1,0': true,
      '12,1,-': true,
      12: false,
      '12,,,,,': false,
      '12,0,0,0,0,0': false,
    };
    for (const [end, cut] of Object.entries(ends))
      expect([end, await saysCut(readInputs, start + end)]).toEqual([end, cut]);
  });
});

test.each([
  ['', '[RoadRailIntersectionSolutions]', 1],
  ['[RoadRailIntersectionSolutions]\n', 'TYPE1=0x02000200,0x00020002,0x03010100,0,0', 1],
  ['[RoadRailIntersectionSolutions]\n', ';###LHD###1=0x02000200,0x00020002,0x03010100,0,0', 5],
  ['[RoadRailIntersectionSolutions]\n', ';1=0x02000200,0x00020002,0x03010100,0,0', 5],
  ['[AllowedOverrides]\n', '1=Rail,Street', 1],
])('rules are known to be cut within line %#', async (before, line, from) => {
  const text = before + line;
  expect(await silentLengths(asRules, text, before.length + from)).toEqual([text.length]);
  expect(await saysCut(asRules, `${text.slice(0, -3)}\n; A remark`)).toBe(false);
});

describeCorpus('real files', () => {
  test('a NoLimits track cut to 60% opens whole, with a warning', async () => {
    const bytes = corpusBytes('nolimits', 'crazy-mouse.nltrack');
    const [whole, cut] = await Promise.all([bytes, bytes.subarray(0, 446_984)].map(asLayout('a.nltrack')));
    expect(cut.source).toEqual(whole.source);
    expect(cut.warnings).toEqual([
      expect.stringContaining('cut short: it ends at byte 446984 of 744974'),
      ...whole.warnings,
    ]);
  });

  test('no whole rules file is taken for a cut one', async () => {
    const names = readdirSync(corpusPath('rul1/nam'), { recursive: true }).filter((name) =>
      name.endsWith('.txt'),
    );
    expect(names).toHaveLength(48);
    for (const name of names)
      expect([name, await saysCut(asRules, readFileSync(corpusPath('rul1/nam', name)))]).toEqual([
        name,
        false,
      ]);
  });
});
