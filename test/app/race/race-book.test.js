import { expect, test } from 'vitest';
import { isOutdated, RaceBook } from '../../../src/app/race/pins/race-book.ts';
import { basisOf } from '../../../src/app/race/pins/wording.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { writeProject } from '../../../src/formats/project/write-project.ts';
import { moveNodes } from '../../../src/index.ts';
import { USUAL_RACE } from '../../../src/sim/field/entrants.ts';
import { Incidents } from '../../../src/sim/field/incidents.ts';
import { Race } from '../../../src/sim/field/race.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit } from '../../sim/courses.js';
import { playing } from '../../sim/fly.js';
import { circle } from '../../support/layouts.js';

const RING = circuit(circle(40));
const EDITED = moveNodes(RING, [RING.routes[0].nodes[3].id], [0, 1, 0]);

/** With a contact on each lap that was begun, at a time that tells one seed's race from another's. */
function logOf(seed, laps = 3, over = laps === 3) {
  const incidents = Array.from({ length: Math.ceil(laps) }, (_, i) => ({
    kind: 'contact',
    tick: 1000 * (i + 1) + seed,
    craft: [0, 1],
    lap: i + 1,
    position: [0, 0, 50],
    lane: 0,
    distance: 50,
  }));
  return { incidents, laps, over, lapLength: 250, closed: true };
}

function bookOf(...races) {
  const book = new RaceBook();
  for (const [log, raced = RING, open = raced] of races) book.add(log, raced, open);
  return book;
}

function summaryOf(book, layout = RING) {
  const page = book.pageFor(layout);
  return page && [basisOf(page), page.hotspots[0]?.count, isOutdated(page, layout)];
}

test('races add up, also from a replay, whose layout is a copy', () => {
  const copy = readProject(writeProject(RING).bytes).layout;
  expect(summaryOf(bookOf([logOf(1)], [logOf(2), copy, RING]))).toEqual(['2 races, 6 laps', 6, false]);
});

test('one race counts once, at its longest, in whichever order', () => {
  for (const logs of [
    [logOf(1, 1.5), logOf(1)],
    [logOf(1), logOf(1, 2.2), logOf(1)],
    [logOf(1), logOf(1, 1)],
  ])
    expect(summaryOf(bookOf(...logs.map((log) => [log])))).toEqual(['1 race, 3 laps', 3, false]);
});

test('only whole laps count, unless nobody got further', () => {
  expect(bookOf([logOf(1, 0.9)]).empty).toBe(true);
  expect(summaryOf(bookOf([logOf(1, 2.5)], [logOf(2, 1.1)]))).toEqual(['2 races, 3 laps', 3, false]);
  expect(summaryOf(bookOf([logOf(1, 0.4, true)]))[0]).toBe('1 race, 0.4 laps');
});

test("an edit outdates them, its own races start afresh, and undo finds the earlier state's", () => {
  const book = bookOf([logOf(1)], [logOf(2)]);
  expect(summaryOf(book, { ...RING, name: 'Renamed' })).toEqual(['2 races, 6 laps', 6, false]);
  expect(summaryOf(book, EDITED)).toEqual(['2 races, 6 laps', 6, true]);
  expect(summaryOf(book, playing(RING, { physics: '2280' }))[2]).toBe(true);
  book.add(logOf(3), EDITED, EDITED);
  expect([summaryOf(book, EDITED), summaryOf(book)]).toEqual([
    ['1 race, 3 laps', 3, false],
    ['2 races, 6 laps', 6, false],
  ]);
});

test('classes are kept apart, other physics are outdated, and another track is left out', () => {
  const zen = bookOf([logOf(1)], [logOf(2), playing(RING, { speedClass: 'Zen' }), RING]);
  expect([zen.pageFor(RING).speedClass, ...summaryOf(zen)]).toEqual(['Zen', '1 race, 3 laps', 3, false]);
  expect(summaryOf(bookOf([logOf(1), playing(RING, { physics: '2280' }), RING]))[2]).toBe(true);
  expect(bookOf([logOf(1), EDITED, RING]).empty).toBe(true);
});

test('a race names the layout that it began on, and none once it is retuned or if it has no rivals', () => {
  const racedAfter = (rivals, meddle) => {
    const race = new Race(new Track(RING), RING, { ...USUAL_RACE, rivals });
    const incidents = new Incidents();
    for (const between of [meddle, undefined]) {
      race.step();
      incidents.observe(race.field);
      between?.(race.field);
    }
    return incidents.raced;
  };
  expect(racedAfter(1, ({ track }) => track.update(EDITED)).routes).toBe(RING.routes);
  expect(racedAfter(1, (field) => field.retune(playing(RING, { speedClass: 'Zen' })))).toBeNull();
  expect(racedAfter(0)).toBeNull();
});
