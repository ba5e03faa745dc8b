// The libraries that read tables and maps have other builds for a browser than for Node.
import { expect, test } from 'vitest';
import { geoJsonOf, gpxOf, placeAt, tableOf } from '../../formats/maps/files.js';
import { usePage } from '../../support/page.js';
import { drop, withoutGpu } from '../../support/page-files.js';

const site = usePage();
const OVAL = Array.from({ length: 61 }, (_, step) => [
  200 * Math.cos((step * Math.PI) / 30),
  120 * Math.sin((step * Math.PI) / 30),
]);
const PLACES = OVAL.map((point) => placeAt(point));

test('a dropped table, GeoJSON and GPX each open as a circuit', async () => {
  const driver = await site.open({ beforeLoad: withoutGpu() });
  for (const [file, text, name] of [
    ['oval.csv', `"x";"y"\n${tableOf(OVAL, ';').replaceAll('.', ',')}`, 'oval'],
    ['map.json', geoJsonOf([PLACES], { name: 'Ring road' }), 'Ring road'],
    ['ride.gpx', gpxOf([PLACES]), 'Morning lap'],
  ]) {
    await drop(driver, { [file]: text });
    await driver.until(`(app) => app.session.layout.name === '${name}'`);
    expect([file, await driver.read((app) => app.session.track.lap.closed)]).toEqual([file, true]);
  }
  expect(driver.errors).toEqual([]);
});
