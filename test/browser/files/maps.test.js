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

test("the card turns a table's bank the other way", async () => {
  const driver = await site.open({ beforeLoad: withoutGpu() });
  const leans = (sign) =>
    driver.until(`(app) => Math.round(app.session.layout.routes[0]?.nodes[0].tilt) === ${sign * 12}`);
  await drop(driver, { 'bowl.csv': `x,y,bank\n${tableOf(OVAL.map((point) => [...point, 12]))}` });
  await leans(1);
  await (await driver.page.waitForSelector('input[name="flipBank"]')).click();
  await leans(-1);
  expect(await driver.page.$eval('.import-guesses', (list) => list.textContent)).toContain(
    'raise the left edge',
  );
});
