import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { leastTwist } from '../../../src/edits/least-twist.ts';
import { readCtl, writeCtl } from '../../../src/formats/ctl/ctl.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import {
  everyPlace,
  floorGap,
  layoutWithVerticals,
  mirrored,
  openCase,
  reversed,
  turned,
} from '../../support/compass.js';
import { layoutOf, routeThrough } from '../../support/layouts.js';

const reopened = (layout) => readCtl(writeCtl(layout).bytes).layout;
const untwisted = (layout) => leastTwist(layout, everyPlace(layout));

test.each([0, 37, 90, 200])(
  'a hand-placed loop keeps its floor at a heading of %d, mirrored and reversed too',
  (degrees) => {
    const loop = turned(openCase('loop-8-nodes'), degrees);
    for (const layout of [loop, mirrored(loop), reversed(loop)])
      expect(floorGap(layout, reopened(layout))).toBeLessThan(3.5);
  },
);

test('a loop that twists least, and a vertical climb, need no more nodes', () => {
  for (const layout of [untwisted(openCase('loop-8-nodes')), turned(openCase('climb-heading-x'), 33)]) {
    const back = reopened(layout);
    expect(everyPlace(back)).toHaveLength(everyPlace(layout).length);
    expect(floorGap(layout, back)).toBeLessThan(0.1);
  }
});

test('a loop, a corkscrew and the ends of a teleporter keep their floor', () => {
  const { layout } = readProject(readFileSync('public/examples/vertigo.json'));
  expect(floorGap(layout, reopened(layout))).toBeLessThan(0.1);
});

test('a pitched node at the side of a loop faces as it did, though its position is rounded', () => {
  const points = [
    [900, 0, 700],
    { position: [900, 4, 702], tangentPitch: -30 },
    { position: [900, 8, 700], tilt: 180 },
  ];
  for (const degrees of [10, 37, 123]) {
    const layout = turned(layoutOf(routeThrough(points)), degrees);
    expect(floorGap(layout, reopened(layout))).toBeLessThan(3.5);
  }
});

test('seeded layouts with verticals keep their floor, with wild tilts and with the least twist', () => {
  for (let seed = 0; seed < 20; seed++) {
    const wild = turned(layoutWithVerticals(seed), 19 * seed);
    expect(floorGap(wild, reopened(wild)), `seed ${seed}`).toBeLessThan(7.5);
    expect(floorGap(untwisted(wild), reopened(untwisted(wild))), `seed ${seed}`).toBeLessThan(3.5);
  }
});
