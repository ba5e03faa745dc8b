// The libraries that read tables and maps have other builds for a browser than for Node.
import { afterEach, beforeEach, expect, test } from 'vitest';
import { geoJsonOf, gpxOf, placeAt, tableOf } from '../../formats/maps/files.js';
import { usePage } from '../../support/page.js';
import { drop } from '../../support/page-files.js';

const site = usePage();
const OVAL = Array.from({ length: 61 }, (_, step) => [
  200 * Math.cos((step * Math.PI) / 30),
  120 * Math.sin((step * Math.PI) / 30),
]);
const PLACES = OVAL.map((point) => placeAt(point));

let driver;
beforeEach(async () => {
  driver = await site.open({ viewport: { width: 1100, height: 700 } });
});
afterEach(async () => {
  await driver.page.browserContext().close();
  expect(driver.errors).toEqual([]);
});

test('a dropped table, GeoJSON and GPX each open as a circuit', async () => {
  for (const [file, text, name] of [
    ['oval.csv', `"x";"y"\n${tableOf(OVAL, ';').replaceAll('.', ',')}`, 'oval'],
    ['map.json', geoJsonOf([PLACES], { name: 'Ring road' }), 'Ring road'],
    ['ride.gpx', gpxOf([PLACES]), 'Morning lap'],
  ]) {
    await drop(driver, { [file]: text });
    await driver.until(`(app) => app.session.layout.name === '${name}'`);
    expect([file, await driver.read((app) => app.session.track.lap.closed)]).toEqual([file, true]);
  }
});

test("the card turns a table's bank the other way", async () => {
  const leans = (sign) =>
    driver.until(`(app) => Math.round(app.session.layout.routes[0]?.nodes[0].tilt) === ${sign * 12}`);
  await drop(driver, { 'bowl.csv': `x,y,bank\n${tableOf(OVAL.map((point) => [...point, 12]))}` });
  await leans(1);
  await driver.page.waitForSelector('.import-options');
  await driver.click('.import-options [name=flipBank]');
  await leans(-1);
  expect(await driver.page.$eval('.import-guesses', (list) => list.textContent)).toContain(
    'raise the left edge',
  );
});
