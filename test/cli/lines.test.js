import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture } from '../formats/support.js';
import { SKETCH } from '../formats/svg/sketch.js';
import { hoverline } from '../support/command-line.js';
import { temporaryFiles } from '../support/page-files.js';

const [sketch, points] = temporaryFiles({
  'sketch.svg': SKETCH,
  'points.csv': fixture('cases/points-xyz.csv'),
});

test('info lists the paths, and each guess with the option that overrules it', () => {
  const { stdout } = hoverline('info', sketch);
  expect(stdout).toMatch(/^0 +[\d.]+ +closed +yes +Lap <b>\n1 +[\d.]+ +closed +Kart track$/m);
  expect(stdout).toMatch(/^Guessed\n.*\(--path\)\n.*\(--scale or --length\)\n.*\(--width\)$/m);
});

test('the options settle all that was guessed', () => {
  const options = ['--path', '1', '--length', '500', '--width', '7', '--json'];
  const { json } = hoverline('info', sketch, ...options);
  expect(json).toMatchObject({
    lapLength: expect.closeTo(500, 0),
    source: { path: 1, width: 7, direction: 'clockwise', guesses: [] },
    paths: [{ name: 'Lap <b>' }, { name: 'Kart track', closed: true }],
  });
  expect(hoverline('info', sketch, '--reverse', ...options).json.source.direction).toBe('anticlockwise');
  expect(hoverline('info', points, '--up', 'Z', '--json').json.source.up).toBe('z');
});

test.each([
  [['--path', '2'], 'there is no path 2; the file has 2 paths, numbered 0 to 1'],
  [['--scale', '2', '--length', '500'], 'give a scale or a length, not both'],
  [['--up', 'x'], 'It must be one of y, z'],
])('%s is refused', (options, message) => {
  expect(hoverline('info', sketch, ...options)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('an option that changes nothing says so', () => {
  expect(hoverline('info', 'public/examples/vertigo.json', '--reverse').stderr).toContain(
    '--reverse has no effect',
  );
  expect(hoverline('info', sketch, '--up', 'y').stderr).toContain('--up has no effect');
});

test('convert says what it guessed, and never writes a spline over the points that it came from', () => {
  expect(hoverline('convert', points, `${points}.json`).stdout).toMatch(/Y is up.*--up/);
  expect(hoverline('convert', points, points).status).toBe(2);
  expect(new Uint8Array(readFileSync(points))).toEqual(fixture('cases/points-xyz.csv'));
});
