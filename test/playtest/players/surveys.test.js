// Asserts what docs/crowd.md says the crowd is held to.
// HOVERLINE_SURVEY=full runs the surveys at the size that it quotes, and prints the figures.
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { meanOf } from '../../../src/math/statistics.ts';
import { bundle } from '../../support/module-page.js';
import { temporaryFiles } from '../../support/page-files.js';

const FULL = process.env.HOVERLINE_SURVEY === 'full';
const report = (figures) => FULL && console.log(JSON.stringify(figures));
const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const rangeOf = (values) => [Math.min(...values), Math.max(...values)];
const rises = (values) => values.every((value, i) => i === 0 || value > values[i - 1]);

/** The sample of circuits is flown by a smaller crowd, too. */
const [SEEDS, CIRCUITS, ORDER] = FULL ? [10, 40, {}] : [2, 4, { drivers: 12 }];

let surveys;
beforeAll(async () => {
  const [path] = temporaryFiles({ 'surveys.mjs': await bundle('test/playtest/players/surveys.js') });
  surveys = await import(pathToFileURL(path).href);
});

describe('on the cases', () => {
  const NAMES = ['plain-circle', 'cinder-pass', 'cinder-narrow', 'cinder-brutal'];
  const bySeed = [];
  afterAll(() => {
    for (const [i, name] of NAMES.entries()) {
      const readings = bySeed.map((each) => each[i]);
      const of = (figure) => rangeOf(readings.map(figure));
      const skills = upTo(3).map((skill) => ({
        hits: of(({ skills }) => skills[skill].wallHits),
        median: of(({ skills }) => skills[skill].lapTime.median),
      }));
      report({
        name,
        reading: of((each) => each.difficulty),
        within: of((each) => each.uncertainty),
        skills,
      });
    }
  });

  test.each(upTo(SEEDS).map((i) => i + 1))('tracks and skills come in order with seed %i', async (seed) => {
    const readings = await Promise.all(NAMES.map((name) => surveys.readingOn(name, { seed })));
    bySeed.push(readings);
    const [circle, pass, narrow, brutal] = readings;
    for (const figure of [({ difficulty }) => difficulty, ({ skills }) => skills[1].wallHits]) {
      expect([circle, pass, narrow].map(figure)).toSatisfy(rises);
      expect([circle, pass, brutal].map(figure)).toSatisfy(rises);
    }
    expect(circle.skills[0].wallHits).toBeLessThan(0.3);
    const bestFirst = pass.skills.toReversed();
    expect(bestFirst.map(({ wallHits }) => wallHits)).toSatisfy(rises);
    expect(bestFirst.map(({ lapTime }) => lapTime.median)).toSatisfy(rises);
  });

  test('another seed moves a reading by no more than the two uncertainties allow', () => {
    const [first, ...others] = bySeed;
    expect(others).not.toEqual([]);
    for (const readings of others)
      for (const [i, { difficulty, uncertainty }] of readings.entries())
        expect(Math.abs(difficulty - first[i].difficulty)).toBeLessThan(uncertainty + first[i].uncertainty);
  });
});

describe('beside Cinder Pass', () => {
  let pass;
  beforeAll(async () => {
    pass = await surveys.crowdOn('cinder-pass');
  });

  test('experts lap within 6% of the autopilot', () => {
    const behind = pass.skills[2].lapTime.median / pass.autopilotLap - 1;
    report({ behind });
    expect(Math.abs(behind)).toBeLessThan(0.06);
  });

  test('a crest that hides the hairpin catches novices, and not the experts who know it', async () => {
    const hairpinOf = ({ corners }) =>
      corners.find(({ angle, node }) => angle > 150 && node >= 22 && node <= 28);
    const [open, hidden] = [pass, await surveys.crowdOn('cinder-blind-crest')].map(hairpinOf);
    const hitsOf = (skill) => [open, hidden].map(({ skills }) => skills[skill].wallHits);
    report({ novices: hitsOf(0), experts: hitsOf(2), sight: [open.sightSeconds, hidden.sightSeconds] });
    expect(hitsOf(0)[1]).toBeGreaterThan(hitsOf(0)[0] + 0.5);
    expect(hitsOf(2)[1]).toBeLessThan(hitsOf(2)[0] + 0.3);
  });

  test('the thin shortcut is much riskier than the wide one', async () => {
    const shortcutOf = ({ detours }) => detours.find(({ route }) => route === 2);
    const [wide, thin] = [pass, await surveys.crowdOn('cinder-thin-shortcut')].map(shortcutOf);
    report({ hits: [wide.wallHits, thin.wallHits], saves: [wide.saves, thin.saves] });
    expect(thin.wallHits).toBeGreaterThan(3 * wide.wallHits);
    expect(thin.saves).toBeLessThan(wide.saves);
  });
});

describe('on seeded circuits', () => {
  const [changes, tightenings] = [[], []];
  afterAll(() => {
    const rangesOf = (rows) => Object.keys(rows[0]).map((key) => [key, rangeOf(rows.map((row) => row[key]))]);
    const raised = (key) => tightenings.filter((change) => change[key] > 0).length;
    report({
      changes: rangesOf(changes),
      tightenings: rangesOf(tightenings),
      raised: ['wallHits', 'timeLost'].map(raised),
    });
  });

  test.each(upTo(CIRCUITS))(
    'narrowing circuit %i raises its reading, and the compass does not move it',
    async (i) => {
      const change = await surveys.changesOn(i, ORDER);
      changes.push(change);
      expect(change.narrower).toBeGreaterThan(0);
      expect(Math.abs(change.turn)).toBeLessThan(0.3);
      expect(Math.abs(change.mirror)).toBeLessThan(0.3);
    },
  );

  test.each(upTo(CIRCUITS))('tightening a corner of circuit %i raises its hits or time lost', async (i) => {
    const change = await surveys.tighteningOn(i, ORDER);
    tightenings.push(change);
    expect(Math.max(change.wallHits, change.timeLost)).toBeGreaterThan(0);
  });
});

test("on a winding road, regulars' laps lengthen in line with length over width", async () => {
  const points = await Promise.all([6, 4, 3, 2.4, 2].map(surveys.steeringLawAt));
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const covariance = (a, b) => meanOf(a.map((value, i) => (value - meanOf(a)) * (b[i] - meanOf(b))));
  const rSquared = covariance(xs, ys) ** 2 / (covariance(xs, xs) * covariance(ys, ys));
  report({ points, rSquared });
  expect(ys).toSatisfy(rises);
  expect(rSquared).toBeGreaterThan(0.9);
});
