import { expect, test } from 'vitest';
import { readShip, writeShip } from '../../../src/formats/game-xml/ship-xml.ts';
import { readZones, writeZones } from '../../../src/formats/game-xml/zone-xml.ts';
import { createZone } from '../../../src/layout/create.ts';
import { DEFAULT_SHIP, DEFAULT_SHIP_STATS } from '../../../src/layout/ship.ts';
import { corpusBytes, corpusNames, describeCorpus } from '../../support/corpus.js';
import { bytesOf, refusal, textOf } from '../support.js';

const ZONE = `<Zone>
  <Transform Position="1,2.5,-3" Rotation="0,90,0" Scale="10,20,30" />
  <General GravityMultiplier="0.5" AirResistenceMultiplier="1.25" />
  <ZeroG Enabled="True" PitchForce="-7" />
</Zone>`;
const SETTINGS = {
  position: [1, 2.5, -3],
  rotation: [0, 90, 0],
  scale: [10, 20, 30],
  gravity: 0.5,
  drag: 1.25,
  grip: 1,
  zeroG: true,
  zeroGPitchForce: -7,
};

test.each([
  ['alone', ZONE, 1],
  ['twice with no root', `${ZONE}\n${ZONE}`, 2],
  [
    'under a root, with a declaration and a comment',
    `<?xml version="1.0"?>\n<A><!-- mine --><B>${ZONE}</B>${ZONE}</A>`,
    2,
  ],
  ['with a BOM, CRLF and blank lines', `\uFEFF${ZONE.replaceAll('\n', '\r\n\r\n')}`, 1],
  [
    'with decimal commas',
    ZONE.replace('0.5', '0,5').replace('1.25', '1,25').replace('1,2.5,-3', '1;2,5;-3'),
    1,
  ],
  ['in lower case', ZONE.toLowerCase(), 1],
])('a zone is read %s', (_, text, count) => {
  expect(readZones(bytesOf(text))).toMatchObject({ zones: Array(count).fill(SETTINGS), warnings: [] });
});

const BOMB = `<!DOCTYPE z [<!ENTITY a "aaaaaaaaaa">${[...'bcdefghij']
  .map((name, at) => `<!ENTITY ${name} "${`&${'abcdefghi'[at]};`.repeat(10)}">`)
  .join('')}]><Zone Name="&j;" />`;

test.each([
  [
    ZONE.replace('1,2.5,-3', '1,2,5,-3'),
    'line 2: Transform Position is "1,2,5,-3"; it must be three numbers',
  ],
  [ZONE.replace('0.5', 'NaN'), 'line 3: General GravityMultiplier is "NaN"; it must be a number'],
  [ZONE.replace('True', 'Yes'), 'line 4: ZeroG Enabled is "Yes"'],
  [ZONE.replace('-3', '1e9'), 'zone 0: a coordinate is 1000000000'],
  [ZONE.slice(0, -7), 'line 5: this is not valid XML (a tag is left open'],
  ['<Zone/>'.repeat(1001), '1,001 zones are too many'],
  ['<a>'.repeat(5000) + '</a>'.repeat(5000), 'not valid XML'],
  [BOMB, 'line 1: a DOCTYPE is refused'],
  ['<Grip Value="1" />', 'no <Zone> element'],
])('bad zone file %# is refused with its cause', async (text, cause) => {
  expect(await refusal(() => readZones(bytesOf(text)))).toContain(cause);
});

test('a misspelt zone setting is named', () => {
  expect(readZones(bytesOf(ZONE.replace('Resistence', 'Resistance'))).warnings).toEqual([
    'unknown settings are ignored: "General AirResistanceMultiplier"',
  ]);
});

test("a zone's name stays text, and a muted zone is left out and named", () => {
  const zone = createZone({ ...SETTINGS, name: '"><Zone a="&amp;' });
  const { bytes, dropped } = writeZones({ zones: [zone, createZone({ muted: true })] });
  expect(readZones(bytes).zones).toEqual([{ ...zone, id: expect.any(Number) }]);
  expect(dropped).toContain('1 muted zone');
});

test('a ship takes defaults for missing stats, and names unknown ones', () => {
  const text =
    '\uFEFF<Grip Type="System.Boolean" Value="7,5" />\r\n<cannontype value="heavy" />\r\n<Wings Value="2" />';
  expect(readShip(bytesOf(text), 'Mine')).toEqual({
    ship: { name: 'Mine', stats: { ...DEFAULT_SHIP_STATS, Grip: 7.5, CannonType: 'Heavy' } },
    warnings: ['defaults stand in for 105 missing stats', 'unknown stats are ignored: "Wings"'],
  });
});

test('a ship survives XML, and a zone file is not taken for one', async () => {
  expect(readShip(writeShip(DEFAULT_SHIP), DEFAULT_SHIP.name)).toEqual({ ship: DEFAULT_SHIP, warnings: [] });
  expect(await refusal(() => readShip(bytesOf(ZONE), ''))).toContain('not a ship file');
});

describeCorpus("the game's own files", () => {
  test('both zone files are written back byte for byte', () => {
    const files = corpusNames('ballisticng/zones').map((name) => corpusBytes('ballisticng/zones', name));
    expect(files).toHaveLength(2);
    for (const bytes of files) expect(textOf(writeZones(readZones(bytes)).bytes)).toBe(textOf(bytes));
  });

  test('all 51 ships are written back byte for byte', () => {
    const files = corpusNames('ballisticng/ship-stats').map((name) =>
      corpusBytes('ballisticng/ship-stats', name),
    );
    expect(files).toHaveLength(51);
    for (const bytes of files) expect(textOf(writeShip(readShip(bytes, '').ship))).toBe(textOf(bytes));
  });

  test('an older ship opens with defaults', () => {
    const { warnings } = readShip(corpusBytes('ballisticng/ship-stats-2023/gtek.xml'), 'G-Tek');
    expect(warnings[0]).toMatch(/^defaults stand in for \d+ missing stats/);
  });
});
