import { expect, test } from 'vitest';
import { lossesOf } from '../../src/formats/format.ts';
import { writeNoZones } from '../../src/formats/game-xml/zone-xml.ts';
import { readXml } from '../../src/formats/io/xml.ts';
import { readLayout, writeLayout } from '../../src/formats/registry.ts';
import { createZone } from '../../src/layout/create.ts';
import { setPieces } from './support.js';

test.each([
  ['Set pieces', 'tracks/Set pieces.CTL', false],
  ['Set pieces', 'set pieces.ctl', true],
  ['Set pieces', 'other.ctl', true],
  ['Set pieces', 'other.json', false],
])('%s written to %s is said to lose its name just if it does', async (name, file, lost) => {
  const written = await writeLayout(file, { ...setPieces(), name });
  expect((await readLayout(file, written.bytes)).layout.name !== name).toBe(lost);
  expect(lossesOf(written)).toEqual(lost ? [...written.dropped, "the layout's name"] : written.dropped);
});

test('a layout that was never named has no name to lose', async () => {
  const written = await writeLayout('a.ctl', { ...setPieces(), name: 'Untitled' });
  expect(lossesOf(written)).toEqual(written.dropped);
});

test('zone XML names the muted zones, also when no other is left', async () => {
  const muted = [createZone({ name: 'Lift', muted: true }), createZone({ name: 'Drop', muted: true })];
  const named = expect.stringContaining('"Lift", "Drop"');
  const some = await writeLayout('a.xml', { ...setPieces(), zones: [createZone(), ...muted] });
  expect(some.notes).toEqual([named]);
  const none = writeNoZones({ zones: muted });
  expect([readXml(none.bytes), none.notes]).toEqual([[], [expect.stringContaining('holds none'), named]]);
});
