import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hoverline } from '../support/command-line.js';
import { temporaryFiles } from '../support/page-files.js';

const example = readFileSync('public/examples/first-light.json');
const [project, replay] = temporaryFiles({
  'track.json.txt': example,
  'my best lap.json': readFileSync('test/fixtures/e295fea/replays/vertigo.2159.json'),
});

test('a project is read under any name, and a CTL of another name is said to lose its own', () => {
  const { status, stderr } = hoverline('convert', project, `${project}.ctl`);
  expect([status, stderr]).toEqual([0, expect.stringContaining("the layout's name")]);
});

test('a replay that is given as a layout is told what it is', () => {
  const { status, stderr } = hoverline('info', replay);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/lap\.json: this is a replay.*--replay\n$/)]);
});
