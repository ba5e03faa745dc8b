import { expect, test } from 'vitest';
import { takeOffsOf } from '../../../src/app/playtest/take-offs.ts';
import { createZone } from '../../../src/layout/create.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { Track } from '../../../src/track/track.ts';
import { jumpCircuit } from '../../playtest/support.js';
import { straight } from '../../sim/courses.js';
import { layoutOf, routeThrough } from '../../support/layouts.js';

const lapOf = (layout) => flyLap(new Track(layout), { speedClass: 'Zen', detailed: true });

test('a crest that throws the craft is a take-off, which lasts as long as the lap’s air time', () => {
  const heights = { 0: 0, 130: 0, 150: 0, 170: 4, 190: 0, 210: 0, 400: 0 };
  const lap = lapOf(layoutOf(routeThrough(Object.entries(heights).map(([z, y]) => [0, y, Number(z)]))));
  const takeOffs = takeOffsOf(lap);
  expect(takeOffs).toHaveLength(1);
  expect(Math.abs(takeOffs[0].position[2] - 165)).toBeLessThan(10);
  expect(takeOffs[0].seconds).toBeCloseTo(lap.airTime, 0);
});

test('a jump is not one', () => {
  const lap = lapOf(jumpCircuit());
  expect(lap.airTime).toBeGreaterThan(0.5);
  expect(takeOffsOf(lap)).toEqual([]);
});

test('nor is level floor in a weightless zone', () => {
  const zone = createZone({ position: [0, 0, 200], size: [20, 20, 100], zeroG: true });
  expect(takeOffsOf(lapOf({ ...straight(400), zones: [zone] }))).toEqual([]);
});
