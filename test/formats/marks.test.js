import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { writeShip } from '../../src/formats/game-xml/ship-xml.ts';
import { markOf } from '../../src/formats/marks.ts';
import { writeProject } from '../../src/formats/project/write-project.ts';
import { kindOf, readLayout, writeLayout } from '../../src/formats/registry.ts';
import { DEFAULT_SHIP } from '../../src/layout/ship.ts';
import { corpusPath, describeCorpus } from '../support/corpus.js';
import { layoutOf, routeThrough } from '../support/layouts.js';
import { circleVertices, nlElement, nlTrack, OVAL, packed, unpackedDesign } from './curves/files.js';
import { bytesOf, refusal } from './support.js';

const bend = layoutOf(
  routeThrough([
    [0, 0, 0],
    [1, 0.5, 4],
    [4, 1, 7],
  ]),
);
const written = async (name) => (await writeLayout(name, bend)).bytes;
const binary = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

test.each([
  ['.json', () => written('a.json')],
  ['.trm', () => written('a.trm')],
  ['.td6', () => packed(unpackedDesign(OVAL.slice(0, 3)))],
  ['.nltrack', () => nlTrack(circleVertices(8, 0.3), true)],
  ['.nlelem', () => nlElement(circleVertices(8, 0.3))],
  ['.nl2elem', () => written('a.nl2elem')],
  ['.csv', () => written('a.csv')],
])('a %s file reads the same under any name', async (extension, make) => {
  const bytes = await make();
  const read = async (name, options) =>
    writeProject({ ...(await readLayout(name, bytes, options)).layout, name: 'a' }).bytes;
  const expected = await read(`a${extension}`);
  for (const name of ['a', `a${extension}.txt`, 'A.CTL']) {
    expect(await kindOf(name, bytes)).toBe(extension);
    expect(await read(name, { byContent: true })).toEqual(expected);
  }
});

test.each([
  ['replay', '\uFEFF\r\n {\r\n  "format" : "hoverline-replay", "version": 1, "inputs": [1, 0'],
  ['replay', '{"layout": {"format": "hoverline"}, "format": "hoverline-replay"}'],
  ['ghost', '{"contest": "}\\\\", "format": "hoverline-ghost"}'],
  ['.json', JSON.stringify({ name: '"format": "hoverline-ghost"', format: 'hoverline' })],
  [undefined, '{"name": "a package", "config": {"format": "hoverline"}}'],
  [undefined, '{"format": "constructor"}'],
  ['zones', '<?xml version="1.0"?>\n<Zones><ZONE/></Zones>'],
  ['ship', '<!-- made for <Zone> tracks -->\n<ZoneGrip Value="1" /><grip Value="9" />'],
  [undefined, '<html><input value="1"></html>'],
  ['rules', '; crossings\r\n[RoadRailIntersectionSolutions]\r\n'],
  [undefined, 'Notes on [AllowedOverrides], and on PosX'],
  [undefined, ''],
])('%s is the mark of %j', (mark, text) => {
  expect(markOf(bytesOf(text))).toBe(mark);
});

test('pictures and ships have marks, and a CTL goes by its extension', async () => {
  const starts = ['\x89PNG\r\n\x1a\n', '\xff\xd8\xff\xe0', 'RIFF\n\0\0\0WEBPVP8', 'RIFF\n\0\0\0WAVEfmt'];
  expect(starts.map((start) => markOf(binary(start)))).toEqual(['.png', '.jpg', '.webp', undefined]);
  expect(markOf(writeShip(DEFAULT_SHIP))).toBe('ship');
  expect(await kindOf('A.CTL', await written('a.ctl'))).toBe('.ctl');
});

test.each([
  ['{"format": "hoverline-replay"}', 'lap.json: this is a replay, not a layout'],
  ['{"format": "hoverline-ghost"}', 'lap.json: this is a ghost, not a layout'],
  ['<Zone />', 'lap.json: XML holds zones or a ship'],
])('%s is refused as what it is', async (text, cause) => {
  expect(await refusal(() => readLayout('lap.json', bytesOf(text), { byContent: true }))).toContain(cause);
});

describeCorpus('real files', () => {
  test.each([
    ['ballisticng/ship-stats', /\.xml$/i, 'ship'],
    ['ballisticng/zones', /\.xml$/i, 'zones'],
    ['ballisticng/trm', /\.trm$/i, '.trm'],
    ['rct', /\.td[46]$/i, '.td6'],
    ['nolimits', /\.nltrack$/i, '.nltrack'],
    ['nolimits', /\.nl2elem$/i, '.nl2elem'],
    ['circuits', /\.geojson$/, '.geojson'],
    ['circuits', /\.gpx$/, '.gpx'],
    ['circuits', /\.(csv|txt|md)$/, undefined],
  ])('those in %s like %s have the mark %s', (folder, pattern, mark) => {
    const names = readdirSync(corpusPath(folder), { recursive: true }).filter((name) =>
      pattern.test(basename(name)),
    );
    const marks = names.map((name) => markOf(readFileSync(corpusPath(`${folder}/${name}`))));
    expect([...new Set(marks)]).toEqual([mark]);
  });
});
