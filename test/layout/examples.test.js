import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { layoutIdOf } from '../../src/formats/layout-id.ts';
import { beforePadsAndPit, EXAMPLES, FIRST_EXAMPLE } from '../../src/layout/examples.ts';
import { PHYSICS_MODES } from '../../src/layout/modes.ts';
import { onOwnThread } from '../../src/library/own-thread.ts';
import { check, playtest } from '../../src/library/playtest.ts';
import { flyCrowd } from '../../src/playtest/crowd/crowd.ts';
import { flyDetour } from '../../src/playtest/crowd/detour-flight.ts';
import { pitsOf } from '../../src/sim/field/pits.ts';
import { TICK } from '../../src/sim/tick.ts';
import { Track } from '../../src/track/track.ts';
import { example } from '../play/support.js';
import { least, most, playing, race } from '../sim/fly.js';

test('every example is listed, under its own name', () => {
  expect(EXAMPLES.map(({ file }) => file).sort()).toEqual(readdirSync('public/examples').sort());
  for (const { file, name } of EXAMPLES) expect(example(file).name).toBe(name);
});

describe.each(['clockwork.json', 'gauntlet.json'])('%s', (file) => {
  const layout = example(file);

  test.each(PHYSICS_MODES)('has no problem in %s, on the lap or its shortcut', async (physics) => {
    expect((await check(playing(layout, { physics }))).problems).toEqual([]);
  });

  test('keeps the id that its content gave it as first released, and that content can be had back', () => {
    expect(layoutIdOf({ ...beforePadsAndPit(layout), id: undefined })).toBe(layout.id);
    expect(layoutIdOf({ ...layout, id: undefined })).not.toBe(layout.id);
  });

  test('makes the autopilot use both airbrakes, and shed half its speed', () => {
    const ticks = [];
    const { wallHits } = race(layout, {
      observe({ speed, time }, { leftBrake, rightBrake }) {
        if (time > 3) ticks.push({ speed, braking: Math.min(leftBrake, rightBrake) > 0.5 });
      },
    });
    expect(wallHits).toBe(0);
    expect(ticks.filter(({ braking }) => braking).length * TICK).toBeGreaterThan(0.3);
    expect(least(ticks, ({ speed }) => speed)).toBeLessThan(most(ticks, ({ speed }) => speed) / 2);
  });

  test('has a shortcut that saves time', async () => {
    const { classes, detours } = await playtest(layout, { classes: ['Halberd'] });
    expect(detours[0].classes[0].lapTime).toBeLessThan(classes[0].lapTime - 0.4);
  });
});

test('Clockwork’s shortcut is a real choice: it saves regulars and experts time, for more hits', async () => {
  const order = { skills: ['regular', 'expert'], drivers: 12 };
  const { detours } = await onOwnThread(undefined, (pool) =>
    flyCrowd(pool, example('clockwork.json'), order),
  );
  const [{ skills, wallHits, onLap }] = detours;
  for (const { saves } of skills) expect(saves).toBeGreaterThan(0.4);
  expect(wallHits).toBeGreaterThan(1.5 * onLap.wallHits);
});

test('a crowd finds Clockwork harder than the first four, and Gauntlet harder again', async () => {
  const readings = {};
  for (const { file, name } of EXAMPLES) {
    const report = await onOwnThread(undefined, (pool) => flyCrowd(pool, example(file), { drivers: 2 }));
    readings[name] = report.difficulty;
  }
  const { Clockwork, Gauntlet, ...others } = readings;
  expect(Clockwork).toBeGreaterThan(Math.max(...Object.values(others)) + 0.5);
  expect(Gauntlet).toBeGreaterThan(Clockwork + 1);
});

describe.each(['clockwork.json', 'gauntlet.json', 'halcyon-park.json'])('the pit of %s', (file) => {
  const layout = example(file);
  const track = new Track(layout);
  const [pit, ...others] = pitsOf(track);

  test('is its only one, 50 to 70 long, and slower than staying out in every class', async () => {
    expect(others).toEqual([]);
    const length = track.spansOf(pit.route).reduce((sum, span) => sum + span.length, 0);
    expect(length).toBeGreaterThan(50);
    expect(length).toBeLessThan(70);
    const { classes, detours } = await playtest(layout);
    for (const [i, { lapTime }] of detours.at(-1).classes.entries())
      expect(lapTime).toBeGreaterThan(classes[i].lapTime);
  });

  test.each(PHYSICS_MODES)(
    'lets novices in and out in %s, in the slowest class and the fastest',
    (physics) => {
      for (const speedClass of ['Toxic', 'Zen']) {
        const inMode = new Track(playing(layout, { physics }));
        const passages = [0, 1, 2, 3].map((number) =>
          flyDetour(inMode, { skill: 'novice', seed: 1, number, speedClass, laps: 1 }, pit.route, false),
        );
        expect(passages.filter(({ outcome }) => outcome === 'through').length).toBeGreaterThanOrEqual(3);
        expect(passages.filter(({ outcome }) => outcome === 'lost')).toEqual([]);
      }
    },
  );
});

describe('Halcyon Park', () => {
  const layout = example(FIRST_EXAMPLE.file);

  test.each(PHYSICS_MODES)('has no problem in %s', async (physics) => {
    expect((await check(playing(layout, { physics }))).problems).toEqual([]);
  });

  test('is gentle, yet experts are 3% faster than novices, and the crowd knows its pit for one', async () => {
    const order = { skills: ['novice', 'expert'], drivers: 12 };
    const { skills, detours } = await onOwnThread(undefined, (pool) => flyCrowd(pool, layout, order));
    const [novices, experts] = skills;
    expect(novices.finished).toBe(1);
    expect(novices.wallHits).toBeLessThan(1.5);
    expect(experts.lapTime.median).toBeLessThan(0.97 * novices.lapTime.median);
    expect(detours).toMatchObject([{ pit: true, finished: true, missed: 0 }]);
    expect(detours[0].saves).toBeLessThan(-0.2);
  });
});
