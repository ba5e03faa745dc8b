// HOVERLINE_SURVEY=full runs these at the size that docs/autopilot.md quotes, and prints the figures.
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { readZones } from '../../../src/formats/game-xml/zone-xml.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { readTrm } from '../../../src/formats/trm/read-trm.ts';
import { EXAMPLES } from '../../../src/layout/examples.ts';
import { InputError } from '../../../src/layout/input-error.ts';
import { Track } from '../../../src/track/track.ts';
import { corpusBytes, corpusNames, corpusPath, describeCorpus } from '../../support/corpus.js';
import { bundle } from '../../support/module-page.js';
import { temporaryFiles } from '../../support/page-files.js';
import { jump, straight } from '../courses.js';
import { endOf, held, playing, race } from '../fly.js';
import { keyboardDriver } from './keyboard-driver.js';

const FULL = process.env.HOVERLINE_SURVEY === 'full';
const report = (figures) => FULL && console.log(figures);
const example = (file) => readFileSync(`public/examples/${file}`);
const mean = (runs, read) => runs.reduce((sum, run) => sum + read(run), 0) / runs.length;
const unfinished = (runs) => runs.filter(({ finished }) => !finished);

let surveys;
beforeAll(async () => {
  const [path] = temporaryFiles({ 'surveys.mjs': await bundle('test/sim/drivers/surveys.js') });
  surveys = await import(pathToFileURL(path).href);
});

describe('the autopilot', () => {
  test.each(EXAMPLES)(
    'finishes $name in every class and mode, each class faster than the last',
    ({ file }) => {
      for (const runs of surveys.flyProject(example(file))) {
        expect(unfinished(runs)).toEqual([]);
        const times = runs.map(({ lapTimes }) => lapTimes[0]);
        for (let i = 1; i < times.length; i++) expect(times[i]).toBeLessThan(times[i - 1] - 0.5);
        expect(mean(runs, ({ wallHits }) => wallHits)).toBeLessThan(1);
      }
    },
  );

  test('finishes random circuits with hills, banks and hairpins, mostly without touching a wall', () => {
    const runs = surveys.flyRandomCircuits(FULL ? 200 : 20);
    const finished = mean(runs, (run) => run.finished);
    const hitsAtHalberd = mean(
      runs.filter((run) => run.speedClass === 'Halberd'),
      (run) => run.wallHits,
    );
    report({ runs: runs.length, finished, hitsAtHalberd });
    expect(finished).toBeGreaterThanOrEqual(0.99);
    expect(hitsAtHalberd).toBeLessThan(0.3);
  });

  test("laps the beginner's circuit in each of our own craft, each in a time of its own", () => {
    const runs = surveys.flyShips(example('first-light.json'), []);
    expect(unfinished(runs)).toEqual([]);
    expect(new Set(runs.map(({ lapTimes }) => lapTimes[0])).size).toBe(6);
  });
});

test('random controls give no NaN, and no way through a wall', () => {
  const survey = surveys.flyAtRandom(FULL ? 10_000 : 300);
  report(survey);
  expect(survey).toMatchObject({ notFinite: [], escaped: [] });
  expect(survey.wallHits).toBeGreaterThan(survey.runs);
  const track = new Track(straight());
  expect([1.9, 2.2].map((x) => surveys.isOverFloor(track, { x, y: 0.3, z: 51 }))).toEqual([true, false]);
});

test.each(['2159', '2280'])(
  "a driver with on/off keys and 200 ms of delay laps the beginner's circuit in %s",
  (physics) => {
    const layout = playing(readProject(example('first-light.json')).layout, { physics });
    const { finished, lapTimes, wallHits } = race(layout, { laps: 2, driver: keyboardDriver(0.2) });
    const best = race(layout, { laps: 2 }).lapTimes[1];
    report({ physics, lapTime: lapTimes[1], best, wallHits });
    expect(finished).toBe(true);
    expect(lapTimes[1] / best).toBeLessThan(1.1);
    expect(wallHits).toBeLessThan(5);
  },
);

describeCorpus('real files', () => {
  test("all 51 ships lap the beginner's circuit", () => {
    const files = corpusNames('ballisticng', 'ship-stats').map((name) => [
      name,
      corpusBytes('ballisticng', 'ship-stats', name),
    ]);
    const runs = surveys.flyShips(example('first-light.json'), files);
    report({ runs: runs.length, wallHits: mean(runs, (run) => run.wallHits) });
    expect(files).toHaveLength(51);
    expect(unfinished(runs)).toEqual([]);
  });

  test('both zone files change the flight as their values say', () => {
    const [kuiper, portAres] = corpusNames('ballisticng', 'zones').map(
      (name) => readZones(corpusBytes('ballisticng', 'zones', name)).zones,
    );
    const top = (zones) => Math.round(race({ ...straight(450), zones }).topSpeed);
    expect([top(kuiper), top(portAres), top([])]).toEqual([66, 42, 28]);
    const height = (zones, pitch) =>
      endOf({ ...jump(300, 0), zones }, 1, held({ thrust: 1, pitch }), { distance: 99, speed: 27 }).y;
    for (const zones of [kuiper, portAres]) expect(height(zones, 0)).toBeCloseTo(0.31, 0);
    // Kuiper's pitch force is strong, and its spring keeps the craft within its greatest threshold.
    expect(height(kuiper, 1)).toBeGreaterThan(1.5);
    expect(height(kuiper, 1)).toBeLessThan(3);
    expect(height(portAres, -1)).toBeLessThan(-1);
  });

  test("Zen laps the game's example track three times", () => {
    const { layout } = readTrm(corpusBytes('ballisticng', 'trm', 'UTExample_TrackSurfaces.trm'));
    expect(race(playing(layout, { speedClass: 'Zen' }), { laps: 3 })).toMatchObject({
      finished: true,
      wallHits: 0,
    });
  });

  test('Toxic in Floorhugger gets round the closed coasters', () => {
    const names = readdirSync(corpusPath('rct'), { recursive: true })
      .filter((name) => /\.td[46]$/i.test(name))
      .sort();
    const runs = names
      .filter((_, i) => FULL || i % 20 === 0)
      .flatMap((name) => {
        try {
          return surveys.flyCoaster(corpusBytes('rct', name)) ?? [];
        } catch (error) {
          // Mazes and flat rides are refused.
          if (error.name === InputError.name) return [];
          throw error;
        }
      });
    const [finished, clean] = [
      mean(runs, (run) => run.finished),
      mean(runs, (run) => run.finished && run.wallHits === 0),
    ];
    report({ coasters: runs.length, finished, clean });
    expect(runs.length).toBeGreaterThan(10);
    expect(finished).toBeGreaterThanOrEqual(0.99);
    expect(clean).toBeGreaterThanOrEqual(0.8);
  });
});
