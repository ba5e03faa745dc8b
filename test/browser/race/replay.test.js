import { afterAll, beforeAll, expect, test } from 'vitest';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { hudSays, ringNamed } from '../../play/page.js';
import { ring } from '../../play/race/support.js';
import { hoverline } from '../../support/command-line.js';
import { usePage } from '../../support/page.js';
import {
  drop,
  fakePickers,
  named,
  noticeSaying,
  readFromDisk,
  temporaryFiles,
  withoutGpu,
} from '../../support/page-files.js';
import { chooseOnCard, raceOn, racing, readResults } from './support.js';

const site = usePage();
let driver;

beforeAll(async () => {
  driver = await site.open({ beforeLoad: withoutGpu(fakePickers), viewport: { width: 1100, height: 700 } });
});
afterAll(() => expect(driver.errors).toEqual([]));

const seed = () => driver.read(({ features }) => features.race.session?.programme.order?.seed);
const final = () => driver.page.waitForSelector('#race-results.final', { visible: true });

test('a race with a rewind and a retuning is saved, and flies to its hash in Node and in the page', async () => {
  await driver.setLayout({ ...ring, name: 'Ring' });
  await driver.click('#actions [data-command="race.start"]');
  await chooseOnCard(driver, { Laps: 1 });
  await driver.press('Enter');
  await racing(driver);
  await driver.hold('W', () => raceOn(driver, 5.25));
  await driver.press('E', 'O', 'F4');
  expect((await raceOn(driver, 1)).time).toBeCloseTo(3, 1);
  await driver.choose('Class', 'Spectre');
  const { hash } = await raceOn(driver);
  await final();
  await driver.menu('Play', 'Save Replay…');
  await noticeSaying(driver, 'Saved Ring.race.json');

  const file = await readFromDisk(driver, 'Ring.race.json');
  const [path] = temporaryFiles({ 'race.json': file });
  const flown = hoverline('race', '--replay', path, '--json');
  expect(flown).toMatchObject({ stderr: '', json: { hash, sameHash: true } });
  expect(flown.json.results).toHaveLength(8);

  await driver.setLayout(ringNamed('Another'));
  expect(await driver.read((app) => app.commands.mode)).toBe('splines');
  await drop(driver, { 'mine.json': file });
  await named(driver, 'Ring');
  await hudSays(driver, 'driver', 'Replay');
  expect((await raceOn(driver)).hash).toBe(hash);
  expect((await driver.notices()).join()).not.toContain('does not end');

  const text = Buffer.from(file).toString();
  await drop(driver, { 'changed.json': text.replace(hash, [...hash].reverse().join('')) });
  await noticeSaying(driver, 'This replay does not end as it was recorded.');
  await driver.press('Escape');
});

test('a watched race is the one that its command flies, and the card remembers all but the seed', async () => {
  await driver.setLayout(ring);
  await driver.press('Alt+R');
  await chooseOnCard(driver, {
    You: 'Watch',
    Rivals: '3',
    Skill: 'Novice',
    Class: 'Zen',
    Laps: 1,
    Seed: 123456,
  });
  await driver.press('Enter');
  await racing(driver);
  await driver.press('N');
  await hudSays(driver, 'driver', 'Watching: Blue, novice');
  const { hash } = await raceOn(driver);
  await final();
  const [path] = temporaryFiles({ 'ring.json': projectText(ring) });
  const [, ...words] = (await readResults(driver)).command.split(' ');
  expect(hoverline(...words.map((word) => (word === 'FILE' ? path : word)), '--json').json.hash).toBe(hash);
  expect(await driver.read(({ session }) => session.layout.play.speedClass)).toBe('Halberd');

  await driver.press('R');
  expect(await seed()).toBe(123456);
  await driver.press('Shift+R');
  await driver.until(({ features }) => features.race.session.programme.order.seed !== 123456);

  await driver.page.reload();
  await driver.until((app) => app.features.files?.started);
  // Enter is pressed before the card has loaded.
  await driver.read(({ features: { race } }) => {
    const load = race.load.bind(race);
    const slow = new Promise((resolve) => Object.assign(window, { arrive: resolve }));
    race.load = () => slow.then(load);
  });
  await driver.press('Alt+R', 'Enter');
  await driver.read(() => arrive());
  await racing(driver);
  expect(await driver.read(({ features }) => features.race.session.programme)).toEqual({
    order: { rivals: 3, skill: 'novice', laps: 1, person: false, seed: expect.any(Number) },
    speedClass: 'Zen',
  });
  expect(await seed()).not.toBe(123456);
});
