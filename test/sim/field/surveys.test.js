// Asserts what docs/race.md claims. HOVERLINE_SURVEY=full runs the surveys at the size that it quotes, and prints the figures.
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../../src/layout/examples.ts';
import { PHYSICS_MODES, SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { pitsOf } from '../../../src/sim/field/pits.ts';
import { Track } from '../../../src/track/track.ts';
import { bundle } from '../../support/module-page.js';
import { temporaryFiles } from '../../support/page-files.js';
import { THRUST } from '../fly.js';
import { example, playing } from './races.js';

const FULL = process.env.HOVERLINE_SURVEY === 'full';
const LONG = FULL ? 3_600_000 : 300_000;
const report = (figures) => FULL && console.log(JSON.stringify(figures));
const mean = (items, read) => items.reduce((sum, item) => sum + Number(read(item)), 0) / items.length;
const everyPlay = PHYSICS_MODES.flatMap((physics) =>
  SPEED_CLASSES.map((speedClass) => ({ physics, speedClass })),
);
/** The slowest class, the fastest and the usual one, each in another mode. */
const plays = FULL ? everyPlay : [everyPlay[2], everyPlay[5], everyPlay[14]];

let races;
beforeAll(async () => {
  const [path] = temporaryFiles({
    'races.mjs': await bundle('test/sim/field/races.js', { platform: 'node' }),
  });
  races = await import(pathToFileURL(path).href);
});

describe('seeded races of eight, over the examples, classes and modes', () => {
  let survey;
  const ofSkill = (skill, some) =>
    some.flatMap(({ placings }) => placings.filter((each) => each.skill === skill));

  beforeAll(() => {
    survey = races.surveyRaces(FULL ? 200 : 10);
    const greatest = (key) => Math.max(...survey.map((race) => race[key]));
    report({ races: survey.length, overlap: greatest('overlap'), longestStall: greatest('longestStall') });
  }, LONG);

  test('have no NaN, no craft through a wall or another craft, and none stuck', () => {
    // A hull is 0.4 wide, and one that has stalled for five seconds is put back.
    const faulty = survey.filter(
      ({ notFinite, escapes, overlap, longestStall }) =>
        notFinite + escapes > 0 || overlap > 0.2 || longestStall >= 5,
    );
    expect(faulty).toEqual([]);
    expect(survey.flatMap(({ placings }) => placings.filter(({ status }) => status === 'stuck'))).toEqual([]);
    expect(survey.some(({ overlap }) => overlap > 0)).toBe(true);
  });

  test('experts beat novices from the back of the grid', () => {
    const each = FULL ? EXAMPLES.map((example) => survey.filter(({ name }) => name === example.name)) : [];
    for (const some of [survey, ...each]) {
      const [novices, experts] = ['novice', 'expert'].map((skill) => ofSkill(skill, some));
      const ahead = mean(some, ({ placings }) => {
        const [worse, better] = ['novice', 'expert'].map((skill) => ofSkill(skill, [{ placings }]));
        return mean(better, (expert) => mean(worse, (novice) => expert.place < novice.place));
      });
      const figures = (drivers) =>
        ['place', 'finished', 'contacts', 'pitStops'].map((key) =>
          mean(drivers, (one) => one[key]).toFixed(2),
        );
      report({
        on: some === survey ? 'all' : some[0].name,
        ahead,
        novices: figures(novices),
        experts: figures(experts),
      });
      expect(Math.min(...experts.map(({ slot }) => slot))).toBeGreaterThan(
        Math.max(...novices.map(({ slot }) => slot)),
      );
      expect(ahead).toBeGreaterThan(some === survey ? 0.75 : 0.5);
    }
  });
});

describe('three laps of First Light', () => {
  const layout = example('first-light.json');

  test.each(everyPlay)('put out a craft that only holds thrust: $physics, $speedClass', (play) => {
    const race = races.raceOn(playing(layout, play), { rivals: 0, person: true });
    while (!race.done) race.step(THRUST);
    expect(race.field.placings()).toMatchObject([{ status: 'out', finished: false, time: null, energy: 0 }]);
  });

  test(
    'are finished by at least 90% of novices',
    () => {
      const novices = plays.flatMap((play, seed) =>
        races.finish(races.raceOn(playing(layout, play), { skill: 'novice', seed })),
      );
      report({ novices: novices.length, finished: mean(novices, ({ finished }) => finished) });
      expect(mean(novices, ({ finished }) => finished)).toBeGreaterThanOrEqual(0.9);
    },
    LONG,
  );
});

const withPits = EXAMPLES.filter(({ file }) => pitsOf(new Track(example(file))).length > 0);

test('the three newer examples have a pit', () => expect(withPits).toHaveLength(3));

test.each(withPits)(
  'a driver who is low on energy takes the pit of $name, and finishes',
  ({ file, name }) => {
    const placings = plays.flatMap((play, seed) => {
      const race = races.raceOn(playing(example(file), play), { seed, rivals: 2 });
      const drained = new Set();
      return races.finish(race, ({ racers, track }) => {
        // Four seconds before the pit, which is time enough to choose it.
        const [{ leaves }] = pitsOf(track);
        for (const { sim, card } of racers) {
          if (drained.has(card) || card.distance < leaves - 4 * sim.handling.topSpeed) continue;
          drained.add(card);
          sim.tally.countEnergy(20 - sim.tally.energy);
        }
      });
    });
    report({
      name,
      drivers: placings.length,
      pitted: mean(placings, ({ pitStops }) => pitStops > 0),
      finished: mean(placings, ({ finished }) => finished),
    });
    // On the harder two, a novice may lose what is left in the last corners before it.
    expect(placings.filter(({ finished, pitStops }) => finished && pitStops === 0)).toEqual([]);
    expect(mean(placings, ({ finished }) => finished)).toBeGreaterThanOrEqual(0.85);
  },
  LONG,
);
