import { readFileSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { expect, test } from 'vitest';
import { trimLibraries } from '../scripts/trim-libraries.mjs';

const PROGRAM = `
  import { readProject } from './src/formats/project/read-project.ts';
  import { Race } from './src/sim/field/race.ts';
  import { Track } from './src/track/track.ts';
  export function race(bytes) {
    const { layout } = readProject(bytes);
    const race = new Race(new Track(layout), layout, { rivals: 7, skill: 'novice', laps: 1, seed: 1 });
    while (!race.done) race.step();
    return { hash: race.field.hash(), placings: race.field.placings() };
  }`;

async function bundled(plugins) {
  const options = { bundle: true, minify: true, write: false, globalName: 'program', plugins };
  const { outputFiles } = await esbuild.build({ ...options, stdin: { contents: PROGRAM, resolveDir: '.' } });
  const [{ text }] = outputFiles;
  return { size: text.length, ...new Function(`${text}; return program;`)() };
}

test('the page’s trimmed libraries are much smaller, and fly a race to the same hash', async () => {
  const [whole, trimmed] = await Promise.all([bundled([]), bundled([trimLibraries])]);
  const project = readFileSync('public/examples/clockwork.json');
  const result = trimmed.race(project);
  expect(result).toEqual(whole.race(project));
  expect(result.placings.some(({ contacts }) => contacts > 0)).toBe(true);
  expect(whole.size - trimmed.size).toBeGreaterThan(70_000);
});
