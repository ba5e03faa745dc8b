import { expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { SPEED_CLASSES } from '../../src/layout/modes.ts';
import { flyLap } from '../../src/playtest/laps/lap.ts';
import { Track } from '../../src/track/track.ts';
import { hoverline } from '../support/command-line.js';
import { circle, layoutOf, routeThrough } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

// Enough nodes for the threads to share their plans and line, on a lap that is soon flown.
const layout = layoutOf(routeThrough(circle(1500, 21_000), { closed: true }));
const [LARGE] = temporaryFiles({ 'large.json': projectText(layout) });

test('a layout so large that memory is spared has the laps that it has on one thread, with nothing else said', () => {
  const { json, stderr } = hoverline('playtest', LARGE, '--json');
  const track = new Track(layout);
  const times = SPEED_CLASSES.map((speedClass) => flyLap(track, { speedClass, blindCorners: false }).lapTime);
  expect(times).not.toContain(null);
  expect(json.classes.map(({ lapTime }) => lapTime)).toEqual(times);
  expect(stderr).toBe('');
}, 120_000);
